"""Each student's feedback page: the same through a report, an LMS or nbgrader's exchange."""

from markupsafe import Markup

from autograder.course.questions import read_questions
from autograder.course.settings import Assignment
from autograder.records.results import load_result
from autograder.records.standing import Standing
from autograder.staff.pages import TEMPLATES, read_names, title
from autograder.submission.result import Result


class FeedbackPages:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._names = read_names(assignment)
        # Only the prompts: the template cannot show a marking guide that it is never given.
        self._prompts = {id: each.prompt for id, each in read_questions(assignment).items()}

    def page(self, standing: Standing) -> bytes | None:
        """Self-contained HTML, the same for the same standing. None if nothing was graded."""
        result = self.result_of(standing)
        return self.whole_page(self.body(standing, result)) if result else None

    def result_of(self, standing: Standing) -> Result | None:
        """A result that outlives its work may be that of a group which the student left."""
        return load_result(self._assignment, standing.student) if standing.has_work else None

    def body(self, standing: Standing, result: Result) -> Markup:
        name = self._names.get(standing.student, standing.student)
        template = TEMPLATES.get_template("student.html")
        return Markup(template.render(name=name, it=standing, result=result, prompts=self._prompts))

    def whole_page(self, body: Markup) -> bytes:
        page = TEMPLATES.get_template("page.html").render(title=title(self._assignment), body=body)
        return page.encode(errors="replace")
