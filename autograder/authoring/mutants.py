"""Small changes to a solution, each of which its tests should notice."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

_SWAPS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}


def _variants(node: ast.AST) -> list[dict[str, Any]]:
    """Each is a set of fields to overwrite."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            return [{"op": other()} for other in _SWAPS.get(type(op), [])]
        case ast.Compare(ops=[op]):
            return [{"ops": [other()]} for other in _SWAPS.get(type(op), [])]
        case ast.UnaryOp(op=op, operand=operand):  # applied twice, it is as good as dropped
            return [{"operand": ast.UnaryOp(op, operand)}]
        case ast.Constant(bool(value)):
            return [{"value": not value}]
        case ast.Constant(int(value)):  # an axis, as often as not
            return [{"value": value + 1}, {"value": value - 1}]
        case ast.Constant(float(value)):
            return [{"value": value * 2 or 1.0}]
        case ast.Expr(ast.Call()):
            return [{"value": ast.Constant(None)}]
    return []


def mutants(solution: str) -> Iterator[tuple[str, str]]:
    """A description and the source of each mutant, within the solution's marks."""
    marked, is_inside = set(), False
    for number, line in enumerate(solution.splitlines(), start=1):
        is_inside = "BEGIN SOLUTION" in line or (is_inside and "END SOLUTION" not in line)
        if is_inside:
            marked.add(number)
    tree = ast.parse(solution)
    for node in list(ast.walk(tree)):
        if (line_number := getattr(node, "lineno", 0)) not in marked:
            continue
        original = copy.copy(node)
        for fields in _variants(original):
            vars(node).update(fields)
            change = f"`{ast.unparse(original)}` to `{ast.unparse(node)}`"
            source = ast.unparse(tree)
            vars(node).update(vars(original))
            yield f"line {line_number}, column {vars(node)['col_offset'] + 1}: {change}", source
