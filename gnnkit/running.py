"""Loads an answer and calls it, in this process."""

import io
import linecache
import pickle
import random
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

import numpy as np
import torch

from gnnkit import plain
from gnnkit.answers import needs
from gnnkit.answers.answer import Answer
from gnnkit.checking.loading import Loader
from gnnkit.result import Failure, Status

MAX_MESSAGE = 600


class Subject:
    """An answer, as tests see it: `subject.f(x)` calls its `f` and returns plain data."""

    seconds: float | None = None  # the limit per call, where a test sets its own
    seed = 0

    def run(self, driver: Callable[..., Any], *args: Any) -> Any:
        """Returns `driver(module, *args)`, run next to the answer on a copy of `args`."""
        self.seed = (self.seed + 1) % 2**32
        request = io.BytesIO()
        _Copier(request, pickle.HIGHEST_PROTOCOL).dump((driver, args, self.seed))
        return self._exchange(request.getvalue())

    def _exchange(self, request: bytes) -> Any:
        raise NotImplementedError

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return partial(self.run, call, name)


def call(module: ModuleType, name: str, *args: Any) -> Any:
    return getattr(module, name)(*args)


class _Copier(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, plain.Packed):
            return _unpack, (value.shape, value.places, value.values)
        if type(value) is torch.Tensor and value.layout == torch.strided:
            return torch.from_numpy, (value.detach().numpy(),)  # far quicker than torch's own way
        return NotImplemented


def _unpack(*parts: Any) -> torch.Tensor:
    return plain.Packed(*parts).dense()


class Runner:
    """`folder` holds the files that the answer may import or open."""

    def __init__(self, names: list[str], folder: Path) -> None:
        self._names, self._folder = names, folder
        self._loader = Loader(folder)
        self.module = ModuleType("unloaded")

    def load(self, answer: Answer, seconds: float = 3600) -> None:
        """`seconds` is the limit that the caller keeps. What can be skipped is kept within it."""
        seed_everything(0)
        with self._blaming_the_answer():
            self.module = self._loader.load(answer, seconds)
            if not any(hasattr(self.module, name) for name in self._names):
                if error := self._loader.skipped.get(self._names[0]):
                    raise error
                raise Failure(f"{answer.origin} does not define {self._names[0]}.", "unanswered")

    def serve(self, request: bytes) -> bytes:
        driver, args, seed = pickle.loads(request)
        seed_everything(seed)
        with self._blaming_the_answer():
            result = driver(self.module, *args)
            if result is None:
                raise Failure("The answer is None. Is a value or a `return` missing?", "unanswered")
            return plain.encode(result)

    @contextmanager
    def _blaming_the_answer(self) -> Iterator[None]:
        try:
            yield
        except (Failure, KeyboardInterrupt):
            raise
        except BaseException as error:
            failure = self._explain(self._loader.first_cause(error))
            raise failure.with_traceback(error.__traceback__) from None

    def _explain(self, error: BaseException) -> Failure:
        if isinstance(error, plain.NotPlain):
            return Failure(f"The answer returned {error}.")
        status: Status = "failed"
        message = f"{type(error).__name__}: {error}"
        places = [
            (frame.f_code.co_filename, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if self._is_the_students(frame)
        ]
        if isinstance(error, SyntaxError):
            message = f"{type(error).__name__}: {error.msg}"
            places += [(error.filename, error.lineno)] if error.filename and error.lineno else []
        elif isinstance(error, NotImplementedError) and not error.args:
            status, message = "unanswered", "`raise NotImplementedError()` is still reached"
        elif isinstance(error, SystemExit):
            status, message = "crashed", "The code ended the program (sys.exit)"
        elif isinstance(error, MemoryError) or "can't allocate memory" in message:
            status, message = "crashed", "The code ran out of memory"
        message = message[:MAX_MESSAGE]
        for file, line in list(dict.fromkeys(places))[-3:]:
            shown = file.removeprefix(f"{self._folder}/")
            message += f"\n  {shown}, line {line}: {linecache.getline(file, line).strip()[:200]}"
        return Failure(message, status, needs.doubt(error))

    def _is_the_students(self, frame: FrameType) -> bool:
        file = frame.f_code.co_filename
        return file in self._loader.origins or file.startswith(f"{self._folder}/")


class Trusted(Subject):
    """The course's own code, run with no limits."""

    def __init__(self, answer: Answer, names: list[str]) -> None:
        self._runner = Runner(names, Path("/no files"))
        self._runner.load(answer)

    def _exchange(self, request: bytes) -> Any:
        return plain.decode(self._runner.serve(request))


def seed_everything(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    torch.default_generator.manual_seed(seed)
