"""A feedback page for each student, and a class page for staff."""

import statistics
from collections import Counter, defaultdict
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from autograder.course.settings import Assignment
from autograder.lms.lateness import hold_late
from autograder.records.results import load_result
from autograder.records.roster import read_people
from autograder.records.standing import Standing
from autograder.storage import write_atomically
from gnnkit.checking.feedback import VERDICTS, as_html

_TEMPLATES = Environment(
    loader=PackageLoader("autograder.staff"), autoescape=True, undefined=StrictUndefined
)
_TEMPLATES.filters["points"] = lambda score: "–" if score is None else f"{round(score, 2):g}"
_TEMPLATES.filters["feedback"] = lambda result: Markup(as_html(result, VERDICTS[result.status]))
_GROUPS = {
    "missing": "Handed nothing in",
    "blank": "Blank, or flagged for a look",
    "broken": "Code that crashed or ran out of time",
    "error": "Grader errors",
    "waiting": "Waiting for staff",
    "ungraded": "Not graded yet",
}


def write_reports(
    assignment: Assignment, standings: list[Standing], points: dict[str, float]
) -> Path:
    """Returns the class page. `points` has the maximum of each exercise and question."""
    folder, people = assignment.root / "reports" / assignment.name, read_people(assignment.root)
    hold_late(assignment, standings, {})
    shared = {
        "title": f"{assignment.name}: {assignment.settings.title}",
        "names": {student: person.name for student, person in people.items() if person.name},
        "points": points,
    }
    statuses: dict[str, Counter[str]] = {each.id: Counter() for each in assignment.exercises}
    mistakes: dict[tuple[str, str], list[str]] = defaultdict(list)
    groups: dict[str, list[tuple[str, str]]] = {group: [] for group in _GROUPS}
    scores = {}
    for standing in standings:
        student = standing.student
        if standing.state != "graded":
            groups[standing.state].append((student, "; ".join(standing.notes)))
        if not (result := load_result(assignment, student)):
            continue
        page = _TEMPLATES.get_template("student.html").render(shared, it=standing, result=result)
        write_atomically(folder / "students" / f"{student}.html", page.encode())
        scores[student] = result.score
        for id, exercise in result.exercises.items():
            statuses.setdefault(id, Counter())[exercise.status] += 1
            for hint in exercise.hints or ["No known mistake."] * (exercise.status == "failed"):
                mistakes[id, hint].append(student)
        if result.flags:
            groups["blank"].append((student, " ".join(result.flags)))
        exercises = result.exercises.items()
        if stops := [
            f"{id}: {e.status}" for id, e in exercises if e.status in ("timeout", "crashed")
        ]:
            groups["broken"].append((student, ", ".join(stops)))
    most = sum(each.points for each in assignment.exercises)
    tenths = Counter(min(int(10 * score / most), 9) for score in scores.values())
    page = _TEMPLATES.get_template("class.html").render(
        shared,
        standings=standings,
        scores=scores,
        median=statistics.median(scores.values()) if scores else None,
        most=most,
        histogram=[tenths[tenth] for tenth in range(10)],
        statuses=statuses,
        mistakes=sorted(mistakes.items(), key=lambda pair: -len(pair[1])),
        groups={_GROUPS[group]: members for group, members in groups.items() if members},
    )
    write_atomically(folder / "index.html", page.encode())
    return folder / "index.html"
