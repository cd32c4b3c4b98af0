"""Titles that mark a retracted paper, a notice about another paper, a version, front matter or a whole issue.

A form needs its punctuation or must be the whole title: "Correction: ..." is a notice, "Correction of ..." a paper.
Patterns have no case or accents. `words` are a title's, as `words_of` gives them, joined by spaces.
"""

import re

from seealso.text.folding import unaccented

_RETRACTED = (
    "(retracted|withdrawn)( (article|paper|chapter|manuscript|publication|preprint))?|notice of (retraction|removal)"
    "|temporary removal|(this )?(article|paper|manuscript) (has been |is |was )?(retracted|withdrawn)"
    "|(articulo |artigo )?(retractado|retratado)|(articulo|artigo) retirado|(article )?retracte|article retire"
    "|(artikel )?zuruckgezogen(er artikel)?|(articolo )?ritrattato|articolo ritirato|ingetrokken"
    "|(makale )?geri cekil(di|mistir)|geri cekil(en|mis)( makale)?|peruttu artikkeli"
    "|(статья )?(отозвана|ретрагирован[ао])|отозванная статья|已撤稿|已撤回|被撤稿"
)
_RETRACTION = (
    "retraction( (note|notice|statement))?|statement of retraction|withdrawal notice|notice of withdrawal"
    "|(nota de |aviso de )?(retractacion|retratacao)|(avis de )?retractation|ritrattazione|widerruf des artikels"
    "|geri cekme( (notu|yazisi|bildirimi))?|takaisinveto|ретракция( статьи)?|отзыв статьи"
    "|撤稿(声明|通知|启事)?|撤回声明"
)
_ERRATUM = "errat(um|a|as)( corrige)?|corrigend(um|a)|fe de erratas?"
_CORRECTION = (
    f"{_ERRATUM}|corrections?( notice)?|notice of correction|(editorial )?expression of concern|addendum"
    "|correccion|correcao|retificacao|rectificatif|berichtigung|korrektur|correzione|rettifica|rectificatie"
    "|duzeltme( (yazisi|notu|makalesi))?|oikaisu|korjaus|исправлени[ея]|поправка|опечатки"
    "|更正(声明|启事|说明)?|勘误(表|声明|启事)?|訂正"
)
_QUOTE = "[\"“„«‘'`《]"
_STOP = r"\s*(?::|[-–—]+ |—|[\])】]|$)"
_OF = r"(?:to|for|of|on|zu|a|al|de|do|ao|к|к статье|to the article)"

_MARK = re.compile(
    rf"^\W*(?:{_RETRACTED}){_STOP}\W*"
    rf"|\s*(?:[(\[【]|[-–—:] )(?:{_RETRACTED})(?:[.:,] ?(?:see|in)\b.*| (?:in|on) [^a-z]*|[)\]】.]*)$"
)
_SHOUTED = re.compile(r"\W*(?:RETRACTED|WITHDRAWN)(?: ARTICLE)?\W+(?=[A-Z]\w*\W+\w*[a-z]|[A-Z][a-z])")
_ANNOUNCEMENT = re.compile(
    r"\W*(?:(?:this|the) )?(?:paper|article|manuscript|preprint|submission) (?:has been |is |was )?"
    r"(?:withdrawn|retracted)(?:[.,;:]|$| (?:by|to|due|because|at|for|since|as|owing|pending)\b)",
    re.IGNORECASE,
)
_MAY_BE_RETRACTION = re.compile(
    "retrac|withdraw|removal|retrat|retir|zuruck|ritratt|ritirat|ingetrok|geri cek|widerruf|peruttu|takaisin|отоз|отзыв"
    "|ретра|撤"
)


def _notice(forms: str) -> str:
    whose = "(?:(?:author|publisher|editorial)(?:.?s)? )?"
    return rf"\W*{whose}(?:{forms})(?:{_STOP}| {_OF}\s*(?::|{_QUOTE})| ?{_QUOTE}(?!s ))\W*"


