"""Reads one assignment from the gradebook, without nbgrader, which is slow to import."""

from datetime import UTC
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import (
    URL,
    Boolean,
    Column,
    Connection,
    DateTime,
    Interval,
    MetaData,
    String,
    Table,
    Text,
    bindparam,
    create_engine,
    inspect,
    text,
)

from autograder.errors import KitError
from autograder.records.marks import Entry, Ledger, Provenance

# The kit's only table. It is in the gradebook, so that a mark and what it was given for are
# committed, backed up and restored together.
PROVENANCE = Table(
    "autograder_provenance",
    MetaData(),
    Column("notebook_id", String(32), primary_key=True),
    Column("cell_id", String(32), primary_key=True),
    Column("json", Text, nullable=False),
)

_MASTER = """
    select notebook.id, duedate from notebook
    join assignment on assignment.id = notebook.assignment_id
    where notebook.name = :name and assignment.name = :name"""
_CELLS = """
    select base_cell.id, name, max_score, cell_type from base_cell
    join grade_cells on grade_cells.id = base_cell.id
    where notebook_id = :master"""
# One query, so that a mark and its provenance are read at the same moment.
_GRADES = """
    select student_id, extension, own.cell_id, auto_score, manual_score, extra_credit,
        needs_manual_grade, {provenance} as provenance
    from grade own"""
_PROVENANCE = f"""(
    select kit.json from {PROVENANCE.name} kit
    where kit.notebook_id = own.notebook_id and kit.cell_id = own.cell_id)"""
_COMMENTS = """
    select student_id, base_cell.name, manual_comment from comment own
    join base_cell on base_cell.id = own.cell_id"""
_OF_THE_ASSIGNMENT = """
    join submitted_notebook on submitted_notebook.id = own.notebook_id
    join submitted_assignment on submitted_assignment.id = submitted_notebook.assignment_id
    where submitted_notebook.notebook_id = :master"""


def open_ledger(db_url: URL, name: str) -> Ledger:
    """Writes nothing, and makes no gradebook where there is none."""
    if db_url.get_backend_name() == "sqlite" and not Path(db_url.database or "").exists():
        return Ledger()
    engine = create_engine(db_url)
    try:
        with engine.connect() as db:
            return read_ledger(db, name) if inspect(db).has_table("grade") else Ledger()
    finally:
        engine.dispose()


def read_ledger(db: Connection, name: str, students: list[str] | None = None) -> Ledger:
    ledger = Ledger()
    master = db.execute(text(_MASTER).columns(duedate=DateTime), {"name": name}).first()
    if master is None:
        return ledger
    ledger.due = master.duedate and master.duedate.replace(tzinfo=UTC)
    ids = {}
    for cell in db.execute(text(_CELLS), {"master": master.id}):
        ids[cell.id] = cell.name.removesuffix("_check") if cell.cell_type == "code" else cell.name
        ledger.points[ids[cell.id]] = cell.max_score

    written = db.execute(_restricted(_COMMENTS, master.id, students))
    comments = {(student, id): comment for student, id, comment in written if comment}
    provenance = _PROVENANCE if inspect(db).has_table(PROVENANCE.name) else "null"
    grades = _restricted(_GRADES.format(provenance=provenance), master.id, students)
    for row in db.execute(grades.columns(extension=Interval, needs_manual_grade=Boolean)):
        student, id = row.student_id, ids.get(row.cell_id)
        if id is not None:
            entry = _entry(row, comments.get((student, id), ""))
            ledger.entries.setdefault(student, {})[id] = entry
        if row.extension:
            ledger.extensions[student] = row.extension
    return ledger


def _restricted(query: str, master: str, students: list[str] | None) -> Any:
    """To one assignment's rows, and to these students'."""
    query += _OF_THE_ASSIGNMENT
    if students is None:
        return text(query).bindparams(master=master)
    chosen = bindparam("students", students, String, expanding=True)
    return text(f"{query} and student_id in :students").bindparams(chosen, master=master)


def _entry(row: Any, comment: str) -> Entry:
    try:
        provenance = msgspec.json.decode(row.provenance or '{"format": 1}', type=Provenance)
    except msgspec.DecodeError as error:
        raise KitError(f"The gradebook was written by a newer kit ({error}); upgrade.") from None
    scores = row.auto_score, row.manual_score, row.extra_credit
    return Entry(*scores, comment, row.needs_manual_grade, provenance)
