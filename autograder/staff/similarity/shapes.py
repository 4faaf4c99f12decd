"""Turns code into its shapes, which renaming, comments, layout and order leave the same.

A shape is the hash of an operation with what flows into it, one, two or three steps back. A
variable stands for the value that it was given, so neither its name nor its line plays a part.
"""

import ast
import warnings
import zlib
from collections.abc import Sequence
from functools import lru_cache

Value = tuple[int, int, int, int]  # an operation's hash alone, then with ever more of its inputs
Scope = dict[str, Value]

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_UNORDERED = {"Add", "Mult", "BitAnd", "BitOr", "Eq", "NotEq", "And", "Or", "maximum", "minimum"}
_MIRRORED = {"Gt": "Lt", "GtE": "LtE"}
_SYNONYMS = {
    **dict.fromkeys(["matmul", "mm"], "MatMult"),
    **{"add": "Add", "sub": "Sub", "mul": "Mult", "div": "Div", "pow": "Pow"},
    **{"logical_and": "BitAnd", "logical_or": "BitOr", "logical_not": "Invert"},
    **{"t": "T", "view": "reshape", "clip": "clamp"},
}


def shapes_of(code: str) -> dict[int, int]:
    """Each shape, with a line that has it. Code that does not parse has none."""
    reader = _Reader()
    try:
        with warnings.catch_warnings(action="ignore"):
            reader.read_body(ast.parse(code).body, {})
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}
    return reader.shapes


@lru_cache(maxsize=4096)
def _leaf(kind: str) -> Value:
    number = zlib.crc32(kind.encode(errors="replace"))  # `hash` of a text differs from run to run
    return number, number, number, number


_SELF, _OWN_FUNCTION = _leaf("the instance"), _leaf("own function")


