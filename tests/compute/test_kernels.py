import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from seealso.compute.arrays import NONE
from seealso.compute.blocks import stacked
from seealso.compute.memory import scratch
from seealso.compute.postings import Postings
from seealso.compute.products import cells, dots, product
from seealso.compute.selection import distinct, keep_best, top, tour
from seealso.compute.sparse import trimmed


@pytest.fixture(scope="module")
def matrix():
    return sparse.random(300, 200, 0.06, "csr", np.float32, random_state=0)


@given(
    st.lists(st.sampled_from([0, 1e-6, 0.5, 1]) | st.floats(0, 1024, width=32).map(round), max_size=80),
    st.integers(1, 40),
)
def test_keep_best_agrees_with_sorting(values, count):
    original = np.array(values, np.float32)
    items, scores = np.arange(len(values), dtype=np.int32), original.copy()
    size = keep_best(items, scores, len(values), count)
    assert sorted(scores[:size]) == sorted(original)[-count:]
    assert len(set(items[:size])) == size
    assert (original[items[:size]] == scores[:size]).all()


def test_distinct_drops_repeats_and_the_paper_itself():
    candidates = np.array([[3, 0, 3, NONE, 2], [1, 1, 1, 1, 1]], np.int32)
    assert distinct(candidates, np.array([0, 1], np.int32), 4).tolist() == [[3, 2], [NONE, NONE]]


def test_top_pads_and_leaves_out_what_scores_nothing():
    best, scores = top(np.array([[5, NONE, 7, 8]]), np.array([[1.0, 9.0, 2.0, 0.0]]), 5)
    assert best.tolist() == [[7, 5, NONE, NONE, NONE]]
    assert scores.tolist() == [[2, 1, 0, 0, 0]]


def test_dots_and_cells_match_dense_products(matrix):
    candidates = np.random.default_rng(0).integers(-1, 300, (20, 15)).astype(np.int32)
    products = matrix[:20] @ matrix.T
    expected = np.take_along_axis(products.toarray(), candidates, 1) * (candidates != NONE)
    assert dots(matrix[:20], matrix, candidates) == pytest.approx(expected, abs=1e-5)
    assert cells(products.tocsr(), candidates) == pytest.approx(expected, abs=1e-5)


def test_dots_tell_apart_columns_with_the_same_low_bits():
    wide = sparse.csr_matrix(([2.0, 3.0, 5.0], ([0, 1, 2], [0, 1 << 20, 0])), (3, 1 << 21), dtype=np.float32)
    assert dots(wide[:1], wide, np.array([[1, 2, NONE]], np.int32)).tolist() == [[0, 10, 0]]


@given(st.integers(0, 1000), st.floats(0, 0.5))
def test_a_product_is_scipys_cell_for_cell(seed, density):
    block, matrix = (sparse.random(*shape, density, "csr", np.float32, seed) for shape in ((9, 20), (20, 30)))
    ours, theirs = product(block, matrix), block @ matrix
    for part in ("indptr", "indices", "data"):
        assert getattr(ours, part) == pytest.approx(getattr(theirs, part))


def test_a_stored_nought_does_not_repeat_a_cell_of_a_product():
    block = sparse.csr_matrix(([0.0, 2.0], [0, 1], [0, 2]), dtype=np.float32)
    assert product(block, sparse.csr_matrix([[1], [3]], dtype=np.float32)).data.tolist() == [6]


def test_kernels_leave_their_working_memory_clear(matrix):
    candidates = np.random.default_rng(0).integers(-1, 200, (300, 15)).astype(np.int32)
    dots(matrix, matrix, candidates), cells(matrix, candidates), product(matrix, matrix.T.tocsr())
    Postings(matrix, np.ones(300, bool), budget=100).search(matrix, 3)
    assert not scratch(10_000, np.uint8).any()


def test_a_tour_follows_neighbours_among_its_rows_and_meets_each_once():
    rows, neighbours = np.array([1, 3, 4, 6], np.int32), np.array([[0, 6], [NONE, NONE], [1, 3], [1, 4]], np.int32)
    assert rows[tour(neighbours, rows, 7)].tolist() == [1, 6, 4, 3]


def test_trimming_keeps_the_largest_cells(matrix):
    assert (np.sort(trimmed(matrix, 4).toarray())[:, -4:] == np.sort(matrix.toarray())[:, -4:]).all()
    assert np.diff(trimmed(matrix, 4).indptr).max() == 4


def test_trimming_takes_memory_for_the_cells_kept_and_not_for_every_row_at_full_length():
    one_long_row = sparse.csr_matrix((np.ones(600, np.float32), (np.zeros(600), np.arange(600))), (200_000, 600))
    trimmed(one_long_row[:1], 500)  # Compiles the kernel.
    tracemalloc.start()
    kept = trimmed(one_long_row, 500)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert kept.nnz == 500
    assert peak < 20e6


def test_a_search_within_its_budget_finds_the_exact_best_and_keeps_to_its_targets(matrix):
    targets = np.arange(300) % 2 == 0
    found = Postings(matrix, targets, budget=10**9).search(matrix, 7)
    exact = (matrix @ matrix.T).toarray() * targets
    assert targets[found].all()
    # Byte weights can swap near ties, so two spare places are allowed.
    assert np.sort(np.take_along_axis(exact, found, 1))[:, -5:] == pytest.approx(np.sort(exact)[:, -5:], abs=1e-5)


def test_a_search_past_its_budget_reads_the_heaviest_postings():
    weights = np.random.default_rng(0).permutation(np.linspace(0.01, 1, 1000, dtype=np.float32))
    matrix = sparse.csr_matrix(weights[:, None])
    found = Postings(matrix, np.ones(1000, bool), budget=60).search(matrix[:1], 10)
    assert set(found[0]) == set(np.argsort(weights)[-10:])


def test_a_search_among_very_many_papers_finds_the_best_for_each_query_in_turn():
    random, papers = np.random.default_rng(0), 300_000
    weights, columns = random.uniform(0.01, 0.5, papers).astype(np.float32), np.arange(papers) % 3
    best = random.choice(papers // 3, (3, 10), replace=False) * 3 + np.arange(3)[:, None]
    weights[best] = random.uniform(0.6, 1, best.shape)
    matrix = sparse.csr_matrix((weights, (np.arange(papers), columns)))
    found = Postings(matrix, np.ones(papers, bool), budget=10**9).search(matrix[:3], 10)
    assert np.sort(found).tolist() == np.sort(best).tolist()


@pytest.mark.parametrize("order", [None, np.random.default_rng(0).permutation(1000)])
def test_blocks_come_back_in_the_order_of_their_rows(order):
    rows = np.arange(1000)
    assert stacked("test", lambda block: (block * 2,), rows, 7, order)[0].tolist() == (rows * 2).tolist()
