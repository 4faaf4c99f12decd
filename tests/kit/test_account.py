"""Everything handed in is accounted for, and clean work is never held."""

import json
import re
import subprocess
import sys

import pytest
from helpers import ROOT, solved
from hypothesis import given, settings
from hypothesis import strategies as st
from real_class import HANDOUT, code, hand_in, inserting, notebook, stripping, tarred, zipped

from autograder.authoring.sample_class import draw_answers, hand_in_modules, hand_in_notebook
from autograder.course.settings import assignment_names, load_assignment
from autograder.submission.digests import digest
from autograder.submission.work import Work, read_work
from gnnkit.answers.files import Files
from gnnkit.answers.given import Given
from gnnkit.answers.jupyter import read_cells
from gnnkit.result import Check, ExerciseResult

HW1 = load_assignment(ROOT, "hw1")
PROSE = "The mean shrinks on a star with many leaves, so a threshold fails there."
PDF = b"%PDF-1.7\n" + bytes(range(256)) * 17_000  # 4.3 MB


def work_of(files):
    contents = {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}
    return Work.of(HW1, "s", Files(contents))


def result_of(work, status="failed"):
    """As if every answer that was found had this status."""
    return work.result(
        {
            id: ExerciseResult(0, 1, status if answers and answers[0].meaning else "unanswered")
            for id, answers in work.answers.items()
        }
    )


def waits(result, id):
    return id in result.holds or result.automatic_scores()[id] is None


def in_marimo(cell):
    """hw1's marimo notebook, with this in place of the cell for the first written answer."""
    stub = r"@app.cell\ndef written_why_max\(.*?    return"
    text, count = re.subn(stub, lambda _: cell, HW1.handout_marimo.read_text(), flags=re.DOTALL)
    assert count == 1
    return {"hw1_marimo.py": text}


def exported(text):
    """As nbconvert writes a notebook whose first written answer is `text`."""
    cells = json.loads(notebook(why_max=text)["hw1.ipynb"])["cells"]
    parts = ["#!/usr/bin/env python\n# coding: utf-8"]
    for cell in cells:
        source = "".join(cell["source"])
        comment = "\n".join(f"# {line}" for line in source.split("\n"))
        parts.append(f"# In[ ]:\n\n\n{source}" if cell["cell_type"] == "code" else comment)
    return "\n\n".join(parts)


@pytest.mark.parametrize("name", assignment_names(ROOT))
def test_an_untouched_handout_is_all_the_handouts_own(name):
    assignment = load_assignment(ROOT, name)
    work = Work.of(assignment, "s", read_work(assignment.handout))
    assert not any([*work.answers.values(), *work.written.values(), work.other_text, work.flags])
    assert {item.kind for item in work.account.items} <= {"handout", "litter"}
    assert not result_of(work).holds and "untouched" in result_of(work).flags[0]


@pytest.mark.parametrize("name", assignment_names(ROOT))
def test_a_cell_added_to_a_marimo_lesson_is_no_written_answer(name):
    assignment = load_assignment(ROOT, name)
    added = "@app.cell\ndef _():\n    for _ in range(2):\n        pass\n    return\n\n\n@app.cell"
    text = assignment.handout_marimo.read_text().replace("@app.cell", added, 1)
    work = Work.of(assignment, "s", Files({"mine.py": text.encode()}))
    assert not any([*work.written.values(), work.other_text])


def test_a_missed_name_is_held_only_if_the_students_code_sets_it():
    setting = "import os\nif 'COLAB_GPU' in os.environ:\n    device = 'cpu'\n"
    work = work_of({"masks.py": setting + solved("masks")})
    for name, is_held in {"device": True, "devise": False, "torch": False}.items():
        check = Check("one", True, 1, "failed", f"NameError: name {name!r} is not defined")
        result = work.result({"masks": ExerciseResult(0, 1, "failed", checks=[check])})
        assert ("masks" in result.holds) == is_held


def test_an_answer_without_a_return_is_not_called_misnamed():
    work = work_of({"masks.py": "def build_masks(*args):\n    print(args)"})
    assert "returns nothing" in result_of(work, "unanswered").flags[0]


@pytest.mark.slow
def test_of_200_clean_submissions_none_is_held(tmp_path):
    for number in range(200):
        answers = draw_answers(HW1, number, wrong=number % 3)
        answers = dict(list(answers.items())[: number % 9])  # the others are left blank
        if number % 2:
            hand_in_notebook(tmp_path / str(number), HW1.handout_notebook, answers)
        else:
            stubs = {e.id: (HANDOUT / f"{e.id}.py").read_text() for e in HW1.exercises}
            hand_in_modules(tmp_path / str(number), stubs | answers)
        work = Work.of(HW1, "s", read_work(tmp_path / str(number)))
        result = result_of(work)
        assert not [id for id in result.automatic_scores() if waits(result, id)], number
        assert {id for id, found in work.answers.items() if found} == answers.keys()
        assert not any(found[0].is_whole for found in work.answers.values() if found)


