"""The role of each Dublin Core field, however it is spelt: in oai_dc, dim, xoai, a CSV header or a meta tag."""

from functools import lru_cache

from seealso.sources.access_words import access_role
from seealso.sources.draft import Role

_FIELDS: dict[Role, str] = {
    "title": "title",
    "subtitle": "title.subtitle",
    "alternative": "title.alternative title.translated title.other alternative",
    "abstract": "description.abstract abstract description.resumo description.summary",
    "description": "description",
    "language": "language language.iso language.rfc3066",
    "author": "creator author contributor.author creator.personalname creator.corporatename",
    "editor": "contributor.editor",
    "issued": "date.issued issued date.published publicationdate",
    "date": "date date.created created date.copyright",
    "deposited": "date.accessioned",
    "available": "date.available available",
    "format": "format",
    "subject": "subject.ddc subject.lcc subject.udc subject.classification subject.fos subject.jel",
    "venue": "source source.title relation.journal relation.ispartof identifier.journal citation.title",
    "doi": "identifier.doi doi",
    "identifier": "identifier identifier.uri identifier.url identifier.handle identifier.citation uri "
    "bibliographiccitation id other_access",
    "relation": "relation relation.uri relation.url relation.doi",
    "version": "relation.isversionof isversionof relation.hasversion hasversion",
    "reference": "relation.references references",
}
_ROLES = {name: role for role, names in _FIELDS.items() for name in names.split()}
# Any qualifier of these is safe to read. Unknown ones of `description`, such as provenance, are not.
_FAMILIES: dict[str, Role] = {"subject": "keyword", "keyword": "keyword", "type": "type", "rights": "rights"}


@lru_cache(maxsize=4096)
def dublin_core_role(name: str) -> Role | None:
    """The role of `element` or `element.qualifier`, given without the schema."""
    name = name.lower()
    element, _, qualifier = name.partition(".")
    about_access = access_role(name) or (access_role(qualifier) if element in ("description", "rights") else None)
    return _ROLES.get(name) or about_access or _FAMILIES.get(element)
