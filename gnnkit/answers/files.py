"""Reads what was handed in, within limits and never through a link, and loses count of nothing."""

import io
import os
import re
import stat
import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any

MB = 2**20
MAX_ENTRIES = 5_000
MAX_DEPTH = 16
MAX_ARCHIVE_NESTING = 3
MAX_FILE_BYTES = 128 * MB
MAX_TOTAL_BYTES = 256 * MB
THE_REST = "The rest of the submission"

# What tools and environments leave behind. Nothing else is skipped unseen.
is_litter = re.compile(
    r"\.(DS_Store|git(ignore|attributes|keep)?|ipynb_checkpoints|virtual_documents|v?env|vscode"
    r"|idea|hypothesis|python-version|(pytest|mypy|ruff)_cache|_.*)"
    r"|__MACOSX|__pycache__|__marimo__|site-packages|node_modules|Thumbs\.db|desktop\.ini"
    r"|.*:Zone\.Identifier"
).fullmatch
_TAR_ENDINGS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")


@dataclass
class Files:
    contents: dict[str, bytes] = field(default_factory=dict)  # by relative path
    unread: dict[str, str] = field(default_factory=dict)  # why, by path
    litter: set[str] = field(default_factory=set)  # a folder stands for all that is in it


def read_files(path: Path) -> Files:
    """`path` is a folder, an archive or a single file."""
    reader = _Reader()
    try:
        if path.is_dir():
            reader.add_folder(path)
        else:
            reader.add(path.name, path.stat().st_size, partial(open, path, "rb"))
    except _Full as limit:
        reader.files.unread[THE_REST] = f"the limit is {limit}"
    return reader.files


class _Full(Exception):
    """The submission has passed the limit that the message gives."""


class _Reader:
    def __init__(self) -> None:
        self.files = Files()
        self._entries, self._bytes = 0, 0

    def add_folder(self, top: Path) -> None:
        # Breadth first: when a limit is met, the files nearest the top have been read.
        folders = [(str(top), "")]
        for folder, prefix in folders:
            for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
                name = prefix + os.fsencode(entry.name).decode(errors="replace")
                self._count_entry()
                if is_litter(entry.name) or os.path.exists(f"{entry.path}/pyvenv.cfg"):
                    self.files.litter.add(name)
                elif entry.is_file(follow_symlinks=False):
                    self.add(name, entry.stat().st_size, partial(open, entry.path, "rb"))
                elif not entry.is_dir(follow_symlinks=False):
                    self.files.unread[name] = "it is a link, and no file"
                elif name.count("/") >= MAX_DEPTH:
                    self.files.unread[name] = f"folders nest {MAX_DEPTH} deep at most"
                else:
                    folders.append((entry.path, f"{name}/"))

    def add(self, name: str, size: int, open_it: Callable[[], Any], nesting: int = 0) -> None:
        if size > MAX_FILE_BYTES:
            self.files.unread[name] = f"it has {size:,} bytes; the limit is {MAX_FILE_BYTES:,}"
            return
        self._bytes += size
        if self._bytes > MAX_TOTAL_BYTES:
            raise _Full(f"{MAX_TOTAL_BYTES // MB} MB")
        with open_it() as file:
            content = file.read(size)
        add_members = self._archive_reader(name, content)
        if not add_members:
            self.files.contents[name] = content
        elif nesting == MAX_ARCHIVE_NESTING:
            self.files.unread[name] = f"archives nest {nesting} deep at most"
        else:
            try:
                add_members(name, io.BytesIO(content), nesting + 1)
            except _Full:
                raise
            except Exception:  # damage and passwords surface as many kinds of error
                self.files.contents[name] = content  # for a person to try
                self.files.unread[name] = "the archive is damaged, or needs a password"

    def _archive_reader(self, name: str, content: bytes) -> Callable[..., None] | None:
        suffix = os.path.splitext(name)[1].lower()
        # Word's documents and NumPy's arrays are zips too, and have suffixes of their own.
        if suffix == ".zip" or (not suffix and content.startswith(b"PK\3\4")):
            return self._add_zip
        return self._add_tar if name.lower().endswith(_TAR_ENDINGS) else None

    def _add_zip(self, name: str, file: IO[bytes], nesting: int) -> None:
        archive = zipfile.ZipFile(file)
        paths = archive.namelist()
        venvs = tuple(p.removesuffix("pyvenv.cfg") for p in paths if p.endswith("/pyvenv.cfg"))
        self.files.litter |= {f"{name}/{each[:-1]}" for each in venvs}
        for entry in archive.infolist():
            if entry.is_dir() or entry.filename.startswith(venvs):
                continue
            is_file = not stat.S_ISLNK(entry.external_attr >> 16)
            if path := self._member_path(name, entry.filename, is_file):
                self.add(path, entry.file_size, partial(archive.open, entry), nesting)

    def _add_tar(self, name: str, file: IO[bytes], nesting: int) -> None:
        with tarfile.open(fileobj=file, mode="r|*") as archive:
            for entry in archive:
                if entry.offset_data + entry.size > MAX_TOTAL_BYTES:  # skipping takes time too
                    raise _Full(f"{MAX_TOTAL_BYTES // MB} MB")
                if entry.isdir():
                    continue
                if path := self._member_path(name, entry.name, entry.isfile()):
                    self.add(path, entry.size, partial(archive.extractfile, entry), nesting)

    def _member_path(self, archive: str, member: str, is_file: bool) -> str | None:
        """None for a member that is accounted for without being read."""
        member = member.encode(errors="replace").decode()
        path = archive
        for part in re.split(r"[/\\]", member):
            if part not in ("", ".", ".."):
                path += f"/{part}"
            if is_litter(part):
                self.files.litter.add(path)
                return None
        self._count_entry()
        if not is_file:
            self.files.unread[path] = "it is a link, and no file"
            return None
        if path in self.files.contents:  # an archive can hold two files of one name
            return f"{archive}/{self._entries}{path.removeprefix(archive)}"
        return path

    def _count_entry(self) -> None:
        self._entries += 1
        if self._entries > MAX_ENTRIES:
            raise _Full(f"{MAX_ENTRIES:,} files")
