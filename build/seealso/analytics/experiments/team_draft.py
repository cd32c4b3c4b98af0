"""Team-draft interleaving (Radlinski, Kurup and Joachims 2008), as the widget does it, for simulations."""

from collections.abc import Sequence
from random import Random


def team_draft(first: Sequence[str], second: Sequence[str], count: int, random: Random) -> tuple[list[str], str]:
    """The merged list, and for each place "0" or "1" for the side that chose it, or "-" if both did or one ran out."""
    shown: list[str] = []
    teams = ""
    while len(shown) < count:
        picks = list(dict.fromkeys(key for side in (first, second) for key in [k for k in side if k not in shown][:1]))
        if not picks:
            break
        order = "-" if len(picks) == 1 else random.choice(("01", "10"))
        shown += picks[::-1] if order == "10" else picks
        teams += order
    return shown[:count], teams[:count]
