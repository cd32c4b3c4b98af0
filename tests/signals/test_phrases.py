from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seealso.errors import UserError
from seealso.signals.phrases import find_phrases
from seealso.signals.tokens import tokenise
from tests.support.corpora import paper


def shared(one, other, language="en", longest=3):
    """How many phrases of each length two titles have in common."""
    tokens = tokenise([paper("a", one, language=language), paper("b", other, language=language)])
    found = find_phrases(tokens, longest, (1.0, 1.0, 1.0))
    return dict(Counter(found.lengths[found.counts[0].indices].tolist()))


def test_phrases_match_by_stem_whatever_the_case():
    assert shared("Coastal Flooding Models", "coastal flood model") == {1: 3, 2: 2, 3: 1}


def test_a_phrase_runs_across_a_stop_word_and_not_across_punctuation():
    assert shared("droit du travail", "Droits au travail", "fr") == {1: 2, 2: 1}
    assert shared("coastal flooding", "coastal: flooding") == {1: 2}


def test_stop_words_follow_the_language():
    assert shared("die Katze", "die Maus", "de") == {}
    assert shared("die casting", "die design") == {1: 1}


def test_accents_and_turkish_capitals_make_no_difference():
    assert shared("IŞIK KİRLİLİĞİ", "ışık kirliliği", "tr") == {1: 2, 2: 1}
    assert shared("Écologie", "ecologie", "fr") == {1: 1}


def test_a_text_without_spaces_matches_by_runs_of_characters():
    assert shared("水稻产量研究", "提高水稻产量", "zh") == {1: 4, 2: 3, 3: 2}


def test_first_and_last_places_and_weights():
    papers = [paper("a", "tide gauge", abstract="storm tide"), paper("b", "tide")]
    found = find_phrases(tokenise(papers), 1, (2.0, 1.5, 1.0))
    assert (found.counts[0].data.tolist(), found.first[0], found.last[0]) == ([3.0], 0, 3)


@given(st.lists(st.tuples(st.text(max_size=40), st.sampled_from(["", "en", "tr", "zh", "xx"])), min_size=1, max_size=6))
def test_any_text_tokenises_and_twins_get_equal_rows(texts):
    papers = [paper(str(n), text, abstract=text, language=language) for n, (text, language) in enumerate(texts * 2)]
    counts = find_phrases(tokenise(papers), 3, (1.0, 1.0, 1.0)).counts
    assert (counts[: len(texts)] != counts[len(texts) :]).nnz == 0


def test_more_words_than_can_be_numbered_are_refused(monkeypatch):
    monkeypatch.setattr("seealso.signals.tokens.MOST_TOKENS", 3)
    with pytest.raises(UserError, match="over 3 words"):
        tokenise([paper("a", "one word too many")])
