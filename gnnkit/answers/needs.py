"""What an answer may need that the grader's machine lacks: a GPU, a package, a newer Python.

`foresee` reads an answer on the student's machine, where it may well run. `doubt` reads the error
that an answer has raised.
"""

import ast
import io
import linecache
import re
import sys
import tokenize
from collections.abc import Collection, Iterator
from traceback import walk_tb
from types import ModuleType

from gnnkit.answers.answer import Answer
from gnnkit.answers.cells import read_text

_GPU = "It needs a GPU, and the grader has none. Compute on the device that the inputs are on."
_GPU_ERROR = re.compile(r"\b(CUDA|NVIDIA|MPS|mps|XPU)\b")
_GPU_CODE = re.compile(r"\.cuda\(|\.cuda\.\w+Tensor|'(cuda(:\d+)?|mps)'")
_PACKAGE = "It needs {}, which the grader does not have. Do without it, or hand it in too."
_HANDOUT = "It needs {}, which the handout does not have. Keep your own code in your own files."
_OF_THE_HANDOUT = re.compile(r"(gnnkit|\w+_support)\.")
_IPYTHON = "It uses an earlier cell's output, or a bare `await`, which only a notebook has."
_VARIABLE = "It needs the environment variable {}, which the grader does not have."
_PROCESSES = "It shares a queue or a lock between processes, which the grader does not allow."
_NEWER = "It needs a newer Python than the grader's {}.{}, for {}. Write that in another way."
# Of the standard library's additions, those that an answer could plausibly use.
_ADDED_IN = {
    "itertools.batched": (3, 12),
    "math.sumprod": (3, 12),
    "random.binomialvariate": (3, 12),
    "typing.override": (3, 12),
    "copy.replace": (3, 13),
    "math.fma": (3, 13),
    "typing.ReadOnly": (3, 13),
    "typing.TypeIs": (3, 13),
    "functools.Placeholder": (3, 14),
    "heapq.heapify_max": (3, 14),
    "heapq.heappop_max": (3, 14),
    "heapq.heappush_max": (3, 14),
}


def doubt(error: BaseException) -> str:
    """Why the cause of `error` may be this machine. Empty where it is the answer's own."""
    python = sys.version_info[:2]
    missing = _missing_member(error)
    if missing in _ADDED_IN:
        return _NEWER.format(*python, missing)
    if _OF_THE_HANDOUT.match(missing):  # the student may have added it to their copy
        return _HANDOUT.format(missing[:100])
    if _uses_ipython(error):
        return _IPYTHON
    if isinstance(error, ModuleNotFoundError):
        return _PACKAGE.format(f"the module {str(error.name)[:60]}")
    if isinstance(error, FileNotFoundError):
        return _PACKAGE.format(f"the file {str(error.filename or 'that it opens')[:100]}")
    if isinstance(error, KeyError) and _is_from("os", error):
        return _VARIABLE.format(str(error)[:60])
    if isinstance(error, OSError | EOFError) and _is_from("multiprocessing", error):
        return _PROCESSES
    if isinstance(error, AssertionError | RuntimeError | TypeError):
        return _GPU if _GPU_ERROR.search(str(error)) else ""
    if isinstance(error, SyntaxError) and "U+FFFD" in error.msg:
        return "Its file is not saved as UTF-8. Save it again that way."
    if isinstance(error, SyntaxError) and _is_newer_syntax(error):
        return _NEWER.format(*python, f"the syntax of line {error.lineno}")
    return ""


def _is_from(package: str, error: BaseException) -> bool:
    modules = [frame.f_globals.get("__name__") for frame, _ in walk_tb(error.__traceback__)]
    return any(str(name).partition(".")[0] == package for name in modules)


def _missing_member(error: BaseException) -> str:
    """The dotted name that a module turned out to lack."""
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return f"{error.obj.__name__}.{error.name}"
    if isinstance(error, ImportError) and (wanted := re.search(r"name '(\w+)'", str(error))):
        return f"{error.name}.{wanted[1]}"
    return ""


