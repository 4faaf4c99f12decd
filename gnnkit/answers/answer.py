"""An answer: the statements to run, and what they need beside them."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal

from gnnkit.answers.cells import read_text
from gnnkit.answers.statements import Statement

Role = Literal[
    "answer",  # if it fails, the answer fails
    "support",  # if it fails, it is skipped; that matters once a name that it binds is missed
    "extra",  # it is skipped also if it exits, or takes too long
]


@dataclass(frozen=True)
class Step:
    """One statement to run."""

    origin: str  # the file or cell, as messages name it
    text: str  # all of that file or cell
    statement: Statement
    role: Role


@dataclass
class Answer:
    origin: str
    steps: list[Step]
    meaning: str = ""  # equal for two answers whose definitions are the same
    files: dict[str, bytes] = field(default_factory=dict)  # the student's own that it mentions
    borrowed: dict[str, "Answer"] = field(default_factory=dict)  # answers in other files, by name
    is_main: bool = False  # whether `__name__ == "__main__"` holds while it is loaded
    is_whole: bool = False  # all that the student wrote in its file, and not a slice
    stops_cells: bool = False  # a statement that fails ends its cell, as it does in a notebook

    @property
    def fingerprint(self) -> str:
        """Equal for answers that run the same code, whatever its layout, comments and place."""
        code = [(step.statement.meaning, step.role) for step in self.steps]
        borrowed = {name: each.fingerprint for name, each in self.borrowed.items()}
        asks_for_main = self.is_main and any("__name__" in meaning for meaning, _ in code)
        cells = [step.statement.index for step in self.steps] if self.stops_cells else []
        parts = [code, sorted(self.files.items()), borrowed, asks_for_main, cells]
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    @property
    def code(self) -> str:
        """For a person to read: the answer, then the student's own modules that it imports."""
        if self.is_whole:
            texts = [step.statement.meaning for step in self.steps]
        else:
            own = [step.text for step in self.steps if step.role == "answer"]
            others = [step.statement for step in self.steps if step.text not in own]
            texts = [each.meaning for each in others if not each.is_import]
            texts += dict.fromkeys(own)
        texts += [f"# {n}\n{read_text(c)}" for n, c in self.files.items() if n.endswith(".py")]
        return "\n\n\n".join(text.strip("\n") for text in texts)


def verbatim(name: str, text: str) -> Answer:
    """For the course's own code, which needs no sorting out."""
    return Answer(name, [Step(name, text, Statement(None, frozenset(), meaning=text), "answer")])
