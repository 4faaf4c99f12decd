"""Stops code that runs too long, from inside its own process."""

import _thread
import signal
import sys
import threading
import time
import traceback
from types import FrameType
from typing import Any, Self

_TICK = 0.05  # seconds
_ASLEEP = 0.01  # the share of the time spent computing, below which a thread is taken to wait
_DEBUGGERS = ("bdb", "pdb", "_pydevd", "pydevd")
# Windows has no SIGALRM, but can have any of its signals simulated.
_SIGNAL = getattr(signal, "SIGALRM", signal.SIGTERM)

_running: list["TimeLimit"] = []  # the outermost first


class TimeLimit:
    """A `with` block that is left once it has computed, or slept, for `seconds`.

    Waiting for a busy machine, or at a debugger's prompt, costs nothing. Limits can nest.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds, self.is_reached = seconds, False
        self._start()

    def _start(self) -> None:
        self._wall, self._cpu = time.monotonic(), time.thread_time()

    @property
    def used(self) -> float:
        wall, cpu = time.monotonic() - self._wall, time.thread_time() - self._cpu
        is_asleep = cpu < _ASLEEP * wall
        return wall if is_asleep else max(cpu, wall / 20)

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():  # no other gets signals
            self._tracer = sys.gettrace()
            if not _running:
                self._ticker = _Ticker()
            self._start()
            _running.append(self)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        if self in _running:
            _running.remove(self)
            if not _running:
                self._ticker.stop()
            if self.is_reached:
                sys.settrace(self._tracer)
        is_outer_reached = any(each.is_reached for each in _running)
        return kind is _Alarm and not is_outer_reached


class _Ticker:
    def __init__(self) -> None:
        self._handler = signal.signal(_SIGNAL, _tick)
        self._stopped = threading.Event()
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
        else:
            threading.Thread(target=self._simulate, daemon=True).start()

    def _simulate(self) -> None:
        while not self._stopped.wait(_TICK):
            _thread.interrupt_main(_SIGNAL)

    def stop(self) -> None:
        self._stopped.set()
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(_SIGNAL, self._handler or signal.SIG_DFL)


class _Alarm(KeyboardInterrupt):
    """Passes through `except Exception`. If a bare `except` drops it, it is raised again."""

    def __del__(self) -> None:
        if any(each.is_reached for each in _running):
            sys._getframe(1).f_trace = _ring_again
            sys.settrace(lambda *_: None)  # without one, no frame's own tracer is called


def _ring_again(*_: Any) -> None:
    if any(each.is_reached for each in _running):
        raise _Alarm


def _tick(_: int, frame: FrameType | None) -> None:
    overdue = [each for each in _running if each.used > each.seconds]
    if not overdue or frame is None:
        return
    stack = [each for each, _ in traceback.walk_stack(frame)]
    if any(each.f_globals is globals() for each in stack):
        return  # a limit is being entered or left
    if any(map(_waits_for_a_person, stack)):
        for each in _running:
            each._start()
        return
    overdue[0].is_reached = True
    raise _Alarm


def _waits_for_a_person(frame: FrameType) -> bool:
    is_debuggers = str(frame.f_globals.get("__name__")).startswith(_DEBUGGERS)
    return is_debuggers and frame.f_code.co_name in ("interaction", "do_wait_suspend")
