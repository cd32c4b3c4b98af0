from random import Random

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from seealso.evaluation.baselines import DEFAULT_LOAN_RANKERS, LOAN_RANKERS
from seealso.evaluation.baselines.token_exchange import COPIED, STACK, receive


@pytest.mark.parametrize("name", LOAN_RANKERS)
def test_a_reader_is_offered_what_like_readers_borrowed(name):
    random = Random(0)
    histories = [random.sample(range(start, start + 10), 4) for start in (0, 10) for _ in range(30)]
    rank = LOAN_RANKERS[name](histories, 21)
    assert set(rank([0, 1], 20)) == set(range(2, 10))
    assert len(rank([12], 3)) == 3
    assert rank([12, 13], 5) == rank([12, 13], 5) == LOAN_RANKERS[name](histories, 21)([12, 13], 5)


@pytest.mark.parametrize("name", LOAN_RANKERS)
def test_with_nothing_to_go_on_nothing_is_offered(name):
    assert LOAN_RANKERS[name]([], 3)([0], 5) == []
    rank = LOAN_RANKERS[name]([[0, 1, 1], []], 3)
    assert (rank([], 5), rank([2], 5), rank([0, 0], 5)) == ([], [], [1])


@pytest.mark.parametrize(("name", "metric"), [("cosine", "cosine"), ("pearson", "correlation")])
def test_collaborative_filtering_agrees_with_dense_arithmetic(name, metric):
    loans = (np.random.default_rng(0).random((40, 25)) < 0.3).astype(float)
    mine = np.isin(range(25), [1, 2, 3, 4]).astype(float)
    scores = np.maximum(1 - cdist([mine], loans, metric)[0], 0) @ loans
    ranked = LOAN_RANKERS[name]([np.flatnonzero(row).tolist() for row in loans], 25)([1, 2, 3, 4], 10)
    assert scores[ranked] == pytest.approx(sorted(scores[mine == 0], reverse=True)[:10])


def test_tokens_reach_papers_that_share_no_reader():
    histories = [[0, 1], [3, 4, 1, 2]]
    assert 2 in LOAN_RANKERS["token-exchange"](histories, 5)([0], 5)
    assert 2 not in LOAN_RANKERS["cosine"](histories, 5)([0], 5)


def test_a_stack_takes_a_few_new_tokens_and_drops_its_oldest():
    stack = receive(list(range(STACK)), list(range(200, 400)), Random(0))
    assert len(set(stack)) == STACK
    assert stack[:-COPIED] == list(range(COPIED, STACK))


def test_the_patented_method_is_not_a_default():
    assert set(LOAN_RANKERS) - set(DEFAULT_LOAN_RANKERS) == {"token-exchange"}
