"""A resubmission of only the files that changed must not cost the answers in the others."""

from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from autograder.course.settings import Assignment
from autograder.records.history import write_files
from autograder.submission.work import Work, read_work

UNSEEN_ATTEMPTS = (
    "This is a resubmission of some of the files, and Canvas's zip leaves out the earlier "
    "attempts. Add their files to the folder, or use `autograder canvas pull`"
)


def still_needed(
    assignment: Assignment, earlier: dict[str, bytes], later: dict[str, bytes]
) -> dict[str, bytes]:
    """The earlier files that the later work lacks, if without them an answer would be lost."""
    taken = {*later, *(folder for name in later for folder in _folders_of(name))}
    dropped = {
        name: content
        for name, content in earlier.items()
        if name not in taken and later.keys().isdisjoint(_folders_of(name))
    }
    if not dropped:
        return {}
    without, together = _work(assignment, later), _work(assignment, dropped | later)
    # A PDF or a photo may be where the written answers are.
    has_lost_document = bool(together.documents) and not without.documents
    has_blank_question = not all(without.written.values())
    if _answered(together) - _answered(without) or (has_lost_document and has_blank_question):
        return dropped
    return {}


def lacks_modules(assignment: Assignment, files: dict[str, bytes]) -> bool:
    """Whether this is some of the exercises' modules, and nothing answers the other exercises."""
    absent = {each.id for each in assignment.exercises if f"{each.id}.py" not in files}
    has_all_in_one = any(name.endswith((".ipynb", ".zip")) for name in files)
    if has_all_in_one or len(absent) in (0, len(assignment.exercises)):
        return False
    return bool(absent - _answered(_work(assignment, files)))


def _folders_of(name: str) -> list[str]:
    return [str(folder) for folder in PurePosixPath(name).parents]


def _answered(work: Work) -> set[str]:
    exercises = {id for id, answers in work.answers.items() if answers}
    return exercises | {id for id, text in work.written.items() if text}


def _work(assignment: Assignment, files: dict[str, bytes]) -> Work:
    with TemporaryDirectory() as folder:
        write_files(Path(folder), files)
        return Work.of(assignment, "", read_work(Path(folder)))
