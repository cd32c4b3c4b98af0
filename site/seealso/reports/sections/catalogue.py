"""The catalogue's health, and its most cited papers."""

import polars as pl

from seealso.catalogue.health import Health
from seealso.reports.model import Column, Figure, Section, present, rows_of
from seealso.reports.wording import counted

MOST_TO_FIX = 5000  # Rows in a CSV of papers to put right, which keeps it within one reply of the API.
MOST_CITED = 100

_PAPER = Column("title", "Paper", "paper")
_NAMED = pl.col("title").str.head(150), "id", "url"
_MEASURES = {
    "citations": ("By citations", "How often each paper is cited."),
    "pagerank": ("By PageRank", "A citation is worth more when it comes from a well-cited paper."),
    "corank": ("By CoRank", "Papers that are often cited alongside other much co-cited papers."),
    "authority": ("By authority (HITS)", "Papers that good hubs cite."),
    "hub": ("By hub score (HITS)", "Papers that cite many authorities, as reviews do."),
}


def health_section(facts: pl.DataFrame, build: Health, site: str | None, unknown_views: int) -> Section:
    unlisted, bare = facts.filter(listed=0), facts.filter(~pl.col("has_abstract"))
    merged = facts.filter(pl.col("copies") > 1)
    whole = not site or len(build.sources) == 1
    own = {*build.errors, *build.unfinished} if whole else set(build.sources.get(site or "", ()))
    errors = {source: text for source, text in build.errors.items() if source in own}
    checks = [
        (
            "Pages with no list",
            unlisted.height,
            "No other paper is close enough. Add an abstract or keywords, or show all members’ papers.",
        ),
        ("Missing abstracts", bare.height, "Add them in the repository. A title alone gives a weaker list."),
        (
            "Papers with duplicates merged",
            merged.height,
            "Each is listed once. If two records are on one site, remove one; if they differ, give each its own DOI.",
        ),
        ("Harvest errors", len(errors), "Check that the source answers. Its earlier records are used meanwhile."),
        (
            "Harvests unfinished",
            len(own.intersection(build.unfinished)),
            "Wait: a long harvest goes on in the next build.",
        ),
        (
            "Views of unknown pages",
            unknown_views,
            "New items join at the next build. If this keeps growing, check that the sources cover every collection.",
        ),
    ]
    if whole:
        checks.append(("Records skipped", build.skipped, "Run “seealso inspect” on each source to see why."))
    figures = [
        Figure(
            name="catalogue-health",
            title="Checks",
            columns=[
                Column("check", "Check", "text"),
                Column("count", "Count"),
                Column("advice", "What to do", "text"),
            ],
            rows=[
                {"check": name, "count": count, "advice": fix if count else "Nothing."} for name, count, fix in checks
            ],
            wide=True,
        ),
        Figure(
            name="harvest-errors",
            title="Harvest errors",
            columns=[
                Column("source", "Source", "text"),
                Column("error", "What happened", "text"),
                Column("builds", "Builds in a row"),
            ],
            rows=[
                {"source": name, "error": text, "builds": build.failures.get(name, 1)} for name, text in errors.items()
            ],
            wide=True,
        ),
        _to_fix("pages-with-no-list", "Pages with no list", unlisted),
        _to_fix("missing-abstracts", "Missing abstracts", bare),
        _to_fix("duplicates-merged", "Duplicates merged", merged),
    ]
    finding = (
        f"Of {counted(facts.height, 'paper')}, {_how_many(facts.height - unlisted.height, facts.height)} a list "
        f"and {_how_many(facts.height - bare.height, facts.height)} an abstract."
    )
    failed = f" {counted(len(errors), 'source')} failed in the last build." if errors else ""
    return Section(name="catalogue", title="Catalogue health", finding=finding + failed, figures=present(figures))


def citations_section(facts: pl.DataFrame) -> Section:
    # With no citations every paper has the same rank, which says nothing.
    figures = [
        Figure(
            name=f"most-cited-{measure}",
            title=title,
            columns=[
                _PAPER,
                Column(measure, "Citations") if measure == "citations" else Column(measure, "Score", "score"),
            ],
            rows=rows_of(
                facts.filter(_counts(measure), pl.col("hub" if measure == "hub" else "citations") > 0)
                .sort([measure, "title"], descending=[True, False])
                .head(MOST_CITED)
                .select("title", measure, "year", "id", "url")
            ),
            note=note,
            shown=5,
        )
        for measure, (title, note) in _MEASURES.items()
    ]
    return Section(name="citations", title="Most cited", figures=present(figures))


def _counts(measure: str) -> pl.Expr:
    """HITS leaves traces that tend to zero on papers outside the densest part of the graph."""
    return pl.col(measure) > pl.max(measure) / 10_000


def _to_fix(name: str, title: str, papers: pl.DataFrame) -> Figure:
    newest = papers.sort("year", "key", descending=True, nulls_last=True).head(MOST_TO_FIX)
    return Figure(
        name=name,
        title=title,
        columns=[_PAPER],
        rows=rows_of(newest.select(*_NAMED, "year")),
        note=f"There are {papers.height:,}; the newest come first." if papers.height > MOST_TO_FIX else "",
        shown=3,
    )


def _how_many(count: int, papers: int) -> str:
    words = {papers: "all have", 1: "one has", 0: "none has"}
    return words.get(count, f"{count:,} have")
