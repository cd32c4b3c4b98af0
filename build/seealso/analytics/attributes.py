"""Readers by the attributes that an export of loans carries, such as age, sex, language or branch."""

import re

import polars as pl

from seealso.analytics.disclosure import FEWEST, OTHER, count_readers, pool_small

NOT_STATED = "Not stated"

_OLDEST = 119
_BIRTH = re.compile(r"birth|born|\bdob\b|\byob\b|naissance|geburt|nacimiento|nascimento|syntym|do[gğ]um", re.IGNORECASE)
_AGE = re.compile(r"(?<![^\W_])([aâ]ge|alter|edad|idade|ikä|yaş)(?![^\W_])", re.IGNORECASE)


def by_attribute(readings: pl.DataFrame, values: pl.Series) -> tuple[str, pl.DataFrame]:
    """The attribute's heading, and each of its groups' `readers`, `readings`, and favourite `field` and `paper`.

    `values` has one for each reading. A reader belongs to one group: that of their latest reading that states one.
    """
    readers = (
        readings.with_columns(group=values.str.strip_chars().replace("", None))
        .group_by("reader")
        .agg(pl.first("site"), pl.col("group").drop_nulls().last(), pl.max("time"))
    )
    heading, group = _grouping(values.name, readers)
    readers = pool_small(readers.with_columns(group=group.fill_null(NOT_STATED)), "group")
    members = readings.join(readers.select("reader", "group", home="site"), on="reader")
    groups = count_readers(members.with_columns(site="home"), "group")
    for kind in ("field", "paper"):
        # What nearly all of a group read would tell on each member, so over five of them must not have read it.
        favourites = (
            count_readers(members, "group", kind)
            .unique("group", keep="first")
            .join(groups, on="group", suffix="_in_group")
            .filter(pl.col("readers_in_group") - pl.col("readers") > FEWEST)
        )
        groups = groups.join(favourites.select("group", kind), on="group", how="left", maintain_order="left")
    groups = groups.cast({"group": pl.String})
    first_number = pl.col("group").str.extract(r"^(\d+)").cast(pl.Int64, strict=False)
    order = pl.col("group") == OTHER, pl.col("group") == NOT_STATED, first_number
    return heading, groups.sort(order, nulls_last=True, maintain_order=True)


def _grouping(name: str, readers: pl.DataFrame) -> tuple[str, pl.Expr]:
    """Group readers by an attribute. Ages and dates of birth are too fine to show, so they become bands of ten."""
    group = pl.col("group")
    born = group.str.extract(r"\b(1[6-9]\d\d|20\d\d)(?:\d{4})?\b").cast(pl.Int64)
    age = group.str.extract(r"^([0-9]{1,3})(?:[.,]0)?$").cast(pl.Int64)

    def mostly(numbers: pl.Expr) -> bool:
        return bool(readers.select(numbers.count() * 2 > group.count()).item())

    if _BIRTH.search(name) and mostly(born):
        if readers["time"].count():
            return "Age band", _band(pl.col("time").dt.year() - born)
        return "Decade of birth", pl.format("{}s", born // 10 * 10)
    if _AGE.search(name) and mostly(age):
        return "Age band", _band(age)
    return name, group


def _band(age: pl.Expr) -> pl.Expr:
    return pl.when(age.is_between(0, _OLDEST)).then(pl.format("{} to {}", age // 10 * 10, age // 10 * 10 + 9))
