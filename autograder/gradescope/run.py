"""What run_autograder starts. It rewrites results.json after every exercise."""

import json
import sys
import time
from pathlib import Path

from autograder.course.settings import assignment_names, load_assignment
from autograder.errors import KitError
from autograder.gradescope.results import UNFINISHED, render
from autograder.judge.grader import Grader
from autograder.storage import write_atomically
from autograder.submission.work import Work, read_work
from gnnkit.result import ExerciseResult

SHARE_OF_TIME = 0.85  # at Gradescope's own limit, the score is zero


def main(home: Path) -> None:
    started, course = time.monotonic(), home / "source" / "course"
    assignment = load_assignment(course, assignment_names(course)[0])
    stop_at = started + SHARE_OF_TIME * 60 * assignment.settings.gradescope.timeout_minutes
    public_points = json.loads((home / "source" / "public_points.json").read_bytes())
    public: dict[str, ExerciseResult] = {}
    full: dict[str, ExerciseResult] = {}

    def save(*messages: str) -> None:
        content = render(assignment, public_points, public, full, list(messages))
        write_atomically(home / "results" / "results.json", content)

    secrets = [home / "source", home / "results", home / "submission"]
    with Grader(assignment, jobs=1, secrets=[*secrets, *home.glob("*.json")]) as grader:
        work = Work.of(assignment, "", read_work(home / "submission"))
        advice = _advice(work)
        try:
            for results in (public, full):
                for id, answers in work.answers.items():
                    save(UNFINISHED, *advice, *work.flags)
                    graded = grader.submit({id: answers}, public_only=results is public)
                    results |= graded.result(timeout=stop_at - time.monotonic())
        except TimeoutError:
            return
        except KitError as error:
            save("The autograder is broken, and this is not your grade. Tell the staff.")
            sys.exit(str(error))  # for staff: students do not see the script's output
    if work.result(full).has_error:
        advice.insert(0, "Part of this could not be graded, so it is not final. Tell the staff.")
    # What shows at once comes from the run that has seen no hidden input.
    early = work.result(public)
    held = [f"{id} may be worth more than it got: {why}" for id, why in early.holds.items()]
    save(*advice, *early.flags, *([] if work.account.unread else held))


def _advice(work: Work) -> list[str]:
    """Gradescope cannot hold a grade for staff, so the student must hear what was not graded."""
    advice = []
    if absent := [f"{id}.py" for id, answers in work.answers.items() if not answers]:
        advice.append(f"No answer was found in a notebook or in {', '.join(absent)}.")
    shown = [item.name for item in work.account.items if item.kind == "shown"]
    if shown:
        advice.append(f"No code is read from {', '.join(shown[:10])}; staff can open them.")
    if work.account.unread:
        advice.append("SOME OF YOUR FILES WERE NOT READ, and an answer in them has earned nothing.")
    if shown or work.account.unread:
        advice.append("Hand code in as .ipynb or .py files, as they are or in a .zip.")
    return advice


if __name__ == "__main__":
    main(Path(sys.argv[1]))
