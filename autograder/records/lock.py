"""One command at a time changes a course's records. Reading them needs no lock."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from autograder.course.settings import Assignment


@contextmanager
def locked(assignment: Assignment) -> Iterator[None]:
    """A thread may take it again while it holds it. The lock dies with its process."""
    lock = FileLock(assignment.root / "results" / ".lock", is_singleton=True)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        print("Waiting for another command on this course to finish.", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
