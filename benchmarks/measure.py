"""Times whole commands, start-up included."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

_ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}


def seconds(*command: object, cwd: Path, repeat: int = 1) -> float:
    """The median."""
    return sorted(_run(command, cwd, watch=False)[0] for _ in range(repeat))[repeat // 2]


def seconds_and_megabytes(*command: object, cwd: Path, every: float = 1) -> tuple[float, float]:
    """The memory is the peak of all its processes together, shared pages counted once (PSS)."""
    return _run(command, cwd, watch=True, every=every)


def _run(
    command: tuple[object, ...], cwd: Path, watch: bool, every: float = 1
) -> tuple[float, float]:
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(
            list(map(str, command)), cwd=cwd, env=_ENVIRONMENT, stdout=log, stderr=log
        )
        while watch and process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_full_info().pss for each in family))
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                process.wait(every)
        if process.wait():
            log.seek(0)
            sys.exit(f"{command} failed:\n{log.read().decode()[-3000:]}")
    return time.perf_counter() - started, peak / 2**20
