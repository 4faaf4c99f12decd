"""Loads an answer and calls it, in this process."""

import __future__

import ast
import io
import itertools
import linecache
import pickle
import random
import sys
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
from gnnkit.answers.finding import Answer
from gnnkit.result import Failure, Status

MAX_MESSAGE = 600
_serial = itertools.count()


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
        self.module = ModuleType(f"answer_{next(_serial)}")
        self._skipped: dict[str, Exception] = {}

    def load(self, answer: Answer) -> None:
        self.module.__file__ = str(self._folder / f"{self.module.__name__}.py")
        vars(self.module)["display"] = lambda *shown, **_: print(*shown)  # built in, in a notebook
        sys.modules[self.module.__name__] = self.module
        postponed = any("annotations" in step.binds for step in answer.steps)
        flags = __future__.annotations.compiler_flag * postponed
        parsed: dict[str, list[ast.stmt]] = {}
        seed_everything(0)
        with self._blaming_the_answer():
            for step in answer.steps:
                try:
                    if step.origin not in parsed:
                        lines = step.text.splitlines(keepends=True)
                        linecache.cache[step.origin] = len(step.text), None, lines, step.origin
                        parsed[step.origin] = ast.parse(step.text, step.origin).body
                    body = parsed[step.origin]
                    chosen = ast.Module(body if step.index is None else [body[step.index]], [])
                    exec(compile(chosen, step.origin, "exec", flags), vars(self.module))
                except Exception as error:
                    if not step.optional:
                        raise
                    self._skipped |= dict.fromkeys(step.binds, error)
        if not any(hasattr(self.module, name) for name in self._names):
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
            missed = error.name if isinstance(error, NameError) else None
            failure = self._explain(self._skipped.get(missed or "", error))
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
            shown = "your cell" if "ipykernel_" in shown or "ipython-input" in shown else shown
            message += f"\n  {shown}, line {line}: {linecache.getline(file, line).strip()[:200]}"
        return Failure(message, status)

    def _is_the_students(self, frame: FrameType) -> bool:
        file = Path(frame.f_code.co_filename)
        is_own_file = file.parent == self._folder
        return is_own_file or frame.f_globals is vars(self.module)


class Trusted(Subject):
    """The course's own code, run with no limits."""

    def __init__(self, answer: Answer, names: list[str]) -> None:
        self._runner = Runner(names, Path.cwd())
        self._runner.load(answer)

    def _exchange(self, request: bytes) -> Any:
        return plain.decode(self._runner.serve(request))


def seed_everything(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    torch.default_generator.manual_seed(seed)
