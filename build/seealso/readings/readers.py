"""Tell who borrowed each loan, so that one person is never several readers, nor many people one."""

import re
from collections.abc import Mapping, Sequence

import polars as pl

from seealso.errors import UserError
from seealso.sources.formats.loan_columns import LoanColumns
from seealso.sources.formats.rounding import in_full, refuse_rounded, rounded_ids
from seealso.text.folding import unaccented, words_of

_ANONYMOUS = r"(?i)an[oó]n[iy]{1,2}m|аноним|匿名"
# Matched against an id's letters and digits alone.
_NOBODY = re.compile(
    "|none|null|nil|nan|na|nd|ka|sn|anon|unknown|undefined|unspecified|notavailable|notapplicable|missing|empty|blank"
    "|false|x{3,}|value|ref|guest|visitor|public|no(?:id|user|patron|borrower|card)|notloggedin"
    "|(?:deleted|removed|purged|redacted|unknown|guest)(?:user|patron|borrower)?"
    "|inconnu|aucun|supprime|invite|unbekannt|keine?r?|geloscht|gast|desconocido|ninguno|eliminado|invitado"
    "|desconhecido|nenhum|sconosciuto|nessuno|onbekend|geen|bilinmiyor|bilinmeyen|yok|misafir|未知|无"
    r"|(?:staff|admin|operator|librarian|(?:circ|circulation)?desk|circ|circulation|selfcheck(?:out)?|kiosk)\d*"
)
_NO_NUMBER = re.compile(r"-(?:1|9+)|\\n|#[\w/]+[!?]")  # Also MySQL's \N and a spreadsheet's #DIV/0!
_SCRAMBLED = r"[a-z][A-Z].*[a-z][A-Z]|[a-z][A-Z]{2}|\d[A-Za-z]"
_SHARED_LOANS, _SHARED_RATIO, _MOST_SHARED = 20, 5, 3


def readers_of(cells: Mapping[int, pl.Series], header: Sequence[str], columns: LoanColumns) -> pl.Series:
    """One spelling of each row's reader, or null if it names no one person. `cells` are columns, by position."""
    ids = {at: _people(cells[at]) for at in columns.reader}
    best = min(ids, key=lambda at: ids[at].null_count())
    refuse_rounded(cells[best], f"column {header[best]!r}")
    readers = ids.pop(best)
    # Where the borrower's name or other number says "anonymous", this one stands for many people.
    for at in {*columns.reader, *columns.people} - {best}:
        anonymous = cells[at].str.contains(_ANONYMOUS) & ~cells[at].str.contains(r"\d")
        # Unless the names were struck out of the whole export.
        if readers.filter(anonymous).n_unique() <= _MOST_SHARED and not anonymous.all():
            readers = readers.set(anonymous.fill_null(False), None)
    rivals = ids if columns.plain else ids | {at: _people(cells[at]) for at in columns.people}
    for at in (*rivals, *columns.users):
        other = rivals[at] if at in rivals else _people(cells[at])
        splits, joins = _has_several(readers, other), _has_several(other, readers)
        # Several users for one borrower are staff. Several borrowers that keep to one user may be one person's cards.
        if (splits or joins) if at in rivals else (joins and not splits):
            raise UserError(
                f"either {header[best]!r} or {header[at]!r} could be the reader, and they disagree. Name the one that"
                " stands for the person who borrowed, with --column reader=NAME, or columns in [readings]"
            )
    return readers


def shared_accounts(readers: pl.Series, papers: pl.Series) -> pl.Series:
    """The ids that borrowed too much to be one person, such as Koha's anonymous patron, which has a usual number."""
    loans = pl.DataFrame({"reader": readers, "paper": papers}).drop_nulls().group_by("reader")
    counts = loans.agg(pl.col("paper").n_unique()).sort("paper", descending=True)
    most = counts["paper"].head(_MOST_SHARED + 1).to_list()
    gaps = (n for n in range(1, len(most)) if most[n - 1] >= max(_SHARED_LOANS, _SHARED_RATIO * most[n]))
    return counts["reader"].head(max((n for n in gaps if len(counts) > 2 * n), default=0))


def _people(cells: pl.Series) -> pl.Series:
    """One spelling of each id, or null where it stands for no one."""
    distinct = cells.drop_nulls().unique()
    distinct = distinct.filter(~distinct.is_in(rounded_ids(distinct).implode()))
    # In a column of hashes such as `aB3xQz`, letter case tells people apart.
    mixed = distinct.str.contains("[a-z]") & distinct.str.contains("[A-Z]") & distinct.str.contains(r"^[\w+/=-]+$")
    hashed = 2 * (mixed & distinct.str.contains(_SCRAMBLED)).sum() >= len(distinct)
    unquoted = in_full(distinct.str.strip_chars("'\"= "))
    spelt = [_spelling(text, hashed and cased) for text, cased in zip(unquoted, mixed, strict=True)]
    ids = cells.replace_strict(distinct, pl.Series(spelt, dtype=pl.String), default=None, return_dtype=pl.String)
    return ids.set(ids.is_in(_placeholders(ids)).fill_null(False), None)


def _spelling(text: str, cased: bool) -> str | None:
    if cased:
        return text
    folded = unaccented(text.casefold())
    if not text.isdecimal():
        letters = "".join(words_of(text))
        if _NOBODY.fullmatch(letters) or _NO_NUMBER.fullmatch(folded):
            return None
        grouped = re.fullmatch(r"\d{1,3}(?:[.,']\d{3})+", folded)
        folded = letters if grouped else re.sub(r"[\s\u200b-\u200f\ufeff]|(?<=.)-", "", folded)
    return folded.lstrip("0") or "0" if folded.isdecimal() else folded


def _placeholders(ids: pl.Series) -> list[str]:
    """Ids that name no one, unless they belong to a series such as 0, 1, 2 or anonymous1, anonymous2."""
    counts = ids.drop_nulls().alias("id").value_counts()
    names = counts["id"]
    anonymous = names.filter(names.str.contains(_ANONYMOUS)).to_list()
    numbered = [name for name in anonymous if re.search(r"\d", name)]
    found = list(set(anonymous).difference(numbered)) if len(numbered) > 1 else anonymous
    zero, others = (counts.filter(rows)["count"].to_list() for rows in (names == "0", names != "0"))
    if zero and not ((names == "1").any() and zero[0] <= max(others)):
        found.append("0")
    return found


def _has_several(owners: pl.Series, others: pl.Series) -> bool:
    pairs = pl.DataFrame({"owner": owners, "other": others}).drop_nulls().unique()
    return pairs["owner"].n_unique() < len(pairs)
