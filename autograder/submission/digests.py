"""Digests that tell whether work has changed."""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress

from gnnkit.answers import jupyter
from gnnkit.answers.files import MB, Files

_SKIPPED_BY_FIRST_RELEASE = re.compile(r"(^|/)(\.[^/]*|gnnkit|tests|feedback|hw\w*_support)(/|$)")


def digest_of(parts: Iterable[str | bytes]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        content = part.encode(errors="replace") if isinstance(part, str) else part
        whole.update(hashlib.sha256(content).digest())
    return whole.hexdigest()


def digest(files: Files) -> str:
    """Of the content. To open a notebook and save it again changes only its bytes."""
    parts: list[str | bytes] = []
    for name, content in sorted(files.contents.items()):
        if jupyter.is_notebook(name, content):
            with suppress(ValueError):
                cells = jupyter.read_cells(content)
                content = repr([(c.kind, c.text, c.grade_id) for c in cells if c.text]).encode()
        parts += [name, content]
    return digest_of([*parts, repr(sorted(files.unread.items()))])


def is_same_work(stored_digest: str, files: Files) -> bool:
    return stored_digest == digest(files) or stored_digest == _first_release_digest(files)


def _first_release_digest(files: Files) -> str:
    """What the results of release 0.1 hold, for work in which it found nothing unreadable."""
    parts = [
        (name, hashlib.sha1(content).hexdigest())
        for name, content in files.contents.items()
        if not _SKIPPED_BY_FIRST_RELEASE.search(name)
        and (len(content) <= 4 * MB or os.path.splitext(name)[1].lower() == ".ipynb")
    ]
    return hashlib.sha256(repr([sorted(parts), sorted(files.unread)]).encode()).hexdigest()
