"""Reading culture."""

from calendar import month_abbr, month_name
from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec
import polars as pl

from seealso.analytics import culture
from seealso.analytics.attributes import by_attribute
from seealso.analytics.disclosure import count_readers
from seealso.analytics.tastes import taste_groups
from seealso.reports.model import Chart, Column, Figure, Section, Tile, label, present, rows_of, titled
from seealso.reports.wording import day, spell

MOST_PAPERS = 100

_PAPER, _FIELD = Column("title", "Title", "paper"), label("field", "A favourite field")
_READERS = Column("readers", "Readers", bar=True)
_SOURCES = {
    "readers": (
        "Reading culture",
        "readings",
        "From readers who agreed to personal lists, for as long as their events are kept.",
    ),
    "loans": (
        "Reading culture in loans",
        "loans",
        "From the imported loans or readings. Borrowing the same title again counts once.",
    ),
}
_PRIVACY = "Groups of fewer than five readers are left out or pooled as “Other”, and counts are rounded down to fives."


def culture_section(
    source: Literal["readers", "loans"],
    readings: pl.DataFrame,
    facts: pl.DataFrame,
    attributes: Sequence[pl.Series] = (),
) -> Section:
    """The section on reading culture. `attributes` have a value for each reading."""
    title, noun, intro = _SOURCES[source]
    everyone = count_readers(readings)
    if everyone.is_empty():
        return Section(name=source, title=title)
    readers, total = everyone.row(0)
    papers = titled(count_readers(readings, "paper").drop("readings"), facts)
    figures = present(
        [
            Figure("most-read", "Most read", [_PAPER, _READERS], rows_of(papers.head(MOST_PAPERS))),
            _trending(readings, facts, noun),
            *_seasons(readings, noun),
            *_fields(readings),
            *_returns(readings, facts),
            _tastes(readings, facts),
            *(_attribute(readings, values, facts) for values in attributes),
        ]
    )
    leaders = papers.filter(pl.col("readers") == pl.max("readers"))
    favourite = f" “{leaders['title'][0]}” had the most readers." if leaders.height == 1 else ""
    no_fields = "" if readings["field"].count() else " These titles have no known field, so fields are not shown."
    return Section(
        name=source,
        title=title,
        finding=f"About {readers:,} readers made {total:,} {noun}.{favourite}",
        intro=f"{intro} {_PRIVACY}{no_fields}",
        tiles=[
            Tile(f"{readers:,}", "readers"),
            Tile(f"{total:,}", noun),
            Tile(f"{total / readers:.1f}", "for each reader"),
            Tile(f"{papers.height:,}", "titles with five readers or more"),
        ],
        figures=[msgspec.structs.replace(figure, name=f"{source}-{figure.name}") for figure in figures],
    )


def _trending(readings: pl.DataFrame, facts: pl.DataFrame, noun: str) -> Figure:
    rising, since = culture.trending(readings)
    columns = [_PAPER, Column("before", "Before", blank="under 5"), Column("readers", "Lately", bar=True)]
    note = f"Readers since {day(since)}, against those in as many {noun} before then." if since else ""
    return Figure("trending", "Trending", columns, rows_of(titled(rising, facts).head(MOST_PAPERS)), note=note)


def _seasons(readings: pl.DataFrame, noun: str) -> Iterator[Figure]:
    charts = [Chart("columns", "month", ("readings",))]
    months = culture.by_month(readings)
    rows = rows_of(months) if months.height > 1 else []
    note = "The first and last months may be incomplete."
    yield Figure("months", "Month by month", [Column("readings", noun.capitalize())], rows, charts=charts, note=note)

    seasons = culture.by_season(months)
    if seasons.height > 1:
        busiest, *_, quietest = seasons.sort("readings", descending=True, maintain_order=True)["month"]
        columns = [Column("readings", f"{noun.capitalize()} in an average month")]
        rows = rows_of(seasons.with_columns(pl.col("month").replace_strict(dict(enumerate(month_abbr)))))
        note = f"{month_name[busiest]} is the busiest month, and {month_name[quietest]} the quietest."
        yield Figure("seasons", "Seasons", columns, rows, charts=charts, note=note)


def _fields(readings: pl.DataFrame) -> Iterator[Figure]:
    fields = rows_of(count_readers(readings, "field").drop("readings"))
    note = "A reader counts in every field that they read. A classifier gives each title its field, and can err."
    yield Figure("fields", "Fields", [label("field"), _READERS], fields, note=note)

    moves, columns = rows_of(culture.field_moves(readings)), [label("from"), label("to"), _READERS]
    note = "Readers who went on from one field to another."
    yield Figure("field-moves", "Movement between fields", columns, moves, note=note, shown=8)


def _returns(readings: pl.DataFrame, facts: pl.DataFrame) -> Iterator[Figure]:
    visits = rows_of(culture.by_visits(readings))
    note = "A visit is a day on which a reader read or borrowed something."
    yield Figure("visits", "Readers by number of visits", [label("visits"), _READERS], visits, note=note)

    papers, usual = culture.entry_papers(readings)
    yield Figure(
        name="entry-titles",
        title="Entry titles",
        columns=[
            _PAPER,
            Column("readers", "Began here"),
            Column("returned", "Came back"),
            Column("low", "Share from", "share"),
            Column("high", "To", "share"),
        ],
        rows=rows_of(titled(papers, facts).head(MOST_PAPERS)),
        note="Titles that newcomers read on their first day, and how many came back on another. "
        + (f"Of all newcomers, about {spell(usual, 'share')} did. " if usual else "")
        + "A title may attract keen readers rather than make them.",
        shown=7,
    )


def _tastes(readings: pl.DataFrame, facts: pl.DataFrame) -> Figure:
    groups = taste_groups(readings)
    titles = dict(facts.filter(pl.col("key").is_in(groups["papers"].explode().implode())).select("key", "title").rows())
    return Figure(
        name="tastes",
        title="Groups of readers with like tastes",
        columns=[Column("titles", "What sets them apart", "titles"), *_if_known(groups), _READERS],
        rows=[
            {"readers": readers, "field": field, "titles": [titles[key] for key in papers if key in titles]}
            for readers, field, papers in groups.rows()
        ],
        note="Titles that are read together form themes. A reader is in the one theme that they read most, or in none.",
        wide=True,
    )


def _attribute(readings: pl.DataFrame, values: pl.Series, facts: pl.DataFrame) -> Figure:
    heading, groups = by_attribute(readings, values)
    groups = groups.cast({"paper": pl.String}).join(
        facts, left_on="paper", right_on="key", how="left", maintain_order="left"
    )
    each = (pl.col("readings") / pl.col("readers")).alias("each")
    groups = groups.select(
        pl.lit(heading).alias("attribute"), "group", "readers", "readings", each, "field", "title", "id", "url"
    )
    return Figure(
        name="attributes",
        title=f"Readers by {heading.lower()}",
        columns=[
            label("group", heading),
            _READERS,
            Column("each", "Loans each", "score"),
            *_if_known(groups),
            Column("title", "A favourite title", "paper"),
        ],
        rows=rows_of(groups) if groups.height > 1 else [],
        note="Rounding makes loans each too high for small groups. A favourite is left out if nearly all read it.",
        shown=15,
        wide=True,
    )


def _if_known(groups: pl.DataFrame) -> list[Column]:
    return [_FIELD] if groups["field"].count() else []
