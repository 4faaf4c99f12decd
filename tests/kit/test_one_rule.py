"""One rule picks the answer, and it never does worse than simply running the notebook."""

import contextlib
import json
import sys
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from real_class import code

from gnnkit.answers import needs
from gnnkit.answers.choice import best_of
from gnnkit.answers.files import Files
from gnnkit.answers.finding import find_answers, module_answer
from gnnkit.answers.given import Given
from gnnkit.answers.submission import Submission
from gnnkit.checking.clock import TimeLimit
from gnnkit.checking.local import Local
from gnnkit.checking.manifest import Manifest
from gnnkit.checking.surroundings import write_files
from gnnkit.result import Check, ExerciseResult, Failure

MANIFEST = Manifest({"task": ["f"], "other": ["g"]}, {"task": []}, [], 1, 1, [3, 11], ["torch"])


def book(*cells):
    return json.dumps({"cells": [code(source) for source in cells]})


def answers_in(files, given=None):
    contents = {name: text.encode() for name, text in files.items()}
    return find_answers(Submission(Files(contents), MANIFEST.defines, given or Given()), "task")


def grade(files, right=7, given=None):
    """The exercise is passed where f() gives `right`. Also gives the answers that were run."""
    tried = []

    def run(answer):
        tried.append(answer)
        with tempfile.TemporaryDirectory() as scratch:
            try:
                passed = Local(answer, "task", MANIFEST, Path(scratch), False).f() == right
            except Failure as failure:
                check = Check("f", True, 1, "failed", str(failure), doubt=failure.doubt)
                return ExerciseResult(0, 1, "failed", checks=[check])
        return ExerciseResult(passed, 1, "passed" if passed else "failed")

    return best_of(answers_in(files, given).answers, run), tried


# Each habit is a few cells. Whatever their order, f() depends on what most of them did.
START = "k, table, log = 1, {'a': 1}, []\nclass Box:\n    size = 1\ndef helper(): return 1"
HABITS = [
    ["k = {n}"],
    ["k += {n}"],
    ["table['a'] *= {n}"],
    ["alias = table", "alias['a'] = {n}"],
    ["def set_k(value):\n    global k\n    k = value", "set_k({n})"],
    ["def put(where, value): where.append(value)", "put(log, {n})"],
    ["globals()['k'] = {n}"],
    ["exec('k = {n}')"],
    ["_ = log.append({n})"],
    ["def helper(): return {n}"],
    ["helper = lambda: {n}"],
    ["def twice(h): return lambda: 2 * h()", "helper = twice(helper)"],
    ["def attach(h): setattr(Box, 'size', h())", "@attach\ndef size(): return {n}"],
    ["class Box(Box):\n    size = Box.size + {n}"],
    ["results = [k * 2 for k in range({n})]"],
    ["for k in range({n}): pass"],
    ["from google.colab import drive\ndrive.mount('/drive')"],
    ["import nowhere\nk = {n}"],
    ["k = {n}\nplot(k)"],
    ["typo()\nlog.append({n})"],
    ["if k:\n    import nowhere\n    k = {n}"],
    ["try:\n    import nowhere\nexcept ImportError:\n    k = {n}"],
    ["from contextlib import suppress\nwith suppress(ImportError):\n    import nowhere\n    k = 0"],
    ["if __name__ == '__main__':\n    k = {n}"],
    ["def f(): return {n}"],
    ["def f(:"],
    ["from beside import helper"],
    ["import beside", "beside.fill(table, {n})"],
    ["k = int(open('number.txt').read())"],
    ["def g(): return {n}", "helper = g"],
    ["def g(): return {n}", "def helper(): return g()"],
    ["def g(): return -{n}"],
]
ANSWER = "def f(): return [k, table['a'], log, Box.size, helper()]"
BESIDE = {
    "beside.py": "def helper(): return 50\ndef fill(table, value): table['a'] = value",
    "number.txt": "60",
}
habits = st.lists(st.tuples(st.sampled_from(HABITS), st.integers(2, 9)), max_size=5).map(
    lambda drawn: [cell.replace("{n}", str(n)) for cells, n in drawn for cell in cells]
)


def simply_run(cells):
    namespace = {"__name__": "__main__"}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        write_files(Path(folder), {name: text.encode() for name, text in BESIDE.items()})
        sys.path.insert(0, folder)
        for cell in cells:
            with contextlib.suppress(Exception):
                exec(cell, namespace)
        sys.path.remove(folder)
        sys.modules.pop("beside", None)
    return namespace["f"]()


