"""Finds each exercise's answers in a submission, in the order in which they are tried."""

import posixpath
import re
from dataclasses import dataclass, field, replace
from itertools import groupby

from gnnkit.answers.answer import Answer, Step, verbatim
from gnnkit.answers.cells import read_text
from gnnkit.answers.document import Document
from gnnkit.answers.files import MB, Files
from gnnkit.answers.given import Given
from gnnkit.answers.statements import Statement, read_block
from gnnkit.answers.submission import Submission

MAX_ANSWERS = 12  # different ones, to one exercise
MAX_DATA_BYTES = 4 * MB  # of a file that an answer opens

_LOADS_CODE = re.compile(r"import|open|exec|load|run_")


@dataclass
class Found:
    """All the slices first, then the wholes that could do better."""

    answers: list[Answer] = field(default_factory=list)
    is_cut_short: bool = False  # there are more than MAX_ANSWERS
    misnamed: str = ""  # where there is code for the exercise that does not define its name


def find_answers(submission: Submission, exercise: str) -> Found:
    slices: dict[str, Answer] = {}
    wholes: dict[str, Answer] = {}
    found = Found()
    # An exercise's own module comes first.
    for document in sorted(
        submission.documents, key=lambda each: submission.named_for(each.name) != exercise
    ):
        sliced = _slice(submission, document, exercise)
        whole = _whole(submission, document, exercise, sliced)
        if sliced:
            slices.setdefault(sliced.fingerprint, sliced)
        if whole:
            wholes.setdefault(whole.fingerprint, whole)
        if whole and document.name in submission.notebooks and _may_overwrite(whole.steps):
            stopping = replace(whole, stops_cells=True)
            wholes.setdefault(stopping.fingerprint, stopping)
        if len(slices) > MAX_ANSWERS or len(wholes) > 2 * MAX_ANSWERS:
            found.is_cut_short = True
            break
    found.answers = [*slices.values()][:MAX_ANSWERS] + [*wholes.values()]
    if not slices:
        found.misnamed = _misnamed(submission, exercise)
    return found


def module_answer(name: str, text: str, names: list[str]) -> Answer:
    """All of one module, as the grader would run it."""
    exercise = name.removesuffix(".py")
    submission = Submission(Files({name: text.encode()}), {exercise: names}, Given())
    found = find_answers(submission, exercise).answers
    return found[-1] if found else verbatim(name, text)


def _slice(
    submission: Submission, document: Document, exercise: str, may_borrow: bool = True
) -> Answer | None:
    names = submission.exercises[exercise]
    steps = document.slice(exercise, names, _has_lead_in(submission, document))
    own = [step for step in steps if step.role == "answer"]
    if not own:
        return None
    answer = Answer(own[0].origin, steps, "\n".join(step.statement.meaning for step in own))
    return _equipped(submission, document, answer, names if may_borrow else None)


def _whole(
    submission: Submission, document: Document, exercise: str, sliced: Answer | None
) -> Answer | None:
    """None where running all of the document could add nothing."""
    names = submission.exercises[exercise]
    covered = {step.statement for step in sliced.steps} if sliced else set()
    if sliced and not sliced.is_main:  # then its `if __name__ == "__main__"` did nothing
        covered = {each for each in covered if "__main__" not in each.meaning}
    rest = [each for each in document.written if each not in covered]
    needed = set(names).union(*(each.uses for each in covered))
    if not any(_may_matter(submission, each, names, needed) for each in rest):
        return None
    is_own_module = submission.is_module(document.name) and (
        submission.named_for(document.name) == exercise
    )
    touches_it = any("*" in s.binds or not s.uses.isdisjoint(names) for s in rest)
    if not (sliced or is_own_module or (touches_it and not submission.is_module(document.name))):
        return None
    steps = document.whole(exercise, names, _has_lead_in(submission, document))
    whole = Answer(document.name, steps, is_whole=True)
    if sliced:
        whole.origin, whole.meaning = sliced.origin, sliced.meaning
    return _equipped(submission, document, whole, names)


def _may_matter(
    submission: Submission, statement: Statement, names: list[str], needed: set[str]
) -> bool:
    """False for a library's import, and for another exercise's answer that is not `needed`."""
    if statement.is_import:
        words = set(re.findall(r"\w+", statement.meaning))
        own_modules = {posixpath.basename(name).removesuffix(".py") for name in submission.scripts}
        return not words.isdisjoint(own_modules | set(names))
    other_answers = submission.answer_names - needed
    is_another_answer = bool(statement.binds) and statement.binds <= other_answers
    return not is_another_answer or statement.meaning.startswith("@")


