"""Where an assignment's files are, and what its assignment.toml says."""

import difflib
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from autograder.course.deadline import Deadline
from autograder.errors import KitError

Name = Annotated[str, Meta(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
Positive = Annotated[float, Meta(gt=0, le=1e6)]
Visibility = Literal["visible", "hidden", "after_due_date", "after_published"]


class Exercise(Struct, forbid_unknown_fields=True):
    id: Name
    defines: Annotated[list[Name], Meta(min_length=1)]
    points: Positive
    barred: list[str] = []


class Limits(Struct, forbid_unknown_fields=True):
    call_seconds: Positive = 5
    load_seconds: Positive = 10
    memory_mb: Positive = 768


class Gradescope(Struct, forbid_unknown_fields=True):
    hidden_visibility: Visibility = "after_published"
    timeout_minutes: Positive = 10


class Settings(Struct, forbid_unknown_fields=True):
    format: Literal[1]
    title: str
    exercises: Annotated[list[Exercise], Meta(min_length=1)] = field(name="exercise")
    dropped: list[Name] = []  # exercises that this course leaves out
    requirements: list[str] = []
    preload: list[str] = []
    scoring: Literal["costs", "tests"] = "costs"
    limits: Limits = field(default_factory=Limits)
    gradescope: Gradescope = field(default_factory=Gradescope)
    deadline: Deadline | None = None
    parameters: dict[Name, list[Any]] = {}  # the allowed values, the public one first

    def __post_init__(self) -> None:
        ids = [exercise.id for exercise in self.exercises]
        if twice := [id for id in ids if ids.count(id) > 1]:
            raise ValueError(f"two exercises have the id {twice[0]!r}; rename one")
        self.exercises = [each for each in self.exercises if each.id not in self.dropped]
        if not self.exercises:
            raise ValueError("`dropped` leaves no exercise; keep one")
        for name, allowed in self.parameters.items():
            if len(allowed) < 2 or allowed[0] in allowed[1:]:
                raise ValueError(f"`parameters.{name}` must list the public value, then others")


_TABLES: dict[str, type[Struct]] = {
    "exercise": Exercise,
    "limits": Limits,
    "gradescope": Gradescope,
    "deadline": Deadline,
}


@dataclass(frozen=True)
class Assignment:
    root: Path
    name: str
    settings: Settings

    @property
    def exercises(self) -> list[Exercise]:
        return self.settings.exercises

    @property
    def source(self) -> Path:
        return self.root / "source" / self.name

    @property
    def support(self) -> Path:
        """The assignment's public package: it ships in the handout, and workers can import it."""
        return self.source / f"{self.name}_support"

    @property
    def public_tests(self) -> Path:
        return self.source / "tests"

    @property
    def dropped_suites(self) -> list[Path]:
        folders = self.public_tests, self.hidden_tests
        return [folder / f"test_{id}.py" for folder in folders for id in self.settings.dropped]

    @property
    def hidden_tests(self) -> Path:
        return self.root / "tests" / "hidden" / self.name

    @property
    def solutions(self) -> Path:
        return self.root / "solutions" / self.name

    @property
    def handout(self) -> Path:
        return self.root / "assignments" / self.name

    @property
    def handout_notebook(self) -> Path:
        return self.handout / f"{self.name}.ipynb"

    @property
    def handout_marimo(self) -> Path:
        return self.handout / f"{self.name}_marimo.py"

    def submitted(self, student: str) -> Path:
        return self.root / "submitted" / student / self.name

    def students(self) -> list[str]:
        """Everyone who has a folder for this assignment in submitted/."""
        folders = (self.root / "submitted").glob(f"*/{self.name}")
        return sorted(folder.parent.name for folder in folders if folder.is_dir())


def assignment_names(root: Path) -> list[str]:
    """In the term's order, in which hw10 comes after hw9."""
    names = [path.parent.name for path in root.glob("source/*/assignment.toml")]
    names.sort(key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(9), name))
    if not names:
        raise KitError(
            f"{root} has no source/*/assignment.toml. Run this from a course's root folder, "
            "or make a course with `autograder init DIR`."
        )
    return names


def load_assignment(root: Path, name: str) -> Assignment:
    names = assignment_names(root)
    if name not in names:
        raise KitError(f"There is no assignment {name!r}. Choose from {', '.join(names)}.")
    file = f"source/{name}/assignment.toml"
    try:
        table = tomllib.loads((root / file).read_text(encoding="utf-8-sig"))
        assignment = Assignment(root.resolve(), name, msgspec.convert(table, Settings))
    except UnicodeDecodeError:
        raise KitError(f"{file}: not UTF-8 text; save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise KitError(f"{file}: {error}; mend the TOML there (text needs quotes).") from None
    except msgspec.ValidationError as error:
        raise KitError(f"{file}: {_explain(str(error))}.") from None
    for id in assignment.settings.dropped:
        if not (assignment.solutions / f"{id}.py").exists():
            raise KitError(
                f"{file}: `dropped` names {id}, which is no exercise; mend its spelling."
            )
    return assignment


def _explain(complaint: str) -> str:
    """Turns msgspec's complaint into the key and its mend."""
    problem, _, location = complaint.partition(" - at `$.")
    key = location.rstrip("`")
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem):
        if key and unknown[1] in Settings.__struct_encode_fields__:
            return f"`{unknown[1]}` is inside `{key}`; move it to the top, below `title`"
        table = _TABLES.get(key.split("[")[0], Settings)
        known = [each.encode_name for each in msgspec.structs.fields(table)]
        choices = difflib.get_close_matches(unknown[1], known, n=1) or known
        return f"unknown key `{f'{key}.{unknown[1]}'.lstrip('.')}`; use {' or '.join(choices)}"
    if missing := re.match(r"Object missing required field `(.*)`", problem):
        return f"`{f'{key}.{missing[1]}'.lstrip('.')}` is missing; add it"
    if key == "format":
        return "`format` must be the number 1; a higher number needs a newer release of the kit"
    if key == "gradescope.hidden_visibility":
        return f"`{key}` must be visible, hidden, after_due_date or after_published"
    if "matching regex" in problem:
        return f"`{key}` must be a Python name: plain letters, digits and underscores"
    if key.startswith("deadline.extensions["):
        return 'write each of `deadline.extensions` as "id" = 2027-02-01T23:59:00, quotes included'
    if "datetime" in problem:
        return f"`{key}` must be a date and a time, such as 2027-02-01T23:59:00"
    return f"`{key}`: {problem[0].lower()}{problem[1:]}" if key else problem
