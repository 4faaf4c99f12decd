"""A course of two exercises and one question, and a stand-in for the grader that runs no code.

first_release_course.tar.xz is a cut of hw1 that the first release made, graded and marked, for
six made-up students. Its exported.csv is what that release exported.
"""

import json
import shutil
import tarfile
from contextlib import nullcontext
from pathlib import Path

from autograder.book import grading
from autograder.book.records import enter_marks, read_standings
from autograder.course.settings import load_assignment
from autograder.judge import runs
from autograder.records import results
from autograder.records.marks import Mark
from gnnkit.result import ExerciseResult

ON_TIME = "2027-02-01 12:00:00.000000 UTC"  # it is due at 23:59 in New York, at 10% a day
RIGHT, WRONG, NEEDS_A_GPU = "ex1_h3 = 14 / 3", "ex1_h3 = 14", "ex1_h3 = on_the_gpu(14 / 3)"


def first_release_course(root):
    with tarfile.open(Path(__file__).with_name("first_release_course.tar.xz")) as archive:
        archive.extractall(root, filter="data")
    return root


class StandIn:
    """Gives RIGHT all the points, NEEDS_A_GPU none, and any other answer a fifth."""

    def __init__(self, assignment, *_, **__):
        self._points = {each.id: each.points for each in assignment.exercises}

    def grade_all(self, submissions):
        for answers in submissions:
            yield {id: self._grade(id, found) for id, found in answers.items()}

    def _grade(self, id, answers):
        points = self._points[id]
        if not answers:
            return ExerciseResult(0, points, "unanswered")
        code = answers[0].code
        if NEEDS_A_GPU in code:
            return ExerciseResult(0, points, "failed", code=code, doubt="it needs a GPU")
        if RIGHT in code:
            return ExerciseResult(points, points, "passed", code=code)
        return ExerciseResult(points / 5, points, "failed", code=code)


def use_stand_in(monkeypatch):
    monkeypatch.setattr(grading, "Grader", lambda *a, **k: nullcontext(StandIn(*a, **k)))
    for module in (results, runs):  # to read the whole kit each time would take most of a test
        monkeypatch.setattr(module, "kit_digest", lambda _: "kit")


class SmallCourse:
    """With no students yet."""

    def __init__(self, root):
        self.root = first_release_course(root)
        self.settings = root / "source/hw1/assignment.toml"
        self.handout = root / "assignments/hw1/hw1.ipynb"
        for folder in ("submitted", "results", "autograded"):
            shutil.rmtree(root / folder)
        (root / "gradebook.db").unlink()

    @property
    def hw(self):
        return load_assignment(self.root, "hw1")

    def notebook(self, code=RIGHT, text=""):
        notebook = json.loads(self.handout.read_bytes())
        for cell in notebook["cells"]:
            id = cell["metadata"].get("nbgrader", {}).get("grade_id")
            cell["source"] = {"by_hand": code, "why_max": text}.get(id) or cell["source"]
        return json.dumps(notebook)

    def hand_in(self, student, code=RIGHT, text="", time=ON_TIME, files=None, folder=None):
        folder = folder or self.hw.submitted(student)
        folder.mkdir(parents=True, exist_ok=True)
        files = {"hw1.ipynb": self.notebook(code, text), "timestamp.txt": time} | (files or {})
        for name, content in files.items():
            if content is not None:
                (folder / name).write_text(content, "utf-8")

    def set_question_points(self, points):
        notebook = json.loads(self.handout.read_bytes())
        for cell in notebook["cells"]:
            if cell["metadata"].get("nbgrader", {}).get("grade_id") == "why_max":
                cell["metadata"]["nbgrader"]["points"] = points
        self.handout.write_text(json.dumps(notebook))

    def grade(self, *students):
        """What `autograder grade` prints."""
        run = grading.grade_class(self.hw, list(students) or self.hw.students(), jobs=1)
        return "\n".join(run.summary())

    def standings(self):
        return {each.student: each for each in read_standings(self.hw)}

    def totals(self):
        return {student: each.total for student, each in self.standings().items()}

    def mark(self, student, id, score, comment=None):
        seen = self.standings()[student].parts[id].seen
        assert enter_marks(self.hw, [Mark(student, id, score, comment, seen)]) == []
