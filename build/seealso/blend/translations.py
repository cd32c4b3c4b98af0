"""Find the neighbours that are the page itself in another language."""

import numpy as np

from seealso.blend.content import Content
from seealso.compute.arrays import NONE, Floats, Ints
from seealso.signals.parameters import SAME_TEAM, TRANSLATION_COSINES


def translations(content: Content, rows: Ints, candidates: Ints) -> Floats:
    """1 where two languages say the same. It takes less to believe that of papers by the same authors."""
    embeddings, authors = content.embeddings, content.signals.get("authors")
    if not (embeddings and embeddings.multilingual):
        return np.zeros(candidates.shape, np.float32)
    abroad = np.where(embeddings.across_languages(rows, candidates), candidates, NONE)
    same_team = authors.score(rows, abroad) >= SAME_TEAM if authors else False
    cosines = embeddings.vectors.cosines(embeddings.vectors[rows], abroad)
    return (cosines >= np.where(same_team, *TRANSLATION_COSINES)).astype(np.float32)
