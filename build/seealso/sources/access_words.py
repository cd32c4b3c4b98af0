"""What the names of access fields, and the statements in them, mean. Patterns have no case or accents."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from seealso.sources.embargoes import end_in
from seealso.text.folding import words_of

# `restricted`, `open` and `retracted` are fields that say yes or no.
AccessRole = Literal["access", "rights", "embargo", "restricted", "open", "retracted"]
Meaning = Literal["open", "neutral", "embargoed", "restricted", "unplaced"]

_FIELDS: dict[AccessRole, str] = {
    "access": r"(file|item|fulltext)?access(rights?|level|status|type|conditions?|restrictions?)?|rightsaccess\w*"
    "|accessrightsaccessrights|conditionsofaccess|fulltextstatus|visibility|(documents?)?security"
    "|(tipode|nivelde|droitsd)?(acceso|acesso|acces|accesso)|zugang|zugriff(srechte)?|erisim(durumu|turu)?|доступ|访问权限",
    "rights": "rights|licen[cs]e|copyright|availability|restrictions?|derechos|direitos|droits|rechte|diritti|haklar",
    "embargo": r"(?!.*(reason|start|begin|note|comment|motiv|contact))\w*([ae]mbargo|sperrfrist|эмбарго)\w*"
    "|(restricted|closed)until|liftdate",
    "restricted": "(is)?(restricted|confidential|private)",
    "open": "(is)?(openaccess|public|discoverable)",
    "retracted": "(is)?(retracted|withdrawn)",
}

_ACCESS = "(access|acces|acceso|acesso|accesso|zugang|zugriff|toegang)"
_CLOSED = (
    "restricted|closed|private|confidential|restringid[oa]|restrit[oa]|cerrado|fechado|restreint|reserve|ferme"
    "|confidentiel|confidencial|riservato|ristretto|limitato|chiuso|eingeschrankt(er)?|beschrankt(er)?|gesperrt"
    "|geschlossen(er)?|beperkte?|gesloten|kisitli|kapali|izinsiz|rajoitettu|rajattu|suljettu|ограничен(о|ныи)?"
    "|закрыт(о|ыи)?|staffonly|validuser|c 16ec"
)
_INSIDERS = (
    "(staff|campus|members?|students|faculty|administrators?|subscribers|(registered|authori[sz]ed|valid) users?)"
)
# Phrases that can only be about access, wherever they stand. "Reuse is restricted" is about copyright.
_RESTRICTION = re.compile(
    rf"\b(({_CLOSED}|limited|no|kein) {_ACCESS}|{_ACCESS} (is |est |ist )?({_CLOSED}|limited|denied)"
    rf"|(restricted|closed)access|{_INSIDERS} (access |use )?only|(university|institution(al)?) (access )?only"
    rf"|(restricted|limited|available only|only available|only accessible) (to|on|for) (\w+ ){{0,6}}{_INSIDERS}"
    r"|(full ?text|files?|item|thesis|dissertation|document) (is |are )?(currently )?restricted"
    r"|^(restricted|closed) (to|until|by|for)|^(access|available) (up)?on request|^request a copy|^campus access"
    r"|login required|not (publicly available|open access)|erisime kapali|(kisitli|sinirli|kapali) erisim"
    r"|no public access|(temporarily|permanently) (restricted|closed)|users only|^(gesperrt|intranet)"
    r"|^(full ?text )?(is )?(not (yet |currently )?available|unavailable)(?! for (re|commercial))"
    r"|^((zugriff|zugang) )?nur (fur|im) \w*(angehorige|campus|hochschul|universit)\w*"
    r"|(ограниченныи|закрытыи) доступ|доступ (ограничен|закрыт)|rajoitettu (paasy|saatavuus))\b"
    r"|限制访问|限制存取|受限访问|不公开|不公開|非公開|仅限校内|校内公开|^(受限|保密)$"
)
_BARE_RESTRICTION = re.compile(_CLOSED)
_EMBARGO_WORD = r"(embargo(ed|ed ?access)?|embargad[oa]|embargoado|ambargo(lu)?|sperrfrist|эмбарго|c f1cf)"
_EMBARGO = re.compile(rf"\b{_EMBARGO_WORD}\b|禁运|延迟公开")
_EMBARGO_IN_FORCE = re.compile(
    rf"^(\w+ )?{_EMBARGO_WORD}\b|\b(embargoed|embargad[oa]|ambargolu|(under|sous|sob|bajo|unter) (an |\w+ )?embargo"
    r"|embargo (until|till|ends?|expires|hasta|ate|jusqu|bis|fino))\b|禁运|延迟公开"
)
_FROM_A_DATE = re.compile(
    r"\b(available|accessible|open|access|released?|granted) (from|after|on) (the )?(\w+ )?\d|^available \d"
    r"|\b(available|accessible|restricted|closed|only) until\b|\bdisponi\w+ (a partir|el|em|le)\b"
)
_UNTIL = re.compile(r"\b(until|till|hasta|jusqu|bis|fino|kadar|ate)\b")
_DENIAL = re.compile(
    r"^(there are )?no (known )?(\w+ )?restrictions( on \w+)?$|^embargo (no|false)$"
    r"|\b(no|not|without|never|may be|sin|sem|sans|ohne|keine?|senza) (longer |any |an |under )*"
    r"(access restrictions?|restrict\w+|restri[cz]\w+|embargo\w*)( access)?"
    r"|\b(embargo|restrictions?) (has |was |been |period )*(lifted|expired|ended|none)\b"
)
_FREE = "open|free|full|public|unrestricted|abierto|aberto|livre|libre|ouvert|aperto|libero|offen(er)?|frei(er)?"
_OPEN = re.compile(
    rf"((all|gold|green|hybrid|bronze|diamond) )?({_FREE}|oa|openaccess|anyone|everyone|publico|c abf2|izinli|acik"
    rf"|({_FREE}) {_ACCESS}( (thesis|dissertation|article))?|{_ACCESS} ({_FREE})|(freely|publicly|openly) available"
    r"|open to (all|the public)|acik erisim|erisime acik|avoin( saatavuus)?"
    r"|(открытыи|свободныи) доступ.*|开放获取|公开|开放)"
)
_NEUTRAL = re.compile(
    r"(metadata only( access)?|c 14cb|none|n a|no full ?text|tam metin yok|show|visible|published|available"
    r"|thesis|dissertation|article)?$"
    r"|(cc|cc0|mit|apache|gpl|bsd|odc)( (by|nc|nd|sa|zero|licen[cs]e|waiver|international|universal|v?\d+))*$"
    r"|(attribution|copyright|in copyright|public domain|all rights reserved)\b"
    r"|tous droits|todos los derechos|todos os direitos|alle rechte|tutti i diritti"
    r"|.*(creative ?commons|rightsstatements org|\blicensed under|\blicen[cs]e( v?\d+)*$|^http.* licenses )"
)
_COPYRIGHT = re.compile(r"©|\(c\) ", re.IGNORECASE)
_VOCABULARY = re.compile(r"info:eu-repo/semantics/|https?://purl\.org/(coar/access_right|eprint/accessRights)/", re.I)
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_BETWEEN_VALUES = re.compile(r"[;|；]|(?<=[a-z]{4}|\d{4})\.\s+(?=[A-Z])")


class Statement(NamedTuple):
    text: str
    meaning: Meaning
    until: str = ""  # The end of an embargo, if it names one.


@lru_cache(maxsize=4096)
def access_role(name: str) -> AccessRole | None:
    """The role of a column or JSON field, if it bears on access."""
    plain = "".join(words_of(name))
    return next((role for role, names in _FIELDS.items() if re.fullmatch(names, plain)), None)


@lru_cache(maxsize=8192)
def statements_in(value: str, *, rights: bool) -> tuple[Statement, ...]:
    """Each of the values or sentences in one cell. A `rights` field is taken to be about reuse unless it is plain."""
    cells = re.split(r"\n", value) if not rights or len(value) < 80 else [value]
    parts = (part.strip() for cell in cells for part in _BETWEEN_VALUES.split(cell))
    return tuple(_statement(part, rights) for part in parts if part)


def _statement(text: str, rights: bool) -> Statement:
    stated = _words(_VOCABULARY.sub("", text))
    words = " ".join(_DENIAL.sub("", stated).split())
    listed = [_words(part) for part in re.split(r"[,/(:]| - ", text)] if words == stated else []
    restricted = _RESTRICTION.search(words) or any(map(_BARE_RESTRICTION.fullmatch, (words, *listed)))
    if "embargo end" in words or (_EMBARGO_IN_FORCE if rights else _EMBARGO).search(words):
        until = end_in(text[max(text.lower().find("mbargo") - 1, 0) :] if _COPYRIGHT.search(text) else text)
        return Statement(text, "restricted" if restricted and not until else "embargoed", until)
    dated = _UNTIL.search(words) if restricted else _FROM_A_DATE.search(words)
    if dated and "http" not in words and (until := end_in(text)) and (restricted or not rights or until < "9"):
        return Statement(text, "embargoed", until)
    if restricted or (not rights and re.search(r"\b(restricted|closed|confidential)\b", words)):
        return Statement(text, "restricted")
    if _OPEN.fullmatch(words):
        return Statement(text, "open")
    if _COPYRIGHT.match(text) or _NEUTRAL.match(words):
        return Statement(text, "neutral")
    if len(listed) > 1 and all(_OPEN.fullmatch(part) or _NEUTRAL.match(part) for part in listed):
        return Statement(text, "open" if any(map(_OPEN.fullmatch, listed)) else "neutral")
    return Statement(text, "unplaced")


def _words(text: str) -> str:
    return " ".join(words_of(_CAMEL_CASE.sub(" ", text)))
