"""A view and its list, as a page describes them."""

from seealso.api.call import Call
from seealso.api.fields import Fields, RefusalError
from seealso.events.views import View
from seealso.ranking.lists import ListChoice
from seealso.release.manifest import Experiment
from seealso.release.reader import Release

MAX_SHOWN = 10


def list_choice(release: Release, site_name: str, fields: Fields) -> ListChoice:
    site = release.manifest["sites"][site_name]
    scope, ranker = fields.text("scope", site["scopes"][0]), fields.text("ranker", site["ranker"])
    if f"{scope}/{ranker}" not in site["lists"]:
        raise RefusalError(400, "This site has no list of that scope and ranker.")
    return ListChoice(site_name, scope, ranker)


def described_view(call: Call, fields: Fields) -> View:
    """The view that the fields describe, as it would be stored for an anonymous reader."""
    choice = list_choice(call.release, call.site_name, fields)
    view_id, shown, teams = fields.key("id"), fields.keys("shown", MAX_SHOWN), fields.text("teams", "")
    if teams and (len(teams) != len(shown) or teams.strip("01-")):
        raise RefusalError(400, "teams must have a 0, 1 or - for each of shown.")
    experiment = fields.text("experiment", "")
    if not _takes_part(call.site["experiment"], experiment, choice.ranker, teams):
        experiment = teams = ""
    return View(
        id=view_id,
        time=call.now,
        site=choice.site,
        scope=choice.scope,
        ranker=choice.ranker,
        paper=fields.key("paper") if "paper" in fields else None,
        crawler=call.from_crawler,
        weight=_weight(view_id, call.site["widget"]["sample"] if fields.flag("sampled", True) else 0),
        experiment=experiment,
        teams=teams,
        static=shown,
    )


def _takes_part(running: Experiment | None, name: str, ranker: str, teams: str) -> bool:
    """Whether a view counts toward the running experiment. Its page may hold the manifest of an earlier one."""
    if not running or name != running["name"]:
        return False
    return bool(teams) if running["method"] == "interleave" else not teams and ranker in running["rankers"]


def _weight(view_id: str, share: float) -> int:
    """How many views one stands for. The id rounds it up or down, so that the total is right for any share."""
    return int(1 / share + int(view_id[-4:], 16) / 16**4) if share else 0
