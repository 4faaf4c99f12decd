"""Whatever staff and students do, in any order, no final grade differs from a small model's."""

import json
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from nbgrader.api import Gradebook, MissingEntry
from small_course import NEEDS_A_GPU, RIGHT, WRONG, SmallCourse, use_stand_in

from autograder.book import gradebook, grading
from autograder.book.records import accept, enter_marks
from autograder.lms.collect import collect
from autograder.records.marks import Mark

TEAMS = {"solo": ["solo"], "lead": ["lead", "mate"], "mate": ["lead", "mate"]}
CODES, TEXTS = [RIGHT, WRONG, NEEDS_A_GPU], ["", "First thoughts.", "Second thoughts."]
SHARES = {RIGHT: 1, WRONG: 0.2, NEEDS_A_GPU: 0}

authors, students = st.sampled_from(["solo", "lead"]), st.sampled_from(list(TEAMS))
works = st.tuples(st.sampled_from(CODES), st.sampled_from(TEXTS))
ids, shares = st.sampled_from(["why_max", "by_hand"]), st.sampled_from([0, 0.5, 1])


def subject(id, work):
    """What a mark is given for. Where the code is held, staff look at all the work."""
    code, text = work
    if id == "why_max":
        return text
    return work if code == NEEDS_A_GPU else code


class Model:
    def __init__(self):
        self.points = {"by_hand": 5, "why_max": 5}
        self.work, self.days_late, self.extensions = {}, {}, {}
        self.marks = {}  # by student and id: the share of the points, and what it was given for
        self.accepted = {}  # by student: the work

    def score(self, team, id):
        code, text = work = self.work[team[0]]
        if marks := [self.marks[each, id] for each in team if (each, id) in self.marks]:
            fresh = {share for share, given_for in marks if given_for == subject(id, work)}
            return fresh.pop() * self.points[id] if len(fresh) == 1 else None
        if id == "why_max":
            return None if text else 0
        if code == NEEDS_A_GPU and work not in map(self.accepted.get, team):
            return None
        return SHARES[code] * self.points[id]

    def total(self, student):
        team = TEAMS[student]
        scores = [self.score(team, id) for id in self.points]
        if None in scores:
            return None
        days = self.days_late[team[0]] - max(0, *(self.extensions.get(each, 0) for each in team))
        return pytest.approx(sum(scores) * (1 - 0.1 * max(days, 0)), abs=0.011)


