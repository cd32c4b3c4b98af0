import pytest

from seealso.signals.embedding.choice import choose_and_remember, choose_model
from seealso.signals.embedding.files import ENGLISH, MULTILINGUAL
from tests.support.corpora import paper


def corpus(others, **fields):
    """A thousand papers, in English but for some."""
    return [
        paper(f"{n}", "Title", **({"language": "fr"} | fields if n < others else {"language": "en"}))
        for n in range(1000)
    ]


@pytest.mark.parametrize(("others", "model"), [(0, ENGLISH), (20, ENGLISH), (50, MULTILINGUAL), (1000, MULTILINGUAL)])
def test_a_few_strays_do_not_cost_an_english_corpus_its_model(others, model):
    assert choose_model(corpus(others)) == model


@pytest.mark.parametrize(
    ("fields", "model"),
    [
        ({"titles": {"en": "Title"}}, ENGLISH),
        ({"abstract": "Résumé", "abstracts": {"en": "Abstract"}}, ENGLISH),
        ({"abstract": "Résumé", "titles": {"en": "Title"}}, MULTILINGUAL),
        ({"language": "en", "abstracts": {"fr": "Résumé"}}, MULTILINGUAL),
        ({"language": ""}, ENGLISH),
    ],
)
def test_a_paper_that_is_translated_counts_as_english(fields, model):
    assert choose_model(corpus(400, **fields)) == model


def test_a_corpus_near_the_limit_keeps_to_one_model(tmp_path):
    nights = [choose_and_remember(corpus(others), tmp_path) for others in (29, 30, 29, 31, 12, 9, 12)]
    assert nights == [ENGLISH, *[MULTILINGUAL] * 4, ENGLISH, ENGLISH]