@settings(max_examples=200)
@given(habits, habits, habits)
def test_the_grade_is_never_below_what_simply_running_earns(before, between, after):
    cells = [START, *before, ANSWER, *between, "check('task')", *after]
    result, _ = grade({"a.ipynb": book(*cells), **BESIDE}, right=simply_run(cells))
    assert result.status == "passed"


def test_a_right_slice_is_all_that_is_run_and_a_wrong_answer_stays_wrong():
    result, tried = grade({"a.ipynb": book("while True: pass", "k = 7", "def f(): return k")})
    assert result.status == "passed" and [len(each.steps) for each in tried] == [2]
    result, tried = grade({"a.ipynb": book("print(1)", "def f(): return 8")})
    assert result.status == "failed" and [each.is_whole for each in tried] == [False, True]


def test_the_lessons_cells_are_left_out_but_for_what_the_student_uses():
    lesson = ["import math", "open('drawn', 'w')", "table = {}"]
    given = Given().including([("hw.ipynb", book(*lesson).encode())])
    own = ["def f(): return table['a']", "dict.update(table, a=math.floor(7.5))"]
    result, tried = grade({"a.ipynb": book(*lesson, *own)}, given=given)
    assert result.status == "passed" and "drawn" not in result.code and tried[-1].is_whole


@pytest.mark.parametrize(
    "files",
    [
        {"a.ipynb": book("if 1:\n  import nowhere\n  k = 7", "def f(): return k")},
        {"a.ipynb": book("with open('x', 'w') as x:\n  1 / 0\n  k = 7", "def f(): return k")},
        {"a.ipynb": book("def g(): pass", "def f(): return g()"), "other.py": "def g(): return 7"},
        {"a.ipynb": book("def f(): return 7", "check('task')", "f = print")},
        {"a.ipynb": book("def f(): return t[0]", "t = []", "exit()", "list.append(t, 7)")},
        {"a.ipynb": book("def f(): return t[0]", "t = []", "while 1: 0", "list.append(t, 7)")},
        {"a.ipynb": book("p = 7", "slow = [input() for p in 'ab']", "def f(): return p")},
        {"a.ipynb": book("def f(x: Unknown = 7) -> Unknown: return x")},
        {"a.ipynb": book("k = 0 if 'colab' in str(get_ipython()) else 7", "def f(): return k")},
        {"a.ipynb": book("import nowhere, math", "def f(): return math.floor(7.5)")},
        {"a.ipynb": book("def g(): return 7", "def f(): return g()", "check('task')", "g = 0")},
        {"a.ipynb": book("k, m = %time 3, 4\na, b = !ls\ndef f(): return k + m")},
        {"a.ipynb": book("%run b.py  # mine\ndef f(): return k"), "b.py": "k = 7\nexit()"},
        {"a.ipynb": book("%%writefile ./b.py\nk = 7", "import b\ndef f(): return b.k")},
        {"a.py": "k = get_ipython().run_line_magic('time', '3 + 4')\ndef f(): return k"},
        {"task.py": "import sys\nk = 6 + len(sys.argv)\ndef f(): return k"},
        {"task.py": "def f(): return k\nif __name__ == '__main__':\n    k = 7"},
        {"a.json": book("def f(): return 7")},
        {
            "old.ipynb": json.dumps(
                {"worksheets": [{"cells": [{"cell_type": "code", "input": ["f = lambda: 7"]}]}]}
            )
        },
        {"task.py": "def f(): return 1", "final.py": "def f(): return 7"},
        {"task.py": "def f(): return 7\nprint(undefined)"},
        {"task.py": "from mine import *", "mine.py": "globals()['f'] = lambda: 7"},
        {"task_and_other.py": "plot()\ndef g(): return 1\ndef f(): return 7"},
        {"a.py.html": "def f(): return 7 * (1 &lt; 2)"},
        {"answers.txt": "def f(): return 7"},
        {"tests/mine.py": "def f(): return 7"},
        {"gnnkit/mine.py": "def f(): return 7"},
        {".mine.py": "def f(): return 7"},
    ],
)
def test_the_answer_is_found(files):
    assert grade(files)[0].status == "passed"


@pytest.mark.parametrize(
    "cell",
    [
        "k = _",
        "k = await load()",
        "from gnnkit.graphs import my_own as k",
        "%env K=7\nimport os\nk = os.environ['K']",
        "k = gr\ufffdn = 7",
    ],
)
def test_what_only_the_students_own_session_had_is_in_doubt(cell):
    assert grade({"a.ipynb": book(cell, "def f(): return k")})[0].doubt


