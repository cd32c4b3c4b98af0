"""Date windows. A list that cannot be paged to its end is asked for again in shorter parts."""

import re
from datetime import UTC, datetime
from itertools import pairwise

import msgspec

DAY = 86_400
_STAMP = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):(\d\d):(\d\d))?")


class Window(msgspec.Struct):
    """One list, and how far it has been read. Times are seconds since 1970; `end` is not included."""

    set: str
    start: int | None = None
    end: int | None = None
    token: str = ""
    earliest: str = ""  # Of the datestamps seen.
    latest: str = ""
    count: int = 0
    last_page: int = 0  # How many records it had.
    restarts: int = 0

    def query(self) -> dict[str, str]:
        """The request's arguments, in whole days wherever those will do, since every server accepts them."""
        days = not any(bound % DAY for bound in (self.start, self.end) if bound)
        form = "%Y-%m-%d" if days else "%Y-%m-%dT%H:%M:%SZ"
        bounds = {"from": self.start, "until": None if self.end is None else self.end - 1}
        dates = {name: f"{datetime.fromtimestamp(at, UTC):{form}}" for name, at in bounds.items() if at is not None}
        return {**dates, "set": self.set} if self.set else dates

    def parts(self, seconds: bool) -> list["Window"]:
        """Shorter windows that cover this one; none if it cannot be cut, or if the server ignores dates."""
        first, last = seconds_of(self.earliest), seconds_of(self.latest)
        if first is None or last is None or first < (self.start or first) or last >= (self.end or last + 1):
            return []
        unit = 1 if seconds and first // DAY == last // DAY else DAY
        low, high = first // unit, last // unit
        cuts = [(low + high + 1) // 2 * unit] if low < high else [low * unit, (low + 1) * unit]
        bounds = [self.start, *(cut for cut in cuts if cut not in (self.start, self.end)), self.end]
        return [Window(self.set, *pair) for pair in pairwise(bounds)] if len(bounds) > 2 else []


def seconds_of(datestamp: str) -> int | None:
    found = _STAMP.match(datestamp)
    if not found:
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in found.groups())
    try:
        return int(datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp())
    except ValueError:
        return None
