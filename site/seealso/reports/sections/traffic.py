"""Views, lists and clicks."""

from collections.abc import Mapping

import polars as pl

from seealso.analytics import traffic
from seealso.analytics.totals import Totals
from seealso.reports.model import Chart, Column, Figure, Section, Tile, label, present, rows_of
from seealso.reports.wording import counted, day, spell

_VIEWS, _LISTS, _CLICKS = Column("views", "Views"), Column("lists", "Lists shown"), Column("clicks", "Clicks")
_RATE = Column("click_through", "Click-through", "rate", bar=True)
_SCOPES = {"own": "This site’s papers", "all": "All members’ papers"}
_REFERRAL_COLUMNS = [label("from"), label("to"), Column("clicks", "Clicks", bar=True)]
_RANKER_NOTE = "Rankers may have served different sites or days. Only an experiment compares them fairly."
_PERSONAL_NOTE = "Readers choose personal lists for themselves, so a gap may reflect who they are."


def traffic_section(totals: Totals, referrals: pl.DataFrame, titles: Mapping[str, str], zone: str) -> Section:
    days = traffic.by_day(totals)
    if days.is_empty():
        return Section(name="traffic", title="Traffic", intro="No page views have been recorded for this report.")
    views, lists, clicks, crawlers = map(totals.total, ("views", "lists", "clicks", "crawlers"))
    rate = spell(clicks / lists, "rate") if lists else "–"
    sampled = " Some views were sampled, so views and lists are estimates." if totals.total("variance") else ""
    scopes = traffic.by_kind_of_list(totals, "scope").with_columns(pl.col("scope").replace(_SCOPES))
    sent = rows_of(referrals.with_columns(pl.col("from", "to").replace(titles)))
    figures = [
        _by_day(days),
        _by_site(totals, titles),
        _clicks_by("position", "By position in the list", traffic.by_position(totals)),
        _by_hour(totals, zone),
        _clicks_by("ranker", "By ranker", traffic.by_kind_of_list(totals, "ranker"), _RANKER_NOTE),
        _clicks_by("scope", "By scope", scopes),
        _clicks_by("personal", "Personal lists", traffic.by_kind_of_list(totals, "personal"), _PERSONAL_NOTE, "List"),
        Figure("referrals", "Referrals between members", _REFERRAL_COLUMNS, sent),
    ]
    return Section(
        name="traffic",
        title="Traffic",
        finding=f"Readers saw {counted(lists, 'list')} and followed {counted(clicks, 'link')}"
        + (f", a click-through of {rate}." if lists else "."),
        intro=f"From {day(days['day'][0])} to {day(days['day'][-1])}, by days in UTC. Click-through is clicks "
        f"divided by lists shown. Views by crawlers are left out of every other figure.{sampled}",
        tiles=[
            Tile(f"{views:,}", "page views"),
            Tile(f"{lists:,}", "lists shown"),
            Tile(f"{clicks:,}", "clicks"),
            Tile(rate, "click-through"),
            Tile(f"{crawlers:,}", "crawler views filtered"),
        ],
        figures=present(figures),
    )


def engagement_section(totals: Totals) -> Section:
    shown, clicked = Column("cards", "Times shown"), Column("clicked", "Lists clicked")
    by_query_type = [Column(key, key.upper(), "rate") for key in ("qtctr", "rqtctr")]
    figure = Figure(
        name="engagement-by-type",
        title="Engagement by document type",
        columns=[label("type"), shown, _CLICKS, clicked, _RATE, *by_query_type],
        rows=rows_of(traffic.by_type(totals)),
        note="Click-through is clicks on a type, divided by the times that a paper of that type was shown. "
        "QTCTR (query-type click-through) is the lists with a click on that type, divided by all lists shown. "
        "RQTCTR (regularised QTCTR) is QTCTR multiplied by the type’s share of all papers shown. "
        "Both favour common types; click-through tells which type draws readers when it is shown.",
        wide=True,
    )
    return Section(name="types", title="Document types", figures=present([figure]))


def _by_day(days: pl.DataFrame) -> Figure:
    rate = Column("click_through_7_days", "Click-through over seven days", "rate")
    counts = [Chart("line", "day", ("views", "lists")), Chart("columns", "day", ("clicks",))]
    charts = [*counts, Chart("line", "day", (rate.key,))]
    return Figure("traffic-by-day", "By day", [_VIEWS, _LISTS, _CLICKS, rate], rows_of(days), charts=charts, wide=True)


def _by_site(totals: Totals, titles: Mapping[str, str]) -> Figure:
    rows = rows_of(traffic.by_site(totals).with_columns(pl.col("site").replace(titles)))
    columns = [label("site"), _VIEWS, _LISTS, _CLICKS, _RATE, Column("crawlers", "Crawlers")]
    return Figure("traffic-by-site", "By site", columns, rows if len(rows) > 1 else [], shown=len(rows), wide=True)


def _by_hour(totals: Totals, zone: str) -> Figure:
    rows = rows_of(traffic.by_hour(totals, zone).with_columns(timezone=pl.lit(zone)))
    charts = [Chart("columns", "hour", ("views",))]
    return Figure("traffic-by-hour", "Use by hour", [_VIEWS], rows, charts=charts, note=f"Time zone: {zone}.")


def _clicks_by(key: str, title: str, frame: pl.DataFrame, note: str = "", heading: str = "") -> Figure:
    return Figure(f"traffic-by-{key}", title, [label(key, heading), _LISTS, _CLICKS, _RATE], rows_of(frame), note=note)
