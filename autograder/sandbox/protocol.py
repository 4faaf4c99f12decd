"""What a judge and its worker say to each other.

A request is its length and a pickle: first a `Load`, then calls (gnnkit.running.Subject).
A reply is two lengths, a `Note` as JSON, and the call's result as plain data (gnnkit.plain).
The student's code can write any reply it likes, so the judge never unpickles one.
"""

import struct
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from gnnkit.answers.answer import Answer
from gnnkit.result import Status

REQUEST_HEADER, REPLY_HEADER = struct.Struct("I"), struct.Struct("II")
MAX_NOTE_BYTES = 2**16
MAX_MESSAGE, MAX_DOUBT, MAX_PRINTED = 2000, 300, 620


@dataclass(frozen=True)
class Load:
    """Asks a new worker to run the answer's top level."""

    answer: Answer
    names: list[str]  # what the exercise defines
    barred: list[str]
    seconds: float  # after which the judge stops the worker


class Note(Struct, array_like=True):
    """How a request went, by the worker's own account."""

    status: Status = "passed"
    message: Annotated[str, Meta(max_length=MAX_MESSAGE)] = ""
    doubt: Annotated[str, Meta(max_length=MAX_DOUBT)] = ""
    printed: Annotated[str, Meta(max_length=MAX_PRINTED)] = ""  # since the worker started
