"""One assignment in Canvas, through `canvasapi`. What Canvas answers is checked and typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import msgspec
import requests
from canvasapi.assignment import Assignment as ApiAssignment
from canvasapi.course import Course
from canvasapi.exceptions import CanvasException, Forbidden, ResourceDoesNotExist, Unauthorized
from canvasapi.group import GroupCategory
from canvasapi.requester import Requester
from canvasapi.util import combine_kwargs
from msgspec import Struct

from autograder.lms.canvas_transport import CanvasError, open_session
from autograder.records.people import Person


class Attachment(Struct):
    id: int
    display_name: str
    size: int
    url: str = ""


class Attempt(Struct, kw_only=True):
    submitted_at: datetime | None = None
    attachments: list[Attachment] = []
    body: str | None = None  # of a text entry
    url: str | None = None  # of a link that was handed in


class User(Struct):
    name: str = ""
    sis_user_id: str | None = None
    login_id: str | None = None
    email: str | None = None


class Group(Struct):
    id: int | None = None
    name: str | None = None


class Comment(Struct):
    id: int
    comment: str | None = None
    author_id: int | None = None


class Submission(Attempt):
    user_id: int
    user: User = msgspec.field(default_factory=User)
    group: Group | None = None
    submission_history: list[Attempt] = []
    submission_comments: list[Comment] = []
    excused: bool | None = None
    late: bool = False
    late_policy_status: str | None = None  # set by a person, or by a push
    cached_due_date: datetime | None = None
    score: float | None = None
    points_deducted: float | None = None

    @property
    def entered_score(self) -> float | None:
        """As it was typed or posted, before Canvas's own late policy."""
        return None if self.score is None else round(self.score + (self.points_deducted or 0), 2)

    def due(self, waived: datetime | None) -> datetime | None:
        """With a pardon by staff, which a push's own clearing of the status, `waived`, is not."""
        is_cleared_by_staff = self.late_policy_status == "none" and waived != self.submitted_at
        is_pardoned = is_cleared_by_staff or self.late_policy_status == "extended"
        return self.submitted_at if is_pardoned else self.cached_due_date

    def person(self) -> Person:
        id, user = str(self.user_id), self.user
        ids = list(dict.fromkeys(filter(None, [id, user.sis_user_id, user.login_id, user.email])))
        return Person(id, user.name, user.email or "", ids, {"canvas": id})


class Details(Struct):
    id: int
    name: str
    points_possible: float | None = None
    grading_type: str = "points"
    group_category_id: int | None = None
    grade_group_students_individually: bool | None = None
    anonymize_students: bool | None = None
    moderated_grading: bool | None = None


@contextmanager
def _explained(job: str) -> Iterator[None]:
    """The libraries' messages are left out, since they may quote headers and signed addresses."""
    try:
        yield
    except CanvasError as error:
        raise CanvasError(f"Could not {job}: {error}.") from None
    except (Unauthorized, Forbidden):
        raise CanvasError(f"Canvas does not let the token's owner {job}.") from None
    except ResourceDoesNotExist:
        raise CanvasError(f"Could not {job}: Canvas has nothing at that address.") from None
    except (CanvasException, requests.RequestException, msgspec.ValidationError) as error:
        raise CanvasError(f"Could not {job}: {type(error).__name__}.") from None
    except (KeyError, TypeError, AttributeError):
        raise CanvasError(f"Could not {job}: the answer is not as Canvas's API gives.") from None


def _typed(answer: Any, kind: Any) -> Any:
    return msgspec.convert(answer, kind, from_attributes=True)


class CanvasCourse:
    def __init__(self, site: str, id: int) -> None:
        self.requester = Requester(site, "")  # the session adds the token, where it belongs
        self.session = self.requester._session = open_session(site)
        self.api = Course(self.requester, {"id": id})

    def titles(self) -> dict[str, str]:
        """Of the course's assignments, by id."""
        with _explained("list the course's assignments"):
            return {str(each.id): each.name for each in self.api.get_assignments()}


class CanvasAssignment:
    def __init__(self, course: CanvasCourse, id: int) -> None:
        self._course = course
        self._path = f"courses/{course.api.id}/assignments/{id}/submissions"
        with _explained("read the assignment"):
            self._api: ApiAssignment = course.api.get_assignment(id)
            self.details: Details = _typed(self._api, Details)

    def submissions(self, *include: str) -> list[Submission]:
        """One for each student, whether or not they handed anything in."""
        with _explained("list the submissions"):
            listed = self._api.get_submissions(include=["user", "group", *include])
            rows = {each.user_id: _typed(each, Submission) for each in listed}
        return [each for each in rows.values() if each.user.name != "Test Student"]

    def submission(self, user: int) -> Submission:
        with _explained("read the submission"):
            found = self._api.get_submission(user, include=["submission_comments"])
            return _typed(found, Submission)

    def graded_together(self) -> list[list[int]]:
        """The users of each group in which Canvas gives one member's grade to all."""
        group_set = self.details.group_category_id
        if not group_set or self.details.grade_group_students_individually:
            return []
        with _explained("list the groups"):
            groups = GroupCategory(self._course.requester, {"id": group_set}).get_groups()
            return [[user.id for user in group.get_users()] for group in groups]

    def download(self, attachment: Attachment) -> bytes:
        with _explained(f"download {attachment.display_name!r}"):
            with self._course.session.get(attachment.url, stream=True) as response:
                response.raise_for_status()
                content = bytearray()
                for chunk in response.iter_content(2**16):
                    content += chunk
                    if len(content) > attachment.size:
                        break
            if len(content) != attachment.size:  # such as a page that asks to log in
                raise CanvasError("it is not of the size that Canvas states")
        return bytes(content)

    def upload(self, user: int, name: str, content: bytes) -> int:
        """Gives the file's id. No student sees it until a comment holds it."""
        requester, session = self._course.requester, self._course.session
        with _explained("upload the page"):
            path = f"{self._path}/{user}/comments/files"
            file = {"name": name, "size": len(content), "content_type": "text/html"}
            ticket = requester.request("POST", path, **file).json()
            response = session.post(
                ticket["upload_url"], ticket["upload_params"], files={"file": (name, content)}
            )
            if response.status_code == 201 and "Location" in response.headers:
                response = session.get(response.headers["Location"])
            response.raise_for_status()
            return response.json()["id"]

    def update(self, user: int, fields: dict[str, Any]) -> None:
        with _explained("post the grade"):
            arguments = combine_kwargs(**fields)
            self._course.requester.request("PUT", f"{self._path}/{user}", _kwargs=arguments)
