"""Laws of plain data and of comparison, and how a difference is shown."""

import numpy as np
import pytest
import scipy.sparse
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from gnnkit import plain
from gnnkit.checking.feedback import as_html
from gnnkit.compare import close, difference
from gnnkit.result import Example, ExerciseResult

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**50), 2**50)
    | st.floats(allow_nan=False)
    | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
)
numbers = arrays(st.sampled_from(["f4", "f8", "i8", "?"]), array_shapes(min_dims=0, min_side=0))


def travelled(value):
    return plain.decode(plain.encode(value))


@given(values)
def test_plain_values_travel_unchanged(value):
    assert travelled(value) == value and close(travelled(value), value)


@given(numbers)
def test_arrays_travel_unchanged(array):
    for form in (array, torch.from_numpy(array), array.T.T):
        np.testing.assert_array_equal(travelled(form).numpy(), array, strict=True)


@given(numbers)
def test_damaged_data_raises_or_is_still_plain(array):
    message = plain.encode([array, {"a": 1}])
    refused, read = 0, []
    for place in range(len(message) - array.nbytes):
        try:
            read.append(plain.decode(message[:place] + b"7" + message[place + 1 :]))
        except Exception:
            refused += 1
    assert refused and any(each[1] == {"a": 7} for each in read)
    for each in read:
        assert close(travelled(each), each)


@pytest.mark.parametrize("size", [30, 400, 1100])
def test_every_form_of_a_matrix_is_the_same(size):
    matrix = torch.eye(size).roll(1, 0) * torch.arange(size)
    expected = travelled(matrix)
    forms = [matrix.double(), matrix.to_sparse(), matrix.tolist(), scipy.sparse.csr_array(matrix)]
    assert all(close(travelled(form), expected) for form in [*forms, matrix + 1e-7])
    one_off = matrix + 1e-7
    one_off[3, 17] = -0.01
    for wrong in [matrix.T, matrix + 0.1, one_off, matrix[1:], matrix / 0]:
        assert not close(travelled(wrong), expected)
        assert difference(travelled(wrong), expected)


def test_a_short_message_cannot_unpack_to_a_huge_one():
    nothing = np.zeros(0, np.int64)
    many = travelled([plain.Packed((1000, 1000), nothing, nothing)] * 1000)
    assert len(many) == 1000 and 0 < sum(torch.is_tensor(each) for each in many) <= 8


SQUARE = torch.tensor([[1.0, 2.0], [3.0, 4.0]])


@pytest.mark.parametrize(
    ("actual", "expected", "words"),
    [
        (SQUARE * 2, SQUARE, "2 times"),
        (SQUARE.T, SQUARE, "transposed"),
        (SQUARE / 0, SQUARE, "NaN"),
        (SQUARE[0], SQUARE, "expected shape (2, 2), got (2,)"),
        (SQUARE, SQUARE + SQUARE.T, "symmetric"),
        ({"a": 1}, {"a": 2}, "a: expected 2, got 1"),
        (float("nan"), float("-inf"), "expected -inf, got nan"),
        (-SQUARE / 0, SQUARE / 0, "one value is -inf, where inf is expected"),
        ("36 learnable numbers, not 33", SQUARE, "the test found 36 learnable numbers, not 33."),
        ({"W": SQUARE}, {"W": SQUARE, "b": SQUARE}, 'the key "b" is missing.'),
        (SQUARE, {"W": SQUARE}, "expected a dict with the keys ['W'], got a tensor of shape"),
        ([SQUARE], [SQUARE] * 2, "expected a list of length 2, got a list of length 1"),
        (100_001, 100_000, "expected 100000"),
    ],
)
def test_the_broken_property_is_named(actual, expected, words):
    assert not close(actual, expected) and words in difference(actual, expected)


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["background:#fff;color:#000", "background:#111;color:#eee"])
def test_coloured_feedback_reads_on_any_theme(page, theme):
    rows = [["0", "1", "1"], ["1", "2", "3"]]
    example = Example([(0, 1)], ["node", "expected", "yours"], rows, [1], is_directed=True)
    result = ExerciseResult(0, 1, "failed", example=example)
    page.set_content(f'<body style="{theme}">{as_html(result, "not yet")}</body>')
    for element in (page.get_by_text("not yet"), page.get_by_role("cell", name="3")):
        text, ground = (
            luminance(element.evaluate(f"each => getComputedStyle(each).{part}"))
            for part in ("color", "backgroundColor")
        )
        assert (max(text, ground) + 0.05) / (min(text, ground) + 0.05) >= 4.5


def luminance(colour):
    """As WCAG defines it, for an opaque colour."""
    channels = np.array(colour.removeprefix("rgb(").removesuffix(")").split(","), float) / 255
    linear = np.where(channels < 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]
