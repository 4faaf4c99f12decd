"""The course's own files: reading folders, and writing so that a kill tears nothing."""

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(content)
    os.replace(draft, path)


def files_under(folder: Path, base: Path) -> dict[str, bytes]:
    """A course folder's files, by their paths from `base`, without caches and hidden files."""
    return {
        path.relative_to(base).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith((".", "__pycache__")) for part in path.relative_to(base).parts)
    }
