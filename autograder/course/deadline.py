"""Due dates, extensions and the late policy: the [deadline] table of assignment.toml."""

import math
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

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
        """The due time in UTC, for whoever goes by these ids. No extension brings it forward."""
        granted = [self.extensions[key] for key in map(str.casefold, ids) if key in self.extensions]
        zone = ZoneInfo(self.timezone)
        dues = [self.due, *granted]
        return max(due.replace(tzinfo=due.tzinfo or zone).astimezone(UTC) for due in dues)

    @property
    def has_penalties(self) -> bool:
        return self.percent_per_day > 0 or self.cutoff_days is not None

    def share_lost(self, due: datetime, handed_in: datetime) -> float:
        """The share of the raw score that is taken off. A day that has begun counts in full."""
        if handed_in - due <= timedelta(minutes=self.grace_minutes):
            return 0.0
        # Days are the calendar's, so the one on which the clocks go back has 25 hours.
        days = (self._wall_clock(handed_in) - self._wall_clock(due)) / timedelta(days=1)
        if days <= 0:  # in the hour that repeats
            days = (handed_in - due) / timedelta(days=1)
        if self.cutoff_days is not None and days > self.cutoff_days:
            return 1.0
        return min(1.0, math.ceil(days) * self.percent_per_day / 100)

    def _wall_clock(self, time: datetime) -> datetime:
        return time.astimezone(ZoneInfo(self.timezone)).replace(tzinfo=None)


def parse_time(text: str) -> datetime | None:
    """An ISO time, perhaps with an offset or a zone's name; else in UTC, as nbgrader has it."""
    times = possible_times(text, ["UTC"])
    return times.pop() if len(times) == 1 else None


def possible_times(text: str, home_zones: list[str]) -> set[datetime]:
    """Every time in UTC that the text may mean. It is empty where the text is no time.

    A time without a zone may be in any of `home_zones`. An abbreviation such as CST, which
    nbgrader's exchange writes, is the first home zone's that uses it; else it may be any zone's.
    """
    moment, zone = re.split(r" (?=[A-Za-z]{2})|$", text.strip(), maxsplit=1)
    try:
        time = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", moment))
        if time.tzinfo:
            times = [time]
        elif not zone:
            times = [time.replace(tzinfo=ZoneInfo(home)) for home in home_zones]
        elif zone in ("UTC", "GMT") or "/" in zone:
            times = [time.replace(tzinfo=ZoneInfo(zone))]
        else:
            times = _abbreviated(time, zone, home_zones)[:1] or _abbreviated(time, zone, _zones())
            times = times or [time.replace(tzinfo=ZoneInfo(zone))]
        return {each.astimezone(UTC) for each in times}
    except (ValueError, KeyError, OSError, OverflowError):
        return set()


def _abbreviated(time: datetime, abbreviation: str, zones: Iterable[str]) -> list[datetime]:
    """Of the zones whose clocks went by that name then. `fold` is for the hour that repeats."""
    times = (time.replace(tzinfo=_zone(zone), fold=fold) for zone in zones for fold in (0, 1))
    return [each for each in times if each.tzname() == abbreviation]


_zone, _zones = cache(ZoneInfo), cache(available_timezones)
