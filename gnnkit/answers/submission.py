"""Sorts what was handed in by content: notebooks, scripts, the handout's own files, and others."""

import posixpath
import re
from collections.abc import Mapping
from functools import lru_cache

from gnnkit.answers import jupyter, marimo, scripts
from gnnkit.answers.cells import Cell, read_text
from gnnkit.answers.document import Document, blocks_of
from gnnkit.answers.files import MB, Files
from gnnkit.answers.given import Given
from gnnkit.answers.statements import read_block

MAX_SCRIPT_BYTES = 1 * MB
MAX_LINES = 20_000  # of code, in all files together

_SCRIPT = re.compile(r"(?i)\.py(\.\w+)?$")
_HANDOUTS = re.compile(
    r"(^|/)((gnnkit|\w+_support)/(.*\.(py|npz)|data/README\.md)"
    r"|tests/(test_\w+\.py|conftest\.py|exercises\.json|given\.txt|outputs/\w+\.bin)"
    r"|feedback/\d{4}-\d\d-\d\d [^/]*/\w+\.html)$"
)


class Submission:
    """`exercises` gives, for each exercise's id, the names that it defines."""

    def __init__(
        self,
        files: Files,
        exercises: Mapping[str, list[str]],
        given: Given,
        max_lines: int = MAX_LINES,
    ) -> None:
        self.contents, self.exercises, self.given = files.contents, exercises, given
        self.answer_names = {name for names in exercises.values() for name in names}
        self.unread = dict(files.unread)  # why, by file
        self.handouts: list[str] = []  # the files of the handout's packages and tests
        self.notebooks: dict[str, list[Cell]] = {}
        self.scripts: dict[str, str] = {}
        self.others: list[str] = []
        self.documents: list[Document] = []  # the notebooks and scripts that may hold an answer
        self.made_by_cells: dict[str, bytes] = {}
        self._lines_left = max_lines
        names = "|".join(sorted(self.answer_names))
        self._definition = re.compile(rf"(?m)^(?:(?:def|class) +(?:{names})\b|(?:{names}) *=)")
        for name in sorted(
            self.contents.keys() - self.unread, key=lambda name: (name.count("/"), name)
        ):
            self._sort(name, self.contents[name])

    def _sort(self, name: str, content: bytes) -> None:
        if _HANDOUTS.search(name) and not self._is_the_students(name, content):
            self.handouts.append(name)
        elif jupyter.is_notebook(name, content):
            try:
                self.add_notebook(name, jupyter.read_cells(content))
            except ValueError as cause:
                self.unread[name] = str(cause)
        elif not (_SCRIPT.search(name) or self._is_a_renamed_script(content)):
            self.others.append(name)
        elif len(content) > MAX_SCRIPT_BYTES:
            self.unread[name] = f"it is larger than {MAX_SCRIPT_BYTES // MB} MB"
        elif b"\0" in content:
            self.unread[name] = "Python needs it saved as UTF-8"
        elif marimo.is_notebook(text := scripts.read_script(name, content)):
            if self._has_room_for(name, text):
                self.add_notebook(name, marimo.read_cells(text))
        else:
            self._add_script(name, text)

    def _is_the_students(self, name: str, content: bytes) -> bool:
        """Whether a file that lies among the handout's own is the student's."""
        if not name.endswith(".py"):
            return False
        if b"\0" in content or jupyter.is_notebook(name, content):
            return True
        if not any(each.encode() in content for each in self.answer_names):
            return False
        text = read_text(content)
        return bool(self._definition.search(text)) and not self.given.has_line(text)

    def _is_a_renamed_script(self, content: bytes) -> bool:
        if len(content) > MAX_SCRIPT_BYTES or b"\0" in content:
            return False
        text = read_text(content)
        if marimo.is_notebook(text):
            return True
        return bool(self._definition.search(text)) and not read_block(text).is_broken

    def add_notebook(self, name: str, cells: list[Cell]) -> None:
        folder = name.removesuffix(posixpath.basename(name))
        saved, cells = cells, jupyter.with_runs_pasted(cells, self.contents, folder)
        self.made_by_cells |= jupyter.written_files(cells, folder)
        code = "\n".join(cell.text for cell in cells if cell.kind == "code" or "def " in cell.text)
        if not self._has_room_for(name, code):
            return
        self.notebooks[name] = saved
        if not self._may_hold_an_answer(name, code):
            return
        document = self._document(name, cells)
        missing = {each for each in self.answer_names if document.definition(each) is None}
        if (mended := jupyter.with_answers_as_code(cells, missing)) != cells:
            document = self._document(name, mended)
        self.documents.append(document)

    def _document(self, name: str, cells: list[Cell]) -> Document:
        blocks = blocks_of(name, cells, self.answer_names)
        return Document(name, blocks, self.answer_names, self.given)

    def _add_script(self, name: str, text: str) -> None:
        may_hold_an_answer = self._may_hold_an_answer(name, text)
        if not may_hold_an_answer and _lines(text) > self._lines_left / 2:
            self.others.append(name)  # a library, which must not use up the room
            return
        if not self._has_room_for(name, text):
            return
        self.scripts[name] = text
        if not may_hold_an_answer:
            return
        blocks = [read_block(text)]
        if blocks[0].is_broken and not self.is_module(name):
            blocks = scripts.split(text)
        named = [(name, block) for block in blocks]
        self.documents.append(Document(name, named, self.answer_names, self.given))

    def _may_hold_an_answer(self, name: str, code: str) -> bool:
        return bool(self.named_for(name)) or any(each in code for each in self.answer_names)

    def _has_room_for(self, name: str, code: str) -> bool:
        lines = _lines(code)
        if lines > self._lines_left:
            self.unread[name] = f"the limit is {MAX_LINES:,} lines of code"
            return False
        self._lines_left -= lines
        return True

    def own_names(self) -> set[str]:
        """All that the student's statements bind at the top of any cell or script."""
        code = [c.text for cells in self.notebooks.values() for c in cells if c.kind == "code"]
        blocks = map(read_block, [*code, *self.scripts.values()])
        statements = (each for block in blocks for each in block.statements)
        return {name for each in statements if self.given.is_own(each) for name in each.binds}

    def named_for(self, file: str) -> str | None:
        """The exercise that a file's name mentions."""
        letters = _letters(posixpath.basename(file))
        return max((id for id in self.exercises if _letters(id) in letters), key=len, default=None)

    def is_module(self, file: str) -> bool:
        """Whether it is one exercise's own file, as opposed to a notebook or its export."""
        exercise = self.named_for(file)
        if not exercise or file not in self.scripts:
            return False
        defined = self._definition.findall(self.scripts[file])
        return all(any(name in each for name in self.exercises[exercise]) for each in defined)


def _lines(code: str) -> int:
    return code.count("\n") + code.count(";") + len(code) // 100


@lru_cache(maxsize=512)
def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
