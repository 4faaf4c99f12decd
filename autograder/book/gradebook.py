"""nbgrader's gradebook, written many students at a time. What a TA entered is never touched."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader import api, dbutil
from sqlalchemy import bindparam, case, create_engine, delete, insert, inspect, or_, select, update
from traitlets.config import Config

from autograder.book.notebook import question_points
from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.submission.result import Result

# Plain tables, because each of nbgrader's objects costs several queries.
_STUDENTS, _SUBMISSIONS = api.Student.__table__, api.SubmittedAssignment.__table__
_NOTEBOOKS, _GRADES = api.SubmittedNotebook.__table__, api.Grade.__table__
_COMMENTS = api.Comment.__table__

_SET_SCORE = (
    update(_GRADES)
    .where(_GRADES.c.notebook_id == bindparam("notebook"), _GRADES.c.cell_id == bindparam("cell"))
    .values(
        auto_score=bindparam("score"),
        needs_manual_grade=case(
            (_GRADES.c.manual_score.is_(None), bindparam("is_open")),
            else_=or_(_GRADES.c.needs_manual_grade, bindparam("is_new_answer")),
        ),
    )
)


def _stamp_if_new(db_url: str) -> None:
    """nbgrader would run the `alembic` program for this, which is slow and must be on PATH."""
    engine = create_engine(db_url)
    with engine.begin() as db:
        if set(inspect(db).get_table_names()) <= {"alembic_version"}:
            MigrationContext.configure(db).stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
    engine.dispose()


class Gradebook:
    """One assignment's part of it. Cells go by their exercise's or question's id."""

    def __init__(self, assignment: Assignment, db_url: str, config: Config) -> None:
        _stamp_if_new(db_url)
        self._book = api.Gradebook(db_url, config.CourseDirectory.get("course_id", ""))
        self._db, self._name = self._book.db, assignment.name
        self.points = {each.id: each.points for each in assignment.exercises}
        self._register(question_points(assignment))

    def close(self) -> None:
        self._book.close()

    def _register(self, questions: Mapping[str, float]) -> None:
        name = self._name
        wanted = {f"{id}_check": (id, points, "code") for id, points in self.points.items()}
        wanted |= {id: (id, points, "markdown") for id, points in questions.items()}
        self.points |= questions
        self.entry = self._book.update_or_create_assignment(name)
        self._notebook = self._book.update_or_create_notebook(name, name)
        graded = {cell.name: cell for cell in self._notebook.grade_cells}
        answered = {cell.name: cell for cell in self._notebook.solution_cells}
        for cell_name, (id, points, kind) in wanted.items():
            if cell_name not in graded:
                graded[cell_name] = api.GradeCell(name=cell_name, notebook=self._notebook)
            graded[cell_name].max_score, graded[cell_name].cell_type = points, kind
            if id not in answered:
                answered[id] = api.SolutionCell(name=id, notebook=self._notebook)
            self._db.add_all([graded[cell_name], answered[id]])
        dropped = [graded[each] for each in graded.keys() - wanted.keys()]
        entered = [g for cell in dropped for g in cell.grades if g.manual_score is not None]
        for id in answered.keys() - self.points.keys():
            entered += [comment for comment in answered[id].comments if comment.manual_comment]
        if entered:
            students = ", ".join(sorted({each.student.id for each in entered})[:5])
            raise KitError(
                f"{entered[0].name} is no longer in {name}, but staff scored or commented on it "
                f"for {students}. Put it back; to drop it, first clear those in the formgrader."
            )
        for cell in dropped:
            self._db.execute(delete(_GRADES).where(_GRADES.c.cell_id == cell.id))
            self._db.expire(cell)
            self._db.delete(cell)
        self._db.flush()
        self._grade_cells = {id: graded[cell_name].id for cell_name, (id, _, _) in wanted.items()}
        self._comment_cells = {id: answered[id].id for id in self.points}
        self._ids = self.entry.id, self._notebook.id
        self._db.commit()

    def submissions(self, students: Iterable[str] | None = None) -> dict[str, Any]:
        """By student: the submission's columns, `notebook` and `penalty`."""
        columns = _NOTEBOOKS.c.id.label("notebook"), _NOTEBOOKS.c.late_submission_penalty
        query = select(_SUBMISSIONS, columns[0], columns[1].label("penalty")).join(_NOTEBOOKS)
        query = query.where(_NOTEBOOKS.c.notebook_id == self._ids[1])
        if students is not None:
            query = query.where(_SUBMISSIONS.c.student_id.in_(students))
        return {row.student_id: row for row in self._db.execute(query)}

    def grades(self, students: Iterable[str] | None = None) -> dict[str, dict[str, Any]]:
        return self._by_student(_GRADES, self._grade_cells, students)

    def comments(self, students: Iterable[str] | None = None) -> dict[str, dict[str, Any]]:
        return self._by_student(_COMMENTS, self._comment_cells, students)

    def _by_student(
        self, table: Any, cells: Mapping[str, str], students: Iterable[str] | None
    ) -> dict[str, dict[str, Any]]:
        names = {cell: id for id, cell in cells.items()}
        query = select(table, _SUBMISSIONS.c.student_id)
        query = query.select_from(table.join(_NOTEBOOKS).join(_SUBMISSIONS))
        if students is not None:
            query = query.where(_SUBMISSIONS.c.student_id.in_(students))
        rows: dict[str, dict[str, Any]] = defaultdict(dict)
        for row in self._db.execute(query.where(table.c.cell_id.in_(names))):
            rows[row.student_id][names[row.cell_id]] = row
        return rows

    def record(self, batch: list[tuple[Result, Result | None]]) -> None:
        """Each result with the one before it. One transaction: all of them, or none."""
        notebooks = self._add_missing_rows([result.student for result, _ in batch])
        scores = []
        for result, before in batch:
            now, then = result.answer_texts(), (before or result).answer_texts()
            for id, score in result.automatic_scores().items():
                row = {"notebook": notebooks[result.student], "cell": self._grade_cells[id]}
                # A manual score stays, but a TA is asked to look again if its answer changed.
                is_new_answer = now[id] != then.get(id)
                row |= {"score": score, "is_open": score is None, "is_new_answer": is_new_answer}
                scores.append(row)
        if scores:
            self._db.execute(_SET_SCORE, scores)
        self._db.commit()

    def _add_missing_rows(self, students: list[str]) -> dict[str, str]:
        known = set(self._db.scalars(select(_STUDENTS.c.id).where(_STUDENTS.c.id.in_(students))))
        notebooks = {student: row.notebook for student, row in self.submissions(students).items()}
        grades, comments = self.grades(students), self.comments(students)
        new: dict[Any, list[dict[str, Any]]] = {
            table: [] for table in (_STUDENTS, _SUBMISSIONS, _NOTEBOOKS, _GRADES, _COMMENTS)
        }
        for student in students:
            if student not in known:
                new[_STUDENTS].append({"id": student})
            if student not in notebooks:
                submission, notebooks[student] = api.new_uuid(), api.new_uuid()
                owner = {"assignment_id": self._ids[0], "student_id": student}
                new[_SUBMISSIONS].append({"id": submission, **owner})
                place = {"assignment_id": submission, "notebook_id": self._ids[1]}
                new[_NOTEBOOKS].append({"id": notebooks[student], **place})
            for table, cells, present in (
                (_GRADES, self._grade_cells, grades[student]),
                (_COMMENTS, self._comment_cells, comments[student]),
            ):
                missing = [cell for id, cell in cells.items() if id not in present]
                new[table] += [{"notebook_id": notebooks[student], "cell_id": c} for c in missing]
        for table, rows in new.items():
            if rows:
                self._db.execute(insert(table), rows)
        return notebooks

    def set_lateness(
        self, row: Any, timestamp: datetime | None, extension: timedelta | None, penalty: float
    ) -> None:
        """For one of `submissions()`. Call `commit` after the last."""
        if (row.timestamp, row.extension) != (timestamp, extension):
            change = update(_SUBMISSIONS).values(timestamp=timestamp, extension=extension)
            self._db.execute(change.where(_SUBMISSIONS.c.id == row.id))
        if (row.penalty or 0) != penalty:
            change = update(_NOTEBOOKS).values(late_submission_penalty=penalty or None)
            self._db.execute(change.where(_NOTEBOOKS.c.id == row.notebook))

    def commit(self) -> None:
        self._db.commit()
