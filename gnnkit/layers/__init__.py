"""The one harness for exercises that ask for an nn.Module. See docs/layers.md.

layouts.py works out how a module may store the parameters that its docstring names, loaded.py
builds the answer's module and sets them, and drivers.py watches it work. Those three run next to
the answer. `Layer` is what tests use.
"""

from gnnkit.layers.layer import Layer
from gnnkit.layers.loaded import Loaded, Unfit

__all__ = ["Layer", "Loaded", "Unfit"]
