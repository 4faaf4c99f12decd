"""python run_as.py [USER] [REFUSAL...] -- COMMAND: runs it as on another kind of machine."""

import errno
import os
import sys
from pathlib import Path

import pyseccomp

from autograder.sandbox.landlock import call_libc

USERS = {"nobody": 65534, "daemon": 1, "bin": 2}  # accounts that most Linux systems have
# The error, the system call, and its first argument.
REFUSALS = {
    "no-landlock": (errno.ENOSYS, 444),
    "no-subreaper": (errno.EINVAL, "prctl", pyseccomp.Arg(0, pyseccomp.EQ, 36)),
    "no-seccomp": (errno.EINVAL, "prctl", pyseccomp.Arg(0, pyseccomp.EQ, 22)),
}


def open_up(*folders):
    """Shows these folders to all, in mounts that only this process and its children have."""
    call_libc("unshare", 0x20000)
    call_libc("mount", None, b"/", None, 0x44000, None)
    handles = {folder: os.open(folder, os.O_PATH) for folder in folders}
    for folder, handle in handles.items():
        for parent in reversed(folder.parents):
            if parent.exists() and not parent.stat().st_mode & 1:
                call_libc("mount", b"tmpfs", bytes(parent), b"tmpfs", 0, None)
        if not folder.exists():
            folder.mkdir(parents=True)
            source = f"/proc/self/fd/{handle}".encode()
            call_libc("mount", source, bytes(folder), None, 0x5000, None)


if __name__ == "__main__":
    split = sys.argv.index("--")
    uid = next((USERS[word] for word in sys.argv[:split] if word in USERS), None)
    if uid and os.geteuid() == 0:
        here = Path.cwd()
        open_up(Path(sys.base_prefix), Path(__file__).parents[2], Path(sys.prefix), here)
        os.chdir(here)
        for path in [here, *here.rglob("*")]:
            os.chown(path, uid, uid)
        os.setgroups([])
        os.setgid(uid)
        os.setuid(uid)
        os.environ["HOME"] = str(here)
    if refusals := REFUSALS.keys() & sys.argv[:split]:
        rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        for code, *call in map(REFUSALS.get, refusals):
            rules.add_rule(pyseccomp.ERRNO(code), *call)
        rules.load()
    os.execvp(sys.argv[split + 1], sys.argv[split + 1 :])
