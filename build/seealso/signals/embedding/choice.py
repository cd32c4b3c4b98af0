"""Choose the embedding model from a corpus's languages."""

from collections.abc import Sequence
from pathlib import Path

from seealso.catalogue.paper import Paper
from seealso.signals.embedding.files import ENGLISH, MULTILINGUAL
from seealso.signals.tokens import prevailing_language
from seealso.state.replacing import replacing

# The English model is the better one for English. Misdetected titles are about 0.1% of an English corpus.
_SHARE_TO_ADOPT, _SHARE_TO_KEEP = 0.03, 0.01
_LAST_CHOICE = "model.txt"


def choose_model(papers: Sequence[Paper], last: str = "") -> str:
    """The multilingual model if enough papers cannot be read in English. Fewer are enough if it was the last choice."""
    usual = prevailing_language(papers)
    share = sum(not _in_english(paper, usual) for paper in papers) / max(len(papers), 1)
    return MULTILINGUAL if share >= (_SHARE_TO_KEEP if last == MULTILINGUAL else _SHARE_TO_ADOPT) else ENGLISH


def choose_and_remember(papers: Sequence[Paper], state: Path) -> str:
    """Choose in the light of the last build's choice, so that a corpus near the limit keeps to one model."""
    path = state / _LAST_CHOICE
    last = path.read_text(errors="replace") if path.exists() else ""
    if (choice := choose_model(papers, last)) != last:
        with replacing(path) as file:
            file.write(choice.encode())
    return choice


def _in_english(paper: Paper, usual: str) -> bool:
    """Whether it has an English abstract or, if it has no abstract, an English title."""
    english = (paper.language or usual) == "en"
    if paper.abstract or paper.abstracts:
        return "en" in paper.abstracts or (english and bool(paper.abstract))
    return english or "en" in paper.titles
