"""Reads what was handed in, within limits, and never through a link."""

import io
import os
import re
import stat
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

MB = 2**20
MAX_ENTRIES = 5_000
MAX_DEPTH = 16
MAX_ZIP_NESTING = 3
MAX_TOTAL_BYTES = 256 * MB
MAX_BYTES = {".ipynb": 128 * MB, ".zip": 128 * MB, ".py": 1 * MB}
MAX_DATA_BYTES = 4 * MB

# Tools' litter, environments and the handout's own parts.
is_ignored = re.compile(
    r"\..*|__MACOSX|__pycache__|site-packages|node_modules|gnnkit|tests|feedback|hw\w*_support"
).fullmatch


@dataclass
class Files:
    contents: dict[str, bytes] = field(default_factory=dict)  # by relative path
    problems: list[str] = field(default_factory=list)  # what was left unread, and why
    is_complete: bool = True  # false where a limit may have hidden an answer
    _entries: int = 0
    _bytes: int = 0

    def _refuse(self, problem: str) -> None:
        self.problems.append(problem)
        self.is_complete = False

    def _admits(self, name: str, size: int) -> bool:
        suffix = os.path.splitext(name)[1].lower()
        limit = MAX_BYTES.get(suffix, MAX_DATA_BYTES)
        if size > limit:
            if suffix in MAX_BYTES:
                self._refuse(f"{name} was not read: it is larger than {limit // MB} MB.")
            return False
        if self._bytes + size > MAX_TOTAL_BYTES:
            raise _Full(f"{MAX_TOTAL_BYTES // MB} MB")
        self._bytes += size
        return True

    def _count(self) -> None:
        self._entries += 1
        if self._entries > MAX_ENTRIES:
            raise _Full(f"{MAX_ENTRIES:,} files")

    def _add(self, name: str, content: bytes, nesting: int = 0) -> None:
        if not name.lower().endswith(".zip"):
            self.contents[name] = content
        elif nesting == MAX_ZIP_NESTING:
            self._refuse(f"{name} was not read: zips nest {nesting} deep at most.")
        else:
            try:
                self._add_zip(name, zipfile.ZipFile(io.BytesIO(content)), nesting + 1)
            except _Full:
                raise
            except Exception as error:  # damage and passwords surface as many kinds of error
                self.problems.append(f"{name} is not a readable zip ({error}).")

    def _add_zip(self, name: str, archive: zipfile.ZipFile, nesting: int) -> None:
        for entry in archive.infolist():
            parts = [part for part in re.split(r"[/\\]", entry.filename) if part not in ("", ".")]
            if entry.is_dir() or not parts or any(map(is_ignored, parts)):
                continue
            self._count()
            inner = "/".join([name, *parts])
            if stat.S_ISLNK(entry.external_attr >> 16):
                self.problems.append(f"{inner} is a link, and was not followed.")
            elif self._admits(inner, entry.file_size):
                with archive.open(entry) as file:
                    self._add(inner, file.read(entry.file_size), nesting)

    def _add_folder(self, top: Path) -> None:
        # Breadth first: when a limit is met, the files nearest the top have been read.
        folders = [(str(top), "")]
        for folder, prefix in folders:
            for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
                if is_ignored(entry.name):
                    continue
                self._count()
                name = prefix + os.fsencode(entry.name).decode(errors="replace")
                if entry.is_symlink():
                    self.problems.append(f"{name} is a link, and was not followed.")
                elif entry.is_file() and self._admits(name, entry.stat().st_size):
                    with open(entry, "rb") as file:
                        self._add(name, file.read())
                elif entry.is_dir() and not os.path.exists(f"{entry.path}/pyvenv.cfg"):
                    if name.count("/") < MAX_DEPTH:
                        folders.append((entry.path, f"{name}/"))
                    else:
                        self._refuse(f"{name} was not read: it is nested too deeply.")


class _Full(Exception):
    """The submission has passed the limit that the message gives."""


def read_files(path: Path) -> Files:
    """`path` is a folder, a zip or a single file."""
    files = Files()
    try:
        if path.is_dir():
            files._add_folder(path)
        elif files._admits(path.name, path.stat().st_size):
            files._add(path.name, path.read_bytes())
    except _Full as limit:
        files._refuse(f"Only the first {limit} of the submission were read.")
    return files
