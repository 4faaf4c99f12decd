"""The command's end of a service: starts it, and passes requests to its judges."""

import os
import queue
import subprocess
import sys
import threading
from multiprocessing.connection import Connection, Pipe
from pathlib import Path

from autograder.course.settings import Assignment
from autograder.errors import KitError
from autograder.judge.protocol import Reply, Request, Setup

_INHERITED = ["PATH", "PYTHONPATH", "PYTHONUSERBASE", "LD_LIBRARY_PATH"]
_INHERITED += ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]  # some processors need them
ENVIRONMENT = {
    # A child hangs if its parent has used several threads. torch.set_num_threads would do too,
    # but makes an answer's own threads fail at random.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "CUDA_VISIBLE_DEVICES": "",
    "TORCHDYNAMO_DISABLE": "1",  # torch.compile would need a compiler, and a minute
    "THP_MEM_ALLOC_ENABLE": "1",  # torch then asks for huge pages, and a dense Cora fills faster
}


class ServiceClient:
    """A running autograder.judge.service, and a line to each of its judges."""

    def __init__(self, assignment: Assignment, jobs: int, trusted: bool, secrets: list[Path]):
        ours, theirs = zip(*(Pipe() for _ in range(1 + jobs)), strict=True)
        handles = [end.fileno() for end in theirs]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "autograder.judge.service", *map(str, handles)],
            env={name: os.environ[name] for name in _INHERITED if name in os.environ} | ENVIRONMENT,
            cwd="/",
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=handles,
            start_new_session=True,  # so that it lives to clean up after Ctrl-C or a kill
        )
        for end in theirs:
            end.close()
        self._control, *self._lines = ours
        self._idle: queue.SimpleQueue[Connection] = queue.SimpleQueue()
        for line in self._lines:
            self._idle.put(line)
        settings = assignment.settings
        memory_mb = settings.limits.memory_mb
        self._control.send(Setup(assignment.support, settings.preload, memory_mb, trusted, secrets))
        self._control.send(assignment)
        self._is_starting, self._lock = True, threading.Lock()
        self._refusal: KitError | None = None
        self.is_broken = False  # one of its judges has died

    def _wait_for_start(self) -> None:
        with self._lock:
            if self._is_starting:
                try:
                    self._refusal = self._control.recv()
                except (EOFError, OSError):
                    cause = "The grader could not start; the cause is printed above."
                    self._refusal = KitError(cause)
                self._is_starting = False
        if self._refusal:
            raise KitError(str(self._refusal))

    def ask(self, request: Request[Reply]) -> Reply:
        """Raises EOFError or OSError if the judge dies."""
        self._wait_for_start()
        line = self._idle.get()
        line.send(request)
        reply: Reply | KitError = line.recv()
        self._idle.put(line)
        if isinstance(reply, KitError):
            raise reply
        return reply

    def close(self) -> None:
        self._control.close()
        self._process.wait()
