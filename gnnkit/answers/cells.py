"""Turns notebooks and scripts into statements, each with the names that it binds and uses."""

import ast
import json
import re
import symtable
import warnings
import zlib
from dataclasses import dataclass
from functools import lru_cache

MAX_MAGICS = 100

_FIRST_INDENT = re.compile(r"\n*([ \t]+)\S")
_PYTHON_CELL_MAGIC = re.compile(r"\A(\s*)%%(time|timeit|capture|prun|writefile|file)\b.*")
_IPYTHON_LINE = re.compile(
    r"(\s*)(?:%time\s+(?P<timed>.*)|(?:\w+\s*=\s*)?[%!?].*|(?:pip|conda|cd|ls) .*|[\w.]+\?\??\s*)"
)
_DEFINED_IN_TEXT = re.compile(r"^[ \t]*(?:def|class) +(\w+)|^(\w+) *=", re.MULTILINE)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Cell:
    kind: str
    text: str
    grade_id: str
    is_lessons: bool = False  # as some version of the handout had it, by its checksum


def checksum(text: str) -> int:
    return zlib.crc32("".join(text.split()).encode())


def read_cells(notebook: bytes) -> list[Cell]:
    """Raises ValueError, with the cause, for anything but a notebook."""
    try:
        cells = []
        for cell in json.loads(notebook)["cells"]:
            metadata = cell.get("metadata") or {}
            grade_id = str((metadata.get("nbgrader") or {}).get("grade_id", ""))
            text = _tidy("".join(cell.get("source") or "").encode(errors="replace").decode())
            is_lessons = metadata.get("lesson") == checksum(text)
            cells.append(Cell(str(cell.get("cell_type")), text, grade_id, is_lessons))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is cut off or damaged; save it and hand it in again") from None
    return cells


def read_text(content: bytes) -> str:
    return _tidy(content.decode("utf-8-sig", errors="replace"))


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")


@dataclass(frozen=True)
class Statement:
    index: int | None  # in its block; None stands for a whole block that does not parse
    binds: frozenset[str]
    changes: frozenset[str] = frozenset()  # names whose earlier value may still matter after it
    uses: frozenset[str] = frozenset()
    uses_at_once: frozenset[str] = frozenset()  # when it is run, and not only when it is called
    effects: frozenset[str] = frozenset()  # of a definition: the names that running it may change
    is_import: bool = False
    is_definition: bool = False
    is_blank: bool = False  # a stub, or a docstring
    is_discarding: bool = False  # `del f`, or `f = f(x)`: no new answer to f
    meaning: str = ""  # the same for statements that differ only in layout and comments


@dataclass(frozen=True)
class Block:
    """A cell or a file, as plain Python."""

    text: str
    statements: tuple[Statement, ...]
    had_magics: bool = False

    @property
    def is_broken(self) -> bool:
        return bool(self.statements) and self.statements[0].index is None


@lru_cache(maxsize=512)  # a class shares most cells
def read_block(text: str) -> Block:
    indent = _FIRST_INDENT.match(text)  # which IPython takes off every line that has it
    python = re.sub(f"(?m)^{indent[1]}", "", text) if indent else text
    python = _PYTHON_CELL_MAGIC.sub(r"\1", python)
    if python.lstrip().startswith("%%"):
        return Block("", ())
    for _ in range(MAX_MAGICS if len(text) < 50_000 else 5):
        lines = python.split("\n")
        try:
            with warnings.catch_warnings(action="ignore"):
                nodes = enumerate(ast.parse(python).body)
                statements = tuple(_read_statement(index, node) for index, node in nodes)
            return Block(python, statements, had_magics=python != text)
        except SyntaxError as error:
            # Only a line that Python refuses is taken for IPython's, so strings stay whole.
            at = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _IPYTHON_LINE.fullmatch(lines[at])):
                break
            while lines[at].endswith("\\") and not magic["timed"] and at + 1 < len(lines):
                lines[at], at = "", at + 1
            lines[at] = magic[1] + (magic["timed"] or "pass")
            python = "\n".join(lines)
        except (ValueError, RecursionError, MemoryError):
            break
    names = frozenset(a or b for a, b in _DEFINED_IN_TEXT.findall(python))
    return Block(python, (Statement(None, names, meaning=python),))


def _read_statement(index: int, node: ast.stmt) -> Statement:
    if isinstance(node, ast.Import | ast.ImportFrom):
        names = frozenset((alias.asname or alias.name).split(".")[0] for alias in node.names)
        # `import a.b` adds to `a`, where other imports replace their name.
        adds = isinstance(node, ast.Import) and any(not alias.asname for alias in node.names)
        return Statement(index, names, names if adds else frozenset(), is_import=True)
    meaning = ast.unparse(node)
    try:
        table = symtable.symtable(meaning, "", "exec")
    except SyntaxError:  # Python will report it, with its line, if the statement is run
        return Statement(index, frozenset([getattr(node, "name", "")]), meaning=meaning)
    binds = {each.get_name() for each in table.get_symbols() if each.is_local()}
    is_definition = isinstance(node, _DEFINITIONS)
    uses, changes, effects = _globals_used(table), _changed_in_place(node), set[str]()
    if is_definition:
        effects, changes = changes & uses, set()
    elif not isinstance(node, ast.Assign | ast.AnnAssign):
        changes |= binds  # bound in a branch or a loop, or updated
    return Statement(
        index,
        frozenset(binds),
        frozenset(changes),
        frozenset(uses),
        frozenset(_globals_used(table, in_functions=not is_definition)),
        frozenset(effects),
        is_definition=is_definition,
        is_blank=_is_blank(node),
        is_discarding=_is_discarding(node),
        meaning=meaning,
    )


def _globals_used(table: symtable.SymbolTable, in_functions: bool = True) -> set[str]:
    symbols = [each for each in table.get_symbols() if each.is_global()]
    names = {s.get_name() for s in symbols if s.is_referenced() or s.is_declared_global()}
    inner = [t for t in table.get_children() if in_functions or isinstance(t, symtable.Class)]
    return names.union(*(_globals_used(each, in_functions) for each in inner))


def _changed_in_place(statement: ast.stmt) -> set[str]:
    """The x of `x[0] = 1`, `x.a = 1`, `x.append(1)`, `setattr(x, ...)` and `global x`."""
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.Global(declared):
                names.update(declared)
            case (
                ast.Subscript(value=owner, ctx=ast.Store())
                | ast.Attribute(value=owner, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(value=owner)))
                | ast.Call(ast.Name("setattr"), [owner, *_])
            ):
                while isinstance(owner, ast.Subscript | ast.Attribute):
                    owner = owner.value
                if isinstance(owner, ast.Name):
                    names.add(owner.id)
    return names


def _is_discarding(node: ast.stmt) -> bool:
    match node:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name(called))):
            return name == called
    return isinstance(node, ast.Delete)


def _is_blank(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef(body=body) | ast.ClassDef(body=body):
            return all(map(_is_blank, body))
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return True
        case ast.Assign(value=ast.Constant(value)) | ast.AnnAssign(value=ast.Constant(value)):
            return value is None or value is ...
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
        case ast.Expr(ast.Call(ast.Attribute(attr="__init__"))):
            return True
    return False
