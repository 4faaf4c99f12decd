"""Landlock: the kernel's allow-list for files, which needs no privileges."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_TRUNCATE = 1 << 14
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
SCOPES_SIGNALS = 6  # the first version that keeps signals inside the sandbox

_libc = ctypes.CDLL(None, use_errno=True)


def call_libc(name: str, *args: int | bytes | None) -> int:
    widened = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]
    outcome: int = getattr(_libc, name)(*widened)
    if outcome < 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}({args[0]!r}, ...): {os.strerror(code)}")
    return outcome


def version() -> int:
    """0 where there is no Landlock."""
    try:
        return call_libc("syscall", _CREATE_RULESET, None, 0, 1) if sys.platform == "linux" else 0
    except OSError:
        return 0


def make_ruleset(readable: Iterable[Path], writable: Iterable[Path]) -> int:
    abi = version()
    every_right = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(abi, 16)) - 1
    attributes = struct.pack("QQQ", every_right, 0, 0b11 if abi >= SCOPES_SIGNALS else 0)
    ruleset = call_libc("syscall", _CREATE_RULESET, attributes, len(attributes), 0)
    for paths, rights in ((readable, _EXECUTE | _READ_FILE | _READ_DIR), (writable, every_right)):
        for path in filter(os.path.exists, paths):
            handle = os.open(path, os.O_PATH)
            allowed = rights & every_right if path.is_dir() else rights & _FILE_RIGHTS
            call_libc("syscall", _ADD_RULE, ruleset, 1, struct.pack("=Qi", allowed, handle), 0)
            os.close(handle)
    return ruleset


def restrict(ruleset: int) -> None:
    call_libc("syscall", _RESTRICT_SELF, ruleset, 0)