MARIMO = '''import marimo

__generated_with = "0.26.1"
app = marimo.App(width="medium")

with app.setup:
    import math


@app.cell
def _(
    g,
    table,
):
    def _part():
        return table["a"]

    def f():
        return _part() + g()

    return (f,)


@app.cell(hide_code=True)
def _(k):
    def _part():
        return k

    table = {"a": _part()}
    return (table,)


app._unparsable_cell(
    r"""
    def broken(:
    """,
    name="_"
)


@app.function
def g():
    return math.floor(4.5)


@app.cell
def _():
    k = 3
    return (k,)


if __name__ == "__main__":
    app.run()
'''


def test_marimo_cells_run_in_the_order_of_their_names_and_keep_their_private_ones():
    result, tried = grade({"any.py": MARIMO})
    assert (result.status, result.origin, len(tried)) == ("passed", "any.py, cell 2", 1)


def test_a_disabled_marimo_cell_replaces_no_answer():
    old = "@app.cell(disabled=True)\ndef _():\n    f = lambda: 0\n    return\n\n\nif __name__"
    assert grade({"any.py": MARIMO.replace("if __name__", old)})[0].status == "passed"


def test_a_subclass_that_only_calls_its_base_is_an_answer_and_a_stub_is_none():
    calls = "class f(Base):\n    def __init__(self, a):\n        super().__init__(a)\n"
    assert answers_in({"task.py": calls}).answers
    assert not answers_in({"task.py": f"{calls}        raise NotImplementedError()"}).answers


NEWER = {
    "def f(): return len(f'{'a' * 7}')": (3, 12),
    "def f(): return len(f'{\"\\n\" * 7}')": (3, 12),
    "def f[T](): return 7": (3, 12),
    "import itertools\ndef f(): return len([*itertools.batched(range(7), 1)])": (3, 12),
    "def f():\n    try: return 7\n    except KeyError, OSError: pass": (3, 14),
}


@pytest.mark.parametrize("source", NEWER)
def test_a_newer_python_is_foreseen_where_it_runs_and_doubted_where_it_does_not(source):
    result, (answer, *_) = grade({"task.py": source})
    if sys.version_info >= NEWER[source]:
        assert result.status == "passed"
        assert "newer Python than the grader's 3.11" in needs.foresee(answer, (3, 11), [])[0]
        assert not needs.foresee(answer, sys.version_info[:2], [])
    else:
        assert "newer Python" in result.doubt


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import torch\nk = torch.ones(1).cuda()\nj = k\ndef f(): return j", "a GPU"),
        ("import torch\ndef f(): return torch.ones(1, device='cuda:0')", "a GPU"),
        ("import torch\ndef f(): return torch.ones(1).to('mps')", "a GPU"),
        ("from not_here import seven\ndef f(): return seven", "the module not_here"),
        ("def f():\n    import not_here\n    return not_here.k", "the module not_here"),
    ],
)
def test_what_the_grader_lacks_is_foreseen_and_doubted(source, words):
    result, (answer, *_) = grade({"task.py": source})
    assert words in result.doubt and needs.foresee(answer, (3, 11), ["torch"]) == [result.doubt]


@pytest.mark.parametrize(
    "source",
    [
        "def f(): return (7",
        "def f()\n    return 7",
        "def f(): return 7 7",
        "def f(): return f'{7'",
        "def f(): print 'seven'",
        "import math\ndef f(): return math.sqr(49)",
        "import not_here\ndef f(): return 8",
        "try:\n    import not_here as k\nexcept ImportError:\n    k = 8\ndef f(): return k",
        "import torch\nd = 'cuda' if torch.cuda.is_available() else 'cpu'\ndef f(): return d",
    ],
)
def test_a_plain_mistake_is_not_blamed_on_the_machine(source):
    result, _ = grade({"task.py": source})
    assert (result.status, result.doubt) == ("failed", "")
    assert not needs.foresee(module_answer("task.py", source, ["f"]), (3, 11), ["torch"])


def test_a_loop_is_stopped_through_bare_excepts_and_under_a_tracer():
    source = "while 1:\n try:\n  while 1:\n   try: sum(range(10**5))\n   except: 0\n except: 0"
    before = sys.gettrace()
    sys.settrace(tracer := lambda *_: None)
    try:
        with TimeLimit(0.1) as limit:
            exec(source, {})
        assert limit.is_reached and sys.gettrace() is tracer
    finally:
        sys.settrace(before)


def test_sleep_counts_and_an_inner_limit_leaves_the_outer_one_running():
    with TimeLimit(60) as outer:
        with TimeLimit(0.1) as inner:
            time.sleep(60)
        went_on = True
    assert (inner.is_reached, outer.is_reached, went_on) == (True, False, True)
