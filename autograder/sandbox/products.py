"""Gives `D @ A` its exact value sooner, where D is a large diagonal matrix.

Students write formulas as they stand in the lesson. On Cora each such product is 40 billion
operations on zeros, which would be more than half of the time that grading takes.
"""

import ast
import operator
from typing import Any

import numpy as np
import torch

MIN_SIDE = 400
NAME = "__product__"


def product(left: Any, right: Any) -> Any:
    if _is_large(left) and _is_large(right) and type(left) is type(right):
        a, b = np.asarray(left), np.asarray(right)
        if a.dtype == b.dtype and a.shape[1] == b.shape[0] and (scaled := _scale(a, b)) is not None:
            return scaled if isinstance(left, np.ndarray) else torch.from_numpy(scaled)
    return operator.matmul(left, right)


def _is_large(matrix: Any) -> bool:
    if type(matrix) is torch.Tensor:
        is_plain = matrix.layout == torch.strided and not matrix.requires_grad
        is_plain = is_plain and matrix.dtype in (torch.float32, torch.float64)
    else:
        is_plain = type(matrix) is np.ndarray and matrix.dtype in (np.float32, np.float64)
    return is_plain and matrix.ndim == 2 and min(matrix.shape) >= MIN_SIDE


def _scale(a: np.ndarray, b: np.ndarray) -> np.ndarray | None:
    with np.errstate(all="ignore"):
        if _is_diagonal(a):
            scaled = np.multiply(a.diagonal()[:, None], b, order="C")
        elif _is_diagonal(b):
            scaled = np.multiply(a, b.diagonal(), order="C")
        else:
            return None
        scaled += 0.0  # as in a sum, no zero is negative
        # Infinity times the zeros that were skipped would have been NaN.
        return scaled if np.isfinite(scaled.sum()) else None


def _is_diagonal(matrix: np.ndarray) -> bool:
    if len(matrix) != matrix.shape[1] or matrix[0, 1:].any():
        return False
    return np.count_nonzero(matrix != 0) == np.count_nonzero(matrix.diagonal())


class _Rewriter(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.MatMult):
            return node
        function = ast.copy_location(ast.Name(NAME, ast.Load()), node)
        return ast.copy_location(ast.Call(function, [node.left, node.right], []), node)


def parse(text: str, origin: str) -> ast.Module:
    """As ast.parse, but each `a @ b` calls `product`, which the module must have under NAME."""
    tree = ast.parse(text, origin)
    return _Rewriter().visit(tree) if "@" in text else tree
