"""The runs of words in each paper that could be quoted as a phrase."""

from typing import NamedTuple

import numpy as np

from seealso.blend.quoting import roles as role
from seealso.blend.quoting.alignment import Block
from seealso.compute.arrays import NONE, Ints
from seealso.compute.kernel import kernel
from seealso.signals.tokens import ABSTRACT, KEYWORDS

# How a paper uses a phrase, at least once. HEADING is in its title or keywords, and PROMINENT is that or twice.
# QUOTABLE is in a form that can stand by itself, and LONG is in several words.
USES = PRESENT, OPENED, CLOSED, HEADING, PROMINENT, KEYWORD, LONG, QUOTABLE = tuple(1 << n for n in range(8))

_MOST_WORDS, _MOST_TOKENS = 4, 14  # A keyword may have more words.
_SLOTS = 1 << 13  # Of the hash table of one paper's phrases, which takes no more once it is half full.
_MIX = np.int64(-0x61C8864680B583EB)  # Fibonacci hashing.


class Candidates(NamedTuple):
    """One cell for each phrase of each paper, in the papers' order."""

    papers: Ints  # From the block's first.
    hashes: Ints  # Of the words' keys, so that "salt marshes" is "Salt-Marsh".
    uses: Ints
    firsts: Ints  # The first token of the use that is best to quote.
    sizes: Ints  # Its number of tokens.


def find_candidates(block: Block, keys: Ints, roles: Ints) -> Candidates:
    """Find a block's phrases, from each word's key and each token's roles."""
    passages = block.paper_starts, block.passage_starts, block.passage_kinds
    with np.errstate(over="ignore"):  # The hash wraps round, of which NumPy warns where kernels run uncompiled.
        return Candidates(*_find(keys[block.words], roles, passages))


@kernel
def _find(keys: Ints, roles: Ints, passages: tuple[Ints, Ints, Ints]) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    paper_starts, starts, kinds = passages
    most = min(_MOST_TOKENS * len(keys), _SLOTS // 2 * len(paper_starts))
    papers, hashes, firsts = np.empty(most, np.uint16), np.empty(most, np.int64), np.empty(most, np.int32)
    uses, sizes, ranks = np.empty(most, np.uint8), np.empty(most, np.uint8), np.empty(most, np.int8)
    table, size = np.full(_SLOTS, NONE, np.int32), 0
    for paper in range(len(paper_starts) - 1):
        origin = size
        for passage in range(paper_starts[paper], paper_starts[paper + 1]):
            end = starts[passage + 1]
            for first in range(starts[passage], end):
                if not roles[first] & role.STARTS:
                    continue
                hashed, words, seen = np.int64(0), 0, 0
                for last in range(first, min(first + _MOST_TOKENS, end)):
                    seen, words = seen | roles[last], words + (roles[last] & role.NEW_WORD > 0)
                    fits = words <= _MOST_WORDS and not seen & role.BARRIER
                    keyword = roles[first] & role.NEW_KEYWORD > 0
                    if not (fits or keyword) or (last > first and roles[last] & role.NEW_CLAUSE):
                        break
                    if keys[last]:
                        hashed = (hashed ^ hashed >> 29 ^ keys[last]) * _MIX
                    keyword = keyword and (last + 1 == end or roles[last + 1] & role.NEW_CLAUSE > 0)
                    if not (roles[last] & role.ENDS and seen & role.TELLING and (fits or keyword)):
                        continue
                    slot = hashed >> 40 & _SLOTS - 1
                    while table[slot] >= origin and hashes[table[slot]] != hashed:
                        slot = slot + 1 & _SLOTS - 1
                    use, rank = _use(roles[first], roles[last], words, kinds[passage], keyword)
                    cell = table[slot]
                    if cell >= origin:
                        uses[cell] |= use | PROMINENT
                    elif size - origin < _SLOTS // 2:
                        table[slot] = cell = size
                        papers[cell], hashes[cell], uses[cell], ranks[cell] = paper, hashed, use, NONE
                        size += 1
                    if cell >= origin and rank > ranks[cell]:
                        firsts[cell], sizes[cell], ranks[cell] = first, last + 1 - first, rank
    return papers[:size], hashes[:size], uses[:size], firsts[:size], sizes[:size]


@kernel
def _use(first: int, last: int, words: int, kind: int, keyword: bool) -> tuple[int, int]:
    """The flags of one use of a phrase, from the roles of its ends, and how good it is to quote."""
    opened, closed, alone = first & role.OPENS > 0, last & role.CLOSES > 0, last & role.ALONE > 0
    if words > 1:
        quotable = keyword or alone or not last & role.NOUN_LAST
    else:  # One word of a longer keyword is a clipped keyword, unless it is the noun that leads it.
        leads = first & role.NEW_KEYWORD > 0 and not first & role.NOUN_LAST
        quotable = keyword or (alone and (kind != KEYWORDS or leads))
    heading = kind != ABSTRACT
    use = PRESENT | OPENED * opened | CLOSED * closed | (HEADING | PROMINENT) * heading
    use |= KEYWORD * keyword | LONG * (words > 1) | QUOTABLE * quotable
    own_case = not heading and not first & role.NEW_CLAUSE  # Elsewhere a capital may be only the style.
    return use, 32 * keyword + 16 * quotable + 8 * alone + 2 * (opened + closed) + own_case
