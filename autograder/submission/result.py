"""One submission's result, as it is stored and as `--json` gives it."""

from typing import Literal

from msgspec import Struct

from gnnkit.result import ExerciseResult

FORMAT = 1


class Item(Struct):
    """What became of one file that was handed in."""

    name: str
    kind: Literal["graded", "handout", "litter", "shown", "unread"]
    why: str = ""


class Result(Struct, kw_only=True):
    format: int = FORMAT
    student: str
    score: float
    max_score: float
    exercises: dict[str, ExerciseResult]
    # Why staff should look at this submission; students are shown it too.
    flags: list[str] = []
    is_complete: bool = True  # false if a limit kept part of it from being read
    written: dict[str, str] = {}  # by question; blank where there is no answer
    other_text: str = ""  # the student's own prose that belongs to no question
    account: list[Item] = []
    # By exercise or question: why staff must look before its automatic score is final.
    holds: dict[str, str] = {}
    work_digest: str = ""  # of the submission
    rubric_digest: str = ""  # of all that graded it

    @property
    def has_error(self) -> bool:
        return any(each.status == "error" for each in self.exercises.values())

    def automatic_scores(self) -> dict[str, float | None]:
        """By exercise and written question. None is for a person to decide."""
        scores = {id: None if e.status == "error" else e.score for id, e in self.exercises.items()}
        # Prose that belongs to no question may be the answer to one that looks blank.
        return scores | {id: None if t or self.other_text else 0 for id, t in self.written.items()}

    def answer_texts(self) -> dict[str, str]:
        return {id: each.code for id, each in self.exercises.items()} | self.written
