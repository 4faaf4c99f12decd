"""The arguments that several commands take."""

from pathlib import Path
from typing import Annotated, Any

import typer

from autograder.course.settings import Assignment, assignment_names, load_assignment
from autograder.errors import KitError

_INPUTS = ["roster.csv", "groups.csv", "gradebook.db"]


def refuse_to_overwrite(output: Path, *inputs: Path) -> None:
    for file in inputs:
        is_alias = output.exists() and file.exists() and output.samefile(file)
        if is_alias or output.resolve() == file.resolve():
            raise KitError(f"{output} is a file that the kit reads; write to another file.")


def _safe_to_write(output: Path | None) -> Path | None:
    if output:
        refuse_to_overwrite(output, *map(Path, _INPUTS))
    if output and output.suffix.lower() == ".csv" and output.is_file():
        from autograder.staff.marks_table import has_marks_to_lose

        if has_marks_to_lose(Path.cwd(), output):
            raise KitError(f"{output} has marks that are not imported. Import it, or delete it.")
    return output


def output_option(*names: str, help: str) -> Any:
    """For every file that a command writes, so that none takes the place of staff's work."""
    return typer.Option(*names, dir_okay=False, callback=_safe_to_write, help=help)


Hw = Annotated[str, typer.Argument(metavar="HW", help="An assignment, such as hw1.")]
AnyHw = Annotated[str | None, typer.Argument(metavar="[HW]", help="All, if left out.")]
Existing = Annotated[Path, typer.Argument(exists=True)]
Output = Annotated[Path, output_option("--output", "-o", help="The file to write.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=256, help="Default: all cores.")]
Json = Annotated[Path | None, output_option("--json", help="Also write this file.")]
Unconfined = Annotated[
    bool,
    typer.Option("--unconfined", help="Go on where code cannot be confined. Trusted code only."),
]


def load(name: str) -> Assignment:
    return load_assignment(Path.cwd(), name.rstrip("/"))


def load_all(name: str | None) -> list[Assignment]:
    return [load(each) for each in ([name] if name else assignment_names(Path.cwd()))]
