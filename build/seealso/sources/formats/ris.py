"""RIS, and Web of Science's tagged text, which is often saved under that name.

rispy is not used: it drops a last record that lacks its end tag, and those of other spacing, without a word.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from seealso.sources.draft import Draft, Role
from seealso.sources.record import BadRecordError, Record, Skipped

# Of each role's tags, the first that a record has is used.
_RIS: dict[Role, str] = {
    "title": "TI T1 CT BT ST",
    "alternative": "TT",
    "abstract": "AB N2",
    "author": "AU A1",
    "editor": "ED A2",
    "issued": "PY Y1 DA",
    "keyword": "KW",
    "venue": "JF JO T2 JA",
    "type": "TY",
    "language": "LA",
    "doi": "DO",
    "identifier": "UR",
    "pdf": "L1",
    "reference": "CR",
}
_WEB_OF_SCIENCE: dict[Role, str] = {
    **{"id": "UT", "title": "TI", "abstract": "AB", "author": "AF AU", "issued": "PY", "keyword": "DE ID"},
    **{"venue": "SO", "type": "DT", "language": "LA", "doi": "DI", "reference": "CR", "citations": "TC"},
}
_ONE_A_LINE = frozenset(("AU", "AF", "A1", "KW", "UR", "CR"))
_RIS_LINE = re.compile(r"([A-Z][A-Z\d])\s{1,2}[-–—](?:\s(.*)|$)")
_WEB_OF_SCIENCE_LINE = re.compile(r"([A-Z][A-Z\d])(?: (.*)|$)")


def is_ris(head: bytes) -> bool:
    return bool(re.search(rb"(?:^|[\r\n])\s*TY {1,2}- |\AFN .*\s+VR ", head[:4096]))


def read_ris(lines: Iterable[str], head: bytes, skipped: Skipped) -> Iterator[Record]:
    tagged = head.startswith(b"FN ")
    for start, fields in _entries(lines, _WEB_OF_SCIENCE_LINE if tagged else _RIS_LINE, "PT" if tagged else "TY"):
        draft = Draft()
        for role, tags in (_WEB_OF_SCIENCE if tagged else _RIS).items():
            draft.add(role, next((fields[tag] for tag in tags.split() if any(fields[tag])), None))
        # Scopus and Embase give the finer type here. Others use the tag for a DOI or a medium.
        draft.add("type", [kind for kind in fields["M3"] if kind.lower() in ("erratum", "retracted")])
        try:
            yield draft.finish()
        except BadRecordError as cause:
            skipped.add(f"line {start}", cause)


def _entries(lines: Iterable[str], form: re.Pattern[str], opener: str) -> Iterator[tuple[int, dict[str, list[str]]]]:
    fields: defaultdict[str, list[str]] = defaultdict(list)
    start, tag = 0, ""
    for number, line in enumerate(lines, 1):
        found = form.match(line.lstrip("\ufeff").rstrip())
        if found and found[1] in (opener, "ER") and start:
            yield start, fields
            start = 0
        if found and found[1] == opener:
            start, fields = number, defaultdict(list)
        if not start or line.isspace():
            continue
        if found:
            tag = found[1]
            fields[tag].append(found[2] or "")
        elif tag in _ONE_A_LINE:
            fields[tag].append(line)
        elif len(fields[tag][-1]) < 100_000:
            fields[tag][-1] += f" {line.strip()}"
    if start:
        yield start, fields
