"""Parameters: one place for their values, and every kind of file filled in from it."""

import pytest

from autograder.authoring.vary import vary
from autograder.course.bank import read_bank
from autograder.course.parameters import (
    PUBLIC_VERSION,
    course_values,
    drawn_values,
    read_source,
    values_file,
    write_values,
)
from autograder.course.settings import load_assignment
from autograder.errors import KitError

FILES = {
    "source/lab/assignment.toml": """\
format = 1
title = "Lab"
exercise = [{ id = "shrink", defines = ["shrink"], points = 5 }]
[parameters]
rate = [0.5, 0.7, 0.2]
shape = [{ name = "it's \\"½\\"", sizes = [1, 2] }, { name = "ring", sizes = [true] }]
""",
    "solutions/lab/shrink.py": '''\
def shrink(x):
    """Keeps {{ 1 - rate }} of x."""
    ### BEGIN SOLUTION
    rate = 0.5  # {{ rate }}
    return (1 - rate) * x
    ### END SOLUTION
''',
    "tests/hidden/lab/shrink_bank.py": """\
# {% if rate != 0.5 %}
# %% mistake: swapped cost=0.25
# That keeps {{ rate }}.
# - (1 - rate)
# + rate
# {% endif %}
""",
}


@pytest.fixture
def lab(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return load_assignment(tmp_path, "lab")


def shrink(source):
    exec(source, names := {})
    return names["shrink"]


def test_the_public_values_hold_until_others_are_drawn(lab):
    bank = read_bank(lab, lab.exercises[0])
    assert shrink(bank.solution)(10) == shrink(FILES["solutions/lab/shrink.py"])(10) == 5
    assert not bank.mistakes


def test_solution_and_bank_take_the_courses_values(lab):
    write_values(lab, {"rate": 0.7})
    bank = read_bank(lab, lab.exercises[0])
    assert shrink(bank.solution).__doc__ == "Keeps 0.3 of x."
    gives = {each.id: round(shrink(each.source)(10)) for each in bank.mistakes}
    assert gives == {"swapped": 7, PUBLIC_VERSION: 5}
    assert bank.mistakes[0].hint == "That keeps 0.7."


def test_a_draw_follows_its_seed_is_stored_whole_and_is_never_public(lab):
    for seed in [*range(20), None]:
        [(_, values)] = vary([lab], seed)
        assert course_values(lab) == values
        assert (values["rate"] == 0.5) == (seed is None)
    assert [drawn_values(lab, 3)] * 2 == [vary([lab], 3)[0][1] for _ in range(2)]
    assert {drawn_values(lab, seed)["rate"] for seed in range(20)} == {0.7, 0.2}


def test_nothing_is_varied_once_work_has_been_collected(lab):
    lab.submitted("ada").mkdir(parents=True)
    with pytest.raises(KitError, match="collected for lab"):
        vary([lab], 1)
    assert not values_file(lab).exists()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("# {% if rate %}\n\n{{ rat }}\n# {% endif %}\n", "lesson.md, line 3: 'rat' is undefined"),
        ("a\n$x^{{2}$", "lesson.md, line 2: .* put a space"),
        ("rate = 0.4  # {{ rate }}", "must show the public value, 0.5"),
    ],
)
def test_a_bad_field_is_named_with_its_place(lab, text, complaint):
    (lesson := lab.source / "lesson.md").write_text(text)
    with pytest.raises(KitError, match=complaint):
        read_source(lab, lesson)


def test_a_value_that_is_not_allowed_is_refused(lab):
    write_values(lab, {"rate": 0.9})
    with pytest.raises(KitError, match="does not allow rate = 0.9"):
        course_values(lab)
