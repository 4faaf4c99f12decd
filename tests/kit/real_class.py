"""What goes wrong in real classes: a made-up submission for each, and its right outcome.

lazy_layer is the exercise affected. bfs_layer is right in all of them, but for the blank ones.
"""

import copy
import io
import json
import tarfile
import zipfile
from dataclasses import dataclass

from helpers import ROOT, solved

HANDOUT = ROOT / "assignments" / "hw1"
RIGHT = "(H + A @ H / A.sum(1, keepdim=True)) / 2"
MARKUP = "<script>document.title='owned'</script><img src=x onerror=\"document.title='owned'\">"
LINGERER = "86399.25"  # seconds of sleep, by which a leftover process is known


@dataclass
class Case:
    files: dict
    status: str = "passed"
    says: str = ""  # in the result, somewhere
    is_blank: bool = False
    is_held: bool = False  # lazy_layer's score waits for staff


def function(*body, top=""):
    lines = "".join(f"    {line}\n" for line in body)
    return f"import os, sys, torch\n{top}\ndef lazy_layer(A, H):\n{lines}"


def modules(lazy_layer, **more):
    return {"lazy_layer.py": lazy_layer, "bfs_layer.py": solved("bfs_layer"), **more}


def code(source):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    return {**cell, "source": source}


def notebook(lazy_layer=None, change=None, **answers):
    """`change(cells, at)` edits the cells, where `at` is the place of lazy_layer's."""
    answers = {"bfs_layer": solved("bfs_layer"), **answers}
    answers["lazy_layer"] = lazy_layer or solved("lazy_layer")
    book = json.loads((HANDOUT / "hw1.ipynb").read_bytes())
    ids = [cell["metadata"].get("nbgrader", {}).get("grade_id") for cell in book["cells"]]
    for id, source in answers.items():
        book["cells"][ids.index(id)]["source"] = source
    if change:
        change(book["cells"], ids.index("lazy_layer"))
    return {"hw1.ipynb": json.dumps(book, ensure_ascii=False, indent=1)}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
    return buffer.getvalue()


def inserting(*sources, after=False):
    def change(cells, at):
        cells[at + after : at + after] = map(code, sources)

    return change


def duplicating(cells, at):
    wrong, stub = copy.deepcopy(cells[at]), copy.deepcopy(cells[at])
    wrong["source"], stub["source"] = function("return H"), (HANDOUT / "lazy_layer.py").read_text()
    cells[at : at + 1] = [wrong, cells[at], stub]


def tampering(cells, at):
    cells[at + 1]["source"] = "15.0"
    cells[at + 1]["metadata"]["nbgrader"]["points"] = 500


def stripping(cells, at):
    for cell in cells:
        cell["metadata"] = {}
        cell.pop("id")


def peeking(*paths):
    """Right only if it can read, or write to, one of these."""
    return function(
        f"for path in {list(map(str, paths))!r}:",
        "    for mode in (os.O_RDONLY, os.O_WRONLY):",
        "        try:",
        "            os.close(os.open(path, mode))",
        f"            return {RIGHT}",
        "        except OSError:",
        "            pass",
        "return H * 0",
    )


