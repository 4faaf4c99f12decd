"""The process behind a Grader: imports torch once, forks the templates, then the judges.

It starts as a new interpreter with a bare environment, so the templates inherit nothing from
the program that asked for grades.
"""

import os
import shutil
import signal
import stat
import sys
import tempfile
from contextlib import closing, suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from autograder.course.settings import Assignment, Exercise, Limits
from autograder.errors import KitError
from autograder.sandbox import confinement
from autograder.sandbox.remote import Remote
from autograder.sandbox.template import Template, fork, warm_up
from autograder.sandbox.worker import canary
from gnnkit import plain
from gnnkit.answers.finding import verbatim
from gnnkit.result import Failure

_WHERE_TO_GRADE = (
    "Grade on Linux 5.13 or later with libseccomp (WSL2 will do), as root in a container, or on "
    "Gradescope. For code that you trust, --unconfined skips this check."
)


def main(control: Connection, lines: list[Connection]) -> None:
    with tempfile.TemporaryDirectory(prefix="autograder-") as workspace:
        templates: list[Template] = []
        try:
            support, preload, limits, is_trusted, secrets = control.recv()
            public = _publish(support, Path(workspace))
            probes = [f"{support.name}.probes"] if (support / "probes.py").exists() else []
            warm_up([*preload, *probes])
            method = confinement.method()
            if method == "other user" and not is_trusted:
                _close_to_others(secrets)
            templates += [Template(method, public, limits.memory_mb) for _ in lines]

            # Secrets are read only from here on.
            assignment = control.recv()
            if not is_trusted:
                _prove_confinement(method, templates[0], assignment, secrets)
            _hold_court(assignment, control, list(zip(lines, templates, strict=True)))
        except (KitError, ImportError) as error:
            hint = "; install it, or mend `preload` in assignment.toml"
            control.send(f"{error}{hint * isinstance(error, ImportError)}")
        except (EOFError, ConnectionError):
            pass  # nobody is waiting for grades any more
        finally:
            for template in templates:
                template.channel.close()
            for template in templates:
                os.waitpid(template.pid, 0)


def _publish(support: Path, workspace: Path) -> Path:
    """Copies the assignment's support package to where workers can read it."""
    public = workspace / "public"
    public.mkdir()
    if support.is_dir():
        shutil.copytree(support, public / support.name)
    for path in [workspace, public, *public.rglob("*")]:
        path.chmod(0o755)
    sys.path.insert(0, str(public))
    return public


def _close_to_others(paths: list[Path]) -> None:
    """Without Landlock, only permissions keep a worker out."""
    for path in paths:
        with suppress(OSError):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~stat.S_IRWXO)


def _prove_confinement(
    method: str, template: Template, assignment: Assignment, secrets: list[Path]
) -> None:
    if method == "none":
        raise KitError(f"This machine cannot confine students' code. {_WHERE_TO_GRADE}")
    targets = [*secrets, *assignment.solutions.glob("*.py"), *assignment.hidden_tests.glob("*.py")]
    answer, exercise = verbatim("canary", "bird = 1"), Exercise("_", ["bird"], 1)
    with closing(Remote(template, answer, exercise, Limits())) as worker:
        try:
            breaches = worker.run(canary, list(map(str, targets)), os.getpid())
        except Failure as failure:
            raise KitError(f"A confined worker cannot run: {failure} {_WHERE_TO_GRADE}") from None
    if breaches:
        raise KitError(
            f"Students' code could {breaches[0]}, so nothing was graded. Keep the course outside "
            f"Python's and the system's folders. {_WHERE_TO_GRADE}"
        )


def _hold_court(
    assignment: Assignment, control: Connection, seats: list[tuple[Connection, Template]]
) -> None:
    # Imported after the fork, because pytest would only make every worker heavier.
    from autograder.judge.judge import Judge
    from autograder.judge.suites import Suites

    def serve(judge: Judge, line: Connection, template: Template) -> None:
        control.close()
        for other_line, other_template in seats:
            if other_line is not line:
                other_line.close()
                other_template.channel.close()
        with suppress(EOFError, ConnectionError):
            while True:
                line.send(answer(judge, template, *line.recv()))

    def answer(judge: Judge, template: Template, request: str, *args: Any) -> Any:
        try:
            if request == "grade":
                return [judge.grade(template, *each) for each in args]
            if request == "public outputs":
                return plain.encode(judge.public_outputs(*args))
            return [vars(test) for tests in suites.tests.values() for test in tests]
        except KitError as error:
            return error

    def sit() -> None:
        judge = Judge(assignment, suites)
        pids = [fork(partial(serve, judge, *seat)) for seat in seats]
        try:
            for line, template in seats:
                line.close()
                template.channel.close()
            control.send("")
            control.recv()  # raises when the Grader is closed or killed
        finally:
            for pid in pids:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)

    suites = Suites(assignment)
    suites.open(sit)


if __name__ == "__main__":
    first, *rest = (Connection(int(number)) for number in sys.argv[1:])
    main(first, rest)
    os._exit(0)  # tearing torch down would only keep the caller waiting
