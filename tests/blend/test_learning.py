import random

import numpy as np
from msgspec.structs import replace

from seealso.blend.folds import citation_folds, reading_folds
from seealso.signals.corpus import Corpus
from tests.support.corpora import Shown, as_papers, readings, topical


def outcome(shown):
    return shown.rankers.notes[-1]


def test_with_little_to_learn_from_the_weights_are_fixed():
    assert "fixed weights: too few" in outcome(Shown(as_papers(topical(4, 10))))


def test_it_learns_a_habit_that_the_fixed_weights_do_not_know():
    """These readers always move on to a paper of the same topic from five years later."""
    rng = random.Random(0)
    papers = [replace(one, references=()) for one in as_papers(topical(150, 20))]
    histories = [[f"t{topic}-{n}", f"t{topic}-{n + 5}"] for topic in range(140) for n in rng.sample(range(13), 10)]
    shown = Shown(papers, histories)
    assert "learned from readings" in outcome(shown)
    unread = [(topic, n) for topic in range(140, 150) for n in range(13)]
    assert np.mean([f"t{topic}-{n + 5}" in shown[f"t{topic}-{n}"][:3] for topic, n in unread]) > 0.7


def test_a_model_that_does_no_better_is_not_used(monkeypatch):
    monkeypatch.setattr("seealso.blend.model.Model.odds_of", lambda _, examples: np.linspace(0.1, 1, len(examples)))
    shown = Shown(as_papers(topical(60, 20)))
    assert "did no better" in outcome(shown)
    assert all(shown[name][0].split("-")[0] == name.split("-")[0] for name in shown.names)


def test_recent_work_is_not_buried_by_readers_who_have_not_reached_it():
    rng = random.Random(0)
    papers = [replace(one, references=()) for one in as_papers(topical(40, 40))]
    old = [n for n in range(40) if n % 20 < 6]
    shown = Shown(papers, [[f"t{topic}-{n}" for n in rng.sample(old, 5)] for topic in range(40) for _ in range(12)])
    assert "learned from readings" in outcome(shown)

    def recent(lists):
        return sum(int(other.split("-")[1]) % 20 >= 18 for name in lists.names for other in lists.everything(name)[:10])

    assert recent(shown) > 0.75 * recent(Shown(papers))


def test_a_fold_never_shows_its_labels():
    histories = [[f"t{n}-{m}" for m in range(3)] for n in range(20)]
    links = Corpus(as_papers(topical(20, 10)), readings(histories)).links
    folds = list(citation_folds(links, np.random.default_rng(0)))
    assert len(folds) > 1
    for fold in folds:
        assert fold.labels.nnz > 0 == fold.labels.multiply(fold.links.cites).nnz
    for fold in reading_folds(links, np.random.default_rng(0)):
        read = fold.links.histories.matrix(200)
        assert fold.labels.nnz > 0 == fold.labels.multiply(read.T @ read).nnz


def test_references_that_lead_outside_count_beside_a_learned_model():
    """Two papers on different topics have one bibliography, and every other paper has its own."""
    papers = [
        replace(one, outside_references=tuple(f"10.5555/{5 if row == 45 else row}.{n}" for n in range(20)))
        for row, one in enumerate(as_papers(topical(60, 20)))
    ]
    shown = Shown(papers)
    assert "learned from citations" in outcome(shown)
    assert shown.reason("t0-5", "t2-5") == ["references"]
    assert "t2-5" in shown["t0-5"][:10]
