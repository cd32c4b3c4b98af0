"""Decide whether a site withholds a record: by an embargo, a restriction, or a page that asks not to be indexed."""

import logging
from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import cache

from seealso.catalogue.type_words import plain_word
from seealso.settings.sources import IntakeSettings
from seealso.sources.access_words import Meaning, Statement, statements_in
from seealso.sources.record import Record

log = logging.getLogger(__name__)

_NAMED = 10
_LONGEST_WORD = 60  # A longer rights statement is prose about reuse, and not worth naming.


class AccessRule:
    def __init__(self, settings: IntakeSettings) -> None:
        self._off = settings.recommend_restricted
        own: dict[Meaning, tuple[str, ...]] = {
            "open": settings.open_words,
            "embargoed": settings.embargo_words,
            "restricted": settings.restricted_words,
        }
        self._own = {plain_word(word): meaning for meaning, words in own.items() for word in words}
        self._today = date.today().isoformat()
        self._read = cache(self._statements)

    def holds_back(self, record: Record) -> bool:
        """Whether the record is withheld. An embargo lifts on its date, updated or not; without a date it holds."""
        if record.noindex or self._off or not (record.access or record.rights or record.embargo):
            return record.noindex
        access, rights = self._meanings(record.access, False), self._meanings(record.rights, True)
        embargoed = record.embargo > self._today if record.embargo else "embargoed" in access | rights
        return embargoed or "restricted" in access | rights or "unplaced" in access

    def says_open(self, record: Record) -> bool:
        return "open" in self._meanings(record.access, False) | self._meanings(record.rights, True)

    def report_unplaced(self, name: str, records: Iterable[Record]) -> None:
        """Name the commonest words that are neither known nor declared, with how many records have each."""
        counts: dict[bool, Counter[str]] = {False: Counter(), True: Counter()}
        for record in () if self._off else records:
            for rights, values in ((False, record.access), (True, record.rights)):
                if values:
                    found = (s for value in values if not rights or _is_word(value) for s in self._read(value, rights))
                    counts[rights].update({s.text for s in found if s.meaning == "unplaced"})
        for rights, words in counts.items():
            if words:
                commonest = sorted(words.items(), key=lambda pair: (-pair[1], pair[0]))[:_NAMED]
                named = ", ".join(f"“{word[:_LONGEST_WORD]}” ({count:,})" for word, count in commonest)
                named += f" and {len(words) - _NAMED:,} more" if len(words) > _NAMED else ""
                what = "rights statements, which hold nothing back" if rights else "access words, whose items are held"
                log.warning("%s: unknown %s: %s. Add each to open_words or restricted_words.", name, what, named)

    def _meanings(self, values: Iterable[str], rights: bool) -> set[Meaning]:
        return {statement.meaning for value in values for statement in self._read(value, rights)}

    def _statements(self, value: str, rights: bool) -> list[Statement]:
        """Read one value, by the site's own words before the built-in ones."""
        if meaning := self._own.get(plain_word(value)):
            return [Statement(value, meaning)]
        found = statements_in(value, rights=rights)
        return [s._replace(meaning=self._own.get(plain_word(s.text), s.meaning)) for s in found]


def _is_word(value: str) -> bool:
    return len(value) <= _LONGEST_WORD and not value.startswith("http")
