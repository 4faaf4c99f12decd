"""Sliders that redraw a lesson's figure."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets
from IPython.display import display
from IPython.utils.capture import capture_output


def sliders(draw: Callable[..., None], **choices: tuple[Sequence[Any], Any]) -> None:
    """`draw` shows one figure. Each of its arguments has a slider: (the values, the first)."""
    controls = {
        name: ipywidgets.SelectionSlider(
            options=values, value=first, description=name, continuous_update=False
        )
        for name, (values, first) in choices.items()
    }

    def picture() -> dict[str, Any]:
        with capture_output() as shown:
            draw(**{name: control.value for name, control in controls.items()})
        return dict(shown.outputs[-1].data) if shown.outputs else {"text/plain": shown.stdout}

    # Not ipywidgets.interact: its Output widget can hang a notebook that is run without a browser.
    display(*controls.values())
    figure = display(picture(), raw=True, display_id=True)
    for control in controls.values():
        control.observe(lambda _: figure.update(picture(), raw=True), "value")
