"""Runs an answer's statements, as they are written, into a module of their own."""

import __future__

import ast
import itertools
import linecache
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from gnnkit.answers.answer import Answer, Step
from gnnkit.checking.clock import TimeLimit

# Annotations are not evaluated, as in Python 3.14, so that every Python gives the same score.
_FLAGS = __future__.annotations.compiler_flag
MIN_SECONDS = 0.05
_serial = itertools.count()
# They do what IPython's own do where no notebook is running.
_NOTEBOOK_BUILTINS = {"display": lambda *shown, **_: print(*shown), "get_ipython": lambda: None}


class Loader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stops_cells = False
        self._stopped: set[str] = set()  # the cells that a failure has ended
        self._trees: dict[tuple[str, str], list[ast.stmt]] = {}
        self.origins: dict[str, list[str]] = {}  # the lines of each file or cell that was run
        self.skipped: dict[str, BaseException] = {}  # by each name that a failure left unbound

    def load(self, answer: Answer, seconds: float) -> ModuleType:
        name = f"answer_{next(_serial)}"
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self._folder / f"{name}.py")
        vars(module).update(_NOTEBOOK_BUILTINS)
        for lent_name, lent in answer.borrowed.items():
            try:
                vars(module)[lent_name] = getattr(self.load(lent, seconds), lent_name)
            except Exception as error:
                self.skipped[lent_name] = error
        self._stops_cells = answer.stops_cells
        for step in answer.steps:
            if step.origin in self._stopped:
                continue
            if answer.is_main and "__main__" in step.statement.meaning:
                module.__name__ = "__main__"
            if step.role == "answer":
                self._run(step, vars(module))
            elif step.role == "support":
                self._run_or_skip(step, vars(module))
            else:
                seconds = self._run_extra(step, vars(module), seconds)
            module.__name__ = name
        return module

    def _run_or_skip(self, step: Step, namespace: dict[str, Any]) -> None:
        try:
            self._run(step, namespace)
        except Exception as error:
            self.skipped |= dict.fromkeys(step.statement.binds, error)
            if self._stops_cells:
                self._stopped.add(step.origin)

    def _run_extra(self, step: Step, namespace: dict[str, Any], left: float) -> float:
        """It may take a third of the seconds that are left, so some always are. Returns them."""
        limit = TimeLimit(max(left / 3, MIN_SECONDS))
        with suppress(SystemExit), limit:
            self._run_or_skip(step, namespace)
        if limit.is_reached:
            error = TimeoutError(f"a statement in {step.origin} took too long, and was skipped")
            self.skipped |= dict.fromkeys(step.statement.binds, error)
        return left - limit.used

    def first_cause(self, error: BaseException) -> BaseException:
        """For a missing name, the failure of the statement that was to bind it."""
        followed: set[str | None] = set()
        while isinstance(error, NameError) and error.name in self.skipped.keys() - followed:
            followed.add(error.name)
            error = self.skipped[str(error.name)]
        return error

    def _run(self, step: Step, namespace: dict[str, Any]) -> None:
        key = step.origin, step.text
        if key not in self._trees:
            self._remember_lines(step)
            self._trees[key] = ast.parse(step.text, step.origin).body
        nodes, index = self._trees[key], step.statement.index
        if index is None:
            _execute(nodes, step.origin, namespace)
        elif self._stops_cells:
            _execute([nodes[index]], step.origin, namespace)
        else:
            self._run_past_failures(nodes[index], step.origin, namespace)

    def _remember_lines(self, step: Step) -> None:
        """For tracebacks. The pieces of a script share an origin, and begin with blank lines."""
        pairs = itertools.zip_longest(self.origins.get(step.origin, []), step.text.split("\n"))
        lines = [f"{(known or '').rstrip() or new or ''}\n" for known, new in pairs]
        self.origins[step.origin] = lines
        linecache.cache[step.origin] = len(step.text), None, lines, step.origin

    def _run_past_failures(self, node: ast.stmt, origin: str, namespace: dict[str, Any]) -> None:
        """Inside `if`, `with` and `import a, b`, too, what fails takes nothing else with it."""
        rest: list[ast.stmt]
        if isinstance(node, ast.Import) and len(node.names) > 1:
            rest = [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
        elif isinstance(node, ast.If):
            rest = list(node.body if _evaluate(node.test, origin, namespace) else node.orelse)
        elif isinstance(node, ast.With):
            rest = self._run_with(node, origin, namespace)
        else:
            return _execute([node], origin, namespace)
        for inner in rest:
            try:
                self._run_past_failures(inner, origin, namespace)
            except Exception as error:
                self._note(inner, error)

    def _run_with(self, node: ast.With, origin: str, namespace: dict[str, Any]) -> list[ast.stmt]:
        """Returns the statements after a failure, unless the context itself dealt with that."""
        rest, running = list(node.body), None
        try:
            with ExitStack() as contexts:
                for item in node.items:
                    entered = contexts.enter_context(
                        _evaluate(item.context_expr, origin, namespace)
                    )
                    if item.optional_vars:
                        _assign(item.optional_vars, entered, origin, namespace)
                while rest:
                    running = rest.pop(0)
                    self._run_past_failures(running, origin, namespace)
        except Exception as error:
            if running is None:
                raise
            self._note(running, error)
            return rest
        return []

    def _note(self, node: ast.stmt, error: Exception) -> None:
        for part in ast.walk(node):
            match part:
                case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                    self.skipped[name] = error
                case ast.alias(name, asname):
                    self.skipped[asname or name.partition(".")[0]] = error


def _execute(nodes: list[ast.stmt], origin: str, namespace: dict[str, Any]) -> None:
    exec(compile(ast.Module(nodes, []), origin, "exec", _FLAGS), namespace)


def _evaluate(node: ast.expr, origin: str, namespace: dict[str, Any]) -> Any:
    return eval(compile(ast.Expression(node), origin, "eval", _FLAGS), namespace)


def _assign(target: ast.expr, value: Any, origin: str, namespace: dict[str, Any]) -> None:
    namespace["__entered__"] = value
    assignment = ast.copy_location(
        ast.Assign([target], ast.Name("__entered__", ast.Load())), target
    )
    _execute([ast.fix_missing_locations(assignment)], origin, namespace)
