"""What an exercise that is written from scratch may not use.

A function may be known under many names, some of them bound long before the barring begins. So
it is not its names that are replaced, but its code.
"""

import pkgutil
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

_REFUSAL = "{} is barred here: this exercise is to be written from scratch"


@contextmanager
def barring(names: list[str]) -> Iterator[None]:
    """Makes packages (`a`), and modules, classes or functions (`a.b.C`), fail when they are used.

    A package cannot be imported either. A class takes its subclasses with it.
    """
    packages = [name for name in names if "." not in name]
    parts = {name: pkgutil.resolve_name(name) for name in names if "." in name}
    with ExitStack() as undo:
        for name, part in parts.items():
            if isinstance(part, ModuleType):
                functions = _entry_points(_loaded_modules(part.__name__))
            elif isinstance(part, type):
                functions = _methods(part)
            else:
                functions = _with_wrapped(part)
            if functions:
                undo.enter_context(_disabled(functions, name))
            else:
                undo.enter_context(_unbound(part, name))
        for name in packages:
            modules = _loaded_modules(name)
            undo.enter_context(_disabled(_entry_points(modules), name))
            undo.enter_context(_unimportable(modules, name))
        yield


def _loaded_modules(package: str) -> tuple[str, ...]:
    if package not in sys.modules:
        return ()
    inside = f"{package}."
    return (package, *(name for name in list(sys.modules) if name.startswith(inside)))


@lru_cache(maxsize=8)  # a check bars the same package anew for each call
def _entry_points(modules: tuple[str, ...]) -> list[FunctionType]:
    """The public functions and the constructors that these modules define."""
    functions = []
    for module in modules:
        for name, value in list(getattr(sys.modules[module], "__dict__", {}).items()):
            is_public = callable(value) and not name.startswith("_")
            if is_public and getattr(value, "__module__", None) == module:
                is_class = isinstance(value, type)
                functions += _with_wrapped(vars(value).get("__init__") if is_class else value)
    return functions


def _methods(cls: type) -> list[FunctionType]:
    """A class's own methods, and its subclasses', which need not call them."""
    functions = [
        function
        for value in vars(cls).values()
        for function in _with_wrapped(value)
        # A class may also hold what others need: PyG's layers keep MessagePassing.propagate.
        if function.__qualname__.startswith(f"{cls.__qualname__}.")
    ]
    subclasses: list[type] = type.__subclasses__(cls)
    for subclass in subclasses:
        functions += _methods(subclass)
    return functions


def _with_wrapped(value: Any) -> list[FunctionType]:
    """The Python functions in a stack of decorators."""
    functions = []
    while value is not None:
        if isinstance(value, FunctionType):
            functions.append(value)
        value = getattr(value, "__wrapped__", None)
    return functions


@contextmanager
def _disabled(functions: list[FunctionType], name: str) -> Iterator[None]:
    originals = [function.__code__ for function in functions]
    try:
        _set_code(functions, (_refusing_code(name, len(code.co_freevars)) for code in originals))
        yield
    finally:
        _set_code(functions, originals)


def _set_code(functions: list[FunctionType], codes: Iterable[CodeType]) -> None:
    # Python 3.13 warns when a generator's code is exchanged for a plain function's.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        for function, code in zip(functions, codes, strict=True):
            function.__code__ = code


@cache
def _refusing_code(name: str, closure_size: int) -> CodeType:
    """Code that raises. A function only accepts code with as many free variables as its own."""
    variables = ", ".join(f"v{index}" for index in range(closure_size))
    source = f"""
def enclosing({variables}):
    def barred(*args, **kwargs):
        raise ImportError({_REFUSAL.format(name)!r})
        return [{variables}]
    return barred
"""
    scope: dict[str, Any] = {}
    exec(compile(source, "<barred>", "exec"), scope)
    barred: FunctionType = scope["enclosing"](*range(closure_size))
    return barred.__code__


@contextmanager
def _unbound(compiled: Any, name: str) -> Iterator[None]:
    """What is written in C has no code to replace, so every module's names for it are rebound."""
    refuse = FunctionType(_refusing_code(name, 0), {})
    try:
        _rebind(compiled, refuse)
        yield
    finally:
        _rebind(refuse, compiled)  # also where it has been imported meanwhile


def _rebind(old: Any, new: Any) -> None:
    for module in list(sys.modules.values()):
        namespace = getattr(module, "__dict__", {})
        for key in [key for key, value in namespace.items() if value is old]:
            namespace[key] = new


@contextmanager
def _unimportable(modules: tuple[str, ...], package: str) -> Iterator[None]:
    class Finder:
        def find_spec(self, name: str, *_: Any) -> None:
            if name == package:
                raise ImportError(_REFUSAL.format(package))

    finder = Finder()
    hidden = {name: sys.modules.pop(name) for name in modules}
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        sys.modules.update(hidden)
