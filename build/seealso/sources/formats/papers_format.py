"""The papers format, in and out."""

from functools import lru_cache
from typing import Any

import msgspec

from seealso.sources.access_words import access_role
from seealso.sources.draft import Draft, implied_link
from seealso.sources.record import BadRecordError, Record
from seealso.sources.urls import doi_in, is_doi, web_link
from seealso.sources.years import year_in
from seealso.text.languages import detect_language, language_code
from seealso.text.markup import readable, readable_abstract, readable_all


class Line(msgspec.Struct, kw_only=True, gc=False, forbid_unknown_fields=True, omit_defaults=True):
    """Strict, so that a clean line is decoded in one step and any other is looked at more closely."""

    id: str
    title: str
    abstract: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    keywords: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()
    venue: str = ""
    language: str = ""
    type: str = ""
    doi: str = ""
    url: str = ""
    references: tuple[str, ...] = ()
    titles: dict[str, str] | None = None
    abstracts: dict[str, str] | None = None
    citations: int | None = None
    sets: tuple[str, ...] = ()
    access: tuple[str, ...] = ()
    rights: tuple[str, ...] = ()
    embargo: str = ""
    noindex: bool = False
    retracted: bool = False
    retracts: tuple[str, ...] = ()
    notice: bool = False


_venue = lru_cache(maxsize=4096)(readable)  # Thousands of papers share one, and then share its memory too.
_LISTS = frozenset(("authors", "keywords", "subjects", "references", "sets", "retracts"))


def line_from(item: dict[str, Any]) -> Line:
    """Allow for nulls, extra fields, numbers for text and text for lists."""
    fields: dict[str, object] = {}
    draft, stated = Draft(), Record(id="")
    for given, value in item.items():
        name = given.strip().lower()
        if role := access_role(name):
            draft.add(role, _leaves(value))
            continue
        if name not in Line.__struct_fields__ or value is None:
            continue
        if name in _LISTS:
            items = value.split(";") if isinstance(value, str) else value if isinstance(value, list) else [value]
            value = [_as_text(x.get("name", x) if isinstance(x, dict) else x) for x in items if x is not None]
        elif name == "year":
            value = year_in(str(value))
        elif name not in ("citations", "noindex", "notice"):
            value = _as_text(value)
        fields[name] = value
    for name in ("id", "title"):
        if name not in fields:
            raise BadRecordError(f"it has no {name}")
    if draft.values:
        draft.add_access(stated)
        fields |= {name: getattr(stated, name) for name in ("access", "rights", "embargo", "retracted")}
    return msgspec.convert(fields, Line, strict=False)


def record_from(line: Line) -> Record:
    title = readable(line.title)
    if not title or not line.id.strip():
        raise BadRecordError(f"it has no {'id' if title else 'title'}")
    abstract = readable_abstract(line.abstract) if line.abstract else ""
    stated = language_code(line.language) if line.language else ""
    written = detect_language(abstract, stated) if abstract else ""
    language = stated or detect_language(title, written) or written
    abstracts = line.abstracts and {code: readable_abstract(text) for code, text in _coded(line.abstracts)}
    if written and written != language:
        abstract, abstracts = "", {**(abstracts or {}), written: abstract}
    record = Record(
        id=line.id.strip(),
        title=title,
        abstract=abstract,
        language=language,
        guessed=not (stated or written),
        titles=line.titles and {code: readable(text) for code, text in _coded(line.titles)},
        abstracts=abstracts,
        authors=readable_all(line.authors) if line.authors else (),
        year=line.year if line.year and 0 < line.year < 3000 else None,
        keywords=readable_all(line.keywords) if line.keywords else (),
        subjects=readable_all(line.subjects) if line.subjects else (),
        venue=_venue(line.venue),
        types=(line.type,) if line.type else (),
        noindex=line.noindex,
        doi=doi_in(line.doi or line.id) if line.doi or ("10." in line.id and is_doi(line.id)) else "",
        url=web_link(line.url) if line.url else "",
        links=(line.doi,) if line.doi and "hdl.handle.net/" in line.doi else (),
        references=line.references,
        citations=line.citations if line.citations is not None and 0 <= line.citations < 10**9 else None,
        sets=line.sets,
    )
    record.url = record.url or implied_link(record)
    if line.access or line.rights or line.embargo or line.retracted or line.retracts or line.notice or line.type:
        draft = Draft()
        draft.add("access", list(line.access))
        draft.add("rights", list(line.rights))
        draft.add("retracts", list(line.retracts))
        draft.add("embargo", line.embargo)
        draft.add("retracted", line.retracted or None)
        draft.add("notice", "yes" if line.notice else None)
        draft.add_access(record)
    return record


def encode_record(record: Record, kind: str) -> bytes:
    fields = {name: getattr(record, name) for name in Line.__struct_fields__ if name != "type"}
    fields["abstract"] = record.abstract or next(iter((record.abstracts or {}).values()), "")
    return msgspec.json.encode(Line(**fields, type=kind))


def _coded(texts: dict[str, str]) -> list[tuple[str, str]]:
    return [(code, text) for language, text in texts.items() if text and (code := language_code(language))]


def _leaves(value: object) -> list[object]:
    """The values in a list or an object. An object's keys may say as much: `{"restricted": true}`."""
    if isinstance(value, dict):
        value = [key if leaf is True else leaf for key, leaf in value.items() if leaf is not False]
    return [leaf for inner in value for leaf in _leaves(inner)] if isinstance(value, list) else [value]


def _as_text(value: object) -> object:
    return str(value).removesuffix(".0") if type(value) in (int, float) else value
