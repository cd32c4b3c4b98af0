import numpy as np
import pytest

from seealso.compute.arrays import NONE, unit_vectors
from seealso.signals.embedding.search import VectorIndex
from seealso.signals.embedding.vectors import Vectors


@pytest.mark.parametrize(("size", "width"), [(80_000, 24), (5000, 30), (45, 384)])
def test_a_search_finds_nearly_all_of_the_exact_ten_among_its_members(size, width):
    random = np.random.default_rng(0)
    centres = random.standard_normal((200, width)) + 0.5
    exact = unit_vectors(centres[random.integers(200, size=size)] + random.standard_normal((size, width)))
    vectors, members = Vectors.of(exact.__getitem__, size), np.arange(1, size, 2)
    found = VectorIndex(vectors, members).search(vectors.codes[:203], 13)
    wanted = members[np.argpartition(-exact[:203] @ exact[members].T, 10)[:, :10]]
    assert np.isin(found, members).all()
    assert np.mean([len(set(one) & set(other)) for one, other in zip(found, wanted, strict=True)]) > 9.7


def test_only_members_with_a_positive_cosine_are_found():
    vectors = Vectors.of(np.array([[1.0, 0], [1, 1], [-1, 0], [0, 0]]).__getitem__, 4)
    found = VectorIndex(vectors, np.arange(3)).search(vectors.codes, 3)
    assert np.sort(found).tolist() == [[NONE, 0, 1], [NONE, 0, 1], [NONE, NONE, 2], [NONE] * 3]


def test_many_copies_of_one_vector_can_be_searched():
    vectors = Vectors.of(np.ones((30_000, 8)).__getitem__, 30_000)
    found = VectorIndex(vectors, np.arange(30_000)).search(vectors.codes[:3], 5)
    assert [len(set(row) - {NONE}) for row in found] == [5, 5, 5]
