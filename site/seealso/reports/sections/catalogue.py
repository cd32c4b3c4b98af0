"""The catalogue's health, and its most cited papers."""

import polars as pl

from seealso.catalogue.health import Health
from seealso.reports.model import Column, Figure, Section, label, present, rows_of
from seealso.reports.wording import counted

MOST_TO_FIX = 5000  # Rows in a CSV of papers to put right, which keeps it within one reply of the API.
MOST_CITED = 100

_PAPER = Column("title", "Paper", "paper")
_CHECK_COLUMNS = [label("check"), Column("count", "Count"), label("advice", "What to do")]
_ERROR_COLUMNS = [label("source"), label("error", "What happened"), Column("builds", "Builds in a row")]
_ADVICE = {
    "Pages with no list": "No other paper is close enough. Add an abstract or keywords, or show all members’ papers.",
    "Missing abstracts": "Add them in the repository. A title alone gives a weaker list.",
    "Papers with duplicates merged": "Each is listed once. "
    "If two records are on one site, remove one; if they differ, give each its own DOI.",
    "Harvest errors": "Check that the source answers. Its earlier records are used meanwhile.",
    "Harvests unfinished": "Wait: a long harvest goes on in the next build.",
    "Views of unknown pages": "New items join at the next build. "
    "If this keeps growing, check that the sources cover every collection.",
    "Records skipped": "Run “seealso inspect” on each source to see why.",
}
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
    counts = {
        "Pages with no list": unlisted.height,
        "Missing abstracts": bare.height,
        "Papers with duplicates merged": merged.height,
        "Harvest errors": len(errors),
        "Harvests unfinished": len(own.intersection(build.unfinished)),
        "Views of unknown pages": unknown_views,
    }
    if whole:
        counts["Records skipped"] = build.skipped
    checks = [{"check": name, "count": n, "advice": _ADVICE[name] if n else "Nothing."} for name, n in counts.items()]
    failures = [{"source": name, "error": text, "builds": build.failures.get(name, 1)} for name, text in errors.items()]
    figures = [
        Figure("catalogue-health", "Checks", _CHECK_COLUMNS, checks, wide=True),
        Figure("harvest-errors", "Harvest errors", _ERROR_COLUMNS, failures, wide=True),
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
    figures = []
    for measure, (title, note) in _MEASURES.items():
        # HITS leaves traces that tend to zero on papers outside the densest part of the graph.
        above_trace = pl.col(measure) > pl.max(measure) / 10_000
        # With no citations every paper has the same rank, which says nothing.
        ranked = facts.filter(above_trace, pl.col("hub" if measure == "hub" else "citations") > 0)
        best = ranked.sort([measure, "title"], descending=[True, False]).head(MOST_CITED)
        rows = rows_of(best.select("title", measure, "year", "id", "url"))
        score = Column(measure, "Citations") if measure == "citations" else Column(measure, "Score", "score")
        figures.append(Figure(f"most-cited-{measure}", title, [_PAPER, score], rows, note=note, shown=5))
    return Section(name="citations", title="Most cited", figures=present(figures))


def _to_fix(name: str, title: str, papers: pl.DataFrame) -> Figure:
    newest = papers.sort("year", "key", descending=True, nulls_last=True).head(MOST_TO_FIX)
    rows = rows_of(newest.select(pl.col("title").str.head(150), "id", "url", "year"))
    note = f"There are {papers.height:,}; the newest come first." if papers.height > MOST_TO_FIX else ""
    return Figure(name, title, [_PAPER], rows, note=note, shown=3)


def _how_many(count: int, papers: int) -> str:
    words = {papers: "all have", 1: "one has", 0: "none has"}
    return words.get(count, f"{count:,} have")
