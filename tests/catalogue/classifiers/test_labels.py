import pytest
from hypothesis import given
from hypothesis import strategies as st

from seealso.catalogue.classifiers.labels import stated_fields, title_fields
from seealso.catalogue.classifiers.schemes import CODES, FIELDS
from seealso.catalogue.paper import Paper


def paper(title="Untitled", **metadata):
    return Paper(key="k", copies=(), title=title, **metadata)


def codes(*papers, by=stated_fields):
    return [CODES[field] for field in by(papers)]


def test_each_of_the_42_fields_is_known_by_its_own_name():
    assert stated_fields([paper(subjects=(name,)) for name in FIELDS]).tolist() == list(range(43))


SUBJECTS = {
    "1.1": ["math.NT", "stat.ME", "Mathematics - Mathematical Physics", "Matemáticas"],
    "1.2": ["cs.CL", "stat.ML", "QA75 Electronic computers. Computer science", "ddc:004", "计算机科学与技术"],
    "1.3": ["hep-th", " Cond-Mat.str-el ", "High Energy Physics - Theory", "Физика"],
    "2.2": ["cs.RO", "info:eu-repo/classification/ddc/621.3", "Electrical Engineering"],
    "3.2": ["Tıp", "Médecine", "Lääketiede", "ddc:610"],
    "3.3": ["SAĞLIK BİLİMLERİ", "Saúde pública"],
    "5.1": ["Educational Psychology", "心理学"],
    "5.4": ["Sociology of Education"],
    "5.5": ["Health Law and Policy", "Droit de la santé", "Strafrecht"],
    "6.4": ["History of Art", "Histoire de l'art"],
    "": ["power law", "Moore's law", "life history", "tip vortex", "lawn", "610", "68T50", "<3>", ""],
}


@pytest.mark.parametrize("code", SUBJECTS)
def test_subjects_name_fields_in_many_schemes_and_languages(code):
    found = codes(*(paper(subjects=(subject,)) for subject in SUBJECTS[code]))
    assert dict(zip(SUBJECTS[code], found, strict=True)) == dict.fromkeys(SUBJECTS[code], code)


def test_the_first_subject_decides_unless_it_is_vague():
    lists = [("wombats", "cs.LG", "math.OC"), ("Engineering", "Robotics"), ("Engineering",)]
    assert codes(*(paper(subjects=subjects) for subjects in lists)) == ["1.2", "2.2", "2.11"]


def test_subjects_come_before_the_venue_and_that_before_keywords():
    assert codes(
        paper(subjects=("Sociology",), venue="Journal of Labour Economics", keywords=("Droit--Suisse",)),
        paper(venue="Journal of Labour Economics", keywords=("Droit--Suisse",)),
        paper(venue="Letters", keywords=("Droit--Suisse",)),
        paper(keywords=("history of a cell line",)),
    ) == ["5.4", "5.2", "5.5", ""]


def test_a_venue_passes_on_the_field_that_its_papers_agree_on():
    def last(venue, subjects):
        return codes(*(paper(venue=venue, subjects=(subject,)) for subject in subjects), paper(venue=venue))[-1]

    assert last("Business Letters", ["History"] * 5) == "6.1"
    assert last("Business Letters", ["History", "Law"] * 5) == ""
    assert last("", ["History"] * 5) == ""


def test_a_title_suggests_a_field_only_if_its_cues_agree():
    titles = ["Genes and proteins of yeast", "Quantum effects in proteins", "The state of the art", "Generals"]
    assert codes(*map(paper, titles), by=title_fields) == ["1.6", "", "", ""]


@given(st.lists(st.text(), max_size=3))
def test_any_text_gives_a_field_or_unknown(texts):
    odd = paper("".join(texts), subjects=tuple(texts), keywords=tuple(texts), venue="".join(texts))
    assert {*codes(odd), *codes(odd, by=title_fields)} <= set(CODES)
