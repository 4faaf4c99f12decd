"""An assignment's parameters: this course's values, and the files that are filled in with them.

assignment.toml lists each parameter's allowed values, of which the first is the public one. The
course's own are in the support package, which goes wherever tests and figures go.
"""

import ast
import json
import random
import re
import traceback
from pathlib import Path
from typing import Any

import jinja2

from autograder.course.settings import Assignment, Exercise
from autograder.errors import KitError
from autograder.storage import write_atomically
from gnnkit.answers.cells import read_text

Values = dict[str, Any]

PUBLIC_VERSION = "public-version"
_PUBLIC_VERSION_SECTION = f"""
# %% mistake: {PUBLIC_VERSION} cost=1
# This answers the public version of the exercise. This course's differs: read its docstring again.
"""
_HEADING = (
    '"""This course\'s values, which the lesson and the tests use. Leave them as they are."""'
)
# Such as `stay = 0.5  # {{ stay }}`, which is plain Python until it is filled in.
_MARKED_LINE = re.compile(
    r"^(?P<target>[^#=\n]+= ?)(?P<public>.+?)(?P<comma>,?) +# (?P<field>\{\{.*\}\}) *$", re.M
)
_COMMENTED_TAG = re.compile(r"^ *# (\{%.*%\}) *\n", re.M)


def values_file(assignment: Assignment) -> Path:
    return assignment.support / "parameters.py"


def public_values(assignment: Assignment) -> Values:
    return {name: allowed[0] for name, allowed in assignment.settings.parameters.items()}


def drawn_values(assignment: Assignment, seed: int) -> Values:
    """None of them is the public one."""
    return {
        name: random.Random(f"{seed} {assignment.name} {name}").choice(allowed[1:])
        for name, allowed in assignment.settings.parameters.items()
    }


def course_values(assignment: Assignment) -> Values:
    values, file = public_values(assignment), values_file(assignment)
    if not values or not file.exists():
        return values
    mend = f"Mend it, or write it anew with `autograder vary {assignment.name}`."
    try:
        lines = [each for each in ast.parse(file.read_bytes()).body if isinstance(each, ast.Assign)]
        chosen = {ast.unparse(line.targets[0]): ast.literal_eval(line.value) for line in lines}
    except (SyntaxError, ValueError):
        raise KitError(f"{file}: each line must be like `name = 0.5`. {mend}") from None
    for name, allowed in assignment.settings.parameters.items():
        values[name] = chosen.get(name, values[name])
        if values[name] not in allowed:
            raise KitError(
                f"{file}: assignment.toml does not allow {name} = {values[name]}. {mend}"
            )
    return values


def write_values(assignment: Assignment, values: Values) -> None:
    lines = [f"{name} = {_as_python(value)}" for name, value in values.items()]
    write_atomically(values_file(assignment), "\n".join([_HEADING, "", *lines, ""]).encode())


def _as_python(value: Any) -> str:
    """As repr, but with the quotes that formatters leave alone."""
    if isinstance(value, dict):
        items = [f"{_as_python(key)}: {_as_python(each)}" for key, each in value.items()]
        return f"{{{', '.join(items)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_python, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def read_source(assignment: Assignment, file: Path) -> str:
    """A solution, a bank or a lesson, with this course's values filled in."""
    text = read_text(file.read_bytes())
    if not assignment.settings.parameters:
        return text
    for line in _MARKED_LINE.finditer(text):
        public = _fill(line["field"], public_values(assignment), file)
        if _bare(public) != _bare(line["public"]):
            raise KitError(
                f"{file}: `{line[0].strip()}` must show the public value, {public}. This course's "
                f"own values are in {values_file(assignment)}."
            )
    return _fill(text, course_values(assignment), file)


def _bare(code: str) -> str:
    return "".join(code.split()).replace("'", '"')


def bank_text(assignment: Assignment, exercise: Exercise) -> str:
    """The exercise's bank and, if it was varied, the mistake of answering its public version."""
    bank = assignment.hidden_tests / f"{exercise.id}_bank.py"
    text = read_source(assignment, bank) if bank.exists() else ""
    if not assignment.settings.parameters:
        return text
    solution, edits = assignment.solutions / f"{exercise.id}.py", ""
    for line in _MARKED_LINE.finditer(read_text(solution.read_bytes())):
        own = _fill(line[0], course_values(assignment), solution).strip()
        public = _fill(line[0], public_values(assignment), solution).strip()
        if own != public:
            edits += f"# - {own}\n# + {public}\n"
    return text + _PUBLIC_VERSION_SECTION + edits if edits else text


def _without_float_noise(value: Any) -> Any:
    return float(f"{value:.12g}") if isinstance(value, float) else value


_JINJA = jinja2.Environment(
    undefined=jinja2.StrictUndefined,
    finalize=_without_float_noise,
    keep_trailing_newline=True,
    comment_start_string="\0",  # Jinja's own `{#` occurs in LaTeX and in Markdown
)


def _fill(text: str, values: Values, file: Path) -> str:
    text = _MARKED_LINE.sub(r"\g<target>\g<field>\g<comma>", text)
    text = _COMMENTED_TAG.sub(r"\1{{ ''\n}}", text)  # prints nothing, and keeps the line numbers
    try:
        return _JINJA.from_string(text).render(values)
    except (jinja2.TemplateError, ArithmeticError, TypeError) as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [f", line {f.lineno}" for f in frames if f.filename in ("<template>", "<unknown>")]
        place = places[-1] if places and "\n" in text else ""
        raise KitError(
            f"{file}{place}: {str(error).rstrip('.')}. Double braces hold parameters "
            f"({', '.join(values)}); where LaTeX has two braces, put a space between them."
        ) from None
