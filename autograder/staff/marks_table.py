"""Marks as CSV: the table for a spreadsheet, and the file that the marking page saves."""

import codecs
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.records.people import CONTROLS
from autograder.records.table import Table, as_csv, read_table
from autograder.staff.piles import Pile
from autograder.staff.tickets import TICKET, staff_score
from autograder.staff.worklist import Worklist
from autograder.storage import write_atomically
from autograder.submission.markup import without_pictures

MARK_COLUMNS = ["student", "question", "score", "comment", "work"]  # all that an import reads
MAX_CELL = 30_000  # characters; a cell in Excel holds 32,767
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@])")


@dataclass(frozen=True)
class Row:
    """One row's cells, as they were typed."""

    place: str  # the file and the line
    student: str
    question: str
    score: str
    comment: str | None  # None where the column was deleted
    work: str


def marks_table(worklist: Worklist) -> bytes:
    headings = "student question score out_of comment answer pile automatic marked_before why work"
    table: Table = [[*headings.split()]]
    for id, piles in worklist.piles.items():
        for number, pile in enumerate(piles, start=1):
            part = pile.part
            for student, ticket, text in pile.members:
                table.append(
                    [student, id, None, part.points, part.comment, _answer(text, pile), number]
                    + [part.automatic, staff_score(part), pile.cause, str(ticket)]
                )
    return codecs.BOM_UTF8 + as_csv(table)  # without it, Excel garbles all but ASCII


def _answer(text: str, pile: Pile) -> str:
    sections = [text]
    if pile.other_text:
        sections.append(f"[Other text in this submission]\n{pile.other_text}")
    sections += [f"[Handed in too: {each.name}]" for each in pile.documents]
    sections += [f"[{each.name} was not read: {each.why}]" for each in pile.unread]
    answer = without_pictures("\n\n".join(filter(None, sections)))
    if len(answer) > MAX_CELL:
        return f"[Too long for a cell: read it on the marking page]\n{answer[:MAX_CELL]}"
    return answer


def read_rows(file: Path) -> list[Row]:
    _, lines = read_table(file, MARK_COLUMNS)
    rows = []
    for line, row in lines.items():
        if lacking := [name for name in MARK_COLUMNS if name not in row and name != "comment"]:
            raise KitError(
                f"{file} has no column `{lacking[0]}`. Import a file that the marking page saved, "
                "or a table from `autograder marks HW -o FILE.csv` with its columns kept."
            )
        cells = {name: _as_typed(cell) for name, cell in row.items()}
        rows.append(
            Row(
                place=f"{file}, line {line}",
                student=cells["student"],
                question=cells["question"],
                score=cells["score"],
                comment=cells.get("comment"),
                work=cells["work"],
            )
        )
    return rows


def keep_imported(assignment: Assignment, file: Path) -> None:
    """With this copy, the rows that were left out outlast the file."""
    content = file.read_bytes()
    write_atomically(assignment.root / "collected" / assignment.name / _kept_as(content), content)


def has_marks_to_lose(root: Path, file: Path) -> bool:
    """Whether it is a table of any homework's marks that was filled in, and not imported."""
    content = file.read_bytes()
    has_tickets = TICKET.search(content.replace(b"\0", b"").decode("latin-1"))  # in any encoding
    if not has_tickets or any(root.glob(f"collected/*/{_kept_as(content)}")):
        return False
    try:
        rows = read_table(file, MARK_COLUMNS)[1].values()
    except KitError:  # the kit's own can be read, so someone has saved this one
        return True
    # The kit itself fills in the comment of an earlier mark.
    return any(r.get("score") or (r.get("comment") and not r.get("markedbefore")) for r in rows)


def _kept_as(content: bytes) -> str:
    return f"marks/{hashlib.sha256(content).hexdigest()[:16]}.csv"


def _as_typed(cell: str) -> str:
    return _FORMULA_GUARD.sub("", CONTROLS.sub("", cell))
