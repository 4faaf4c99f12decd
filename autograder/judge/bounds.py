"""Keeps a mix of mistakes, which nobody has ever read, from hanging or ending the judge."""

import re
import resource
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

import psutil
import torch

MAX_LINES = 50_000  # counted, not timed, so that every machine stops the same mixes
MAX_BYTES = 192 * 2**20
_LOOP = re.compile(r"^[^#\n]*\b(for|while)\b", re.MULTILINE)


class TooLong(KeyboardInterrupt):
    """Passes through `except Exception` in the code that it stops."""


@contextmanager
def bounded(source: str, file_name: str) -> Iterator[None]:
    """`source` is the code that will run, as loaded under `file_name`."""
    lines_left = MAX_LINES

    def count(frame: FrameType, *_: Any) -> Any:
        nonlocal lines_left
        if frame.f_code.co_filename != file_name:
            return None
        lines_left -= 1
        if lines_left < 0:
            raise TooLong
        return count

    tracer = sys.gettrace()
    # Unchecked, a sparse tensor with an index out of range ends the process.
    with _memory_limit(), torch.sparse.check_sparse_tensor_invariants():
        if _LOOP.search(source):
            sys.settrace(count)
        try:
            yield
        finally:
            sys.settrace(tracer)


@contextmanager
def _memory_limit() -> Iterator[None]:
    if sys.platform != "linux":  # macOS does not enforce it
        yield
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    limit = psutil.Process().memory_info().vms + MAX_BYTES
    if soft != resource.RLIM_INFINITY:
        limit = min(limit, soft)
    resource.setrlimit(resource.RLIMIT_AS, (limit, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
