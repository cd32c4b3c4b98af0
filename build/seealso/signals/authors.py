"""`authors`: shared authors, however their names are written."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from seealso.catalogue.paper import Paper
from seealso.compute.sparse import document_frequency, scaled, unit_rows
from seealso.settings.ranking import RankingSettings
from seealso.signals.corpus import Corpus
from seealso.signals.interface import SparseSignal
from seealso.text.names import NOBODY, name_parts

_MOST_AUTHORS = 30  # Of one paper. Past that, sharing one says little.


def people(papers: Sequence[Paper]) -> csr_matrix:
    """Papers by people. An initial stands for each full name that it could be, in equal parts."""
    written = dict.fromkeys(name for paper in papers for name in paper.authors[:_MOST_AUTHORS])
    names = {name: name_parts(name) for name in written}
    full: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for family, given in dict.fromkeys(names.values()):
        if len(given) > 1:
            full[family, given[0]].append((family, given))
    numbers: dict[tuple[str, str], int] = {}
    meanings: dict[str, list[int]] = {}
    for name, (family, given) in names.items():
        could_be = full.get((family, given), []) if len(given) == 1 else []
        if not 0 < len(could_be) <= 3:
            could_be = [(family, given)] if given or (family and family not in NOBODY) else []
        meanings[name] = [numbers.setdefault(person, len(numbers)) for person in could_be]

    starts, columns, shares = [0], [], []
    for paper in papers:
        cells = {
            person: len(meanings[name]) ** -0.5 for name in paper.authors[:_MOST_AUTHORS] for person in meanings[name]
        }
        columns += list(cells)
        shares += list(cells.values())
        starts.append(len(columns))
    return csr_matrix(
        (np.array(shares, np.float32), np.array(columns, np.int32), starts), (len(papers), len(numbers) + 1)
    )


def authors_signal(corpus: Corpus, _: RankingSettings) -> SparseSignal:
    """The cosine of the authors, with a prolific name counting for less."""
    authorship = people(corpus.papers)
    written = document_frequency(authorship)
    return SparseSignal(
        unit_rows(scaled(authorship, columns=np.log1p(authorship.shape[0] / (written + 1)))), budget=2000
    )