def _uses_ipython(error: BaseException) -> bool:
    if isinstance(error, SyntaxError):
        return error.msg == "'await' outside function"
    return isinstance(error, NameError) and bool(re.fullmatch(r"_+|_\d+|Out", str(error.name)))


def _is_newer_syntax(error: SyntaxError) -> bool:
    """libcst knows the newest grammar, whichever Python runs it."""
    try:
        import libcst
    except ImportError:  # a student's machine, where `foresee` does this job
        return False
    source = "".join(linecache.getlines(error.filename or ""))
    # It is also laxer than Python, so only complaints that new syntax causes are put to it.
    is_plausible = re.match(
        r"f-string|invalid syntax|expected '[(:]'|unterminated|unmatched|multiple exception",
        error.msg,
    )
    if not (source and is_plausible) or len(source) > 200_000 or source.count("(") > 2000:
        return False
    try:
        libcst.parse_module(source)
    except Exception:
        return False
    return True


def foresee(answer: Answer, python: tuple[int, int], packages: Collection[str]) -> list[str]:
    """What will fail on a grader with this Python and these top-level packages."""
    # An extra may fail for all that anyone knows; only `doubt` can tell whether that mattered.
    steps = [s for s in answer.steps if s.role != "extra" or s.statement.is_definition]
    modules = [read_text(c) for name, c in answer.files.items() if name.endswith(".py")]
    trees = [_parsed(text) for text in [*(s.statement.meaning for s in steps), *modules]]
    code = "\n".join(map(ast.unparse, trees))
    needs = []
    if _GPU_CODE.search(code) and not re.search(r"is_available|is_cuda|device_count", code):
        needs.append(_GPU)
    present = {*packages, *sys.stdlib_module_names}
    present |= {name.split("/")[0].removesuffix(".py") for name in answer.files}
    used = {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
    imported = [pair for tree in trees for pair in _imports(tree)]
    for name, bound in imported:
        package = name.partition(".")[0]
        if package not in present and package != "google" and bound in used | {"*"}:
            needs.append(_PACKAGE.format(f"the module {package}"))
    mentioned = {name for name, _ in imported} | set(re.findall(r"\w+\.\w+", code))
    for name in sorted(mentioned & _ADDED_IN.keys()):
        if _ADDED_IN[name] > python:
            needs.append(_NEWER.format(*python, name))
    for text in dict.fromkeys([*(step.text for step in steps), *modules]):
        if line := _line_of_newer_syntax(text, python):
            needs.append(_NEWER.format(*python, f"the syntax of `{line}`"))
    return list(dict.fromkeys(needs))


def _parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _imports(node: ast.AST) -> Iterator[tuple[str, str]]:
    """The dotted name and the bound name of each import that no `try` guards."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield alias.name, alias.asname or alias.name.partition(".")[0]
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            yield f"{node.module}.{alias.name}", alias.asname or alias.name
    elif not isinstance(node, ast.Try):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)


def _line_of_newer_syntax(text: str, python: tuple[int, int]) -> str:
    if python >= sys.version_info[:2] or not _parsed(text).body:
        return ""
    number = _line_of_new_f_string(text) if python < (3, 12) else 0
    try:
        ast.parse(text, feature_version=python)
    except SyntaxError as error:
        number = error.lineno or 1
    return text.split("\n")[number - 1].strip()[:100] if number else ""


def _line_of_new_f_string(text: str) -> int:
    """Before 3.12, its braces could hold no backslash, no comment, and not its own quote."""
    quotes: list[str] = []  # of the f-strings that are open
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            quotes.pop()
        elif quotes and kind != "FSTRING_MIDDLE":
            is_new_line = kind == "NL" and len(quotes[-1]) == 1
            has_barred_text = any(each in token.string for each in ["\\", *quotes])
            if has_barred_text or is_new_line or kind == "COMMENT":
                return token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
    return 0
