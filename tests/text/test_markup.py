import pytest
from hypothesis import given
from hypothesis import strategies as st

from seealso.sources.urls import doi_in
from seealso.text.languages import detect_language, language_code
from seealso.text.markup import readable, readable_abstract, readable_all

MARKUP = st.lists(st.sampled_from([*"<>&;$\\{}^_ \n\0é#1a", "<i>", "</p>", "&amp;", "\\frac", "\\'"])).map("".join)


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("<jats:p>One.</jats:p><jats:p>Two <jats:italic>moths</jats:italic>.</jats:p>", "One. Two moths."),
        ("&lt;p&gt;Caf&amp;eacute; &amp; bar&lt;/p&gt;", "Café & bar"),
        ('CO<sub>2</sub> in <a href="https://x.example">air</a>', "CO2 in air"),
        ("Is<i>Salmo trutta</i>native?", "Is Salmo trutta native?"),
        (r"The $\alpha$-decay of $^{212}$Po", "The α-decay of ²¹²Po"),
        (r"G{\"o}del and Erd\H{o}s on \emph{sets}", "Gödel and Erdős on sets"),
        (r"Gro\ss e $\frac{1}{2}$ at 5\%", "Große 1/2 at 5%"),
        ("  Line\nbreak\x07\u00a0and soft\xadness ", "Line break and softness"),
        ("Ni_{80}Fe_{20} at 10^{-3}", "Ni80Fe20 at 10⁻³"),
        ("Cafe\u0301", "Café"),
    ],
)
def test_markup_becomes_readable(raw, clean):
    assert readable(raw) == clean


@pytest.mark.parametrize(
    "text", ["From $5 to $10", "If a<b and c>d", "The <unk> token", "R&D; Q&A", r"C:\Users", "{a}"]
)
def test_what_only_looks_like_markup_stays(text):
    assert readable(text) == text


def test_an_abstract_loses_its_label_but_not_its_first_word():
    assert readable_abstract("<jats:title>Abstract</jats:title><jats:p>We count bees.</jats:p>") == "We count bees."
    assert readable_abstract("Abstract Meaning Representation is a graph.").startswith("Abstract Meaning")
    assert readable_abstract("Abstract art sells.") == "Abstract art sells."


@given(MARKUP | st.text())
def test_any_text_becomes_one_trimmed_line(text):
    clean = readable(text)
    assert clean == " ".join(clean.split())
    assert "\0" not in clean
    assert readable_all([text, "", "x"]) == tuple(filter(None, [clean, "x"]))


@pytest.mark.parametrize("piece", ["<", "$ ", "\\(", "<a b=", "&", "\\cite{", "<!--", "x<i>Abcd"])
def test_endless_markup_is_cut_short(piece):
    assert len(readable_abstract(piece * 1_000_000)) <= 20_000


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("See https://doi.org/10.1234/AbC.", "10.1234/abc"),
        ("(doi:10.1234/a(1)b)", "10.1234/a(1)b"),
        ("https://doi.org/10.1234%2Fx", "10.1234/x"),
        ("Version 110.1234/5", ""),
    ],
)
def test_finds_a_doi_in_text(text, doi):
    assert doi_in(text) == doi


def test_language_codes():
    stated = ["en_US", "ger", "fra", "English", "Türkçe", "pt-BR", "und", "other", "*", "zh"]
    assert list(map(language_code, stated)) == ["en", "de", "fr", "en", "tr", "pt", "", "", "", "zh"]


def test_detects_a_language_only_when_sure():
    assert detect_language("Die Geschichte der Bienenzucht in den Alpen") == "de"
    assert detect_language("高山地区养蜂业的历史研究") == "zh"
    assert detect_language("Poems") == ""
