"""Finding answers and written text in what is handed in."""

import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from real_class import code, hand_in, zipped

from gnnkit.answers import files as limits
from gnnkit.answers.files import Files, read_files
from gnnkit.answers.finding import find_answers
from gnnkit.answers.given import Given
from gnnkit.answers.submission import Submission
from gnnkit.result import Failure
from gnnkit.running import Trusted


def found(contents):
    contents = {name: c.encode() if isinstance(c, str) else c for name, c in contents.items()}
    return Submission(Files(contents), {"task": ["f"], "other": ["g"]}, Given())


def answers(contents):
    return find_answers(found(contents), "task").answers


def book(*cells):
    return json.dumps({"cells": [code(source) for source in cells]})


def outcomes(*cells):
    results = []
    for answer in answers({"any.ipynb": book(*cells)}):
        try:
            results.append(Trusted(answer, ["f"]).f())
        except Failure as failure:
            results.append(str(failure))
        if results[-1] == 7:
            break
    return results


@pytest.mark.parametrize(
    "cells",
    [
        ["A = train_for_an_hour()", "def f(A=7): return A"],
        ["k = -2993", *["k += 1"] * 3000, "def f(): return k"],
        ["k = 3", "k += 4", "def f(): return k"],
        ["t = {}", "t['a'] = 3", "for i in range(4): t['a'] += 1", "def f(): return t['a']"],
        ["def f(): return later()", "def later(): return 7"],
        ["k = 7\ndef f(): return k", "k = 1"],
        ["k = 1", "def f(): return k", "k = 7"],
        ["from math import *", "def f(): return floor(7.5)"],
        ["import os.path", "import os", "os._exit(1)", "def f(): return 7 * bool(os.path)"],
        ["try:\n    import nowhere as m\nexcept ImportError:\n    m = 7", "def f(): return m"],
        ["import nowhere\nprint(undefined)\ndef f(): return 7\nf(1, 2)\nwhile True: pass"],
        ["def f(): return 7", "def f(:"],
        ["def f(): return 7", "from elsewhere import f"],
        ["def g(): return 1", "def f(): return g()", "def g(): return 7", "def g(): pass"],
        ["def mine(): return 7", "f = mine"],
        ["%%bash\nexit 1", "%time k = 7\nfiles = !ls\nk?", "def f():\n    !echo\n    return k"],
        ['def f():\n    return len("""\n%d ! x""")\n!ls'],
        ["class K:\n    a = 3", "    b = 4", "def f(): return K.a + K.b"],
        ["  def f():\n    return 7"],
        ["from __future__ import annotations", "def f(x: Unknown = 7): return x"],
        ["k = 6", "def f():\n    global k\n    k += 1\n    return k"],
        ["def setup():\n    global k\n    k = 7", "setup()", "def f(): return k"],
        ["t = {}\ndef a(): t.update(k=7)\ndef b(): a()", "b()", "def f(): return t['k']"],
        ["t = []\ndef keep(h): t.append(h)", "@keep\ndef h(): return 7", "def f(): return t[0]()"],
        ["class K: pass", "setattr(K, 'a', 7)", "def f(): return K.a"],
        ["class K:\n    a = 7", "class K(K): pass", "def f(): return K.a"],
        ["if __name__ == '__main__':\n    k = 7", "def f(): return k"],
        ["from math import e\ndef f(x=e): return 7\nfrom math import e"],
        ["from abc import ABC\nclass K(ABC): a = 7", "from abc import ABC\ndef f(): return K.a"],
        ["k = 7\nclass K: a = k", "k = 1\ndef f(): return K.a"],
        ["def f(): return 7", "del f"],
        ["def f(): return 7", "f = f()"],
        ["def f(): return k", "k = 7", "check('task')", "k = 1"],
        ["def f():\n    display(1, raw=True)\n    return 7"],
        ["!pip install a \\\n  b \\\n  c\nk = 7", " !pip install d\ndef f(): return k"],
    ],
)
def test_what_works_in_a_notebook_works_when_graded(cells):
    assert 7 in outcomes(*cells)


