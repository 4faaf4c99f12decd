"""Sliders that redraw a lesson's figure, in Jupyter and in marimo."""

import base64
import io
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from html import escape
from typing import Any
from unittest import mock

import matplotlib.pyplot as plt

from gnnkit.checking.kernel import in_marimo

Choices = Mapping[str, tuple[Sequence[Any], Any]]

_unclaimed: list[tuple[Any, Callable[[Any], Any]]] = []


def sliders(draw: Callable[..., None], **choices: tuple[Sequence[Any], Any]) -> None:
    """`draw` shows one figure. Each of its arguments has a slider: (the values, the first)."""
    (_in_marimo if in_marimo() else _in_jupyter)(draw, choices)


def _picture(draw: Callable[..., None], values: Mapping[str, Any]) -> str:
    """As HTML: the figure, or else what was printed in its place."""
    before = set(plt.get_fignums())
    with mock.patch.object(plt, "show"), redirect_stdout(io.StringIO()) as printed:
        draw(**values)
    if set(plt.get_fignums()) == before:
        return f"<pre>{escape(printed.getvalue())}</pre>"
    png = io.BytesIO()
    plt.savefig(png, format="png", bbox_inches="tight")
    plt.close()
    source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return f'<p><img alt="The figure for these values" style="max-width:100%" src="{source}"></p>'


def _in_jupyter(draw: Callable[..., None], choices: Choices) -> None:
    import ipywidgets
    from IPython.display import display

    controls = {
        name: ipywidgets.SelectionSlider(
            options=list(values), value=first, description=name, continuous_update=False
        )
        for name, (values, first) in choices.items()
    }
    # A widget's value outlives a reload of the page. An Output widget's would too, but it can
    # hang a notebook that is run without a browser.
    figure = ipywidgets.HTML()

    def redraw(_: object = None) -> None:
        figure.value = _picture(draw, {name: control.value for name, control in controls.items()})

    redraw()
    for control in controls.values():
        control.observe(redraw, "value")
    display(ipywidgets.VBox([*controls.values(), figure]))


def _in_marimo(draw: Callable[..., None], choices: Choices) -> None:
    import marimo as mo

    options: dict[str, Any] = {"show_value": True, "debounce": True}
    controls = mo.ui.dictionary(
        {
            name: mo.ui.slider(steps=sorted(values), value=first, label=name, **options)
            for name, (values, first) in choices.items()
        }
    )
    mo.output.append(mo.vstack(list(controls.values())))
    _unclaimed.append((controls, lambda moved: mo.Html(_picture(draw, moved.value))))


def take_sliders() -> tuple[Any, Callable[[Any], Any]]:
    """The sliders that this cell has made, and a function from them to the figure.

    marimo redraws by running a cell again when a name in it changes. So in a lesson's marimo
    notebook one cell gives the sliders a name, and the next one draws.
    """
    return _unclaimed.pop() if _unclaimed else (None, lambda _: None)
