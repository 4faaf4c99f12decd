"""The warm process from which workers are forked. It is itself forked before any secret is read."""

import concurrent.futures
import gc
import importlib
import multiprocessing.pool
import os
import signal
import socket
import struct
import subprocess
import tempfile
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import torch

from autograder.sandbox import worker
from autograder.sandbox.confinement import Confinement
from autograder.sandbox.landlock import call_libc
from gnnkit import plain
from gnnkit.answers.answer import verbatim
from gnnkit.running import Trusted

_MADV_COLLAPSE = 25
_READY, _MAX_CAUSE = b"\0", 500  # a new worker sends the one, or else why it is not ready
_NUMBER = struct.Struct("i")
_WARM_UP = """
import numpy as np, torch
def exercise(A):
    torch.manual_seed(0), np.random.default_rng(0).permutation(3)
    layer = torch.nn.Linear(3, 3)
    (A @ layer(A) / A.sum(1, keepdim=True)).sum().backward()
    return [torch.randperm(3), A.numpy() @ A.numpy(), A.to_sparse()]
"""


def warm_up(preload: list[str]) -> None:
    """Pays, once for the class, what a first use of each library costs."""
    for name in ["gnnkit.layers", *preload]:
        importlib.import_module(name)
    Trusted(verbatim("", _WARM_UP), ["exercise"]).exercise(torch.ones(3, 3))
    plain.encode(plain.decode(plain.encode(torch.zeros(400, 400))))
    gc.freeze()  # a collection in a worker would copy every page that it touches
    _use_huge_pages()


def _use_huge_pages() -> None:
    """Fewer pages to account for make a fork and an exit three times cheaper, where it works."""
    with suppress(OSError):
        for mapping in Path("/proc/self/maps").read_text().splitlines():
            addresses, rights, _, _, _, *name = mapping.split()
            start, end = (int(each, 16) for each in addresses.split("-"))
            if rights == "rw-p" and name in ([], ["[heap]"]):
                with suppress(OSError):
                    call_libc("madvise", start, end - start, _MADV_COLLAPSE)


def _do_without_semaphores_and_sockets() -> None:
    """The only library functions that the kit replaces, because a worker may make neither."""
    vars(multiprocessing)["Pool"] = multiprocessing.pool.ThreadPool
    vars(concurrent.futures)["ProcessPoolExecutor"] = concurrent.futures.ThreadPoolExecutor
    forking = multiprocessing.get_context("fork")
    vars(forking)["Lock"] = threading.Lock  # a pool of threads still asks for one
    # Python 3.14's default needs a socket. set_start_method would deny the answer its own call.
    vars(vars(multiprocessing.context)["_default_context"])["_default_context"] = forking


def fork(job: Callable[[], object]) -> int:
    """Runs `job` in a child that never returns to the caller's code."""
    if child := os.fork():
        return child
    try:
        job()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


class NoWorker(BaseException):
    """The machine's fault, never the answer's. It gets past every test, and ends the judge."""


class ForkServer:
    """The judge's end. A fork server has one worker at a time."""

    def __init__(self, method: str, public: Path, memory_mb: float) -> None:
        self.channel, theirs = socket.socketpair()

        def run() -> None:
            os.closerange(3, theirs.fileno())
            os.closerange(theirs.fileno() + 1, os.sysconf("SC_OPEN_MAX"))
            _serve(theirs, Confinement(method, public, memory_mb), public.parent)

        self.pid = fork(run)
        theirs.close()

    def start_worker(self) -> tuple[int, socket.socket]:
        """Returns once the worker is confined, and before it has seen any answer."""
        ours, theirs = socket.socketpair()
        with theirs:
            pid = self._ask(b"+", theirs.fileno())
        if (greeting := ours.recv(_MAX_CAUSE)) != _READY:
            ours.close()
            self.end_worker()
            raise NoWorker(greeting.decode(errors="replace") or "it ended at once")
        return pid, ours

    def end_worker(self) -> int:
        """Ends it and all that it started. Returns its exit code, or minus its signal."""
        return self._ask(b"-")

    def _ask(self, request: bytes, *handles: int) -> int:
        try:
            if handles:
                socket.send_fds(self.channel, [request], handles)
            else:
                self.channel.sendall(request)
            return int(_NUMBER.unpack(self.channel.recv(_NUMBER.size, socket.MSG_WAITALL))[0])
        except (OSError, struct.error):
            raise NoWorker("its fork server has ended") from None

    def close(self) -> None:
        """For the process that made it."""
        self.channel.close()
        os.waitpid(self.pid, 0)


def _serve(judge: socket.socket, confinement: Confinement, workspace: Path) -> None:
    scratch, nowhere = None, os.open(os.devnull, os.O_RDWR)
    _do_without_semaphores_and_sockets()

    def work(channel: int, folder: Path) -> None:
        for standard in range(3):
            os.dup2(nowhere, standard)
        try:
            confinement.enter(channel)
        except OSError as error:
            os.write(channel, str(error).encode()[:_MAX_CAUSE])
            return
        os.write(channel, _READY)
        worker.serve(socket.socket(fileno=channel), folder)

    with suppress(ConnectionError):
        while channels := socket.recv_fds(judge, 1, 1)[1]:
            if scratch is None:
                scratch = Path(tempfile.mkdtemp(dir=workspace))
                confinement.allow_writing(scratch)
            pid = fork(partial(work, channels[0], scratch))
            os.close(channels[0])
            try:
                judge.sendall(_NUMBER.pack(pid))
                judge.recv(1)
            finally:
                exit_code = _end(pid)
            if os.listdir(scratch):
                # Unlike shutil, these cope with any depth and any permissions.
                subprocess.run(["sh", "-c", 'chmod -R u+rwx "$0"; rm -rf "$0"', scratch])
                scratch = None
            judge.sendall(_NUMBER.pack(exit_code))


def _end(pid: int) -> int:
    os.kill(pid, signal.SIGKILL)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)
    exit_code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-pid, 0)  # its orphans come to this process
    return exit_code
