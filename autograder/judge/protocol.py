"""What a command and its service say to each other. Both ends are trusted, so these are pickled.

On the control line the command sends a `Setup` and then the `Assignment`, and gets back None when
the judges are ready. On a judge's line it sends one request at a time, and gets back that
request's kind of reply. In place of any reply there may be a `KitError`.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from autograder.course.settings import Exercise
from gnnkit.answers.answer import Answer
from gnnkit.result import ExerciseResult

Reply = TypeVar("Reply")

# How either end closes a refusal to grade.
WHERE_TO_GRADE = (
    "Grade in the kit's container, which runs on a Mac, on Windows and in Codespaces "
    "(docs/containers.md); on Linux 5.13 or later with libseccomp (WSL2 will do); or on Gradescope."
)


@dataclass(frozen=True)
class Setup:
    """All that the service knows before it forks the fork servers. Workers can see it too."""

    support: Path
    preload: list[str]
    memory_mb: float
    is_trusted: bool  # grading goes on even where code cannot be confined
    secrets: list[Path]  # what workers must be shown unable to read


class Request(Generic[Reply]):
    """Something to ask of a judge."""


@dataclass(frozen=True)
class Grade(Request[ExerciseResult]):
    """Puts one answer through its exercise's tests."""

    exercise: Exercise
    answer: Answer
    public_only: bool


@dataclass(frozen=True)
class ListTests(Request[list[dict[str, Any]]]):
    """Asks for the fields of every gnnkit.checking.trial.Test."""


@dataclass(frozen=True)
class PublicOutputs(Request[bytes]):
    """Asks for what a handout stores in place of the solution."""

    exercise: Exercise
