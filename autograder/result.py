"""One submission's result, as it is stored and as `--json` gives it."""

from msgspec import Struct

from gnnkit.result import ExerciseResult


class Result(Struct, kw_only=True):
    format: int = 1
    student: str
    score: float
    max_score: float
    exercises: dict[str, ExerciseResult]
    # Why staff should look at this submission; students are shown it too.
    flags: list[str] = []
    written: dict[str, str] = {}  # by question; blank where there is no answer
    other_text: str = ""  # the student's own prose that belongs to no question
    fingerprint: str = ""  # of the submission, and of all that graded it

    @property
    def has_error(self) -> bool:
        return any(each.status == "error" for each in self.exercises.values())
