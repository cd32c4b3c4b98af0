"""The metadata formats that OAI-PMH carries."""

from collections.abc import Callable
from functools import lru_cache

from seealso.sources.draft import WORDED, Draft, Role
from seealso.sources.formats.dublin_core import dublin_core_role
from seealso.sources.formats.registry_json import DATACITE_DATES, DATACITE_RELATIONS, DATACITE_TEXTS
from seealso.sources.formats.xml_stream import Element, local_name, text_of
from seealso.sources.record import BadRecordError

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def add_metadata(draft: Draft, body: Element) -> None:
    name = local_name(body)
    if name in ("oai_datacite", "mets"):  # Envelopes.
        inner = next(body.iter("{*}resource", "{*}mods"), body)
        body, name = inner, local_name(inner)
    if name not in READERS:
        raise BadRecordError(f"its metadata format, <{name}>, is not one that seealso reads")
    READERS[name](draft, body)


@lru_cache(maxsize=1024)
def _role_of_tag(tag: str) -> Role | None:
    return dublin_core_role(tag.rpartition("}")[2])


def _flat(draft: Draft, body: Element) -> None:
    """Read oai_dc and its relatives. This is the hot loop of a harvest, so it spares calls to `add`."""
    values = draft.values
    for field in body:
        if role := _role_of_tag(field.tag):
            text = text_of(field) if len(field) else field.text
            if role in WORDED:
                draft.add(role, text, field.get(_LANG))
            elif text and (text := text.strip()):
                values[role].append(text)


def _dim(draft: Draft, body: Element) -> None:
    for field in body:
        element, qualifier = field.get("element", ""), field.get("qualifier")
        draft.add(dublin_core_role(f"{element}.{qualifier}" if qualifier else element), field.text, field.get("lang"))


def _xoai(draft: Draft, body: Element) -> None:
    for field in body.iter("{*}field"):
        path = [element.get("name", "") for element in field.iterancestors("{*}element")][::-1]
        name = field.get("name")
        if name == "value" and len(path) >= 3 and path[0] not in ("bundles", "repository", "others"):
            draft.add(dublin_core_role(".".join(path[1:-1])), field.text, path[-1])
        elif path == ["others"] and name == "identifier":
            draft.add("id", field.text)
        elif path == ["others", "access-status"] and name in ("value", "embargo"):
            draft.add("access" if name == "value" else "embargo", field.text)
        elif path[:1] == ["bundles"] and name == "format" and field.text == "application/pdf":
            draft.add("pdf", [text_of(url) for url in field.iterfind("../{*}field[@name='url']")])


def _datacite(draft: Draft, body: Element) -> None:
    for group in body:
        for field in group if len(group) else [group]:
            name, text = local_name(field), text_of(field)
            if name == "creator":
                draft.add("author", text_of(field.find("{*}creatorName")))
            elif name in ("title", "description"):
                kind = field.get("titleType") or field.get("descriptionType") or name
                draft.add(DATACITE_TEXTS.get(kind), " ".join(map(str, field.itertext())), field.get(_LANG))
            elif name == "identifier":
                draft.add("doi" if field.get("identifierType") == "DOI" else "identifier", _handle(field, text))
            elif name == "alternateIdentifier":
                draft.add("identifier", _handle(field, text))
            elif name == "date":
                draft.add(DATACITE_DATES.get(field.get("dateType", "")), text)
            elif name == "resourceType":
                draft.add("type", [field.get("uri"), field.get("resourceTypeGeneral"), text])
            elif name == "rights":
                draft.add("rights", [field.get("rightsURI"), text])
            elif name == "relatedIdentifier":
                draft.add(DATACITE_RELATIONS.get(field.get("relationType", "").lower()), text)
            elif name == "publicationYear":
                draft.values["issued"].insert(0, text)
            elif name == "language":
                draft.add("language", text)
            elif name == "subject":
                draft.add(dublin_core_role(f"subject.{field.get('subjectScheme', '')}"), text)


def _handle(field: Element, text: str) -> str:
    bare = "Handle" in field.attrib.values() and not text.startswith("http")
    return f"https://hdl.handle.net/{text.removeprefix('hdl:')}" if bare else text


_MODS: dict[str, Role] = {
    "{*}titleInfo/{*}subTitle": "subtitle",
    "{*}abstract": "abstract",
    "{*}originInfo/{*}dateIssued": "issued",
    "{*}originInfo/{*}dateCreated": "date",
    "{*}language/{*}languageTerm": "language",
    "{*}subject/{*}topic": "keyword",
    "{*}genre": "type",
    "{*}typeOfResource": "type",
    "{*}identifier": "identifier",
    "{*}location/{*}url[@access='object in context']": "url",
    "{*}location/{*}url[@usage]": "url",
}


def _mods(draft: Draft, body: Element) -> None:
    for title in body.iterfind("{*}titleInfo"):
        words = f"{text_of(title.find('{*}nonSort'))} {text_of(title.find('{*}title'))}"
        draft.add("alternative" if title.get("type") else "title", words, title.get(_LANG))
    for name in body.iterfind("{*}name"):
        roles = {text_of(role).lower() for role in name.iter("{*}roleTerm")}
        if not roles or roles & {"author", "aut", "creator", "cre"}:
            parts = {part.get("type"): text_of(part) for part in name.iterfind("{*}namePart")}
            draft.add_person("author", parts.get("family") or parts.get(None), parts.get("given"))
    for condition in body.iterfind("{*}accessCondition"):
        on_access = condition.get("type", "").lower().replace(" ", "") == "restrictiononaccess"
        draft.add("access" if on_access else "rights", text_of(condition))
    for path, role in _MODS.items():
        for field in body.iterfind(path):
            draft.add(role, text_of(field), field.get(_LANG))


READERS: dict[str, Callable[[Draft, Element], None]] = {
    **dict.fromkeys(("dc", "qualifieddc", "dcterms", "olac", "thesis", "rfc1807"), _flat),
    "dim": _dim,
    "metadata": _xoai,
    "resource": _datacite,
    "mods": _mods,
}
