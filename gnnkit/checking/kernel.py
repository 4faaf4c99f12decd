"""The running notebook: its cells as they are now, saved or not, and a way to show things in it."""

import sys
from typing import Any

from gnnkit.answers import marimo
from gnnkit.answers.cells import Cell


class _History:
    """The cells that IPython has run, less those that have since been edited or deleted."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._runs: list[tuple[str | None, str, int]] = [  # the cell's id, its text, its count
            (None, text, count) for count, text in enumerate(shell.history_manager.input_hist_raw)
        ]
        if self._runs:
            self._runs[-1] = self._message().get("cellId"), *self._runs[-1][1:]
        shell.events.register("pre_run_cell", self._record)

    def _message(self) -> dict[str, Any]:
        """What the browser sent with the cell. Not every front end says which cell it is."""
        parent = getattr(self._shell, "parent_header", None) or {}
        return dict(parent.get("metadata") or {})

    def _record(self, info: Any) -> None:
        message = self._message()
        cell, deleted = message.get("cellId"), message.get("deletedCells") or []
        self._runs = [
            (id, text, count)
            for id, text, count in self._runs
            if id is None or not (id in deleted or (id == cell and text != info.raw_cell))
        ]
        self._runs.append((cell, info.raw_cell, self._shell.execution_count))

    def cells(self) -> list[Cell]:
        """Of a cell that was run many times, the first run and the last."""
        first = {text: count for _, text, count in reversed(self._runs)}
        last = {text: count for _, text, count in self._runs}
        return [
            Cell("code", text, number=count)
            for _, text, count in self._runs
            if count in (first[text], last[text])
        ]


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def in_marimo() -> bool:
    return "marimo" in sys.modules and bool(sys.modules["marimo"].running_in_notebook())


_history = _History(_shell()) if _shell() else None


def current_cells() -> list[Cell] | None:
    """The code cells in the order in which they ran. None outside a notebook."""
    if not in_marimo():
        return _history.cells() if _history else None
    try:  # marimo has no public way to its cells
        from marimo._runtime.context import get_context

        codes = [cell.code for cell in get_context().graph.cells.values()]
    except (ImportError, AttributeError):
        return None
    return marimo.as_they_run([Cell("code", text, number=n) for n, text in enumerate(codes, 1)])


def show(html: str, text: str) -> None:
    if in_marimo():
        sys.modules["marimo"].output.append(sys.modules["marimo"].Html(html))
    else:
        from IPython.display import display

        display({"text/html": html, "text/plain": text}, raw=True)
