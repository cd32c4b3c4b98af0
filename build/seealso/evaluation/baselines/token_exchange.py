"""Token exchange, or UPCV (Ollikainen, Mensonen and Tavakolifard 2013). VTT holds patents on it: US 9,882,790.

Each reader and paper starts with one token of its own. At every loan each copies some tokens from the other, so that
stacks grow alike along chains of loans. Papers are ranked by the Jaccard similarity of their stack to the reader's.
"""

from itertools import zip_longest
from random import Random

import numpy as np

from seealso.evaluation.baselines.interface import Rank, best, membership

STACK = 256
COPIED = 4  # More at a time spreads tokens so far that all stacks look alike.


def fit_token_exchange(histories: list[list[int]], papers: int) -> Rank:
    random = Random(0)
    tokens = papers + len(histories)
    stacks = [[token] for token in range(tokens)]
    # Histories carry no common clock, so readers take turns.
    for turn in zip_longest(*(dict.fromkeys(history) for history in histories)):
        for reader, paper in enumerate(turn, start=papers):
            if paper is not None:
                stacks[reader], stacks[paper] = (
                    receive(stacks[reader], stacks[paper], random),
                    receive(stacks[paper], stacks[reader], random),
                )
    stacks_by_token = membership(stacks[:papers], tokens).T.tocsr()
    sizes = np.array([len(stack) for stack in stacks[:papers]])

    def rank(viewed: list[int], count: int) -> list[int]:
        # A newcomer takes all their papers' tokens and gives none, so one question does not affect the next.
        stack = list({token for paper in viewed for token in stacks[paper]})
        shared = np.ones(len(stack)) @ stacks_by_token[stack]
        return best(shared / (sizes + len(stack) - shared), count, without=set(viewed))

    return rank


def receive(stack: list[int], offered: list[int], random: Random) -> list[int]:
    """Add a random few of the offered tokens that the stack lacks. A full stack drops its oldest."""
    held = set(stack)
    new = [token for token in offered if token not in held]
    return (stack + (random.sample(new, COPIED) if len(new) > COPIED else new))[-STACK:]
