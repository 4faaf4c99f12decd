"""The short cut for diagonal matrices changes no value, and no error."""

from unittest import mock

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from autograder.sandbox import products

entries = st.floats(-1024, 1024, width=16) | st.sampled_from([0.0, -0.0, np.inf, np.nan])


@st.composite
def matrices(draw, dtype, side):
    matrix = draw(arrays(dtype, (side, draw(st.sampled_from([side, side + 1]))), elements=entries))
    return np.diag(matrix.diagonal()) if draw(st.booleans()) else matrix


@pytest.mark.filterwarnings("ignore:invalid value")
@given(st.data(), st.sampled_from(["f4", "f8"]), st.integers(2, 4), st.booleans())
def test_the_value_is_exactly_that_of_the_operator(data, dtype, side, as_torch):
    left, right = data.draw(matrices(dtype, side)).T, data.draw(matrices(dtype, side))
    if as_torch:
        left, right = torch.from_numpy(left), torch.from_numpy(right)
    with mock.patch.object(products, "MIN_SIDE", 2):
        ours, theirs = products.product(left, right), left @ right
    assert type(ours) is type(theirs)
    np.testing.assert_array_equal(np.asarray(ours), np.asarray(theirs), strict=True)


def test_it_is_taken_only_where_it_is_safe():
    D, A = torch.diag(torch.rand(400)), torch.rand(400, 400)
    namespace = {products.NAME: products.product, "D": D, "A": A}
    with mock.patch.object(products.operator, "matmul", side_effect=AssertionError):
        exec(compile(products.parse("out = D @ A @ D", ""), "", "exec"), namespace)
    assert torch.equal(namespace["out"], D @ A @ D)
    assert products.product(D, A.clone().requires_grad_()).requires_grad
    for other in (A.double(), torch.rand(401, 400)):
        with pytest.raises(RuntimeError):
            products.product(D, other)
