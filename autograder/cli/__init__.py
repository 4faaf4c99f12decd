"""The `autograder` command. Each command imports what it needs, so that the others start fast."""

import sys
from importlib.metadata import version
from typing import Annotated, Any

import typer

from autograder.cli import authoring, grading, lms, rulings, staff
from autograder.errors import KitError

app = typer.Typer(
    help="Homework on graph neural networks: build it, grade it, export the grades. "
    "Run commands from the course's root folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (authoring, grading, lms, rulings, staff):
    app.add_typer(commands.app)

# click's class, which typer does not export by name.
_UsageError: Any = typer.BadParameter.__base__


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"autograder {version('gnn-autograder')}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_show_version, help="Show the kit's version.")


@app.callback()
def _options(_: Annotated[bool, _VERSION] = False) -> None:
    pass


def main() -> None:
    # nbformat imports jsonschema, whose optional checker of IRIs takes a second to load. No
    # notebook's schema asks for it.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        sys.exit(app(standalone_mode=False))
    except KitError as error:
        sys.exit(str(error))
    except typer.Abort:
        sys.exit("Stopped.")
    except _UsageError as error:
        sys.exit(error.format_message())
    except OSError as error:
        sys.exit(f"{error.filename or 'autograder'}: {error.strerror or error}.")
