"""The system calls that a worker may not make: those that get around the rules on files."""

import ctypes
import errno
import mmap
import socket
import struct
import tempfile
from contextlib import suppress

from autograder.sandbox.landlock import call_libc

_REFUSED = """
    socket connect bind io_uring_setup
    ptrace process_vm_readv process_vm_writev process_madvise pidfd_open pidfd_getfd kcmp
    setpriority ioprio_set sched_setscheduler sched_setparam sched_setattr migrate_pages move_pages
    setuid setreuid setresuid setfsuid unshare setns mount chroot pivot_root
    truncate fallocate open_by_handle_at inotify_add_watch fanotify_init
    memfd_create shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl
    mq_open mq_unlink add_key request_key keyctl bpf perf_event_open userfaultfd syslog
"""
# These report success and do nothing, because honest code makes them (shutil.copy, Popen).
# A worker's children must stay in its process group, which is killed as one.
_IGNORED = """
    setsid setpgid chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat
    futimesat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
"""
_SIGNALS = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal"
_NEWER_THAN_THIS_LIST = range(447, 512)
_CLONE_NEWUSER, _F_SETOWN, _F_SETOWN_EX = 0x10000000, 8, 15
_FIOSETOWN, _SIOCSPGRP, _SET_FILE_FLAGS = 0x8901, 0x8902, 0x40086602


def compile_filter(refuse_signals: bool) -> bytes:
    import pyseccomp  # Linux only

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    with suppress(OSError):  # libseccomp 2.5 can make a tree, which the kernel loads sooner
        rules.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, 2)

    def answer(code: int, name: str | int, *conditions: pyseccomp.Arg) -> None:
        rules.add_rule(pyseccomp.ERRNO(code), name, *conditions)

    def masked(argument: int, mask: int, value: int) -> pyseccomp.Arg:
        return pyseccomp.Arg(argument, pyseccomp.MASKED_EQ, mask, value)

    refused = _REFUSED + _SIGNALS if refuse_signals else _REFUSED
    for name in refused.split():
        answer(errno.EPERM, name)
    for name in _IGNORED.split():
        answer(0, name)
    for newer in ["clone3", *_NEWER_THAN_THIS_LIST]:
        answer(errno.ENOSYS, newer)
    for name in ("prlimit64", "sched_setaffinity"):  # on another process
        answer(errno.EPERM, name, pyseccomp.Arg(0, pyseccomp.NE, 0))
    for name, commands in (
        ("fcntl", (_F_SETOWN, _F_SETOWN_EX)),
        ("ioctl", (_FIOSETOWN, _SIOCSPGRP, _SET_FILE_FLAGS)),
    ):
        for command in commands:
            answer(errno.EPERM, name, masked(1, 0xFFFFFFFF, command))
    answer(errno.EPERM, "clone", masked(0, _CLONE_NEWUSER, _CLONE_NEWUSER))
    answer(errno.EPERM, "socketpair", masked(1, 0b110, socket.SOCK_DGRAM))  # could reach others
    shared_memory = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS  # which the memory limit does not count
    answer(errno.ENOMEM, "mmap", masked(3, shared_memory, shared_memory))
    with tempfile.TemporaryFile() as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()


def load_filter(program: bytes) -> None:
    buffer = ctypes.create_string_buffer(program)
    description = struct.pack("HP", len(program) // 8, ctypes.addressof(buffer))
    try:
        call_libc("prctl", 22, 2, description, 0, 0)  # PR_SET_SECCOMP, SECCOMP_MODE_FILTER
    except OSError as error:
        cause = "a seccomp filter cannot be loaded, as when another processor is emulated"
        raise OSError(error.errno, cause) from None