@pytest.mark.parametrize(
    "files",
    [
        {"answers.pdf": PDF},
        {"photo.HEIC": PDF},
        {"README.md": (HANDOUT / "README.md").read_text() + PROSE},
        {"requirements.txt": PROSE},
        {"tests/answers.txt": "A star."},
        {".answers": "A star."},
        {"hw1.py": exported("A star.")},
        {"notes.py": f'"""{PROSE}"""'},
        {"masks.py": f"{solved('masks')}\n\n# {PROSE}\n"},
        {"masks.py": f"{solved('masks')}\nfirst = {PROSE!r}\n"},
        {"masks.py": f"# Question 1: a star.\n{solved('masks')}"},
        notebook(change=lambda cells, at: cells.append(code("# A star fails."))),
        notebook(change=lambda cells, at: cells.append(code(f"print({PROSE!r})"))),
        notebook(change=lambda cells, at: cells.append(code(PROSE))),
        notebook(change=lambda cells, at: cells.append(code(f"%%markdown\n{PROSE}"))),
        notebook(change=lambda cells, at: cells.append(code(f"display(Markdown({PROSE!r}))"))),
        notebook(test_leak=f"Q1: {PROSE}\n\nQ2: The test nodes."),
        {"answers.py": PROSE},
        in_marimo('app._unparsable_cell(\n    "A star.",\n    name="written_why_max"\n)'),
        in_marimo("@app.cell\ndef _(mo):\n    mo.image('star.png')\n    return"),
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_written_answer_may_be_anywhere(files):
    assert waits(result_of(work_of(files)), "why_max")


@pytest.mark.parametrize(
    "files",
    [
        {"hw1.py": exported("YOUR ANSWER HERE")},
        {"hw1.py": "# ---\n# jupyter:\n#   text_representation: percent\n# ---\n\n# %%\nk = 1"},
        {"masks.py": f"# Made-up Student, section B. {PROSE}\n\n{solved('masks')}"},
        notebook(change=stripping),
        notebook(change=inserting("def helper(A, H, if_it_is_not_none)\n    return A")),
        notebook(change=inserting(f"plt.title({PROSE!r})")),
        notebook(change=inserting("# print(lazy_layer(A, H))\n# x = x + 1")),
        notebook(change=inserting(f"# {PROSE}\ndef helper(A):\n    # {PROSE}\n    return A")),
        {"masks.py": f'"""{PROSE}"""\n{solved("masks")}', "requirements.txt": "torch\nscipy>=1"},
    ],
)
def test_comments_on_code_are_no_written_answer(files):
    assert result_of(work_of(files)).automatic_scores()["why_max"] == 0


def test_written_answers_need_no_metadata_and_keep_their_pictures():
    def add_a_cell_and_strip(cells, at):
        place = next(n for n, cell in enumerate(cells) if cell["source"] == "One.")
        picture = {"a b.png": {"image/png": "AAAA"}}
        more = {"source": "![](attachment:a%20b.png)", "attachments": picture}
        cells.insert(place + 1, cells[place] | more)
        stripping(cells, at)

    work = work_of(notebook(change=add_a_cell_and_strip, why_max="One."))
    assert work.written == {"why_max": "One.\n\n![](data:image/png;base64,AAAA)", "test_leak": ""}
    assert not work.other_text


def test_colabs_export_of_the_lesson_is_not_the_students_prose():
    cells = read_cells(HW1.handout_notebook.read_bytes())
    parts = [cell.text if cell.kind == "code" else f'"""{cell.text}\n"""' for cell in cells]
    export = "\n\n".join(['"""Automatically generated by Colab."""', *parts])
    assert not work_of({"hw1.py": export}).other_text
    assert (
        work_of({"hw1.py": export.replace("YOUR ANSWER HERE", "A star.")}).other_text == "A star."
    )


def test_an_earlier_wording_of_a_handout_stays_known():
    first = Given().including([("README.md", b"Hand in by Monday.")])
    second = first.including([("README.md", b"Hand in by Friday.")])
    assert second.has_text("Hand in by Monday.") and not second.has_text("Hand in by Sunday.")


@pytest.mark.slow
def test_both_marimo_notebooks_are_read(tmp_path):
    ours = HW1.handout_marimo.read_text().replace("YOUR ANSWER HERE", "It would\n    return 0", 1)
    assert work_of({"mine.py": ours}).written == {"why_max": "It would\nreturn 0", "test_leak": ""}
    answers = {each.id: solved(each.id) for each in HW1.exercises}
    hand_in(tmp_path, notebook(**answers, why_max="A *star*."))
    command = [sys.executable, "-m", "marimo", "-q", "convert", "hw1.ipynb", "-o", "out.py"]
    subprocess.run(command, cwd=tmp_path, check=True)
    work = work_of({"hw1.py": (tmp_path / "out.py").read_bytes()})
    assert all(work.answers.values()) and not work.other_text
    assert work.written == {"why_max": "A *star*.", "test_leak": ""}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"work.7z": b"7z\xbc\xaf\x27\x1c\0\4"}, "work.7z was not read"),
        ({"hw1.ipynb": notebook()["hw1.ipynb"][:9000]}, "cut off"),
        ({"scan.pdf": PDF}, "scan.pdf may hold one"),
        ({"mine.md": "See:\n```\ndef lazy_layer(A, H): ...\n```"}, "mine.md may hold"),
        ({"lazy_layer.py": "def lazy(A, H): return H"}, "does not define lazy_layer"),
        (notebook("def lazy(A, H): return H", stripping), "does not define lazy_layer"),
        ({f"v{n}.py": f"def lazy_layer(A, H): return {n}" for n in range(13)}, "12 of its drafts"),
    ],
)
def test_lost_points_wait_while_the_answer_may_be_elsewhere(files, words):
    assert words in result_of(work_of(files)).holds["lazy_layer"]


