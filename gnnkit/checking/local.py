"""A student's answer on their own machine: in this process, but otherwise as the grader runs it."""

import builtins
import importlib
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest import mock

import torch

from gnnkit import plain
from gnnkit.answers.answer import Answer
from gnnkit.checking.barring import barring
from gnnkit.checking.clock import TimeLimit
from gnnkit.checking.manifest import Manifest
from gnnkit.checking.surroundings import Clipped, nobody_is_there, write_files
from gnnkit.result import Failure
from gnnkit.running import Runner, Subject

PATIENCE = 2  # a laptop may be slower than the grader


@dataclass
class LiveAnswer(Answer):
    """The objects that a running notebook holds, in place of the code that made them."""

    namespace: dict[str, Any] = field(default_factory=dict)


class Local(Subject):
    """`scratch` is an empty folder. What the answer prints is kept, unless it is to be shown."""

    def __init__(
        self, answer: Answer, exercise: str, manifest: Manifest, scratch: Path, shows_output: bool
    ) -> None:
        self._answer, self._manifest, self._scratch = answer, manifest, scratch
        self._barred, self._shows_output = manifest.barred[exercise], shows_output
        self._runner = Runner(manifest.defines[exercise], scratch)
        self._is_loaded = False
        self._fatal: Failure | None = None
        self._own_modules: dict[str, ModuleType] = {}
        self._torch_state = torch.float32, True  # the default type, and whether gradients are on
        self.printed = Clipped(io.BytesIO(), "utf-8")

    @property
    def namespace(self) -> dict[str, Any]:
        return vars(self._runner.module)

    def _exchange(self, request: bytes) -> Any:
        if self._fatal:
            raise self._fatal
        try:
            if not self._is_loaded:
                self._load()
            with self._as_when_graded(self.seconds or self._manifest.call_seconds):
                reply = self._runner.serve(request)
        except Failure as failure:
            if not self._is_loaded or failure.status == "timeout":
                self._fatal = failure
            raise
        return plain.decode(reply)

    def _load(self) -> None:
        if isinstance(self._answer, LiveAnswer):
            vars(self._runner.module).update(self._answer.namespace)
        else:
            for library in self._manifest.preload:  # not on the student's time
                if any(library.split(".")[0] in step.text for step in self._answer.steps):
                    importlib.import_module(library)
            write_files(self._scratch, self._answer.files)
            with self._as_when_graded(self._manifest.load_seconds):
                self._runner.load(self._answer, self._manifest.load_seconds)
        self._is_loaded = True

    @contextmanager
    def _as_when_graded(self, seconds: float) -> Iterator[None]:
        limit = TimeLimit(seconds * PATIENCE)
        with ExitStack() as stack:
            stack.enter_context(self._own_state())
            stack.enter_context(barring(self._barred))
            stack.enter_context(mock.patch.object(sys, "argv", [""]))
            if not self._shows_output:
                stack.enter_context(redirect_stdout(self.printed))
                stack.enter_context(redirect_stderr(self.printed))
                stack.enter_context(mock.patch.object(builtins, "input", nobody_is_there))
            with limit:
                yield
        if limit.is_reached:
            message = f"Stopped after {limit.seconds:g} seconds. Is there a loop that never ends?"
            raise Failure(message, "timeout")

    @contextmanager
    def _own_state(self) -> Iterator[None]:
        """Its files as they are now, and nothing that another answer or the notebook has set."""
        tops = {name.split("/")[0].removesuffix(".py") for name in self._answer.files}
        # As in a worker, a student's torch.py does not take the place of the loaded library.
        tops = {top for top in tops if not _is_library(sys.modules.get(top))}
        theirs, their_state = _take_modules(tops), _swap_torch_state(self._torch_state)
        sys.modules.update(self._own_modules)
        sys.path.insert(0, str(self._scratch))
        try:
            with chdir(self._scratch):
                yield
        finally:
            sys.path.remove(str(self._scratch))
            self._own_modules = _take_modules(tops)
            sys.modules.update(theirs)
            self._torch_state = _swap_torch_state(their_state)


def _is_library(module: ModuleType | None) -> bool:
    if module is None:
        return False
    is_installed = "site-packages" in str(getattr(module, "__file__", ""))
    return is_installed or module.__name__ in sys.stdlib_module_names


def _take_modules(tops: set[str]) -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] in tops] if tops else []
    return {name: sys.modules.pop(name) for name in names}


def _swap_torch_state(new: tuple[torch.dtype, bool]) -> tuple[torch.dtype, bool]:
    old = torch.get_default_dtype(), torch.is_grad_enabled()
    torch.set_default_dtype(new[0])
    torch.set_grad_enabled(new[1])
    return old
