"""Writes a lesson's cells as a marimo notebook, where no two cells may bind one name."""

import ast
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping

from gnnkit.answers.cells import Cell
from gnnkit.answers.marimo import WRITTEN
from gnnkit.answers.statements import read_block

_TOP = "import marimo\n\napp = marimo.App()"
_BOTTOM = 'if __name__ == "__main__":\n    app.run()\n'
_DETAILS = re.compile(r"<details><summary>(.*?)</summary>\s*(.*?)\s*</details>", re.DOTALL)


def as_marimo(cells: list[Cell], defines: Mapping[str, list[str]]) -> str:
    """`defines` has the names of each exercise."""
    names = _Names({name for each in defines.values() for name in each})
    imports = "import marimo as mo"
    if any(map(_makes_sliders, cells)):
        imports += "\n\nfrom gnnkit.sliders import take_sliders"
    parts = [_TOP, _cell(imports, is_hidden=True)]
    for cell in cells:
        exercise = cell.grade_id.removesuffix("_check")
        if cell.kind != "code":
            name = f"{WRITTEN}{cell.grade_id}" if cell.grade_id else "_"
            parts.append(_cell(_markdown(cell.text), name, is_hidden=not cell.grade_id))
        elif cell.grade_id != exercise and exercise in defines:
            parts.append(_cell(f'check("{exercise}", {", ".join(defines[exercise])})'))
        elif _makes_sliders(cell):
            controls, figure = f"sliders_{cell.number}", f"figure_{cell.number}"
            code = f"{names.made_unique(cell.text)}\n{controls}, {figure} = take_sliders()"
            parts += [_cell(code), _cell(f"{figure}({controls})", is_hidden=True)]
        elif code := names.made_unique(cell.text):
            parts.append(_cell(code))
    return "\n\n\n".join([*parts, _BOTTOM])


def _makes_sliders(cell: Cell) -> bool:
    """It calls `sliders`, or a support function that has the word in its name."""
    return cell.kind == "code" and re.search(r"slider\w*\(", cell.text) is not None


def _cell(code: str, name: str = "_", is_hidden: bool = False) -> str:
    """marimo works out a cell's arguments and results when it opens the file."""
    decorator = "@app.cell(hide_code=True)" if is_hidden else "@app.cell"
    name = re.sub(r"\W", "_", name)
    return f"{decorator}\ndef {name}():\n{textwrap.indent(code, '    ')}\n    return"


def _markdown(text: str) -> str:
    folded = _DETAILS.sub(lambda match: f"\n/// details | {match[1]}\n\n{match[2]}\n///\n", text)
    # Unlike Jupyter, marimo takes three quotes for the end of the text.
    return 'mo.md(r"""\n{}\n""")'.format(folded.strip().replace('"""', '"&#8203;""'))


class _Names:
    """Follows the notebook from the top, and numbers each name that is bound once more."""

    def __init__(self, answer_names: set[str]) -> None:
        self._answer_names = answer_names
        self._imported: set[str] = set()
        self._times_bound: Counter[str] = Counter()

    def made_unique(self, code: str) -> str:
        code = self._without_repeated_imports(code)
        for name in read_block(code).binds - self._answer_names:
            self._times_bound[name] += 1
        renamed = {
            name: f"{name}_{times}"
            for name, times in self._times_bound.items()
            if times > 1 and not name.startswith("_")
        }
        return _renamed(code, renamed).strip("\n")

    def _without_repeated_imports(self, code: str) -> str:
        lines = code.split("\n")
        imports = [n for n in ast.parse(code).body if isinstance(n, ast.Import | ast.ImportFrom)]
        replacements = []
        for node in imports:
            new = [a for a in node.names if _bound_by(a) not in self._imported]
            self._imported |= set(map(_bound_by, new))
            if len(new) < len(node.names):
                node.names = new
                replacements.append((node, [ast.unparse(node)] if new else []))
        for node, replacement in reversed(replacements):
            lines[node.lineno - 1 : node.end_lineno] = replacement
        return "\n".join(lines)


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _renamed(code: str, renamed: Mapping[str, str]) -> str:
    lines = [line.encode() for line in code.split("\n")]  # ast counts columns in bytes
    for line, column, name in sorted(_uses(ast.parse(code), set(renamed)), reverse=True):
        before, after = lines[line - 1][:column], lines[line - 1][column:]
        pattern = rb"\b%b\b" % name.encode()
        lines[line - 1] = before + re.sub(pattern, renamed[name].encode(), after, count=1)
    return b"\n".join(lines).decode()


def _uses(node: ast.AST, names: set[str]) -> Iterator[tuple[int, int, str]]:
    """Where each of `names` next occurs as a variable. A parameter of that name is another one."""
    if isinstance(node, ast.Name) and node.id in names:
        yield node.lineno, node.col_offset, node.id
    if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in names:
        yield node.lineno, node.col_offset, node.name
    parameters = set()
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        parameters = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    for child in ast.iter_child_nodes(node):
        is_defaults = isinstance(child, ast.arguments)
        if isinstance(node, ast.ClassDef) and isinstance(child, ast.FunctionDef):
            yield from _uses(child, names - {child.name})
        else:
            yield from _uses(child, names if is_defaults else names - parameters)
