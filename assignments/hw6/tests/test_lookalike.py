import pytest

from gnnkit.testing import points
from hw6_support.probes import every_lookalike


@points(2)
@pytest.mark.parametrize("colours", [[3, 1, 3, 1, 1, 3, 1, 3, 3, 3], [4, 2, 4], [5, 5, 5]], ids=str)
def test_three_aggregators(expect, colours):
    expect(every_lookalike, colours, what=f"colours = {colours}")
