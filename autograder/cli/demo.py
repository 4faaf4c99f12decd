"""`autograder demo`: a made-up class, graded in a scratch course."""

import shutil
import tempfile
from pathlib import Path

from autograder.authoring.new_course import new_course
from autograder.authoring.sample_class import draw_answers, hand_in_modules, hand_in_notebook
from autograder.book.grading import grade_class
from autograder.book.records import read_standings
from autograder.console import show_table
from autograder.course.bundled import bundled_course
from autograder.course.settings import Assignment, assignment_names, load_assignment
from autograder.records.results import load_result
from autograder.staff.report import write_reports

CLASS_SIZE = 24


def _make_class(assignment: Assignment) -> None:
    for number in range(1, CLASS_SIZE + 1):
        folder = assignment.submitted(f"made-up-{number:02}")
        answers = draw_answers(assignment, number, wrong=number % 4)
        last = assignment.exercises[-1].id
        if number == 5:
            answers[last] = f"import os\n\nos._exit(1)\n{answers[last]}"
        if number == CLASS_SIZE:
            shutil.copytree(assignment.handout, folder)
        elif number % 2:
            hand_in_modules(folder, answers)
        else:
            hand_in_notebook(folder, assignment.handout_notebook, answers)


def run_demo() -> None:
    root, name = Path(tempfile.mkdtemp(prefix="gnn-demo-")), assignment_names(bundled_course())[0]
    new_course(root, only=[name])
    assignment = load_assignment(root, name)
    _make_class(assignment)
    print(f"Grading {name} for {CLASS_SIZE} made-up students in {root}\n", flush=True)
    grade_class(assignment, assignment.students(), trusted=True)
    rows = [["student", "score", "what went wrong"]]
    for result in filter(None, (load_result(assignment, each) for each in assignment.students())):
        faults = [
            f"{id}: {' + '.join(each.mistakes) or each.status}"
            for id, each in result.exercises.items()
            if each.status != "passed"
        ]
        rows.append([result.student, f"{result.score:g}", ", ".join(result.flags or faults)])
    show_table(rows)
    standings = read_standings(assignment)
    page = write_reports(assignment, standings)
    print(f"\nThe class report, with a link to each student's feedback: {page}")