_RETRACTION_NOTICE = re.compile(_notice(_RETRACTION))
_NOTICE = re.compile(
    rf"{_notice(f'{_RETRACTION}|{_CORRECTION}')}"
    rf"|\W*(?:(?:{_ERRATUM}|retraction not(?:e|ice)|expression of concern)(?: (?:to|for|on|zu|regarding)\b| ?[./])"
    rf"|(?:addendum\W+(?:and )?)?(?:erratum|corrigendum)\b|duzeltme ?/|исправлени[ея] к статье"
    r"|(?:corrections?|addendum|retraction) (?:to|of|for) (?:the (?:article|paper)|(?:figure|table) \d)"
    r"|corrections? to .*\(\d{4}\)$)"
)
_NOTICE_AT_END = re.compile(
    rf"(?:[-–—:] |[(\[【])(?:{_ERRATUM}|duzeltme)(?: and addendum)?[)\]】.]?$|[(\[](?:correction|retraction)[)\]]$"
    r"|\((?:(?:retraction|correction) of )?vol\.? \d+, pg\.? \w+, \d{4}\)$"
    r"|(?:makalesi|makaleye|calismaya|yaziya) (?:icin |iliskin |ait )?duzeltme\w*$"
    r"|(?:撤稿|更正|勘误)(?:声明|启事|通知)$|一文的?(?:更正|勘误)$"
)
_COMPANION = re.compile(
    rf"\b(?:(?:{_ERRATUM})s?|addend\w+|corrections? to|retract\w+|comment(?:s|ary)? on|repl(?:y|ies)|response to"
    r"|rejoinder|supplement(?:ary)?|supporting information|appendi\w+|annex|revisited|continued|update|duzeltme)\b"
    r"|^(?:\w+ )?(?:response|comment(?:s|ary)?|corrections?|data|dataset|data set|code|slides|poster)$|^supplement"
)
_VERSION_NOTE = re.compile(
    r" (extended abstract|(extended|long|short|full|revised|accepted|published|final) (version|manuscript)|abstract"
    r"|preprint|postprint|slides|poster|presentation|v\d+|version \d+|(\d+(st|nd|rd|th|e)|revised|new) (ed|edition))$"
)

_COLUMN = "editorial|preface|foreword|introduction|book reviews?|letters? to the editors?|from the editors?"
_RECURRING = re.compile(
    "annual(?:report|review)|yearbook|newsletter|jahresbericht|rapportannuel|informeanual|relatorioanual|faaliyetrapor"
    f"|^(?:guesteditorial|{_COLUMN.replace(' ', '')})$"
)
_MATTER = (
    "(front|back) ?matter|(table of )?contents|(author|subject|name|volume|keyword)s? index|index( of authors)?"
    f"|{_COLUMN}|editorial (board|note|introduction)|editor s (note|introduction)"
    r"|(letter|note|message|a word) from the (\w+ ){0,4}(editors?|chairs?|chief|president|director|dean|organi[sz]ers"
    "|committee|board|secretary|treasurer)"
    "|acknowledge?ments?|announcements?|advertisements?|masthead"
    "|(front |back )?cover( page| image)?|title page|issue information|call for papers( \\d.*)?"
    "|(information|instructions|guidelines|notes) (for|to|on) (authors|contributors)"
    "|(list of )?(reviewers|contributors)"
    "|(books|publications) received|briefly noted|(program|programme|organizing) committees?"
    "|news( and notes)?|calendar( of events)?|obituary|in memoriam|abstracts( of current literature)?|untitled"
    "|bibliography|references|appendix|discussion|errat(um|a)|corrigend(um|a)|corrections?"
    "|sommaire|table des matieres|avant propos|presentation|couverture|comite de redaction|pages liminaires"
    "|inhalt(sverzeichnis)?|vorwort|impressum|titelei|titelblatt"
    "|presentacion|apresentacao|indice|sumario|prologo|prefacio|expediente|cartas? (al|ao) (editor|director)"
    "|portada|capa|tabla de contenidos?|(comite|consejo|conselho) editorial|ficha tecnica"
    "|editoriale|sommario|prefazione|presentazione|copertina|frontespizio|inhoud(sopgave)?|voorwoord"
    "|icindekiler|on ?soz|sunus|editorden|editorun notu|jenerik|(on |arka |ic )?kapak( ve icindekiler)?|kunye"
    "|yayin kurulu|hakem listesi|paakirjoitus|sisallys(luettelo)?|esipuhe"
    "|содержание|оглавление|от редакции|от редактора|предисловие|обложка|титульныи лист"
    "|目录|目次|总目次|前言|封面|编者按|卷首语|征稿(启事|简则)|投稿须知"
)
_ISSUE = (
    "(full|complete|whole|entire) (issue|volume|journal)|(numero|revista|edicion|edicao|fasciculo|volumen?) complet[oa]"
    "|numero (complet|integral)|gesamt(ausgabe|heft)|(komplettes|ganzes) heft|(komplette|gesamte|vollstandige) ausgabe"
    "|fascicolo (completo|intero)|volledig nummer|tam sayi|tum sayi|sayi tam (dosyasi|metni)|(sayinin|derginin) tamami"
    "|koko (numero|lehti)|(весь|полныи) (выпуск|номер)|(выпуск|номер) (целиком|полностью)|全期|整期|本期全文"
)
_COUNTED = "vol|volume|volumen|v|issue|no|nr|n|num|number|numero|band|heft|cilt|sayi|yil|том|выпуск|номер"
_NUMBER = r"(\d+|[ivx]+)\b"
# "Introduction to Number Theory" has the word, but no number.
_NUMBERING = (
    rf"((to|for|of|del?|do|du|zum?) )?((the|this) )?((issue|volume)$"
    rf"|({_COUNTED}) ?{_NUMBER}.*)|((to|for|of) )?{_NUMBER}( ({_COUNTED}|{_NUMBER}))*"
)
_FRONT_MATTER = re.compile(rf"({_MATTER})( ({_NUMBERING}))?")
_LABEL = rf"({_COUNTED}|{_NUMBER}|v\d+|n\d+|pdf|download|view|spring|summer|fall|autumn|winter)"
_WHOLE_ISSUE = re.compile(
    rf"({_LABEL} )*({_ISSUE})( {_LABEL})*|({_ISSUE}) ({_NUMBERING})|.*\d (\w+ ){{0,2}}({_ISSUE})( pdf)?"
    rf"|(vol|volume|volumen|cilt|band|том) \d+ ({_COUNTED}) \d+( {_LABEL})*"
)
_NAMES_AN_ISSUE = re.compile(r"\d|^(?:\w+ ){0,4}\w+$")  # Numbered or short. This spares most titles the long pattern.
_WHOLE_VOLUME = re.compile(
    r"(proceedings of |transactions of the ).*|.* volume \d+ (number|issue) \d.*"
    r"|actes d[eu]s? .*(\d|conference|colloque|congres|atelier|journee|rencontre|traitement automatique).*"
)