@pytest.mark.parametrize(
    "files",
    [
        {"a.ipynb": book("%run ./h.py", "def f(): return k"), "h.py": "k = 7"},
        {"a.ipynb": book("%run h.ipynb", "def f(): return k"), "h.ipynb": book("k = (", "k = 7")},
        {"a.ipynb": book("%%writefile h.py\nk = 7", "import h\ndef f(): return h.k")},
        {"a.ipynb": book("import h\ndef f(): return h.k"), "src/h.py": "k = 7"},
        {"a.ipynb": book("def f(): return 7").replace('"code"', '"raw"')},
        {"all.py": "k = 7\ndef g(:\n    pass\ndef f(): return k"},
        {"all.py": "get_ipython().run_cell_magic('time', '', 'def f():\\n    return (7)\\n')\n"},
        {"all.py": "# Commented out IPython magic.\n# %%time\n# def f():\n#     return 7\n"},
        {"task.py": "from gnnkit.notebook import check\ndef f(): return 7\ncheck('task')"},
        {f"v{n:02}.ipynb": book(f"def f(): return {7 * (n == 30)}") for n in range(31)},
    ],
)
def test_habits_with_files(files, tmp_path, monkeypatch):
    answer = [each for each in answers(files) if not each.is_whole][-1]
    hand_in(tmp_path, answer.files)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "h", raising=False)
    assert Trusted(answer, ["f"]).f() == 7


def test_a_broken_helper_is_blamed_where_it_is():
    message, *_ = outcomes("def helper(:\n    pass", "def f(): return helper()")
    assert "SyntaxError" in message and "any.ipynb, cell 1, line 1" in message


junk = st.text() | st.sampled_from(["x = (", "%%html\n<b>", "!pip x", "raise SystemExit", "\0"])


@given(st.lists(junk, max_size=4), st.lists(junk.map(str.lstrip), max_size=4))
def test_unrelated_cells_change_nothing(before, after):
    assert outcomes(*before, "def f(): return 7", *after) == [7]


@given(st.sampled_from(["task.py", "a.ipynb"]), st.binary() | st.text().map(str.encode))
def test_any_bytes_are_read_without_an_exception(name, content):
    assert len(answers({name: content})) <= 2


@pytest.mark.parametrize("text", ["(" * 10**5, "1" + "+1" * 10**5, "-" * 10**5 + "1", "[" * 10**5])
def test_deep_nesting_is_the_students_error(text):
    (answer,) = answers({"task.py": f"f = {text}"})
    with pytest.raises(Failure):
        Trusted(answer, ["f"])
    assert found({"a.ipynb": text}).unread


def test_limits(tmp_path, monkeypatch):
    nested = {"deep.py": ""}
    for _ in range(4):
        nested = {"in.zip": zipped(nested)}
    bomb = zipped({"big.py": b" " * 2**21})
    hand_in(tmp_path, {"bomb.zip": bomb, "cut.zip": bomb[:50], "ok.py": "", **nested})
    submission = Submission(read_files(tmp_path), {"task": ["f"]}, Given())
    assert list(submission.scripts) == ["ok.py"]
    for words in ("larger than 1 MB", "damaged", "nest 3 deep"):
        assert words in " ".join(submission.unread.values())
    monkeypatch.setattr(limits, "MAX_ENTRIES", 2)
    assert read_files(tmp_path).unread[limits.THE_REST] == "the limit is 2 files"


def test_too_much_code_is_refused_by_name():
    submission = found({"task.py": "def f(): return 7", "lib.py": "f = 1\n" * 30_000})
    assert list(submission.unread) == ["lib.py"]
    assert len(find_answers(submission, "task").answers) == 1


def test_a_stub_that_comes_with_code_is_no_answer_until_it_is_edited():
    stub = (
        "class f:\n    def __init__(self):\n        self.k = 7\n"
        "    def get(self):\n        raise NotImplementedError()\n"
    )
    handout = Given().including([("task.py", stub.encode())])

    def origins(module):
        solved = book(stub.replace("raise NotImplementedError()", "return self.k"))
        files = Files({"task.py": module.encode(), "any.ipynb": solved.encode()})
        submission = Submission(files, {"task": ["f"]}, handout)
        return {answer.origin for answer in find_answers(submission, "task").answers}

    assert origins(stub) == {"any.ipynb, cell 1"}
    assert origins(stub.replace("7", "8")) == {"task.py", "any.ipynb, cell 1"}
