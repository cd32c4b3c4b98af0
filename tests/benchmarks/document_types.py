"""Macro F1 of the document-type classifier, beside the baselines of Charalampous and Knoth and an untuned forest.

python -m tests.benchmarks.document_types
"""

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score
from sklearn.model_selection import LeaveOneGroupOut, StratifiedKFold

from seealso.catalogue.classifiers.document_type import TYPES, TypeModel, read_examples

SHUFFLES = 10


def table(examples):
    """Authors, words, pages, words per page and shape. Unknown authors count as one, so that a gap tells nothing."""
    rows = [(example.authors or 1, *example.counts) for example in examples]
    return np.array([(authors, words, pages, words / pages, shape) for authors, pages, words, shape, _ in rows])


def types_of(examples):
    return np.array([example.type for example in examples])


def at_random(known, unseen):
    return DummyClassifier(strategy="stratified", random_state=0).fit(known, types_of(known)).predict(unseen)


def by_rule(known, unseen):
    """The type whose 2.5% to 97.5% ranges hold most of the four counts. The commoner type wins a tie."""
    counts, types, asked = table(known)[:, :4], types_of(known), table(unseen)[:, :4]
    order = sorted(TYPES, key=lambda name: -(types == name).sum())
    ranges = [np.quantile(counts[types == name], [0.025, 0.975], axis=0) for name in order]
    return np.array(order)[np.argmax([((low <= asked) & (asked <= high)).sum(axis=1) for low, high in ranges], axis=0)]


def by_forest(known, unseen):
    return RandomForestClassifier(random_state=0).fit(table(known), types_of(known)).predict(table(unseen))


def by_seealso(known, unseen):
    model = TypeModel(known)
    return [model.classify(example.counts, example.authors).type for example in unseen]


def without_authors(known, unseen):
    return by_seealso(known, [example._replace(authors=None) for example in unseen])


def as_scans(known, unseen):
    return by_seealso(known, [example._replace(counts=example.counts._replace(words=None)) for example in unseen])


def macro_f1(method, examples, folds):
    """Over the predictions of all folds together, since most collections hold one type."""
    predicted = np.empty(len(examples), dtype=object)
    for known, unseen in folds:
        predicted[unseen] = method([examples[at] for at in known], [examples[at] for at in unseen])
    return f1_score(types_of(examples), predicted, average="macro")


def ten_fold(method, examples, seed):
    folds = StratifiedKFold(10, shuffle=True, random_state=seed).split(examples, types_of(examples))
    return macro_f1(method, examples, folds)


def collections_held_out(method, examples):
    folds = LeaveOneGroupOut().split(examples, groups=[example.collection for example in examples])
    return macro_f1(method, examples, folds)


if __name__ == "__main__":
    examples = read_examples()
    print(f"{'method':16} {'10-fold (least-most)':22} collections held out")
    for method in (at_random, by_rule, by_forest, by_seealso, without_authors, as_scans):
        scores = [ten_fold(method, examples, seed) for seed in range(SHUFFLES)]
        spread = f"{np.mean(scores):.3f} ({min(scores):.3f}-{max(scores):.3f})"
        print(f"{method.__name__:16} {spread:22} {collections_held_out(method, examples):.3f}", flush=True)
