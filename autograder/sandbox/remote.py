"""The judge's side of a worker: sends calls, keeps the time, and believes nothing but data."""

import pickle
import signal
import socket
import time
from typing import Any

import msgspec
import psutil

from autograder.course.settings import Exercise, Limits
from autograder.sandbox.fork_server import ForkServer
from autograder.sandbox.protocol import MAX_NOTE_BYTES, REPLY_HEADER, REQUEST_HEADER, Load, Note
from gnnkit import plain
from gnnkit.answers.answer import Answer
from gnnkit.result import Failure
from gnnkit.running import Subject

POLL_SECONDS = 0.05


class _Clock:
    """Counts CPU time and time asleep, so that waiting for a busy machine costs nothing."""

    def __init__(self, pid: int, limit: float, doing: str) -> None:
        self._pid, self._limit, self._doing = pid, limit, doing
        self._started = self._checked = time.monotonic()
        self._cpu: float | None = None
        self._used = 0.0

    @property
    def share_used(self) -> float:
        return self._used / self._limit

    def check(self) -> None:
        now = time.monotonic()
        if now - self._checked < POLL_SECONDS:
            return
        process = psutil.Process(self._pid)
        if (state := process.status()) == psutil.STATUS_ZOMBIE:
            raise EOFError
        cpu = sum(process.cpu_times()[:2])
        if self._cpu is not None:
            is_asleep = state not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
            if cpu > self._cpu:
                self._used += cpu - self._cpu
            elif is_asleep:
                self._used += min(now - self._checked, 1)
        self._cpu, self._checked = cpu, now
        if now - self._started > 30 * self._limit + 60 and self._used <= self._limit:
            doubt = "The grader's machine was too busy to give this answer its time."
            raise Failure(f"{self._doing} did not finish.", "timeout", doubt)
        if self._used > self._limit:
            raise Failure(
                f"{self._doing} took more than {self._limit:g} seconds. "
                "Look for a loop that never ends, or that one matrix operation could replace.",
                "timeout",
            )


class Remote(Subject):
    """Starts a worker when it is first called, and a new one after a crash or a time-out."""

    def __init__(
        self, server: ForkServer, answer: Answer, exercise: Exercise, limits: Limits
    ) -> None:
        self._server, self._limits, self._origin = server, limits, answer.origin
        self._opening = pickle.dumps(
            Load(answer, exercise.defines, exercise.barred, limits.load_seconds)
        )
        self._worker: tuple[int, socket.socket] | None = None
        self.load_failure: Failure | None = None
        self.printed, self.time_share = "", 0.0

    def _exchange(self, request: bytes) -> Any:
        if self.load_failure:
            raise Failure(str(self.load_failure), self.load_failure.status, self.load_failure.doubt)
        if not self._worker:
            self._worker = self._server.start_worker()
            self._worker[1].settimeout(POLL_SECONDS)
            try:
                self._ask(self._opening, self._limits.load_seconds, f"Loading {self._origin}")
            except Failure as failure:
                self.load_failure = failure
                raise
        reply = self._ask(request, self.seconds or self._limits.call_seconds, "One call")
        try:
            return plain.decode(reply)
        except Exception:
            raise Failure("The answer returned something that is not plain data.") from None

    def _ask(self, request: bytes, seconds: float, doing: str) -> memoryview:
        assert self._worker
        pid, channel = self._worker
        clock = _Clock(pid, seconds, doing)

        def transfer(move: Any, buffer: memoryview) -> memoryview:
            done = 0
            while done < len(buffer):
                try:
                    if not (moved := move(buffer[done:])):
                        raise EOFError
                    done += moved
                except TimeoutError:
                    pass
                clock.check()
            return buffer

        def receive(size: int, at_most: int) -> memoryview:
            if size > at_most:
                raise ValueError("too long")
            return transfer(channel.recv_into, memoryview(bytearray(size)))

        try:
            transfer(channel.send, memoryview(REQUEST_HEADER.pack(len(request)) + request))
            note_size, result_size = REPLY_HEADER.unpack(
                receive(REPLY_HEADER.size, REPLY_HEADER.size)
            )
            note = msgspec.json.decode(receive(note_size, MAX_NOTE_BYTES), type=Note)
            result = receive(result_size, plain.MAX_BYTES + 2 * plain.MAX_OUTLINE_BYTES)
        except Failure:
            self.close()
            raise
        except (EOFError, ConnectionError, ValueError, RecursionError, msgspec.DecodeError):
            raise Failure(_cause_of_death(self.close()), "crashed") from None
        self.printed = note.printed or self.printed
        self.time_share = max(self.time_share, clock.share_used)
        if note.status == "passed":
            return result
        if note.status == "crashed":
            self.close()
        # Only the judge may find a time-out or an error of the grader's.
        status = note.status if note.status in ("unanswered", "crashed") else "failed"
        raise Failure(note.message, status, note.doubt)

    def close(self) -> int:
        if not self._worker:
            return 0
        (_, channel), self._worker = self._worker, None
        with channel:
            return self._server.end_worker()


def _cause_of_death(exit_code: int) -> str:
    if exit_code >= 0:
        return f"The code ended the program, with exit status {exit_code}."
    if exit_code == -signal.SIGKILL:
        return "The code was stopped: it ran out of memory, or broke its link to the grader."
    return f"The code crashed Python ({signal.strsignal(-exit_code)})."
