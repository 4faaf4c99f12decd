"""nbgrader's configuration of a course, loaded as nbgrader's own commands load it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_config_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from traitlets.config import Application, Config

from autograder.errors import KitError
from autograder.records.lateness import NbgraderTiming
from autograder.storage import write_atomically

_OUTDATED_SECTIONS = {
    "NbGrader",
    "NbGraderConfig",
    "BasicConfig",
    "BaseNbGraderApp",
    "BaseApp",
    "TransferApp",
}


@dataclass(frozen=True)
class Configuration:
    db_url: URL
    course_id: str
    timing: NbgraderTiming

    @contextmanager
    def database_errors(self) -> Iterator[None]:
        """Names the gradebook and the cause, and never the password."""
        try:
            yield
        except (DBAPIError, ArgumentError, ModuleNotFoundError) as error:
            url, cause = self.db_url, str(getattr(error, "orig", error)).strip()
            for secret in filter(None, [url.password, url.query.get("password")]):
                cause = cause.replace(str(secret), "***")
            is_file = url.get_backend_name() == "sqlite"
            name = url.database if is_file else url.set(query={}).render_as_string()
            raise KitError(f"The gradebook, {name}, cannot be used: {cause}.") from None


def load_configuration(root: Path, config: Config | None = None) -> Configuration:
    """`config` is that of the nbgrader command that is running, if one is."""
    settings = _read_files(root) if config is None else config
    try:
        db_url = make_url(settings.CourseDirectory.get("db_url") or default_db_url(root))
    except (ArgumentError, ValueError):
        raise KitError("CourseDirectory.db_url is no database URL; mend it.") from None
    plugin = cache(partial(_late_plugin, root, settings))  # few courses ever need it
    timing = NbgraderTiming(
        settings.Exchange.get("timezone", "UTC"),
        lambda *lateness: plugin().late_submission_penalty(*lateness),
    )
    return Configuration(db_url, settings.CourseDirectory.get("course_id", ""), timing)


def _read_files(root: Path) -> Config:
    app = Application(raise_config_file_errors=True)
    with _running_the_courses_code(root):
        app.load_config_file("jupyter_config", jupyter_config_path())
        app.load_config_file("nbgrader_config", [str(root), *jupyter_config_path()])
        if _OUTDATED_SECTIONS & app.config.keys() or "course_id" in app.config.Exchange:
            from nbgrader.apps.baseapp import NbGrader

            return NbGrader(config=app.config).config  # which moves them to today's names
    return app.config


def _late_plugin(root: Path, config: Config) -> Any:
    from nbgrader.preprocessors import AssignLatePenalties

    with _running_the_courses_code(root):
        return AssignLatePenalties(config=config).plugin_class(config=config)


@contextmanager
def _running_the_courses_code(root: Path) -> Iterator[None]:
    sys.path.insert(0, str(root))  # a course's own plugins are modules in its root
    try:
        yield
    except Exception as error:
        raise KitError(f"nbgrader's configuration cannot be loaded: {error!r}.") from None
    finally:
        sys.path.remove(str(root))


def default_db_url(root: Path) -> str:
    """nbgrader puts the path in a URL as it is, where `?` and `%` mean something else."""
    file = root.absolute() / "gradebook.db"
    _recover(file, misplaced=Path(make_url(f"sqlite:///{file}").database or file))
    return URL.create("sqlite", database=str(file)).render_as_string()


def _recover(file: Path, misplaced: Path) -> None:
    """It is copied, not moved: a course in a folder of a like name may have shared it."""
    was_graded = any(file.parent.glob("autograded/*")) or any(file.parent.glob("results/*/*.json"))
    if was_graded and misplaced.is_file() and not file.exists():
        write_atomically(file, misplaced.read_bytes())
        print(f"This course's gradebook was in {misplaced}. It is now {file}.", file=sys.stderr)
