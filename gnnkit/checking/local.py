"""The student's own answer on the student's own machine: run in process, against a clock."""

import _thread
import importlib
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from gnnkit import plain
from gnnkit.answers.finding import Answer
from gnnkit.checking.barring import barring
from gnnkit.result import Failure
from gnnkit.running import Runner, Subject

PATIENCE = 2  # the grader counts CPU time; here it is the time on a laptop's clock


class Local(Subject):
    """`answer` is code to load, or a running notebook's namespace."""

    def __init__(
        self, answer: Answer | ModuleType, exercise: str, manifest: dict[str, Any], folder: Path
    ) -> None:
        self._manifest, self._exercise = manifest, manifest["exercises"][exercise]
        self._runner = Runner(self._exercise["defines"], folder)
        self._unloaded = answer if isinstance(answer, Answer) else None
        self._fatal: Failure | None = None
        if isinstance(answer, ModuleType):
            self._runner.module = answer

    @property
    def namespace(self) -> dict[str, Any]:
        return vars(self._runner.module)

    def _exchange(self, request: bytes) -> Any:
        if self._fatal:
            raise self._fatal
        answer, self._unloaded = self._unloaded, None
        for library in self._manifest["preload"] if answer else []:
            if answer and any(library.split(".")[0] in step.text for step in answer.steps):
                importlib.import_module(library)  # not on the student's time
        try:
            with barring(self._exercise["barred"]):
                if answer:
                    with _time_limit(self._manifest["load_seconds"] * PATIENCE):
                        self._runner.load(answer)
                    answer = None
                with _time_limit((self.seconds or self._manifest["call_seconds"]) * PATIENCE):
                    return plain.decode(self._runner.serve(request))
        except Failure as failure:
            if answer or failure.status == "timeout":
                self._fatal = failure
            raise


class _Alarm(KeyboardInterrupt):
    """Passes through `except Exception` in the code that it interrupts."""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield  # only the main thread gets signals
        return

    def ring(_: int, frame: FrameType | None) -> None:
        debuggers = {"bdb", "pdb"} & {f.f_globals.get("__name__") for f in _stack(frame)}
        if not debuggers and sys.gettrace() is None:
            raise _Alarm

    # Windows has no SIGALRM, but can have any of its signals simulated.
    number = getattr(signal, "SIGALRM", signal.SIGTERM)
    before = signal.signal(number, ring)
    if hasattr(signal, "pthread_kill"):
        timer = threading.Timer(seconds, signal.pthread_kill, [threading.get_ident(), number])
    else:
        timer = threading.Timer(seconds, _thread.interrupt_main, [number])
    timer.start()
    try:
        yield
    except _Alarm:
        message = f"Stopped after {seconds:g} seconds. Is there a loop that never ends?"
        raise Failure(message, "timeout") from None
    finally:
        timer.cancel()
        signal.signal(number, before or signal.SIG_DFL)


def _stack(frame: FrameType | None) -> list[FrameType]:
    return [each for each, _ in traceback.walk_stack(frame)]
