"""The arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.course.settings import Assignment, assignment_names, load_assignment

Hw = Annotated[str, typer.Argument(metavar="HW", help="An assignment, such as hw1.")]
AnyHw = Annotated[str | None, typer.Argument(metavar="[HW]", help="All, if left out.")]
Existing = Annotated[Path, typer.Argument(exists=True)]
Output = Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The file to write.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=256, help="Default: all cores.")]
Json = Annotated[Path | None, typer.Option("--json", dir_okay=False, help="Also write this file.")]
Unconfined = Annotated[
    bool,
    typer.Option("--unconfined", help="Go on where code cannot be confined. Trusted code only."),
]


def load(name: str) -> Assignment:
    return load_assignment(Path.cwd(), name.rstrip("/"))


def load_all(name: str | None) -> list[Assignment]:
    return [load(each) for each in ([name] if name else assignment_names(Path.cwd()))]
