"""Finds each exercise's answers in a submission, by content rather than by name or metadata."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from gnnkit.cells import Cell, read_block, read_cells, read_text
from gnnkit.document import Document, Step
from gnnkit.files import Files

MAX_ANSWERS = 6  # to one exercise


@dataclass
class Answer:
    origin: str
    steps: list[Step]
    meaning: str = ""  # equal for two answers whose definitions are the same
    files: dict[str, bytes] = field(default_factory=dict)  # the student's own that it mentions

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


class Submission:
    """`exercises` gives, for each exercise's id, the names that it defines."""

    def __init__(self, files: Files, exercises: Mapping[str, list[str]]) -> None:
        self.contents = files.contents
        self.problems = list(files.problems)
        self.notebooks: dict[str, list[Cell]] = {}
        self._exercises = exercises
        self._all_names = {name for names in exercises.values() for name in names}
        self._modules: list[Document] = []
        self._scripts: list[Document] = []  # notebooks, and files exported from them
        for name in sorted(self.contents, key=lambda name: (name.count("/"), name)):
            if name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt")):
                self._add_notebook(name)
            elif name.lower().endswith((".py", ".py.txt")):
                self._add_script(name)

    def _add_notebook(self, name: str) -> None:
        try:
            self.notebooks[name] = read_cells(self.contents[name])
        except ValueError as cause:
            self.problems.append(f"{name} could not be read: {cause}.")
        else:
            self._scripts.append(Document.from_cells(name, self.notebooks[name], self._all_names))

    def _add_script(self, name: str) -> None:
        block = read_block(read_text(self.contents[name]))
        document = Document(name, [(name, block)])
        is_named = any(_is_named_for(name, exercise) for exercise in self._exercises)
        is_export = block.had_magics or "get_ipython()" in block.text or ".colab" in block.text
        (self._modules if is_named and not is_export else self._scripts).append(document)

    def mentions_an_exercise(self) -> bool:
        documents = self._modules + self._scripts
        return any(each.binds & self._all_names for d in documents for each in d.statements)

    def answers(self, exercise: str) -> list[Answer]:
        """All that were attempted: modules first, then notebooks."""
        names = self._exercises[exercise]
        found: list[Answer] = []
        for module in self._modules:
            if _is_named_for(module.name, exercise) and _is_attempt(module, names):
                found.append(Answer(module.name, module.whole(names), _meaning(module, names)))
        # A copy in another exercise's file is a helper, unless there is nothing else.
        has_own_module = any(answer.meaning for answer in found)
        for document in self._scripts + self._modules:
            is_named = _is_named_for(document.name, exercise)
            is_spare = has_own_module and document.name not in self.notebooks and not is_named
            if is_spare or is_named and document in self._modules:
                continue
            if meaning := _meaning(document, names):
                near, far = (document.extract(names, self._all_names, end) for end in (False, True))
                origin = next(step.origin for step in near if not step.optional)
                found += [Answer(origin, s, meaning) for s in [near, far][: 1 + (near != far)]]
        for answer in found[:MAX_ANSWERS]:
            answer.files = self._mentioned_files(answer, exercise)
        return found[:MAX_ANSWERS]

    def _mentioned_files(self, answer: Answer, exercise: str) -> dict[str, bytes]:
        """The files that the answer may import or open, by the paths at which it expects them."""
        source = re.sub(r", cell \d+$", "", answer.origin)
        home = posixpath.dirname(source)
        others = {
            name.removeprefix(f"{home}/"): content
            for name, content in self.contents.items()
            if name != source and name not in self.notebooks
        }
        for module in self._modules:  # `Mean_Layer (1).py` is still imported as mean_layer
            for other, names in self._exercises.items():
                is_other = other != exercise and _is_named_for(module.name, other)
                if is_other and _meaning(module, names):
                    others.setdefault(f"{other}.py", self.contents[module.name])
        mentioned: dict[str, bytes] = {}
        unread = list({step.text for step in answer.steps})
        while unread:
            text = unread.pop()
            imported = set(re.findall(r"\w+", " ".join(_IMPORT_LINE.findall(text))))
            for name in list(others):
                top = name.split("/")[0].removesuffix(".py")
                is_module = name.endswith(".py")
                if top in imported if is_module else posixpath.basename(name) in text:
                    mentioned[name] = others.pop(name)
                    unread += [read_text(mentioned[name])] if is_module else []
        return mentioned


_IMPORT_LINE = re.compile(r"^.*import.*$", re.MULTILINE)


def _is_named_for(file: str, exercise: str) -> bool:
    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", text.casefold())

    return letters(exercise) in letters(posixpath.basename(file))


def _is_attempt(module: Document, names: list[str]) -> bool:
    return any(
        each.binds & {"*", *names} if each.is_import else not each.is_blank
        for each in module.statements
    )


def _meaning(document: Document, names: list[str]) -> str:
    positions = [position for name in names if (position := document.definition(name)) is not None]
    return "\n".join(document.statements[position].meaning for position in positions)