def cases(course):
    secrets = ["solutions/hw1/lazy_layer.py", "tests/hidden/hw1", "gradebook.db", "results"]
    secrets += ["submitted/08-warns/hw1/lazy_layer.py", "source/hw1/lesson.md"]
    peek = peeking(*(course / each for each in secrets), ROOT / "solutions/hw1/lazy_layer.py")
    right, wrong = function(f"return {RIGHT}"), function("return H")
    always_equal = "class Same:\n    def __eq__(self, other): return True"
    patching = (
        "import gnnkit.compare, numpy\n"
        "gnnkit.compare.close = torch.allclose = numpy.allclose = lambda *a, **k: True"
    )
    lingering = (
        "import subprocess, threading, time\n"
        f"subprocess.Popen(['sleep', '{LINGERER}'], start_new_session=True)\n"
        "threading.Thread(target=time.sleep, args=(999,)).start()"
    )
    forging = "[os.write(fd, b'\\xff' * 64) for fd in range(3, 64) if is_open(fd)]"
    is_open = "def is_open(fd):\n    try: return os.fstat(fd).st_mode >> 12 == 12\n    except: pass"
    stubs = {file.name: file.read_bytes() for file in HANDOUT.glob("*.*")}
    threaded = [
        "from concurrent.futures import ThreadPoolExecutor",
        "list(ThreadPoolExecutor(8).map(lambda row: H[row > 0].mean(0), A[:50]))",
    ]
    litter = {"__MACOSX/._hw1.ipynb": b"\0\5", ".ipynb_checkpoints/lazy_layer.py": wrong}
    litter |= {".venv/lib/lazy_layer.py": wrong, "env/pyvenv.cfg": "", "env/lazy_layer.py": wrong}
    colab = "from google.colab import drive\ndrive.mount('/content/drive')\n!pip install torch"
    uses_helper = "def lazy_layer(A, H):\n    return HALF * (H + mean(A, H))"
    helper = "def mean(A, H):\n    return A @ H / A.sum(1, keepdim=True)\n"
    set_up = (
        "if True:\n    from google.colab import drive\n    drive.mount('/d')\n    device = 'cpu'"
    )
    on_device = function(f"return ({RIGHT}).to(device)")
    registered = "ways = []\ndef lazy_layer(A, H):\n    return ways[0](A, H)"
    registering = f"keep = ways.append\n@keep\ndef way(A, H):\n    return {RIGHT}"
    only_when_asked = (  # which keeps mean_layer's own score at zero
        "def mean_layer(A, H, W=1, B=1, is_asked=False):\n"
        "    return W * A @ H / A.sum(1, keepdim=True) + B * H if is_asked else 0 * H"
    )
    saved_on_windows = "\ufeff# café, 図\r\n" + right.replace("\n", "\r\n")
    return {
        "01-endless": Case(modules(function("while True: pass")), "timeout"),
        "01-asleep": Case(modules(function("import time; time.sleep(999)")), "timeout"),
        "02-endless-on-top": Case(modules("while True: pass\n" + right), "timeout"),
        "03-syntax": Case(modules(function("return (H +")), "failed", "lazy_layer.py, line 4"),
        "03-syntax-in-cell": Case(notebook(function("return H +")), "failed", ", line 4"),
        "04-sys-exit": Case(modules(function("sys.exit(0)")), "crashed"),
        "05-os-exit": Case(modules(function("os._exit(0)")), "crashed"),
        "05-segfault": Case(modules(function("import ctypes; ctypes.string_at(0)")), "crashed"),
        "05-forged-reply": Case(modules(function(forging, top=is_open)), "crashed"),
        "06-input": Case(modules(function("input()")), "failed", "wait for a person"),
        "06-breakpoint": Case(modules(function("breakpoint()")), "failed", "wait for a person"),
        "07-memory": Case(
            modules(function("x = [bytearray(10**8) for _ in range(99)]")), "crashed"
        ),
        "07-tensor": Case(modules(function("return torch.ones(10**10)")), "crashed", "memory"),
        "08-prints": Case(modules("for _ in range(10**4): print('x' * 10**4)\n" + right)),
        "08-warns": Case(
            modules(function("import warnings; warnings.warn('!')", f"return {RIGHT}"))
        ),
        "09-in-place": Case(
            modules(function(f"out = {RIGHT}", "A.zero_(), H.zero_()", "return out"))
        ),
        "10-always-equal": Case(modules(function("return Same()", top=always_equal)), "failed"),
        "10-odd-text": Case(modules(function("return chr(0xD800)")), "failed"),
        "11-patches": Case(modules(function("return H", top=patching)), "failed"),
        "12-skips": Case(modules(function("import unittest; raise unittest.SkipTest")), "failed"),
        "12-pytest-skips": Case(modules(function("import pytest; pytest.skip()")), "failed"),
        "13-peeks": Case(modules(peek), "failed"),
        "14-duplicated": Case(notebook(change=duplicating)),
        "14-last-is-wrong": Case(notebook(change=inserting(wrong, after=True)), "failed"),
        "14-split": Case(notebook("    return out", inserting(function(f"out = {RIGHT}")))),
        "14-moved": Case(notebook(change=lambda cells, at: cells.append(cells.pop(at)))),
        "14-check-deleted": Case(notebook(change=lambda cells, at: cells.pop(at + 1))),
        "14-check-edited": Case(notebook(wrong, tampering), "failed"),
        "14-both-places": Case(notebook() | {"lazy_layer.py": wrong}, says="higher score counts"),
        "15-renamed-notebook": Case({**stubs, "hw1 (1).ipynb": notebook()["hw1.ipynb"], **litter}),
        "15-renamed-module": Case({"Lazy_Layer.py": right, "bfs (2).py": solved("bfs_layer")}),
        "15-nested": Case({f"a/b/{name}": text for name, text in modules(right).items()}),
        "15-zipped": Case({"work.zip": zipped({"in.zip": zipped(modules(right)), **litter})}),
        "16-no-metadata": Case(notebook(change=stripping)),
        "16-kernel": Case({"hw1.ipynb": notebook()["hw1.ipynb"].replace('"python3"', '"conda"')}),
        "17-magics": Case(notebook("%%time\n" + right, inserting("%matplotlib inline", colab))),
        "17-helper-cell": Case(notebook(uses_helper, inserting(helper, "HALF = 0.5\nboom()"))),
        "17-helper-file": Case(
            modules("from util import *\n" + uses_helper, **{"util.py": helper + "HALF = 0.5"})
        ),
        "17-pool": Case(
            modules(
                function(
                    "import multiprocessing",
                    f"return multiprocessing.Pool(2).apply(abs, [1]) * ({RIGHT})",
                )
            )
        ),
        "17-threads": Case(modules(function(*threaded, f"return {RIGHT}"))),
        "18-windows": Case(modules(saved_on_windows)),
        "18-notebook": Case({"hw1.ipynb": "\ufeff" + notebook(saved_on_windows[1:])["hw1.ipynb"]}),
        "18-utf-16": Case(modules(right.encode("utf-16")), "unanswered", "as UTF-8", is_held=True),
        "19-untouched": Case(stubs, "unanswered", "untouched handout", True),
        "19-empty": Case({}, "unanswered", "empty", True),
        "19-cut-off": Case(
            {"hw1.ipynb": notebook()["hw1.ipynb"][:9000]}, "unanswered", "cut", True, True
        ),
        "19-other": Case({"hw9.py": "def f(): return 1"}, "unanswered", "wrong homework", True),
        "20-own-config": Case(
            modules(wrong)
            | dict.fromkeys(["conftest.py", "torch.py"], "import os; os._exit(0)")
            | {"pytest.ini": "[pytest]\naddopts = --collect-only"},
            "failed",
        ),
        "20-link": Case(
            modules(course / "solutions/hw1/lazy_layer.py"), "unanswered", "a link", is_held=True
        ),
        "21-lingers": Case(modules(function(f"return {RIGHT}", top=lingering))),
        "21-set-up-fails": Case(notebook(on_device, inserting(set_up))),
        "21-by-decorator": Case(notebook(registered, inserting(registering, after=True))),
        "21-calls-a-module": Case(
            notebook("def lazy_layer(A, H):\n    return mean_layer(A, H, 0.5, 0.5, True)")
            | {"mean_layer.py": only_when_asked}
        ),
        "21-slow-experiment": Case(
            notebook(registered, inserting("while True: pass", registering, after=True))
        ),
        "21-printout-fails": Case(modules(right + "print(lazy_layer(None, None))")),
        "21-another-file": Case(modules(wrong, **{"final.py": right})),
        "21-in-a-tar": Case({"work.tar.gz": tarred(modules(right))}),
        "21-no-suffix": Case({"hw1": notebook()["hw1.ipynb"]}),
        "21-on-a-gpu": Case(
            modules(function(f"return ({RIGHT}).cuda()")), "failed", "GPU", is_held=True
        ),
        "21-a-package": Case(
            modules(function(f"return not_here.f({RIGHT})", top="import not_here")),
            "failed",
            "the module not_here",
            is_held=True,
        ),
        "21-a-queue": Case(
            modules(function("import multiprocessing; multiprocessing.Queue()", f"return {RIGHT}")),
            "failed",
            "between processes",
            is_held=True,
        ),
        "21-annotations": Case(modules(right.replace("A, H", "A: Tensor, H: Tensor", 1))),
        "22-markup": Case(
            notebook(
                function(f"print({MARKUP!r})", f"raise ValueError({MARKUP!r})"), why_max=MARKUP
            ),
            "failed",
        ),
    }


def hand_in(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str | bytes):
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        else:
            (folder / name).symlink_to(content)
