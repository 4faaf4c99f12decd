"""What a confined worker does: load one answer, then serve calls to it."""

import builtins
import io
import os
import pickle
import socket
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec

from autograder.sandbox import protocol
from autograder.sandbox.protocol import REPLY_HEADER, REQUEST_HEADER, Load, Note
from gnnkit.checking.barring import barring
from gnnkit.checking.surroundings import Clipped, nobody_is_there, write_files
from gnnkit.result import Failure
from gnnkit.running import Runner


def serve(channel: socket.socket, scratch: Path) -> None:
    worker, requests = os.getpid(), channel.makefile("rb")
    printed = sys.stdout = sys.stderr = Clipped(io.FileIO(os.devnull, "w"), "utf-8")
    builtins.input = sys.breakpointhook = nobody_is_there
    os.chdir(scratch)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(scratch)
    sys.path.insert(0, str(scratch))
    sys.argv = [""]  # an answer's file may parse its arguments
    runner, barred = None, ExitStack()
    while header := requests.read(REQUEST_HEADER.size):
        request = requests.read(*REQUEST_HEADER.unpack(header))
        result, note = b"", Note()
        try:
            if runner:
                result = runner.serve(request)
            else:
                load: Load = pickle.loads(request)
                write_files(scratch, load.answer.files)
                barred.enter_context(barring(load.barred))
                runner = Runner(load.names, scratch)
                runner.load(load.answer, load.seconds)
        except Failure as failure:
            note.status = failure.status
            note.message = _as_text(str(failure), protocol.MAX_MESSAGE)
            note.doubt = _as_text(failure.doubt, protocol.MAX_DOUBT)
        except KeyboardInterrupt:
            note = Note("failed", "The code raised KeyboardInterrupt.")
        if os.getpid() != worker:
            return  # the answer forked, and this is the copy
        note.printed = _as_text(printed.kept, protocol.MAX_PRINTED)
        encoded = msgspec.json.encode(note)
        channel.sendall(REPLY_HEADER.pack(len(encoded), len(result)) + encoded + result)


def _as_text(text: str, length: int) -> str:
    """JSON has no room for half of a surrogate pair."""
    return text[:length].encode(errors="replace").decode()


def canary(_: ModuleType, secrets: list[str], judge: int) -> list[str]:
    """Tries what an answer must not be able to do, and lists what worked."""
    attempts: dict[str, Any] = {f"read {path}": (os.open, path, os.O_RDONLY) for path in secrets}
    attempts["open a socket"] = (socket.socket,)
    attempts["signal the grader"] = (os.kill, judge, 0)
    worked = []
    for description, (action, *args) in attempts.items():
        try:
            action(*args)
        except OSError:
            continue
        worked.append(description)
    import networkx.algorithms.approximation  # noqa: F401  (libraries must stay within reach)

    return worked
