"""The templates, and the filters that they share. Templates escape whatever is not `Markup`."""

from dataclasses import replace

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from autograder.course.settings import Assignment
from autograder.records.roster import read_people
from autograder.submission.markup import render, without_pictures
from gnnkit.checking.feedback import VERDICTS, as_html
from gnnkit.result import ExerciseResult


def title(assignment: Assignment) -> str:
    return f"{assignment.name}: {assignment.settings.title}"


def read_names(assignment: Assignment) -> dict[str, str]:
    people = read_people(assignment.root)
    return {student: person.name for student, person in people.items() if person.name}


def _points(score: float | None) -> str:
    return "–" if score is None else f"{round(score, 2):g}"


def _feedback(result: ExerciseResult, is_overruled: bool = False) -> Markup:
    if is_overruled:  # the mistakes' costs would add up to a second score
        result = replace(result, costs=[], deductions=[])
    return Markup(as_html(result, VERDICTS[result.status]))


def _prose(text: str) -> Markup:
    """The course's own Markdown, whose lines are wrapped by hand."""
    return render(text, keep_line_breaks=False)


TEMPLATES = Environment(
    loader=PackageLoader("autograder.staff"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(
    points=_points, feedback=_feedback, markdown=render, prose=_prose, typed=without_pictures
)