class _Reader:
    def __init__(self) -> None:
        self.shapes: dict[int, int] = {}
        self._line = 0
        self._imported: dict[str, str] = {}  # the real name, by alias

    def read_body(self, body: list[ast.stmt], scope: Scope) -> None:
        """Definitions are read last, since they use names as those stand when they are called."""
        definitions = [each for each in body if isinstance(each, _DEFINITIONS)]
        scope.update((each.name, _OWN_FUNCTION) for each in definitions)
        for statement in body:
            if not isinstance(statement, _DEFINITIONS):
                self._read_statement(statement, scope)
        for each in definitions:
            if isinstance(each, ast.ClassDef):
                self._read_class(each, dict(scope))
            else:
                self.read_body(_without_idle_lines(each), scope | _parameters(each.args))

    def _read_class(self, node: ast.ClassDef, scope: Scope) -> None:
        methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
        scope.update((f".{each.name}", _OWN_FUNCTION) for each in methods)
        for method in sorted(methods, key=lambda each: each.name != "__init__"):
            inner = scope | _parameters(method.args)
            inner.update((first.arg, _SELF) for first in method.args.args[:1])
            self.read_body(_without_idle_lines(method), inner)
            if method.name == "__init__":
                scope.update(item for item in inner.items() if item[0].startswith("."))

    def _read_statement(self, node: ast.stmt, scope: Scope) -> None:
        self._line = node.lineno
        match node:
            case ast.Import(names) | ast.ImportFrom(names=names):
                self._imported.update((each.asname, each.name) for each in names if each.asname)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(parts)) if len(targets) == len(parts):
                values = [self._value(each, scope) for each in parts]
                for target, value in zip(targets, values, strict=True):
                    self._assign(target, value, scope)
            case ast.Assign(targets, source):
                value = self._value(source, scope)
                for target in targets:
                    self._assign(target, value, scope)
            case ast.AnnAssign(target, value=ast.expr() as source):
                self._assign(target, self._value(source, scope), scope)
            case ast.AugAssign(target, operator, source):
                self._assign(target, self._value(ast.BinOp(target, operator, source), scope), scope)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name))) as call) if name in scope:
                value = self._value(call, scope)
                if scope[name] != _SELF:
                    scope[name] = value  # such as `rows.append(row)`
            case ast.Expr(ast.Constant()) | ast.Pass():
                pass
            case ast.For(target, source, body, orelse):
                self._assign(target, self._join("each", [self._value(source, scope)]), scope)
                self.read_body(body + orelse, scope)
            case _:
                self._value(node, scope)

    def _assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        match target:
            case ast.Name(name):
                scope[name] = value
                # Which values get a line of their own is a writer's habit too.
                self.shapes[hash((0, value[1]))] = self._line
            case ast.Attribute(ast.Name(owner), name) if scope.get(owner) == _SELF:
                scope[f".{name}"] = value
            case ast.Tuple(parts) | ast.List(parts):
                for place, part in enumerate(parts):
                    self._assign(part, self._join("Subscript", [value, _leaf(str(place))]), scope)
            case ast.Subscript(owner, index):
                inputs = [self._value(owner, scope), self._value(index, scope), value]
                self._assign(owner, self._join("store", inputs), scope)

    def _value(self, node: ast.AST, scope: Scope) -> Value:
        match node:
            case ast.Name(name):
                return scope.get(name) or _leaf(self._imported.get(name, name))
            case ast.Constant(constant):
                is_whole = isinstance(constant, float) and constant.is_integer()
                return _leaf(repr(constant).removesuffix(".0") if is_whole else repr(constant))
            case ast.Call():
                return self._call(node, scope)
            case ast.Attribute(ast.Name(owner), name) if scope.get(owner) == _SELF:
                return scope.get(f".{name}", _SELF)
            case ast.Attribute(owner, name):
                if _is_library(owner, scope):
                    return _leaf(name)
                return self._join(name, [self._value(owner, scope)])
            case ast.BinOp(left, operator, right):
                return self._operation(operator, [left, right], scope)
            case ast.Compare(left, [comparison], [right]):
                return self._operation(comparison, [left, right], scope)
            case ast.UnaryOp(sign, operand):
                return self._operation(sign, [operand], scope)
            case ast.BoolOp(connective, operands):
                return self._operation(connective, operands, scope)
            case ast.Lambda(arguments, body):
                return self._join("lambda", [self._value(body, scope | _parameters(arguments))])
            case ast.NamedExpr(target, source) | ast.withitem(source, ast.expr() as target):
                self._assign(target, value := self._value(source, scope), scope)
                return value
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                scope = dict(scope)
                for loop in node.generators:
                    each = self._join("each", [self._value(loop.iter, scope)])
                    self._assign(loop.target, each, scope)
        return self._any_node(node, scope)

    def _any_node(self, node: ast.AST, scope: Scope) -> Value:
        children = [c for c in ast.iter_child_nodes(node) if not isinstance(c, ast.expr_context)]
        inputs = [self._value(each, scope) for each in children if not isinstance(each, ast.stmt)]
        value = self._join(type(node).__name__, inputs)
        if body := [each for each in children if isinstance(each, ast.stmt)]:
            self.read_body(body, scope)
        return value

    def _operation(self, operator: ast.AST, operands: list[ast.expr], scope: Scope) -> Value:
        kind, inputs = type(operator).__name__, [self._value(each, scope) for each in operands]
        if kind in _MIRRORED:
            return self._join(_MIRRORED[kind], inputs[::-1])
        return self._join(kind, inputs)

    def _call(self, node: ast.Call, scope: Scope) -> Value:
        """`torch.sum(A, 1)` and `A.sum(dim=1)` differ in one shape only: that of their spelling."""
        keywords = sorted(node.keywords, key=lambda each: each.arg or "")
        arguments = [*node.args, *(each.value for each in keywords)]
        match node.func:
            case ast.Name(name) if name not in scope:
                kind = self._imported.get(name, name)
            case ast.Attribute(owner, name) if _is_library(owner, scope):
                kind = name
            case ast.Attribute(owner, name) if scope.get(getattr(owner, "id", "")) != _SELF:
                kind, arguments = name, [owner, *arguments]
            case own:  # whose keywords can be renamed
                arguments = [own, *node.args, *(each.value for each in node.keywords)]
                return self._join("call", [self._value(each, scope) for each in arguments])
        spelling = f"{kind} {len(node.args)} {[each.arg for each in keywords]}"
        self.shapes[_leaf(spelling)[0]] = self._line
        inputs = [self._value(each, scope) for each in arguments]
        return self._join(_SYNONYMS.get(kind, kind), inputs)

    def _join(self, kind: str, inputs: Sequence[Value]) -> Value:
        if not inputs:
            return _leaf(kind)
        own = _leaf(kind)[0]
        depths = zip(*inputs, strict=True)
        first, second, third, _ = map(sorted, depths) if kind in _UNORDERED else depths
        value = own, hash((1, own, *first)), hash((2, own, *second)), hash((3, own, *third))
        self.shapes[value[1]] = self.shapes[value[2]] = self.shapes[value[3]] = self._line
        return value


def _without_idle_lines(function: ast.FunctionDef | ast.AsyncFunctionDef) -> list[ast.stmt]:
    """To print, or to set a variable that nothing reads, is the cheapest way to look different."""
    names = (each for each in ast.walk(function) if isinstance(each, ast.Name))
    read = {each.id for each in names if isinstance(each.ctx, ast.Load)}

    def is_idle(statement: ast.stmt) -> bool:
        match statement:
            case ast.Assign([ast.Name(name)]):
                return name not in read
            case ast.Expr(ast.Call(ast.Name("print"))):
                return True
        return False

    return [each for each in function.body if not is_idle(each)]


def _parameters(arguments: ast.arguments) -> Scope:
    named = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]
    named += filter(None, [arguments.vararg, arguments.kwarg])
    return {each.arg: _leaf(f"parameter {place}") for place, each in enumerate(named)}


def _is_library(node: ast.expr, scope: Scope) -> bool:
    """Such as `torch.nn.init`: it starts from a name that the code gave no value."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return isinstance(node, ast.Name) and node.id not in scope