def _may_overwrite(steps: list[Step]) -> bool:
    """Whether going on after a failure could undo something, which a notebook would have kept."""
    bound: set[str] = set()
    for _, cell in groupby(steps, key=lambda step: step.origin):
        may_have_failed = False
        for each in (step.statement for step in cell):
            acts = not (each.is_definition or each.is_import or each.is_blank)
            touched = each.binds | each.uses if acts else each.binds
            may_have_failed |= each.meaning.startswith(("if ", "with "))
            if may_have_failed and touched & bound:
                return True
            may_have_failed |= not each.is_blank
            if not each.is_import:
                bound |= each.binds
    return False


def _has_lead_in(submission: Submission, document: Document) -> bool:
    """In an export, what precedes a definition is the entire lesson."""
    return document.name in submission.notebooks or submission.is_module(document.name)


def _equipped(
    submission: Submission, document: Document, answer: Answer, own_names: list[str] | None
) -> Answer:
    """With its files and, given `own_names`, with the answers that it calls in other files."""
    answer.is_main = answer.is_whole or not submission.is_module(document.name)
    answer.files = _mentioned_files(submission, document.name, answer.steps)
    if own_names is None:
        return answer
    used = {name for step in answer.steps for name in step.statement.uses} - set(own_names)
    for exercise, names in submission.exercises.items():
        lacking = [name for name in names if name in used and document.definition(name) is None]
        for other in submission.documents if lacking else []:
            if lent := _slice(submission, other, exercise, may_borrow=False):
                answer.borrowed |= dict.fromkeys(lacking, lent)
                answer.files = lent.files | answer.files
                break
    answer.steps = [  # without the stubs that would take their place
        step
        for step in answer.steps
        if not (step.statement.is_blank and step.statement.binds & answer.borrowed.keys())
    ]
    return answer


def _misnamed(submission: Submission, exercise: str) -> str:
    """The file or cell whose code may be the answer, under another name."""
    for name, cells in submission.notebooks.items():
        for cell in cells:
            statements = read_block(cell.text).statements if cell.grade_id == exercise else ()
            if any(submission.given.is_own(each) and not each.is_import for each in statements):
                return f"{name}, cell {cell.number}"
    for document in submission.documents:
        if submission.is_module(document.name):
            is_own = submission.named_for(document.name) == exercise
            is_suspect = is_own and any(not each.is_import for each in document.written)
        else:
            has_stub = any(map(document.binds, submission.exercises[exercise]))
            is_suspect = not has_stub and _has_stray_definition(document, submission.answer_names)
        if is_suspect:
            return document.name
    return ""


def _has_stray_definition(document: Document, answer_names: set[str]) -> bool:
    used = answer_names.union(*(each.uses for each in document.written))
    return any(
        each.is_definition and each.binds.isdisjoint(used) and not each.meaning.startswith("@")
        for each in document.written
    )


def _mentioned_files(submission: Submission, source: str, steps: list[Step]) -> dict[str, bytes]:
    """The files that the steps may import or open, by the paths at which they expect them."""
    home = posixpath.dirname(source)
    names = [*submission.scripts, *submission.others]
    others = {
        name.removeprefix(f"{home}/"): submission.contents[name]
        for name in names
        if name != source and len(submission.contents[name]) <= MAX_DATA_BYTES
    }
    for name, content in submission.made_by_cells.items():
        others.setdefault(name.removeprefix(f"{home}/"), content)
    for name in [name for name in others if name.endswith(".py")]:  # as if it were on sys.path
        others.setdefault(posixpath.basename(name), others[name])
    for name in submission.scripts:  # a renamed module is still imported by its exercise's id
        if name != source and (exercise := submission.named_for(name)):
            others.setdefault(f"{exercise}.py", submission.contents[name])
    mentioned: dict[str, bytes] = {}
    unsearched = ["\n".join(step.statement.meaning for step in steps)]
    while unsearched and others:
        text = unsearched.pop()
        loading = " ".join(filter(_LOADS_CODE.search, text.split("\n")))
        loaded, words = (set(re.findall(r"\w+", each)) for each in (loading, text))
        for name in list(others):
            if name.endswith(".py"):
                if name.split("/")[0].removesuffix(".py") in loaded:
                    mentioned[name] = others.pop(name)
                    unsearched.append(read_text(mentioned[name]))
            elif (parts := re.findall(r"\w+", posixpath.basename(name))) and words >= set(parts):
                is_named = len(parts) > 1 or re.search(rf"['\"/]{parts[0]}['\"]", text)
                if is_named:
                    mentioned[name] = others.pop(name)
    return mentioned
