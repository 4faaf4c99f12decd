"""Turns a cell or a file into statements, each with the names that it binds and uses."""

import ast
import re
import symtable
import warnings
from dataclasses import dataclass
from functools import cached_property, lru_cache

MAX_MAGICS = 100

_FIRST_INDENT = re.compile(r"\n*([ \t]+)\S")
_PYTHON_CELL_MAGIC = re.compile(r"\A(\s*)%%(time|timeit|capture|prun|writefile|file)\b.*")
_IPYTHON_LINE = re.compile(
    r"(\s*)(?:(?P<targets>[^\s=%!][^=%!]*=\s*)?(?:%time\s+(?P<timed>.*)|[%!?].*)"
    r"|(?:pip|conda|cd|ls) .*|[\w.]+\?\??\s*)"
)
_DEFINED_IN_TEXT = re.compile(r"^[ \t]*(?:def|class) +(\w+)|^(\w+) *=", re.MULTILINE)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Statement:
    index: int | None  # in its block; None stands for a whole block that does not parse
    binds: frozenset[str]
    changes: frozenset[str] = frozenset()  # names whose earlier value may still matter after it
    uses: frozenset[str] = frozenset()
    uses_at_once: frozenset[str] = frozenset()  # when it is run, and not only when it is called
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

    @cached_property
    def binds(self) -> frozenset[str]:
        return frozenset(name for each in self.statements for name in each.binds)

    @property
    def is_broken(self) -> bool:
        return bool(self.statements) and self.statements[0].index is None


@lru_cache(maxsize=1024)  # a class shares most cells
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
            return Block(python, statements)
        except SyntaxError as error:
            # Only a line that Python refuses is taken for IPython's, so strings stay whole.
            at = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _IPYTHON_LINE.fullmatch(lines[at])):
                break
            while lines[at].endswith("\\") and not magic["timed"] and at + 1 < len(lines):
                lines[at], at = "", at + 1
            timed = (magic["targets"] or "") + magic["timed"] if magic["timed"] else "pass"
            lines[at] = magic[1] + timed
            python = "\n".join(lines)
        except (ValueError, RecursionError, MemoryError):
            break
    names = frozenset(a or b for a, b in _DEFINED_IN_TEXT.findall(python))
    return Block(python, (Statement(None, names, meaning=python),))


def _read_statement(index: int, node: ast.stmt) -> Statement:
    meaning = ast.unparse(node)
    if isinstance(node, ast.Import | ast.ImportFrom):
        names = frozenset((alias.asname or alias.name).split(".")[0] for alias in node.names)
        # `import a.b` adds to `a`, where other imports replace their name.
        adds = isinstance(node, ast.Import) and any(not alias.asname for alias in node.names)
        changed = names if adds else frozenset()
        return Statement(index, names, changed, is_import=True, meaning=meaning)
    is_definition = isinstance(node, _DEFINITIONS)
    changes = set() if is_definition else _changed_in_place(node)
    try:
        scoped = ast.unparse(_AsGenerators().visit(node)) if " for " in meaning else meaning
        table = symtable.symtable(scoped, "", "exec")
    except SyntaxError:  # Python will report it, with its line, if the statement is run
        return Statement(index, frozenset([getattr(node, "name", "")]), meaning=meaning)
    binds = {each.get_name() for each in table.get_symbols() if each.is_local()}
    binds.discard("__conditional_annotations__")  # of Python 3.14
    if not is_definition and not isinstance(node, ast.Assign | ast.AnnAssign):
        changes |= binds  # bound in a branch or a loop, or updated
    return Statement(
        index,
        frozenset(binds),
        frozenset(changes),
        frozenset(_globals_used(table)),
        frozenset(_globals_used(table, in_functions=not is_definition)),
        is_definition=is_definition,
        is_blank=_is_blank(node),
        is_discarding=_is_discarding(node),
        meaning=meaning,
    )


class _AsGenerators(ast.NodeTransformer):
    """From Python 3.12 on, symtable shows a comprehension's variable as if it leaked out."""

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, ast.DictComp):
            return ast.GeneratorExp(ast.Tuple([node.key, node.value], ast.Load()), node.generators)
        if isinstance(node, ast.ListComp | ast.SetComp):
            return ast.GeneratorExp(node.elt, node.generators)
        return node


def _globals_used(table: symtable.SymbolTable, in_functions: bool = True) -> set[str]:
    symbols = [each for each in table.get_symbols() if each.is_global()]
    names = {s.get_name() for s in symbols if s.is_referenced() or s.is_declared_global()}
    inner = [t for t in table.get_children() if in_functions or isinstance(t, symtable.Class)]
    return names.union(*(_globals_used(each, in_functions) for each in inner))


def _changed_in_place(statement: ast.stmt) -> set[str]:
    """The x of `x[0] = 1`, `x.a = 1`, `x.append(1)` and `setattr(x, ...)`."""
    names = set()
    for node in ast.walk(statement):
        match node:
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
            # In a stub, whatever calls the base class's __init__ is followed by a `raise`.
            is_stub = any(isinstance(each, ast.Raise) for each in body)
            return all(_is_blank(each) or (is_stub and _calls_init(each)) for each in body)
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return True
        case ast.Assign(value=ast.Constant(value)) | ast.AnnAssign(value=ast.Constant(value)):
            return value is None or value is ...
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
        case ast.Expr(ast.Call(args=[], keywords=[])):
            return _calls_init(node)
    return False


def _calls_init(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr="__init__"))):
            return True
    return False