def is_notice(title: str) -> bool:
    """Whether the title is that of a correction, an erratum or a retraction notice."""
    folded = _folded(title)
    return bool(_NOTICE.match(folded) or _NOTICE_AT_END.search(folded[-60:]))


def retracted_title(title: str) -> str | None:
    """The paper's own title, if this one marks it as retracted or withdrawn."""
    if not _MAY_BE_RETRACTION.search(folded := _folded(title)):
        return None
    if shouted := _SHOUTED.match(title):
        return title[shouted.end() :]
    rest, marks = _MARK.subn("", folded)
    return rest if marks else None


def announces_retraction(abstract: str) -> bool:
    """Whether a notice has replaced the abstract, as on preprint servers, which keep the title."""
    return bool(_ANNOUNCEMENT.match(abstract))


def title_in_retraction(title: str) -> str:
    """The title that a retraction notice quotes; empty for anything else."""
    found = _RETRACTION_NOTICE.match(folded := _folded(title))
    return folded[found.end() :] if found else ""


def names_companion(words: str) -> bool:
    """Whether a subtitle names a work about the main title's, such as an erratum, a reply or a supplement."""
    return bool(_COMPANION.search(words))


def without_version_note(words: str) -> str:
    return words[:-30] + _VERSION_NOTE.sub("", words[-30:])


def is_recurring(key: str) -> bool:
    """Whether a title, given as its `title_key`, comes again with each issue or year."""
    return bool(_RECURRING.search(key))


def is_front_matter(words: str, *, in_venue: bool) -> bool:
    return bool(_FRONT_MATTER.fullmatch(words) or (in_venue and _WHOLE_VOLUME.fullmatch(words)))


def is_whole_issue(words: str) -> bool:
    return bool(_NAMES_AN_ISSUE.search(words) and _WHOLE_ISSUE.fullmatch(words))


def _folded(title: str) -> str:
    return unaccented(title.casefold())
