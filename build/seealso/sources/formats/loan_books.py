"""The books that a loans export names, for a library that has no other list of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from seealso.sources.formats.loan_columns import LoanColumns
from seealso.sources.formats.tables import Table
from seealso.sources.record import Record, Skipped
from seealso.text.languages import detect_language
from seealso.text.markup import readable


def book_id(title: str, author: str) -> str:
    """The id of a book in an export that has no column of ids."""
    return " / ".join(filter(None, (title.strip(), author.strip())))


def books_in(table: Table, columns: LoanColumns, skipped: Skipped) -> Iterator[Record]:
    """Yield each book, under the title that most of its loans give it."""
    import polars as pl  # Here, so that a plain list of papers is read without it.

    from seealso.sources.formats.rounding import refuse_rounded

    spellings: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for _, cells in table.rows:
        title, author = cells[columns.title[0]].strip(), cells[columns.author[0]].strip() if columns.author else ""
        name = next(filter(None, (cells[column].strip() for column in columns.paper)), "") or book_id(title, author)
        spellings[name][title, author] += bool(title)
    spellings.pop("", None)
    refuse_rounded(pl.Series(list(spellings), dtype=pl.String), "papers")
    for name, counts in spellings.items():
        title, author = (readable(text).rstrip(" /:,") for text in counts.most_common(1)[0][0])
        if title:
            authors, language = (author,) if author else (), detect_language(title)
            yield Record(id=name, title=title, authors=authors, language=language, guessed=True, types=("book",))
        else:
            skipped.add(f"item {name}", "none of its loans gives a title")
