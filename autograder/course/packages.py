"""The packages that an answer can count on, at every door."""

import re

from autograder.course.settings import Assignment

_ALWAYS = "matplotlib networkx numpy pandas pytest scikit-learn scipy torch torch_geometric tqdm"
_IMPORTED_AS = {"scikit-learn": "sklearn", "pillow": "PIL", "pyyaml": "yaml"}
_NOTEBOOK_ONLY = {"ipywidgets", "marimo", "pooch"}
_COME_WITH_THOSE = ["jinja2", "mpl_toolkits", "PIL", "sympy", "typing_extensions"]


def distributions(assignment: Assignment) -> list[str]:
    """By their names on PyPI."""
    required = [re.split(r"[^\w.-]", each)[0] for each in assignment.settings.requirements]
    return sorted({*_ALWAYS.split(), *required} - _NOTEBOOK_ONLY)


def importable_names(assignment: Assignment) -> list[str]:
    names = [_IMPORTED_AS.get(n.lower(), n.replace("-", "_")) for n in distributions(assignment)]
    return sorted({*names, *_COME_WITH_THOSE, "gnnkit", assignment.support.name})
