"""Measures whole commands, start-up included."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

_ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float  # of all its processes
    megabytes: float  # the peak of all its processes together, shared pages counted once (PSS)
    printed: str


def show(what: str, figure: float, unit: str = "s") -> float:
    print(f"{what:<66}{figure:>9.3f} {unit}", flush=True)
    return figure


def seconds(*command: object, cwd: Path, repeat: int = 1, may_fail: bool = False) -> float:
    """The median."""
    times = [measure(*command, cwd=cwd, may_fail=may_fail).seconds for _ in range(repeat)]
    return sorted(times)[repeat // 2]


def measure(*command: object, cwd: Path, memory_every: float = 0, may_fail: bool = False) -> Cost:
    """Memory is sampled only if `memory_every` gives the seconds between samples."""
    started, cpu_before, peak = time.perf_counter(), _cpu_of_children(), 0
    with tempfile.TemporaryFile() as log:
        arguments = list(map(str, command))
        process = subprocess.Popen(arguments, cwd=cwd, env=_ENVIRONMENT, stdout=log, stderr=log)
        while memory_every and process.poll() is None:
            peak = max(peak, _memory_of_family(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(memory_every)
        process.wait()
        taken = time.perf_counter() - started
        log.seek(0)
        printed = log.read().decode(errors="replace")
    if process.returncode and not (may_fail and process.returncode == 1):
        sys.exit(f"{' '.join(arguments)} ended with {process.returncode}:\n{printed[-3000:]}")
    return Cost(taken, _cpu_of_children() - cpu_before, peak / 2**20, printed)


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _memory_of_family(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        head = psutil.Process(pid)
        for process in [head, *head.children(recursive=True)]:
            with suppress(psutil.Error):  # a worker may have ended meanwhile
                total += process.memory_full_info().pss
    return total
