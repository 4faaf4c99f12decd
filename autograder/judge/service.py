"""The process behind a Grader: imports torch once, forks the fork servers, then the judges.

It starts as a new interpreter with a bare environment, so the fork servers inherit nothing from
the program that asked for grades.
"""

import os
import shutil
import signal
import stat
import sys
import tempfile
import warnings
from contextlib import closing, suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.course.settings import Assignment, Exercise, Limits
from autograder.errors import KitError
from autograder.judge.protocol import (
    WHERE_TO_GRADE,
    Grade,
    ListTests,
    PublicOutputs,
    Request,
    Setup,
)
from autograder.sandbox import confinement
from autograder.sandbox.fork_server import ForkServer, NoWorker, fork, warm_up
from autograder.sandbox.remote import Remote
from autograder.sandbox.worker import canary
from gnnkit import plain
from gnnkit.answers.answer import verbatim
from gnnkit.result import Failure

if TYPE_CHECKING:
    from autograder.judge.judge import Judge
    from autograder.judge.suites import Suites


def main(control: Connection, lines: list[Connection]) -> None:
    with tempfile.TemporaryDirectory(prefix="autograder-") as workspace:
        servers: list[ForkServer] = []
        try:
            setup: Setup = control.recv()
            public = _publish(setup.support, Path(workspace))
            has_probes = (setup.support / "probes.py").exists()
            probes = [f"{setup.support.name}.probes"] if has_probes else []
            warm_up([*setup.preload, *probes])
            method = _working_method(public, setup)
            if method == "other user" and not setup.is_trusted:
                _close_to_others(setup.secrets)
            servers += [ForkServer(method, public, setup.memory_mb) for _ in lines]

            # Secrets are read only from here on.
            assignment: Assignment = control.recv()
            if not setup.is_trusted:
                _prove_confinement(servers[0], assignment, setup.secrets)
            serve_judges(assignment, control, dict(zip(lines, servers, strict=True)))
        except KitError as error:
            control.send(error)
        except ImportError as error:
            control.send(KitError(f"{error}; install it, or mend `preload` in assignment.toml"))
        except (EOFError, ConnectionError):
            pass  # nobody is waiting for grades any more
        finally:
            for server in servers:
                server.close()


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


def _working_method(public: Path, setup: Setup) -> str:
    """How workers are confined. A machine may offer a method and then refuse it, so it is tried."""
    method, cause = confinement.method(), "it lacks Landlock or libseccomp"
    if method != "none":
        with closing(ForkServer(method, public, setup.memory_mb)) as server:
            try:
                server.start_worker()[1].close()
                server.end_worker()
                return method
            except NoWorker as error:
                cause = str(error)
    if not setup.is_trusted:
        raise KitError(
            f"This machine cannot confine students' code: {cause}. {WHERE_TO_GRADE} "
            "For code that you trust, --unconfined skips this check."
        )
    return "none"


def _close_to_others(paths: list[Path]) -> None:
    """Without Landlock, only permissions keep a worker out."""
    for path in paths:
        with suppress(OSError):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~stat.S_IRWXO)


def _prove_confinement(server: ForkServer, assignment: Assignment, secrets: list[Path]) -> None:
    targets = [*secrets, *assignment.solutions.glob("*.py"), *assignment.hidden_tests.glob("*.py")]
    answer, exercise = verbatim("canary", "bird = 1"), Exercise("_", ["bird"], 1)
    with closing(Remote(server, answer, exercise, Limits())) as worker:
        try:
            breaches = worker.run(canary, list(map(str, targets)), os.getpid())
        except (Failure, NoWorker) as failure:
            raise KitError(f"A confined worker cannot run: {failure} {WHERE_TO_GRADE}") from None
    if breaches:
        raise KitError(
            f"Students' code could {breaches[0]}, so nothing was graded. Keep the course outside "
            f"Python's and the system's folders. {WHERE_TO_GRADE}"
        )


def serve_judges(
    assignment: Assignment, control: Connection, servers: dict[Connection, ForkServer]
) -> None:
    """Forks a judge for each line and its fork server. Ends them when `control` closes."""
    # Imported after the fork, because pytest would only make every worker heavier.
    from autograder.judge.judge import Judge
    from autograder.judge.suites import Suites

    warnings.simplefilter("ignore")  # known mistakes, and their mixes, set off many

    def close_lines(but: Connection | None = None) -> None:
        for line, server in servers.items():
            if line is not but:
                line.close()
                server.channel.close()

    def answer_requests(judge: Judge, line: Connection) -> None:
        control.close()
        close_lines(but=line)
        with suppress(EOFError, ConnectionError):
            while True:
                try:
                    line.send(_reply_to(line.recv(), judge, suites, servers[line]))
                except KitError as error:
                    line.send(error)

    def fork_judges() -> None:
        judge = Judge(assignment, suites)
        pids = [fork(partial(answer_requests, judge, line)) for line in servers]
        try:
            close_lines()
            control.send(None)
            control.recv()  # raises when the Grader is closed or killed
        finally:
            for pid in pids:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)

    suites = Suites(assignment)
    suites.open(fork_judges)


def _reply_to(request: Request[Any], judge: "Judge", suites: "Suites", server: ForkServer) -> Any:
    match request:
        case Grade(exercise, answer, public_only):
            return judge.grade(server, exercise, answer, public_only)
        case PublicOutputs(exercise):
            return plain.encode(judge.public_outputs(exercise))
        case ListTests():
            return [vars(test) for tests in suites.tests.values() for test in tests]
    raise TypeError(f"no judge knows the request {request!r}")


if __name__ == "__main__":
    first, *rest = (Connection(int(number)) for number in sys.argv[1:])
    main(first, rest)
    os._exit(0)  # tearing torch down would only keep the caller waiting
