"""Notice long ids that a spreadsheet has rounded, so that many people or books share one."""

import polars as pl

from seealso.errors import UserError

_SCIENTIFIC = r"^\d(?:[.,]\d+[Ee]\+?|[Ee]\+)\d\d?$"
# Saved again as numbers. A spreadsheet shows six digits of an id of twelve or more, and keeps fifteen.
_SIX_DIGITS = r"^[1-9]\d{5}0{6,}(?:\.0+)?$"
_LONG = r"^[1-9]\d{11,}(?:\.0+)?$"
_VERY_LONG = r"^[1-9]\d{15,24}$"


def rounded_ids(ids: pl.Series) -> pl.Series:
    """The distinct ids that seem to have lost digits."""
    ids = ids.drop_nulls()
    ids = ids.filter(ids.str.contains(f"{_SCIENTIFIC}|{_LONG}")).unique(maintain_order=True)
    scientific = [text for text in ids.filter(ids.str.contains(_SCIENTIFIC)) if _lacks_digits(text)]
    short = ids.filter(ids.str.contains(_SIX_DIGITS)).to_list()
    # A series of barcodes may begin at a round number.
    if len(short) == 1 and ids.str.starts_with(short[0].partition(".")[0][:-3]).sum() > 1:
        short = []
    long = ids.filter(ids.str.contains(_VERY_LONG))
    cut = [text for text in long if not text[15:].strip("0") or _is_float(int(text))]
    # Alma ends every id with the library's own four digits, and the last of those may be 0.
    if len(endings := {text[-4:] for text in cut}) == 1 and endings != {"0000"}:
        cut = []
    # By chance, a tenth of the ids of sixteen digits end in 0.
    many_cut = len(cut) >= 3 and (len(cut) == len(long) or len(cut) > 5 + len(long) / 4)
    return pl.Series(scientific + short + cut * many_cut, dtype=pl.String)


def refuse_rounded(ids: pl.Series, column: str) -> None:
    """Raise UserError if the ids were rounded. One round number among others is not proof."""
    rounded = rounded_ids(ids)
    if len(rounded) > 1 or rounded.str.contains(_SCIENTIFIC).any() or len(rounded) == ids.n_unique() == 1:
        raise UserError(
            f"a spreadsheet has rounded the ids of its {column}, as in {rounded[0]}, so they cannot be told apart."
            " Export it again, and do not save it from a spreadsheet unless that column was opened as text"
        )


def in_full(ids: pl.Series) -> pl.Series:
    """Write `2.1001E+4` and `21001.0` as `21001`."""
    scientific = ids.filter(ids.str.contains(_SCIENTIFIC)).unique()
    whole = {text: f"{float(text.replace(',', '.')):.0f}" for text in scientific if not _lacks_digits(text)}
    return (ids.replace(whole) if whole else ids).str.replace(r"^(-?\d+)[.,]0{1,2}$", "${1}")


def _is_float(number: int) -> bool:
    """Whether it is one of the few numbers of its size that a float can hold."""
    return number > 2**56 and int(float(number)) == number


def _lacks_digits(text: str) -> bool:
    """Whether scientific notation has lost digits. R writes 100000 as 1e+05, and loses none."""
    digits, _, power = text.lower().replace(",", "").replace(".", "").partition("e")
    return len(digits) != int(power) + 1 and not (len(digits) == 1 and "e+0" in text)
