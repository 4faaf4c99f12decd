"""Builds downloads as Canvas, Moodle and Gradescope make them. Every student is made up."""

import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path

from autograder.course.settings import Assignment, load_assignment
from autograder.records.standing import Part, Standing

Files = Mapping[str, str | bytes]


def write_zip(path: Path, files: Files, day: int = 1, links: Collection[str] = ()) -> Path:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name, (2027, 2, day, 12, 0, 0))
            info.external_attr = (0o120777 if name in links else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return path


def write_folder(path: Path, files: Files) -> Path:
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def canvas_files(
    work: Mapping[str, Files], late: Collection[str] = (), first_upload: int = 7000
) -> Files:
    """`work` is keyed by Canvas user id. A later download needs a higher `first_upload`."""
    files = [(id, name, content) for id in work for name, content in work[id].items()]
    return {
        f"sample{id}x_{'LATE_' * (id in late)}{id}_{upload}_{name}": content
        for upload, (id, name, content) in enumerate(files, first_upload)
    }


def canvas_zip(
    path: Path, work: Mapping[str, Files], late: Collection[str] = (), first_upload: int = 7000
) -> Path:
    return write_zip(path, canvas_files(work, late, first_upload))


def canvas_gradebook(
    ids: Collection[str], column: str = "Homework 1 (901)", points: str = "100.00"
) -> str:
    """Each student's SIS id is `S<id>`, and their login `sample<id>`."""
    return (
        f"Student,ID,SIS User ID,SIS Login ID,Section,Quiz (900),{column},Current Score\n"
        ",,,,,,Manual Posting,\n"
        f"    Points Possible,,,,,5.00,{points},(read only)\n"
        + "".join(f'"Sample, {id}x",{id},S{id},sample{id},Graphs,4.00,,80.00\n' for id in ids)
        + '"Student, Test",99999,,0f3a9c,Graphs,,,\n'
    )


def moodle_files(work: Mapping[tuple[str, int], Files], joint: str = "_/") -> Files:
    """`work` is keyed by name and participant id. `joint` is `_/`, `/`, or `_` (flat)."""
    return {
        f"{name}_{id}_assignsubmission_file{joint}{file}": content
        for (name, id), files in work.items()
        for file, content in files.items()
    }


def moodle_worksheet(
    students: Collection[tuple[str, int]], maximum: str = "100.00", late: Collection[int] = ()
) -> str:
    """Each student's address is `<first name>@example.edu`."""
    return (
        'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade",'
        '"Last modified (grade)","Feedback comments"\n'
    ) + "".join(
        f'"Participant {id}","{name}",{name.split()[0].lower()}@example.edu,'
        f'"Submitted for grading{" - 2 hours late" * (id in late)}",,"{maximum}",-,\n'
        for name, id in students
    )


def gradescope_files(submissions: Collection[tuple[list[str], str, Files]]) -> Files:
    """Each submission is its submitters' ids, its time and its files."""
    export: dict[str, str | bytes] = {}
    metadata = "---\n"
    for number, (ids, time, files) in enumerate(submissions, 1):
        metadata += f"submission_{number}:\n  :created_at: {time}\n  :submitters:\n"
        for id in ids:
            metadata += f"  - :name: Sample {id}\n    :sid: '{id}'\n    :email: {id}@example.edu\n"
        export |= {f"submission_{number}/{name}": content for name, content in files.items()}
    export["submission_metadata.yml"] = metadata
    return {f"assignment_42_export/{name}": content for name, content in export.items()}


def bare_assignment(root: Path, name: str = "hw1", more: str = "") -> Assignment:
    """An assignment with nothing but its settings: enough to collect and to export."""
    settings = 'format = 1\ntitle = "Graph layers"\n'
    settings += '[[exercise]]\nid = "layer"\ndefines = ["layer"]\npoints = 100\n'
    write_folder(root, {f"source/{name}/assignment.toml": settings + more})
    return load_assignment(root, name)


def graded(student: str, score: float = 80.0, comment: str = "", **more) -> Standing:
    part = Part(100, score, "automatic", comment=comment)
    return Standing(student, "graded", {"layer": part}, **more)


def held(student: str, state: str, *reasons: str) -> Standing:
    return Standing(student, state, {"layer": Part(100)}, notes=[*reasons], reasons=[*reasons])


def tree(folder: Path) -> dict[str, str]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("latin-1") for path in files}


def submitted(hw: Assignment) -> dict[str, dict[str, str]]:
    return {student: tree(hw.submitted(student)) for student in hw.students()}
