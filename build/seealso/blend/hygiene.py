"""What a librarian would keep off a list: front matter, notices, and further versions of one paper."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from seealso.catalogue.paper import Paper
from seealso.compute.arrays import Ints, Mask
from seealso.text.folding import words_of
from seealso.text.names import name_parts

_MATTER = (
    "(front|back) ?matter|(table of )?contents|(author|subject|name|volume|keyword)s? index|index( of authors)?"
    "|editorial( board| note| introduction)?|editor s (note|introduction)"
    "|(letter|note|message|a word) from the [a-z ]+"
    "|from the editors?|preface|foreword|introduction|acknowledge?ments?|announcements?|advertisements?|masthead"
    "|(front |back )?cover( page| image)?|title page|issue information|(full|complete) issue|call for papers"
    "|(information|instructions|guidelines|notes) (for|to|on) (authors|contributors)"
    "|(list of )?(reviewers|contributors)"
    "|(books|publications) received|book reviews?|briefly noted|(program|programme|organizing) committees?"
    "|news( and notes)?|calendar( of events)?|obituary|in memoriam|abstracts( of current literature)?|untitled"
    "|letters? to the editors?|bibliography|references|appendix|discussion|errat(um|a)|corrigend(um|a)|corrections?"
    "|sommaire|table des matieres|avant propos|presentation|inhalt(sverzeichnis)?|vorwort|impressum"
    "|presentacion|apresentacao|indice|sumario|prologo|expediente|cartas? (al|ao) (editor|director)"
    "|icindekiler|on ?soz|sunus|editorden|jenerik|kapak|kunye|tam sayi|содержание|от редакции|目录|前言"
)
_FRONT_MATTER = re.compile(rf"({_MATTER})( (to |for |of )?(the )?(vol(ume)?|issue|no|number|\d+|[ivx]+)\b.*)?")
_WHOLE_VOLUME = re.compile(r"(proceedings of |actes d[eu]s? |transactions of the ).*|.* volume \d+ (number|issue) \d.*")
_NOTICE = re.compile(
    r"\W*((author |publisher )?(errat(um|a)|corrigend(um|a)|correction|retraction( note| notice)?|retracted( article)?"
    r"|withdrawn|expression of concern|düzeltme|fe de erratas)\s*(:|[-–—] |\]|to\s*[:\"“‘'`]|for\s*[:\"“‘'`])"
    r"|(errat(um|a)|corrigend(um|a)) (to|for|on)\b)|.*[-–—:(\[] ?(erratum|corrigendum|retracted|withdrawn)[)\]]?$",
    re.IGNORECASE,
)
_NOTICE_WORD = re.compile("errat|corr|retract|withdrawn|concern|düzeltme")
_VERSION_NOTE = re.compile(
    r" (extended abstract|(extended|long|short|full|revised|accepted|published|final) (version|manuscript)|abstract"
    r"|preprint|postprint|slides|poster|presentation|v\d+|version \d+|(\d+(st|nd|rd|th|e)|revised|new) (ed|edition))$"
)
_TELLING_TITLE = 40  # Characters. Different works seldom share a title so long.
_TELLING_ABSTRACT = 200


def screen(papers: Sequence[Paper]) -> tuple[Mask, Mask, Ints]:
    """For each paper: whether it is front matter, whether it may be listed, and the work that it is a version of."""
    titles = [" ".join(words_of(paper.title)) for paper in papers]
    subjectless = _front_matter(papers, titles)
    return subjectless, ~subjectless & ~_notices(papers, titles), _versions(papers, titles)


def _front_matter(papers: Sequence[Paper], titles: list[str]) -> Mask:
    """Records that are about no subject of their own. They have no list, and are on none."""
    unsigned = Counter(title for paper, title in zip(papers, titles, strict=True) if not paper.authors)
    return np.array(
        [
            len(paper.abstract) < _TELLING_ABSTRACT
            and not paper.keywords
            and bool(
                _FRONT_MATTER.fullmatch(title)
                or (_WHOLE_VOLUME.fullmatch(title) and paper.venue)
                or (unsigned[title] >= 5 and not paper.authors)
            )
            for paper, title in zip(papers, titles, strict=True)
        ],
        np.bool_,
    )


def _notices(papers: Sequence[Paper], titles: list[str]) -> Mask:
    """Errata and retractions. Their own lists lead to the paper that they concern, but they are on none."""
    found = (
        _NOTICE_WORD.search(title) and _NOTICE.match(paper.title) for paper, title in zip(papers, titles, strict=True)
    )
    return np.array([bool(match) for match in found], np.bool_)


def _versions(papers: Sequence[Paper], titles: list[str]) -> Ints:
    """For each paper, the first row of those that are one work: one title or abstract, and an author in common."""
    alike: dict[str, list[int]] = defaultdict(list)
    for row, (paper, title) in enumerate(zip(papers, titles, strict=True)):
        alike[_VERSION_NOTE.sub("", title[-30:]).join((title[:-30], "")).replace(" ", "")].append(row)
        if len(paper.abstract) >= _TELLING_ABSTRACT:
            alike[paper.abstract].append(row)
    work = np.arange(len(papers), dtype=np.int32)
    for text, rows in alike.items():
        if len(rows) == 1 or not text:
            continue
        first_by: dict[str, int] = {}
        unsigned = any(not papers[row].authors for row in rows)
        for row in rows:
            names = {name_parts(name)[0] for name in papers[row].authors} or {""}
            if unsigned and len(text) >= _TELLING_TITLE:
                names = {""}
            for name in names:
                work[row] = min(work[row], work[first_by.setdefault(name, row)])
    joined: Ints = work[work]
    return joined
