"""The marking page: one HTML file that holds the work, and needs no server."""

import hashlib
import re
from base64 import b64encode
from pathlib import Path, PurePosixPath

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from autograder.course.bank import read_bank
from autograder.course.questions import Question, read_questions
from autograder.course.settings import Assignment
from autograder.staff.marks_table import MARK_COLUMNS
from autograder.staff.pages import TEMPLATES, read_names, title
from autograder.staff.piles import Pile
from autograder.staff.tickets import short_digest
from autograder.staff.worklist import Worklist
from autograder.submission.documents import Document

_ASSETS = Path(__file__).parent / "templates"
_COLOURS = HtmlFormatter(cssclass="code")
# A marker needs neither of these in a solution.
_MARKS_AND_DOCSTRINGS = re.compile(r'(?ms)^ *(### (BEGIN|END) SOLUTION|""".*?""")\n')


def marking_page(assignment: Assignment, worklist: Worklist) -> bytes:
    questions = read_questions(assignment)
    script = (_ASSETS / "marking.js").read_text("utf-8")
    style = _COLOURS.get_style_defs(".code pre") + (_ASSETS / "marking.css").read_text("utf-8")
    attachments = {each.digest: each for pile in worklist.all_piles for each in pile.attachments}
    data = {
        "assignment": assignment.name,
        "columns": MARK_COLUMNS,
        "questions": [
            {
                "id": id,
                "points": piles[0].part.points,
                "piles": [_for_script(assignment, pile, questions.get(id)) for pile in piles],
            }
            for id, piles in worklist.piles.items()
        ],
    }
    page = TEMPLATES.get_template("marking.html").render(
        title=title(assignment),
        assignment=assignment.name,
        names=read_names(assignment),
        questions=questions,
        solutions={
            each.id: _MARKS_AND_DOCSTRINGS.sub("", read_bank(assignment, each).solution)
            for each in assignment.exercises
            if each.id in worklist.piles
        },
        worklist=worklist,
        documents=(
            (digest, PurePosixPath(name).suffix, Document.of(name, content))
            for name, content, digest in attachments.values()
        ),
        python=_highlighted,
        data=data,
        style=Markup(style),
        script=Markup(script),
        # The page's policy lets this script run, and no other.
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode(errors="replace")


def _for_script(assignment: Assignment, pile: Pile, question: Question | None) -> dict[str, object]:
    rubric = question.rubric if question else []
    return {
        "template": f"answer-{pile.key}",
        # Names the mark in the browser's storage, which all local pages may share.
        "key": short_digest(assignment.root, pile.key, rubric),
        "members": [(each.student, str(each.ticket)) for each in pile.members],
        "proposed": pile.proposed,
        "isHeldWhole": pile.is_held_whole,
        "comment": pile.part.comment,
    }


def _highlighted(code: str) -> Markup:
    return Markup(highlight(code, PythonLexer(), _COLOURS))
