from gnnkit.compare import as_numbers
from gnnkit.testing import points


@points(0)
def test_it_is_one_number(student):
    value = as_numbers(student.run(getattr, "ex1_h3"))
    assert value is not None and value.size == 1, "ex1_h3 should be a number, like 1.25."
