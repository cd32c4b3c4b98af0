"""Recognise descriptions that are notes about a deposit, not abstracts."""

import re

_NOTE = re.compile(
    r"""(?:submitted\ by|approved\ for\ (?:entry|public\ release)|made\ available\ in\ dspace
    |item\ (?:withdrawn|reinstated|marked\ as)|(?:rejected|restored\ into\ dspace)\ (?:by|on)|step:\ \w+\ -
    |this\ is\ (?:the|an?)\ (?:[\w'’/-]+,?\ ){0,5}(?:version|manuscript|(?:pre|post)-?print)\b
    |(?:this|the)\ (?:\w+\ ){1,2}(?:was|is|has\ been|were)\ (?:\w+\ ){0,2}(?:supported|funded|financed|made\ possible)
    |(?:we|the\ authors?)\ (?:\w+\ ){0,3}(?:acknowledges?|thanks?|grateful)\b|acknowledge?ments?\b|funding\ provided
    |(?:comments?|citation|funding|sponsors?(?:hip)?|notes?|advisors?|supervisors?|orientadora?):
    |(?:thesis|dissertation|tese|tesis|dissertação)\ ?[(:]|(?:tese|dissertação)\ de\ (?:mestrado|doutora)
    |originally\ published|includes\ (?:bibliograph|index)|bibliography:
    |catalog(?:u)?ed\ from|this\ electronic\ version|international\ audience|peer[- ]?reviewed$|seriesinformation$
    |\[?(?:no\ (?:abstract|description)|abstract\ (?:not|un)\ ?available|for\ full\ text)
    |©|copyright\ (?:©|\(c\)|\d)|https?://\S+$)""",
    re.IGNORECASE | re.VERBOSE,
)
_GRANT = re.compile(
    r"\((?:[^()]* )?(?:grant|contract|award|fellowship|agreement)\b|\(U\.S\.\)|^United States\. |ISSN \d", re.I
)
_PROVENANCE = re.compile(r"No\. of bitstreams|\(MD5\)")
_VERSION_NOTE = re.compile(r"this is (?:the|an?) .{0,60}?(?:version|manuscript)", re.IGNORECASE)


def is_note(text: str) -> bool:
    if _NOTE.match(text) or (len(text) < 250 and _GRANT.search(text)):
        return True
    return is_provenance(text) or (len(text) < 20 and text.count(" ") < 2)


def is_provenance(text: str) -> bool:
    """Whether it is DSpace's log of a deposit, which names staff and their addresses."""
    return ("bitstreams" in text or "MD5" in text) and bool(_PROVENANCE.search(text))


def is_version_note(text: str) -> bool:
    """Whether it says which version this is. Such a note gives the DOI of the published one."""
    return bool(_VERSION_NOTE.match(text))
