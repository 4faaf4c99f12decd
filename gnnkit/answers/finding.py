"""Finds each exercise's answers in a submission, by content rather than by name or metadata."""

import hashlib
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from gnnkit.answers import habits
from gnnkit.answers.cells import Cell, read_block, read_cells, read_text
from gnnkit.answers.document import Document, Step
from gnnkit.answers.files import Files

MAX_ANSWERS = 12  # different ones, to one exercise
MAX_LINES = 20_000  # in all the files that may hold an answer


@dataclass
class Answer:
    origin: str
    steps: list[Step]
    meaning: str = ""  # equal for two answers whose definitions are the same
    files: dict[str, bytes] = field(default_factory=dict)  # the student's own that it mentions

    @property
    def fingerprint(self) -> str:
        """Equal for answers that run the same code, whatever its layout, comments and place."""
        code = [(step.meaning, step.optional) for step in self.steps]
        return hashlib.sha256(repr([code, sorted(self.files.items())]).encode()).hexdigest()

    @property
    def code(self) -> str:
        """For a person to read: the answer, then the student's own modules that it imports."""
        texts = list(dict.fromkeys(step.text for step in self.steps if not step.optional))
        steps = [step for step in self.steps if step.text not in texts and step.binds]
        helpers = dict.fromkeys(
            statement.meaning
            for step in steps
            if (statement := read_block(step.text).statements[step.index or 0]).meaning
        )
        modules = [f"# {n}\n{read_text(c)}" for n, c in self.files.items() if n.endswith(".py")]
        return "\n\n\n".join(text.strip("\n") for text in [*helpers, *texts, *modules])


def module_answer(name: str, text: str, names: list[str]) -> Answer:
    return Answer(name, Document(name, [(name, read_block(text))]).whole(names))


def verbatim(name: str, text: str) -> Answer:
    """For the course's own code, which needs no sorting out."""
    return Answer(name, [Step(name, text, None, frozenset(), optional=False)])


