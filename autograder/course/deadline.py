"""Due dates, extensions and the late policy: the [deadline] table of assignment.toml."""

import math
from datetime import UTC, datetime, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

NotNegative = Annotated[float, Meta(ge=0)]


class Deadline(Struct, forbid_unknown_fields=True):
    due: datetime
    timezone: str
    grace_minutes: NotNegative = 0
    percent_per_day: Annotated[float, Meta(ge=0, le=100)] = 0
    cutoff_days: NotNegative | None = None
    extensions: dict[str, datetime] = {}

    def __post_init__(self) -> None:
        try:
            ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError):
            raise ValueError(
                f"timezone {self.timezone!r} is unknown; use a name such as 'America/New_York'"
            ) from None
        by_folded_id = {student.casefold(): due for student, due in self.extensions.items()}
        if len(by_folded_id) < len(self.extensions):
            raise ValueError("extensions names one student twice, in different case; keep one")
        self.extensions = by_folded_id

    def due_for(self, *ids: str) -> datetime:
        """The due time in UTC, for the student known by these ids or else for the class."""
        granted = [self.extensions[key] for key in map(str.casefold, ids) if key in self.extensions]
        due = granted[0] if granted else self.due
        return due.replace(tzinfo=due.tzinfo or ZoneInfo(self.timezone)).astimezone(UTC)

    @property
    def has_penalties(self) -> bool:
        return bool(self.share_lost(timedelta.max))

    def share_lost(self, late_by: timedelta) -> float:
        """The share of the raw score that is taken off. A day that has begun counts in full."""
        if late_by <= timedelta(minutes=self.grace_minutes):
            return 0.0
        days = late_by / timedelta(days=1)
        if self.cutoff_days is not None and days > self.cutoff_days:
            return 1.0
        return min(1.0, math.ceil(days) * self.percent_per_day / 100)