class Killed(BaseException):
    pass


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.patch = Path(tempfile.mkdtemp()), pytest.MonkeyPatch()
        use_stand_in(self.patch)
        self.course, self.model = SmallCourse(self.folder / "course"), Model()
        (self.course.root / "groups.csv").write_text("id,group\nlead,team\nmate,team\n")
        self.original_settings = self.course.settings.read_text()
        self.clock, self.is_graded = 0, False
        self.open_pages = []  # each saves a mark, on a page that was loaded earlier

    def teardown(self):
        self.patch.undo()
        shutil.rmtree(self.folder)

    @initialize(first=works, second=works)
    def begin(self, first, second):
        self.collect("solo", first, days=0)
        self.collect("lead", second, days=0)
        self.grade()
        # So that whatever comes next has marks to go wrong.
        self.mark_in_the_formgrader("solo", "why_max", 0.5, at_once=True)
        self.mark_on_the_marking_page("mate", "why_max", 1, at_once=True)
        self.mark_in_the_formgrader("solo", "why_max", 1, at_once=False)
        self.accept("solo")

    @rule(student=authors, work=works, days=st.integers(0, 1))
    def collect(self, student, work, days):
        self.clock += 1
        days = self.model.days_late[student] = min(self.model.days_late.get(student, 0) + days, 8)
        download = self.folder / f"download{self.clock}"
        time = f"2027-02-{1 + days:02} 12:00:00.{self.clock:06} UTC"
        self.course.hand_in(student, *work, time=time, folder=download / student)
        assert student in collect(self.course.hw, download, "folder").placed
        self.model.work[student], self.is_graded = work, False

    @rule(student=authors, work=works, and_grade=st.booleans())
    def resubmit(self, student, work, and_grade):
        self.course.hand_in(student, *work, time=None)
        self.model.work[student], self.is_graded = work, False
        if and_grade:
            self.grade()

    @rule(then_save=st.booleans())
    def grade(self, then_save=False):
        self.course.grade()
        self.is_graded = True
        if then_save:
            self.save_open_pages()

    @rule(steps=st.integers(0, 9))
    def kill(self, steps):
        def dying(function):
            def step(*arguments, **options):
                nonlocal steps
                if (steps := steps - 1) < 0:
                    raise Killed
                return function(*arguments, **options)

            return step

        with pytest.MonkeyPatch.context() as patch, suppress(Killed):
            patch.setattr(gradebook.Gradebook, "write", dying(gradebook.Gradebook.write))
            for name in ("write_graded_notebook", "save_result"):
                patch.setattr(grading, name, dying(getattr(grading, name)))
            self.grade()

    @rule(folder=st.sampled_from(["results", "autograded"]))
    def delete(self, folder):
        shutil.rmtree(self.course.root / folder, ignore_errors=True)
        self.is_graded = False

    @rule(student=students, days=st.integers(-1, 2))
    def extend(self, student, days):
        self.model.extensions[student] = days
        self.write_settings()

    @rule(id=ids, points=st.sampled_from([3, 20]), and_grade=st.booleans())
    def reweight(self, id, points, and_grade):
        self.model.points[id], self.is_graded = points, False
        self.course.set_question_points(self.model.points["why_max"])
        self.write_settings()
        if and_grade:
            self.grade()

    def write_settings(self):
        points = f"points = {self.model.points['by_hand']}\n"
        lines = [self.original_settings.replace("points = 5\n", points), "[deadline.extensions]"]
        for student, days in self.model.extensions.items():
            day = f"02-{1 + days:02}" if days >= 0 else "01-31"
            lines.append(f"{student} = 2027-{day}T23:59:00")
        self.course.settings.write_text("\n".join(lines))

    @rule(student=students, id=ids, share=shares, at_once=st.booleans())
    def mark_in_the_formgrader(self, student, id, share, at_once):
        notebook = self.course.root / "autograded" / student / "hw1/hw1.ipynb"
        if not notebook.exists():
            return
        shown = json.dumps(json.loads(notebook.read_bytes())["cells"])
        code = next(each for each in CODES if re.search(rf"{re.escape(each)}(?! /)", shown))
        work = code, max((each for each in TEXTS if each in shown), key=len)
        url = f"sqlite:///{self.course.root}/gradebook.db"
        with Gradebook(url, "gnn") as book:
            cell = id if id == "why_max" else f"{id}_check"
            grade = book.find_grade(cell, "hw1", "hw1", student)
            grade_id, score = grade.id, share * grade.max_score

        def save():
            with Gradebook(url, "gnn") as book, suppress(MissingEntry):
                grade = book.find_grade_by_id(grade_id)
                grade.manual_score, grade.needs_manual_grade = score, False
                book.db.commit()
                self.model.marks[student, id] = share, subject(id, work)

        self.save_or_keep(save, at_once)

    @rule(student=students, id=ids, share=shares, at_once=st.booleans())
    def mark_on_the_marking_page(self, student, id, share, at_once):
        standing, team = self.course.standings()[student], TEAMS[student]
        if standing.state == "ungraded" or any("differing" in each for each in standing.reasons):
            return
        part, work = standing.parts[id], self.model.work[team[0]]

        def save():
            if enter_marks(self.course.hw, [Mark(student, id, share * part.points, "", part.seen)]):
                assert not at_once
                return
            is_held = id == "by_hand" and work[0] == NEEDS_A_GPU
            if is_held and share == 0 and not any((s, id) in self.model.marks for s in team):
                self.model.accepted[student] = work  # to repeat a held score is to accept it
                return
            now = self.course.standings()
            for each in team:
                has_same_answer = now[each].parts[id].seen == part.seen
                if each == student or ((each, id) in self.model.marks and has_same_answer):
                    self.model.marks[each, id] = share, subject(id, work)

        self.save_or_keep(save, at_once)

    def save_or_keep(self, save, at_once):
        if at_once:
            save()
        else:
            self.open_pages.append(save)

    @rule()
    def save_open_pages(self):
        while self.open_pages:
            self.open_pages.pop()()

    @rule(student=authors)
    def accept(self, student):
        if accept(self.course.hw, [student]):
            self.model.accepted[student] = self.model.work[student]

    @invariant()
    def final_grades_are_the_models(self):
        for student, total in self.course.totals().items():
            # Once all is graded, no total may wait that the model has either.
            if total is not None or self.is_graded:
                assert total == self.model.total(student), student


TestTerm = Term.TestCase
TestTerm.settings = settings(
    max_examples=8,
    stateful_step_count=25,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],  # to shrink a term takes many minutes
)