class Submission:
    """`exercises` gives, for each exercise's id, the names that it defines."""

    def __init__(self, files: Files, exercises: Mapping[str, list[str]]) -> None:
        self.contents = files.contents
        self.problems, self.is_complete = list(files.problems), files.is_complete
        self.notebooks: dict[str, list[Cell]] = {}
        self.cut_short: set[str] = set()  # the exercises with more answers than are tried
        self._exercises, self._made_by_cells = exercises, dict[str, bytes]()
        self._all_names = {name for names in exercises.values() for name in names}
        self._modules: list[Document] = []  # files that are named for an exercise
        self._scripts: list[Document] = []  # notebooks, exports of them, and other files
        self._lines_left = MAX_LINES
        for name in sorted(self.contents, key=lambda name: (name.count("/"), name)):
            if name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt")):
                self._add_notebook(name)
            elif name.lower().endswith((".py", ".py.txt")):
                self._add_script(name)

    def _add_notebook(self, name: str) -> None:
        try:
            cells = self.notebooks[name] = read_cells(self.contents[name])
        except ValueError as cause:
            self.problems.append(f"{name} could not be read: {cause}.")
            return
        folder = name.removesuffix(posixpath.basename(name))
        cells = habits.with_runs_pasted(cells, self.contents, folder)
        self._made_by_cells |= habits.written_files(cells, folder)
        code = [cell.text for cell in cells if cell.kind == "code" or "def " in cell.text]
        if self._admits(name, "\n".join(code)):
            document = Document.from_cells(name, cells, self._all_names)
            missing = {each for each in self._all_names if document.definition(each) is None}
            if (mended := habits.with_answers_as_code(cells, missing)) != cells:
                document = Document.from_cells(name, mended, self._all_names)
            self._scripts.append(document)

    def _add_script(self, name: str) -> None:
        saved = read_text(self.contents[name])
        text = habits.with_timed_cells(saved)
        if "\0" in text:
            self.problems.append(f"{name} could not be read: Python needs it saved as UTF-8.")
        elif self._admits(name, text):
            block = read_block(text)
            is_export = block.had_magics or habits.is_from_a_notebook(saved)
            if self._named_for(name) and not is_export:
                self._modules.append(Document(name, [(name, block)], self._all_names))
            elif block.is_broken:
                self._scripts.append(Document.from_cells(name, habits.split(text), self._all_names))
            else:
                self._scripts.append(Document(name, [(name, block)], self._all_names))

    def _admits(self, name: str, code: str) -> bool:
        """Whether a file may hold an answer, and there is room to look."""
        if not self._named_for(name) and not any(each in code for each in self._all_names):
            return False
        lines = code.count("\n") + code.count(";") + len(code) // 100
        if lines > self._lines_left:
            self.problems.append(f"{name} was not read: the limit is {MAX_LINES:,} lines of code.")
            self.is_complete = False
            return False
        self._lines_left -= lines
        return True

    def _named_for(self, file: str) -> str | None:
        letters = _letters(posixpath.basename(file))
        return max((id for id in self._exercises if _letters(id) in letters), key=len, default=None)

    def mentions_an_exercise(self) -> bool:
        documents = self._modules + self._scripts
        return any(each.binds & self._all_names for d in documents for each in d.statements)

    def answers(self, exercise: str) -> list[Answer]:
        """All that were attempted: modules first, then notebooks."""
        names = self._exercises[exercise]
        own = [module for module in self._modules if self._named_for(module.name) == exercise]
        found = [
            Answer(module.name, module.whole(names), _meaning(module, names))
            for module in own
            if _is_attempt(module, names)
        ]
        # A copy in some other file is a helper or a draft, unless there is nothing else.
        has_own_module = any(answer.meaning for answer in found)
        for document in self._scripts + [module for module in self._modules if module not in own]:
            is_meant = document.name in self.notebooks or self._named_for(document.name) == exercise
            if (is_meant or not has_own_module) and (meaning := _meaning(document, names)):
                near, far = (document.extract(exercise, names, end) for end in (False, True))
                for steps in [near] if near == far else [near, far]:
                    origin = next(step.origin for step in steps if not step.optional)
                    found.append(Answer(origin, steps, meaning))
        different: dict[object, Answer] = {}
        for answer in found:
            answer.files = self._mentioned_files(answer)
            code = [(step.text, step.index, step.optional) for step in answer.steps]
            different.setdefault((*code, *answer.files.items()), answer)
            if len(different) > MAX_ANSWERS:
                self.cut_short.add(exercise)
                break
        if not found and (place := self._misnamed(exercise)):
            self.problems.append(f"{place} has code, but does not define {names[0]}.")
        return list(different.values())[:MAX_ANSWERS]

    def _misnamed(self, exercise: str) -> str | None:
        for name, cells in self.notebooks.items():
            for number, cell in enumerate(cells, start=1):
                if cell.grade_id != exercise:
                    continue
                block = read_block(cell.text)
                if block.is_broken or any(
                    s.is_definition and not s.is_blank for s in block.statements
                ):
                    return f"{name}, cell {number}"
        return None

    def _mentioned_files(self, answer: Answer) -> dict[str, bytes]:
        """The files that the answer may import or open, by the paths at which it expects them."""
        source = re.sub(r", cell \d+$", "", answer.origin)
        home = posixpath.dirname(source)
        others = {
            name.removeprefix(f"{home}/"): content
            for name, content in (self._made_by_cells | self.contents).items()
            if name != source and name not in self.notebooks
        }
        for name in [name for name in others if name.endswith(".py")]:  # as if it were on sys.path
            others.setdefault(posixpath.basename(name), others[name])
        for module in self._modules:  # a renamed module is still imported by its exercise's id
            if module.name != source:
                others.setdefault(f"{self._named_for(module.name)}.py", self.contents[module.name])
        mentioned: dict[str, bytes] = {}
        unread = list({step.text for step in answer.steps})
        while unread:
            text = unread.pop()
            imports = " ".join(line for line in text.split("\n") if "import" in line)
            imported, words = (set(re.findall(r"\w+", each)) for each in (imports, text))
            for name in list(others):
                if name.endswith(".py"):
                    if name.split("/")[0].removesuffix(".py") in imported:
                        mentioned[name] = others.pop(name)
                        unread.append(read_text(mentioned[name]))
                elif words.issuperset(re.findall(r"\w+", posixpath.basename(name))):
                    mentioned[name] = others.pop(name)
        return mentioned


@lru_cache(maxsize=512)
def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _is_attempt(module: Document, names: list[str]) -> bool:
    return any(
        each.binds & {"*", *names} if each.is_import else not each.is_blank
        for each in module.statements
    )


def _meaning(document: Document, names: list[str]) -> str:
    positions = [position for name in names if (position := document.definition(name)) is not None]
    return "\n".join(document.statements[position].meaning for position in positions)
