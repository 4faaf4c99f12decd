"""A zip or a folder as one list of entries. Nothing is unpacked, and no link is followed."""

import hashlib
import io
import os
import shutil
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

from autograder.errors import KitError
from autograder.records.history import CLUTTER

UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass
class Entry:
    path: str  # a folder's ends in "/"
    size: int
    is_special: bool  # a link, a pipe or a device
    open: Callable[[], IO[bytes]]
    zipped_at: float | None = None

    @property
    def is_folder(self) -> bool:
        return self.path.endswith("/")

    def read(self) -> bytes:
        with self.open() as file:
            return file.read(self.size + 1)  # bounded, should the stated size be a lie


@contextmanager
def open_download(download: Path) -> Iterator[list[Entry]]:
    if download.is_dir():
        yield list(_walk(download, ""))
        return
    try:
        archive = zipfile.ZipFile(download)
    except (*UNREADABLE, ValueError):
        cause = "is not a whole zip file" if download.exists() else "does not exist"
        raise KitError(f"{download} {cause}; give the LMS's zip or a folder of students.") from None
    with archive:
        entries = (_zipped(archive, info) for info in archive.infolist())
        yield [entry for entry in entries if not CLUTTER & set(entry.path.split("/"))]


def _zipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    path = info.filename.replace("\\", "/").removeprefix("./")
    entry = Entry(
        path, info.file_size, stat.S_ISLNK(info.external_attr >> 16), partial(archive.open, info)
    )
    with suppress(ValueError):  # some zips carry no date
        entry.zipped_at = datetime(*info.date_time).timestamp()
    return entry


def _walk(folder: Path, prefix: str) -> Iterator[Entry]:
    for path in sorted(path for path in folder.iterdir() if path.name not in CLUTTER):
        status = path.lstat()
        opener = partial(io.FileIO, path)
        name = prefix + os.fsencode(path.name).decode(errors="replace")
        if stat.S_ISDIR(status.st_mode) and os.access(path, os.R_OK | os.X_OK):
            yield Entry(f"{name}/", 0, False, opener)
            yield from _walk(path, f"{name}/")
        else:
            is_special = not stat.S_ISREG(status.st_mode)
            yield Entry(name, status.st_size, is_special, opener)


def by_top_folder(entries: list[Entry]) -> dict[str, list[tuple[str, Entry]]]:
    """Each entry with the rest of its path."""
    folders: dict[str, list[tuple[str, Entry]]] = {}
    for entry in entries:
        top, _, rest = entry.path.partition("/")
        folders.setdefault(top, []).append((rest, entry))
    return folders


def keep_original(download: Path, entries: list[Entry], shelf: Path) -> None:
    """Copies a zip, or zips these entries of a folder, under a name made from the content."""
    shelf.mkdir(parents=True, exist_ok=True)
    draft = shelf / ".draft"
    if download.is_dir():
        with zipfile.ZipFile(draft, "w") as archive:
            for entry in entries:
                with suppress(PermissionError):  # its student is told
                    archive.writestr(zipfile.ZipInfo(entry.path), entry.read())
    else:
        shutil.copyfile(download, draft)
    with draft.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    draft.replace(shelf / f"{digest[:16]}.zip")
