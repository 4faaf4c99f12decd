"""Writes nbgrader's gradebook, many students at a time."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

import msgspec
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader import api, dbutil
from sqlalchemy import URL, Table, bindparam, create_engine, delete, insert, inspect, select, update

from autograder.book.configuration import Configuration
from autograder.book.ledger import PROVENANCE, read_ledger
from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.records.marking import Changes
from autograder.records.marks import Entry, Ledger

# Plain tables, because each of nbgrader's objects costs several queries.
STUDENTS, SUBMISSIONS = api.Student.__table__, api.SubmittedAssignment.__table__
NOTEBOOKS, GRADES = api.SubmittedNotebook.__table__, api.Grade.__table__
COMMENTS = api.Comment.__table__


@contextmanager
def open_gradebook(
    assignment: Assignment, points: dict[str, float], configuration: Configuration
) -> Iterator["Gradebook"]:
    """Hold the course's lock around this. It brings the gradebook's cells up to date."""
    with configuration.database_errors():
        _prepare(configuration.db_url)
        with closing(api.Gradebook(configuration.db_url, configuration.course_id)) as book:
            yield Gradebook(book, assignment, points)


def _prepare(db_url: URL) -> None:
    engine = create_engine(db_url)
    with engine.begin() as db:
        # nbgrader would run the `alembic` program for this, which is slow and must be on PATH.
        if set(inspect(db).get_table_names()) <= {"alembic_version"}:
            MigrationContext.configure(db).stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
        PROVENANCE.create(db, checkfirst=True)
    engine.dispose()


class Gradebook:
    """One assignment's part of it. Cells go by their exercise's or question's id."""

    def __init__(self, book: api.Gradebook, assignment: Assignment, points: dict[str, float]):
        self.db, self.name, self.points = book.db, assignment.name, points
        self.entry = book.update_or_create_assignment(self.name)
        self._master = book.update_or_create_notebook(self.name, self.name)
        self._ids = self.entry.id, self._master.id
        self.changes: list[str] = []  # what opening it did to points and marks, for staff to read
        with self.editing() as before:
            self._refuse_to_drop_marks(before)
            self._register({each.id for each in assignment.exercises})
            self._rescale(before)

    def ledger(self, students: list[str] | None = None) -> Ledger:
        return read_ledger(self.db.connection(), self.name, students)

    @contextmanager
    def editing(self, students: list[str] | None = None) -> Iterator[Ledger]:
        """One transaction. It locks the grades first, so the formgrader cannot come between."""
        notebooks = [row.notebook for row in self.submissions(students).values()]
        for table in (GRADES, COMMENTS):
            lock = update(table).values(cell_id=table.c.cell_id)
            self.db.execute(lock.where(table.c.notebook_id.in_(notebooks)))
        yield self.ledger(students)
        self.db.commit()

    def _refuse_to_drop_marks(self, ledger: Ledger) -> None:
        for id in sorted(ledger.points.keys() - self.points.keys()):
            entries = {student: own.get(id, Entry()) for student, own in ledger.entries.items()}
            if marked := sorted(
                s for s, entry in entries.items() if entry.has_mark or entry.comment
            ):
                raise KitError(
                    f"{id} is no longer in {self.name}, but staff scored or commented on it for "
                    f"{', '.join(marked[:5])}. Put it back; to drop it, first clear those in the "
                    "formgrader."
                )

    def _register(self, exercises: set[str]) -> None:
        names = {id: f"{id}_check" if id in exercises else id for id in self.points}
        graded = {cell.name: cell for cell in self._master.grade_cells}
        answered = {cell.name: cell for cell in self._master.solution_cells}
        for id, name in names.items():
            if name not in graded:
                graded[name] = api.GradeCell(name=name, notebook=self._master)
            graded[name].max_score = self.points[id]
            graded[name].cell_type = "code" if id in exercises else "markdown"
            if id not in answered:
                answered[id] = api.SolutionCell(name=id, notebook=self._master)
            self.db.add_all([graded[name], answered[id]])
        for name in graded.keys() - names.values():
            for table in (GRADES, PROVENANCE):
                self.db.execute(delete(table).where(table.c.cell_id == graded[name].id))
            self.db.expire(graded[name])
            self.db.delete(graded[name])
        self.db.flush()
        self.grade_cells = {id: graded[name].id for id, name in names.items()}
        self.comment_cells = {id: answered[id].id for id in names}

    def _rescale(self, before: Ledger) -> None:
        for id, points in self.points.items():
            if before.entries and id not in before.points:
                self.changes.append(f"added    {id}: {points:g} points, lost by all who lack it")
            if (old_points := before.points.get(id, points)) == points:
                continue
            entries = {(s, id): own[id] for s, own in before.entries.items() if id in own}
            changes = {key: entry.reweighted(old_points, points) for key, entry in entries.items()}
            self.write(changes, outdated=set(changes))
            if count := sum(entry.score is not None for entry in entries.values()):
                self.changes.append(
                    f"rescaled {id}: from {old_points:g} to {points:g} points, marks: {count}"
                )

    def submissions(self, students: list[str] | None = None) -> dict[str, Any]:
        """By student: the submission's columns, `notebook` and `penalty`."""
        notebook, penalty = NOTEBOOKS.c.id, NOTEBOOKS.c.late_submission_penalty
        query = select(SUBMISSIONS, notebook.label("notebook"), penalty.label("penalty"))
        query = query.join(NOTEBOOKS).where(NOTEBOOKS.c.notebook_id == self._ids[1])
        if students is not None:
            query = query.where(SUBMISSIONS.c.student_id.in_(students))
        return {row.student_id: row for row in self.db.execute(query)}

    def write(self, changes: Changes, outdated: set[tuple[str, str]] | None = None) -> None:
        """Inside `editing`. A formgrader page that is open on an `outdated` grade cannot save it.

        Such a page saves by the grade's id, which is replaced. Otherwise a mark for the work on
        the page would be taken for one for the work that has replaced it.
        """
        if not changes:
            return
        submissions = self.submissions(list({student for student, _ in changes}))
        grades, comments, provenances, new_ids = [], [], [], []
        for (student, id), entry in changes.items():
            notebook, cell = submissions[student].notebook, self.grade_cells[id]
            key = {"notebook": notebook, "cell": cell}
            scores = {"auto_score": entry.automatic, "manual_score": entry.score}
            grades.append({**key, **scores, "needs_manual_grade": entry.is_flagged})
            comment = {"cell": self.comment_cells[id], "manual_comment": entry.comment or None}
            comments.append({**key, **comment})
            stored = msgspec.json.encode(entry.provenance).decode()
            provenances.append({"notebook_id": notebook, "cell_id": cell, "json": stored})
            if outdated and (student, id) in outdated:
                new_ids.append({**key, "id": api.new_uuid()})
        self.update_cells(GRADES, grades)
        self.update_cells(GRADES, new_ids)
        self.update_cells(COMMENTS, comments)
        keys = [{"notebook": row["notebook"], "cell": row["cell"]} for row in grades]
        self.db.execute(delete(PROVENANCE).where(*_is_cell(PROVENANCE)), keys)
        self.db.execute(insert(PROVENANCE), provenances)

    def update_cells(self, table: Table, rows: list[dict[str, Any]]) -> None:
        """Each row has a `notebook`, a `cell` and the columns to set."""
        if rows:
            self.db.execute(update(table).where(*_is_cell(table)), rows)

    def add_missing_rows(self, students: list[str]) -> None:
        known = set(self.db.scalars(select(STUDENTS.c.id).where(STUDENTS.c.id.in_(students))))
        self._insert(STUDENTS, [{"id": each} for each in students if each not in known])
        notebooks = {student: row.notebook for student, row in self.submissions(students).items()}
        new_submissions, new_notebooks = [], []
        for student in students:
            if student not in notebooks:
                submission, notebooks[student] = api.new_uuid(), api.new_uuid()
                owner = {"assignment_id": self._ids[0], "student_id": student}
                new_submissions.append({"id": submission, **owner})
                place = {"assignment_id": submission, "notebook_id": self._ids[1]}
                new_notebooks.append({"id": notebooks[student], **place})
        self._insert(SUBMISSIONS, new_submissions)
        self._insert(NOTEBOOKS, new_notebooks)
        self._add_missing_cells(GRADES, list(notebooks.values()), self.grade_cells)
        self._add_missing_cells(COMMENTS, list(notebooks.values()), self.comment_cells)

    def _add_missing_cells(
        self, table: Table, notebooks: list[str], cells: Mapping[str, str]
    ) -> None:
        query = select(table.c.notebook_id, table.c.cell_id)
        present = set(map(tuple, self.db.execute(query.where(table.c.notebook_id.in_(notebooks)))))
        wanted = [(notebook, cell) for notebook in notebooks for cell in cells.values()]
        missing = [{"notebook_id": n, "cell_id": c} for n, c in wanted if (n, c) not in present]
        self._insert(table, missing)

    def _insert(self, table: Table, rows: list[dict[str, Any]]) -> None:
        if rows:
            self.db.execute(insert(table), rows)


def _is_cell(table: Table) -> list[Any]:
    return [table.c.notebook_id == bindparam("notebook"), table.c.cell_id == bindparam("cell")]
