"""The gradebook's tables, and reading one assignment from them.

These are plain tables, because each of nbgrader's objects costs several queries.
"""

from datetime import UTC
from pathlib import Path
from typing import Any

import msgspec
from nbgrader import api
from sqlalchemy import (
    URL,
    Column,
    Connection,
    MetaData,
    String,
    Table,
    Text,
    and_,
    create_engine,
    inspect,
    null,
    select,
)

from autograder.errors import KitError
from autograder.records.marks import Entry, Ledger, Provenance

ASSIGNMENTS, MASTERS = api.Assignment.__table__, api.Notebook.__table__
CELLS, GRADE_CELLS = api.BaseCell.__table__, api.GradeCell.__table__
STUDENTS, SUBMISSIONS = api.Student.__table__, api.SubmittedAssignment.__table__
NOTEBOOKS, GRADES = api.SubmittedNotebook.__table__, api.Grade.__table__
COMMENTS = api.Comment.__table__

# The kit's only table. It is in the gradebook, so that a mark and what it was given for are
# committed, backed up and restored together.
PROVENANCE = Table(
    "autograder_provenance",
    MetaData(),
    Column("notebook_id", String(32), primary_key=True),
    Column("cell_id", String(32), primary_key=True),
    Column("json", Text, nullable=False),
)


def open_ledger(db_url: URL, name: str) -> Ledger:
    """Writes nothing, and makes no gradebook where there is none."""
    if db_url.get_backend_name() == "sqlite" and not Path(db_url.database or "").exists():
        return Ledger()
    engine = create_engine(db_url)
    try:
        with engine.connect() as db:
            return read_ledger(db, name) if inspect(db).has_table(GRADES.name) else Ledger()
    finally:
        engine.dispose()


def read_ledger(db: Connection, name: str, students: list[str] | None = None) -> Ledger:
    ledger = Ledger()
    query = select(MASTERS.c.id, ASSIGNMENTS.c.duedate).join_from(MASTERS, ASSIGNMENTS)
    master = db.execute(query.where(MASTERS.c.name == name, ASSIGNMENTS.c.name == name)).first()
    if master is None:
        return ledger
    ledger.due = master.duedate and master.duedate.replace(tzinfo=UTC)
    ids = {}
    cells = select(CELLS.c.id, CELLS.c.name, GRADE_CELLS.c.max_score, GRADE_CELLS.c.cell_type)
    cells = cells.join_from(CELLS, GRADE_CELLS).where(CELLS.c.notebook_id == master.id)
    for cell in db.execute(cells):
        ids[cell.id] = cell.name.removesuffix("_check") if cell.cell_type == "code" else cell.name
        ledger.points[ids[cell.id]] = cell.max_score

    chosen = [NOTEBOOKS.c.notebook_id == master.id]
    if students is not None:
        chosen.append(SUBMISSIONS.c.student_id.in_(students))
    written = select(SUBMISSIONS.c.student_id, CELLS.c.name, COMMENTS.c.manual_comment)
    written = written.select_from(COMMENTS.join(NOTEBOOKS).join(SUBMISSIONS).join(CELLS))
    comments = {(who, id): text for who, id, text in db.execute(written.where(*chosen)) if text}
    for row in db.execute(_grades(db).where(*chosen, GRADES.c.cell_id.in_(ids))):
        student, id = row.student_id, ids[row.cell_id]
        ledger.entries.setdefault(student, {})[id] = _entry(row, comments.get((student, id), ""))
        if row.extension:
            ledger.extensions[student] = row.extension
    return ledger


def _grades(db: Connection) -> Any:
    """One query, so that a mark and its provenance are read at the same moment."""
    tables = GRADES.join(NOTEBOOKS).join(SUBMISSIONS)
    provenance: Any = null().label("json")
    if inspect(db).has_table(PROVENANCE.name):
        keys = [PROVENANCE.c[key] == GRADES.c[key] for key in ("notebook_id", "cell_id")]
        tables, provenance = tables.outerjoin(PROVENANCE, and_(*keys)), PROVENANCE.c.json
    columns = GRADES, provenance, SUBMISSIONS.c.student_id, SUBMISSIONS.c.extension
    return select(*columns).select_from(tables)


def _entry(row: Any, comment: str) -> Entry:
    try:
        provenance = msgspec.json.decode(row.json or '{"format": 1}', type=Provenance)
    except msgspec.DecodeError as error:
        raise KitError(f"The gradebook was written by a newer kit ({error}); upgrade.") from None
    scores = row.auto_score, row.manual_score, row.extra_credit
    return Entry(*scores, comment, row.needs_manual_grade, provenance)
