import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seealso.text.names import name_parts, same_author, surnames


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Mei Xu", "Xu, M."),
        ("Mei Xu", "Xu M"),
        ("Mei Xu", "XU Mei"),
        ("Orr JA", "Orr, John Adam"),
        ("Orr, JKL", "John K. Orr"),
        ("Y. S. Myung", "Myung Y"),
        ("Ali Kemal AY", "Ay, Ali Kemal"),
        ("Piet van der Berg", "Berg, Piet van der"),
        ("van der Berg P", "Vanderberg, Piet"),
        ("Quoc Le", "Le, Q."),
        ("Ana García López", "Garcia, Ana"),
        ("Ana García López", "García-López, A."),
        ("Park, So-ra", "Sora Park"),
        ("M. Fatih Şahan", "Sahan, Fatih"),
        ("Søren Müller", "Mueller, Soren, 1950-"),
        ("Chris O'Neil", "O’Neil, Christopher"),
        ("王小明", "王, 小明"),
        ("Anna Bank", "Bank, A."),
        ("The University of Leeds", "Leeds University"),
    ],
)
def test_one_author(one, other):
    assert same_author(one, other)
    assert same_author(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Park, Sora", "Park, Simon"),
        ("Min Ji Park", "Min Su Park"),
        ("Mei Xu", "Mei Xue"),
        ("Daniel Orr", "Daniela Orr"),
        ("John A. Orr", "John B. Orr"),
        ("Ana García López", "Ana García Pérez"),
        ("Piet van Dam", "Piet van Berg"),
        ("Nguyen Van An", "Nguyen Van Binh"),
        ("Leeds University Library", "Leeds University"),
        ("Leeds University Library", "Leeds College Library"),
    ],
)
def test_two_authors(one, other):
    assert not same_author(one, other)
    assert not same_author(other, one)


def test_surnames_leave_out_given_names_and_particles():
    assert surnames(["Mei Xu", "van Dam L", "García López, Ana"]) == {"xu", "dam", "garcia", "lopez"}
    assert name_parts("van Dam L") == ("dam", "l")


@settings(derandomize=True)
@given(*[st.text("abAB éy.,-'(王1", max_size=14)] * 2)
def test_order_does_not_matter(one, other):
    assert same_author(one, one)
    assert same_author(one, other) == same_author(other, one)
