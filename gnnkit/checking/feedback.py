"""A result in words and as a drawing: the same for terminals, notebooks and pages."""

import math
import re
import textwrap
from html import escape

from gnnkit.result import Check, Example, ExerciseResult

VERDICTS = {
    "passed": "correct",
    "failed": "not yet",
    "unanswered": "not answered yet",
    "timeout": "ran out of time",
    "crashed": "crashed",
    "error": "could not be graded; this is not your fault",
}
# Coloured text always brings its own background, so that it reads on light and dark themes alike.
_COLOURS = {"passed": "#1a7f37", "unanswered": "#57606a", "error": "#8250df"}
_WRONG = "#cf222e"
_WRONG_ROW = "color:#82071e;background:#ffebe9"
MAX_FINDINGS = 3
_THE_REST = "The tests below fail, and do not show that the rest of the answer is right."


def _rubric(result: ExerciseResult) -> list[tuple[str, str]]:
    """Each mistake with what it cost, as a label and a sentence."""
    if not result.deductions:
        labels = [f"Likely mistake (costs {cost:.0%})" for cost in result.costs]
        return list(
            zip(labels or ["Likely mistake"] * len(result.hints), result.hints, strict=True)
        )
    lines = [
        (_lost(points), hint) for points, hint in zip(result.deductions, result.hints, strict=True)
    ]
    rest = round(result.max_score - result.score - sum(result.deductions), 2)
    if rest > 0.01:
        lines.append((_lost(rest), _THE_REST))
    return lines


def _lost(points: float) -> str:
    return f"-{points:g} point" if points == 1 else f"-{points:g} points"


def _findings(result: ExerciseResult) -> list[str]:
    """Each distinct complaint once, with the first test that made it."""
    first: dict[str, Check] = {}
    for check in result.checks:
        if check.message and not (check.advisory and result.status != "passed"):
            first.setdefault(check.message, check)
    if result.status == "unanswered":
        return list(first)
    # A broken law says more than one more wrong value, so each kind of complaint comes first once.
    kinds = {re.sub(r"[\d.]+", "", message): message for message in reversed(first)}
    ordered = sorted(first.items(), key=lambda pair: pair[0] not in kinds.values())
    findings = []
    for message, check in ordered:
        title = f"Advice, at no cost: {check.title}" if check.advisory else check.title
        findings.append(f"{title}: {message}")
    if (more := len(findings) - MAX_FINDINGS) > 0:
        findings[MAX_FINDINGS:] = [f"... and {more} more."]
    return findings


def _caption(example: Example) -> str:
    link = "->" if example.is_directed else "-"
    edges = ", ".join(f"{u}{link}{v}" for u, v in example.edges)
    graph = f"edges {edges}" if edges else "no edges"
    context = f" ({example.context})" if example.context else ""
    ending = ":" if example.has_values else "."
    return f"The smallest graph on which it is wrong has {graph}{context}{ending}"


def as_text(result: ExerciseResult) -> str:
    lines = [f"{label}: {sentence}" for label, sentence in _rubric(result)]
    lines += [*_findings(result), *result.notes]
    if example := result.example:
        table = [example.header, *example.rows]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines.append(_caption(example))
        for node, row in enumerate(table if example.has_values else [], start=-1):
            cells = " | ".join(map(str.ljust, row, widths))
            remark = "  <- wrong" if node in example.wrong_nodes else ""
            lines.append(f"  {cells}{remark}".rstrip())
    if result.output and result.status != "passed":
        lines += ["It printed:", textwrap.indent(result.output.rstrip(), "  ")]
    return printable("\n".join(lines))


def printable(text: str) -> str:
    """Control characters in a student's text could rewrite what a terminal has shown."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def as_html(result: ExerciseResult, heading: str) -> str:
    colour = _COLOURS.get(result.status, _WRONG)
    badge = f"color:#fff;background:{colour};padding:.1em .5em;border-radius:.3em"
    parts = [f'<b style="{badge}">{escape(heading)}</b>']
    parts += [f"<p><b>{label}:</b> {escape(sentence)}</p>" for label, sentence in _rubric(result)]
    parts += [preformatted(text) for text in [*_findings(result), *result.notes]]
    if example := result.example:
        parts.append(f"<p>{escape(_caption(example))}</p>")
        table = _table(example) if example.has_values else ""
        parts.append(
            '<div style="display:flex;flex-wrap:wrap;gap:1em;align-items:center">'
            f"{_drawing(example)}{table}</div>"
        )
    if result.output and result.status != "passed":
        printed = preformatted(result.output)
        parts.append(f"<details><summary>What it printed</summary>{printed}</details>")
    frame = f"border-left:4px solid {colour};padding:.4em .8em;margin:.4em 0"
    return f'<div style="{frame}">{"".join(parts)}</div>'


def preformatted(text: str) -> str:
    """On one line, so that it stays one block of HTML inside Markdown too."""
    style = "white-space:pre-wrap;word-break:normal;overflow-wrap:anywhere;margin:.4em 0"
    return f'<pre style="{style}">{escape(text).replace(chr(10), "&#10;")}</pre>'


def _table(example: Example) -> str:
    def row(cells: list[str], tag: str, style: str = "") -> str:
        cell = f'<{tag} style="padding:.1em .7em;text-align:left;white-space:pre;{style}">'
        return f"<tr>{''.join(f'{cell}{escape(text)}</{tag}>' for text in cells)}</tr>"

    rows = [
        row(cells, "td", _WRONG_ROW if node in example.wrong_nodes else "")
        for node, cells in enumerate(example.rows)
    ]
    return (
        f'<table style="font-family:monospace">{row(example.header, "th")}{"".join(rows)}</table>'
    )


def _arrowhead(sender: tuple[int, int], receiver: tuple[int, int]) -> str:
    angle = math.degrees(math.atan2(receiver[1] - sender[1], receiver[0] - sender[0]))
    placing = f"translate({receiver[0]} {receiver[1]}) rotate({angle:.0f})"
    return f'<polygon points="-13,0 -23,-5 -23,5" fill="#888" transform="{placing}"/>'


def _drawing(example: Example) -> str:
    turn = 2 * math.pi / len(example.rows)
    places = [
        (round(70 - 50 * math.cos(node * turn)), round(70 - 50 * math.sin(node * turn)))
        for node in range(len(example.rows))
    ]
    shapes = [
        '<line x1="{}" y1="{}" x2="{}" y2="{}" stroke="#888" stroke-width="2"/>'.format(
            *places[u], *places[v]
        )
        for u, v in example.edges
    ]
    if example.is_directed:
        shapes += [_arrowhead(places[u], places[v]) for u, v in example.edges if u != v]
    for node, (x, y) in enumerate(places):
        fill = _WRONG if node in example.wrong_nodes else "#57606a"
        shapes.append(f'<circle cx="{x}" cy="{y}" r="13" fill="{fill}"/>')
        shapes.append(f'<text x="{x}" y="{y + 5}" text-anchor="middle" fill="#fff">{node}</text>')
    label = 'role="img" aria-label="The graph, with the wrong nodes in red"'
    return f'<svg width="140" height="140" font-size="14" {label}>{"".join(shapes)}</svg>'
