"""Takes a freshly forked worker's rights away. docs/security.md says what this promises."""

import os
import resource
import signal
import site
import stat
import struct
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import psutil

from autograder.sandbox import landlock, seccomp
from autograder.sandbox.landlock import call_libc

MAX_PROCESSES = 64  # threads included
MAX_FILE_BYTES = 16 * 2**20
_SYSTEM_FILES = """
    /bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib /usr/share/zoneinfo
    /etc/ld.so.cache /proc/cpuinfo /sys/devices/system/cpu /dev/urandom
"""
_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS = 1, 36, 38
_CAPABILITY_HEADER = struct.pack("Ii", 0x20080522, 0)


def method() -> str:
    """The best that this machine offers: "landlock", "other user" or "none"."""
    try:
        seccomp.compile_filter(refuse_signals=True)
    except (ImportError, OSError, RuntimeError):
        return "none"
    if landlock.version():
        return "landlock"
    return "other user" if os.geteuid() == 0 else "none"


class Confinement:
    """Prepared once in the fork server, so that each worker has only a few system calls to make."""

    def __init__(self, method: str, public: Path, memory_mb: float) -> None:
        self._method, self._is_root = method, os.geteuid() == 0
        self._user = 20_000 + os.getpid() % 40_000  # has no account, and no other worker has it
        self._readable = [public, *_python_installation(), *map(Path, _SYSTEM_FILES.split())]
        self._ruleset = -1
        self._limits = {resource.RLIMIT_FSIZE: MAX_FILE_BYTES, resource.RLIMIT_CORE: 0}
        self._keep: list[int] = []
        if sys.platform == "linux":
            with suppress(OSError):  # older gVisor; orphans are still killed, and init reaps them
                call_libc("prctl", _SET_CHILD_SUBREAPER, 1, 0, 0, 0)
            in_use = psutil.Process().memory_info().data
            self._limits[resource.RLIMIT_DATA] = in_use + int(memory_mb * 2**20)
        if method == "none":
            return
        # This limit counts all of a user's threads, and root's workers count as another user.
        others = 0 if self._is_root else _threads_of(os.getuid()) + 4 * MAX_PROCESSES
        self._limits[resource.RLIMIT_NPROC] = others + MAX_PROCESSES
        has_no_scope = method == "landlock" and landlock.version() < landlock.SCOPES_SIGNALS
        self._filter = seccomp.compile_filter(refuse_signals=has_no_scope)
        if method == "other user":
            self._keep = _reach_libraries_by_handle()

    def allow_writing(self, scratch: Path) -> None:
        """For the workers to come, in place of the folder allowed before."""
        if self._method == "other user":
            os.chown(scratch, self._user, self._user)
        elif self._method == "landlock":
            if self._ruleset >= 0:
                os.close(self._ruleset)
            self._ruleset = landlock.make_ruleset(self._readable, [scratch, Path(os.devnull)])

    def enter(self, channel: int) -> None:
        os.setsid()
        for kind, limit in self._limits.items():
            ceiling = resource.getrlimit(kind)[1]
            limit = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
            resource.setrlimit(kind, (limit, limit))
        with suppress(OSError), open("/proc/self/oom_score_adj", "w") as first_to_be_killed:
            first_to_be_killed.write("1000")
        if self._method != "none":
            self._drop_rights()
        kept = sorted([2, channel, *self._keep, os.sysconf("SC_OPEN_MAX")])
        for low, high in zip(kept, kept[1:], strict=False):
            os.closerange(low + 1, high)

    def _drop_rights(self) -> None:
        if self._method == "other user":
            os.setgroups([])
            os.setgid(self._user)
            os.setuid(self._user)
        elif self._is_root:
            # Files are still read as root, so Python may live in root's home. A container
            # that has no second user keeps root's id, and loses only the limit on processes.
            with suppress(OSError):
                os.setresuid(self._user, 0, 0)
        call_libc("capset", _CAPABILITY_HEADER, bytes(24))
        call_libc("prctl", _SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
        call_libc("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        if self._method == "landlock":
            landlock.restrict(self._ruleset)
        seccomp.load_filter(self._filter)


def _python_installation() -> set[Path]:
    """Libraries and programs only: sys.path may hold the course, and sys.prefix the bundled one."""
    folders = [sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib", "scripts")]
    folders += [*site.getsitepackages(), site.getusersitepackages(), f"{sys.prefix}/pyvenv.cfg"]
    folders += [f"{sys.base_prefix}/lib", f"{sys.base_prefix}/bin"]
    return {*map(Path, folders), Path(sys.modules["gnnkit"].__path__[0])}


def _threads_of(user: int) -> int:
    processes = [each.info for each in psutil.process_iter(["uids", "num_threads"])]
    return sum(p["num_threads"] or 1 for p in processes if p["uids"] and p["uids"].real == user)


def _reach_libraries_by_handle() -> list[int]:
    """Lets another user import from a Python that lies inside a closed folder, such as /root."""
    handles = {
        str(folder): os.open(folder, os.O_PATH)
        for folder in sorted(_python_installation())
        if folder.is_dir() and any(not up.stat().st_mode & stat.S_IXOTH for up in folder.parents)
    }

    def reachable(path: str) -> str:
        for folder, handle in handles.items():
            if f"{path}/".startswith(f"{folder}/"):
                return f"/proc/self/fd/{handle}{path.removeprefix(folder)}"
        return path

    sys.path[:] = map(reachable, sys.path)
    for module in list(sys.modules.values()):
        attributes = getattr(module, "__dict__", {})
        if isinstance(attributes.get("__path__"), list):
            attributes["__path__"][:] = map(reachable, attributes["__path__"])
        if isinstance(attributes.get("__file__"), str):  # where a package looks for its data
            attributes["__file__"] = reachable(attributes["__file__"])
            if hasattr(loader := attributes.get("__loader__"), "path"):
                loader.path = attributes["__file__"]  # type: ignore[union-attr]
    return list(handles.values())
