"""python own_calls.py COURSE HW ANSWERS.json: prints the CPU time of the answers' own calls.

It is the least that any grader could spend. The judge's calls are made in one warm process, and
the clock runs only while an answer loads or is being called.
"""

import json
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.course.settings import load_assignment
from autograder.judge.judge import Judge
from autograder.judge.suites import Suites
from autograder.sandbox.fork_server import warm_up
from gnnkit.answers.answer import verbatim
from gnnkit.result import Failure
from gnnkit.running import Trusted

spent: list[float] = []


def timed(module: ModuleType, driver: Callable[..., Any], *args: Any) -> Any:
    started = time.process_time()
    try:
        return driver(module, *args)
    finally:
        spent.append(time.process_time() - started)


class Timed(Trusted):
    load_failure = None

    def __init__(self, source: str, names: list[str]) -> None:
        started = time.process_time()
        super().__init__(verbatim("answer.py", source), names)
        spent.append(time.process_time() - started)

    def run(self, driver: Callable[..., Any], *args: Any) -> Any:
        return super().run(timed, driver, *args)


def main(root: str, name: str, file: str) -> None:
    assignment = load_assignment(Path(root), name)
    sys.path.append(str(assignment.source))
    warm_up(assignment.settings.preload)
    suites = Suites(assignment)

    def call_answers() -> None:
        judge = Judge(assignment, suites)
        for answers in json.loads(Path(file).read_bytes()):
            for exercise in assignment.exercises:
                with suppress(Failure):  # an answer that does not load
                    student: Any = Timed(answers[exercise.id], exercise.defines)
                    judge._try(student, exercise, suites.tests[exercise.id])

    with redirect_stdout(None), redirect_stderr(None):
        suites.open(call_answers)
    print(sum(spent))


if __name__ == "__main__":
    main(*sys.argv[1:])
