"""What an exercise that is written from scratch may not use."""

import pkgutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any


@contextmanager
def barring(names: list[str]) -> Iterator[None]:
    """Makes packages (`a`), and classes or functions (`a.b.C`), fail when they are used."""

    def refuse(name: str, *_: Any, **__: Any) -> None:
        raise ImportError(f"{name} is barred here: this exercise is to be written from scratch")

    class Finder:
        def find_spec(self, name: str, *_: Any) -> None:
            if name in names:
                refuse(name)

    with ExitStack() as undo:
        for name in names:
            home, _, last = name.rpartition(".")
            if home:
                owner = pkgutil.resolve_name(home)
                if isinstance(getattr(owner, last), type):
                    owner, last = getattr(owner, last), "__init__"
                undo.callback(setattr, owner, last, getattr(owner, last))
                setattr(owner, last, partial(refuse, name))
            elif name in sys.modules:
                loaded = [each for each in sys.modules if each.partition(".")[0] == name]
                undo.callback(sys.modules.update, {each: sys.modules.pop(each) for each in loaded})
        finder = Finder()
        sys.meta_path.insert(0, finder)
        undo.callback(sys.meta_path.remove, finder)
        yield
