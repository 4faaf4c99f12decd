from pathlib import Path

from autograder.book.converters import configure

c = get_config()  # noqa: F821
configure(c, Path(__file__).resolve().parent)

c.CourseDirectory.course_id = "gnn"