def test_full_marks_stand_beside_an_unread_file_but_not_beside_many_guesses():
    guesses = {f"{n}.py": f"ex1_h3 = {n}" for n in range(12)}
    work = work_of(guesses | {"masks.py": solved("masks"), "x.rar": b"Rar!\0"})
    result = result_of(work, "passed")
    assert "masks" not in result.holds and "12 different values" in result.holds["by_hand"]
    assert "by_hand has 12 different answers" in result.flags[1]


def test_only_a_change_of_content_is_changed_work():
    text = notebook()["hw1.ipynb"]
    saved_again = json.loads(text) | {"metadata": {"language_info": {"version": "3.13"}}}
    versions = [text, json.dumps(saved_again), notebook(why_max="New.")["hw1.ipynb"]]
    first, same, other = (digest(Files({"a.ipynb": each.encode()})) for each in versions)
    assert first == same != other


FOLDERS = ["", "a/b/", "tests/", "gnnkit/", "hw1_support/", "feedback/", ".hidden/", "__pycache__/"]
SUFFIXES = "|.py|.ipynb|.txt|.md|.pdf|.zip|.tar.gz|.7z|.json|.html|.py.html|.docx|.png|.csv|.bin"
RIGHT_CODE = solved("splits")
KINDS = [
    RIGHT_CODE.encode(),
    RIGHT_CODE.encode("utf-16"),
    f"My answer:\n{RIGHT_CODE}".encode(),
    notebook(splits=RIGHT_CODE)["hw1.ipynb"].encode(),
    notebook(splits=RIGHT_CODE)["hw1.ipynb"].encode()[:-50],
    zipped({"in/splits.py": RIGHT_CODE}),
    zipped({"in/splits.py": RIGHT_CODE})[:-30],
    tarred({"splits.py": RIGHT_CODE}),
    PDF[:999],
]


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.sampled_from(FOLDERS),
    st.text("abc .é_-", min_size=1, max_size=6).filter(lambda stem: stem.strip(".")),
    st.sampled_from(SUFFIXES.split("|")),
    st.sampled_from(KINDS),
    st.sampled_from([0, 0, 0, 15_000, 200_000, 5_000_000]),
)
def test_no_points_are_lost_to_a_file_that_was_not_read(
    tmp_path_factory, folder, stem, suffix, content, padding
):
    """The file holds an answer to splits, or could for all that the kit can see."""
    name, root = folder + stem + suffix, tmp_path_factory.mktemp("work")
    hand_in(root, {"masks.py": solved("masks"), name: content + b"\n" * padding})
    work = Work.of(HW1, "s", read_work(root))
    (root / name).unlink()
    is_litter = folder == "__pycache__/" or stem.startswith("._")
    assert is_litter or work.answers["splits"] or waits(result_of(work), "splits")
    assert any(name.startswith(i.name) or i.name.startswith(name) for i in work.account.items)
