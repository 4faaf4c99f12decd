"""Holds each total that the LMS's word, or its lack, puts in doubt."""

from autograder.course.settings import Assignment
from autograder.records.intake import Intake, read_intake
from autograder.records.standing import Standing


def hold_late(assignment: Assignment, standings: list[Standing], given: object) -> None:
    intakes, deadline = read_intake(assignment), assignment.settings.deadline
    for each in standings:
        intake = intakes.get(each.student, Intake())
        for reason in intake.holds:
            each.hold("waiting", reason)
        if intake.is_excused:
            each.hold("waiting", "excused")
        has_time = (assignment.submitted(each.student) / "timestamp.txt").exists()
        if each.total is None or has_time or not (deadline and deadline.has_penalties):
            continue
        if intake.lateness == "late":
            each.hold("waiting", "late by an unknown time: write the time in timestamp.txt")
        elif intake.lateness == "unknown" and intake.source == "moodle":
            mend = "save a new one as roster.csv, or write the time in timestamp.txt"
            each.hold("waiting", f"no Moodle worksheet says whether this work was late: {mend}")
