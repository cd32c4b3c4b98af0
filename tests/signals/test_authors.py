import pytest
from hypothesis import given
from hypothesis import strategies as st

from seealso.text.names import name_parts
from tests.support.corpora import Shown, paper


def related(one, other):
    papers = [paper("a", "Kelp", authors=(one,)), paper("b", "Opera", authors=(other,))]
    return Shown(papers, ranker="authors")["a"] == ["b"]


@pytest.mark.parametrize(
    "spelling",
    [
        "Müller, Jürgen",
        "J. Müller",
        "MULLER, J.",
        "Muller JK",
        "Jurgen K. Muller",
        "Müller, Jürgen, 1950-",
        "Dr. Jürgen Müller (ed.)",
    ],
)
def test_one_person_however_written(spelling):
    assert related("Jürgen Müller", spelling)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ludwig van Dam", "van Dam, L."), ("Işıl YILMAZ", "Yılmaz, Işıl"), ("王小明", "王小明"), ("Wei LI", "Li, Wei")],
)
def test_particles_capitals_and_scripts(one, other):
    assert related(one, other)


@pytest.mark.parametrize(
    ("one", "other"), [("Jürgen Müller", "Julia Müller"), ("A. Müller", "J. Müller"), ("Anonymous", "Anonymous")]
)
def test_different_people(one, other):
    assert not related(one, other)


@given(st.text(max_size=30))
def test_any_name_gives_plain_parts(name):
    assert not any(" " in part or "," in part for part in name_parts(name))
