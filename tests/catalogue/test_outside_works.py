import time
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seealso.catalogue.citation_strings import parse_citation
from seealso.catalogue.outside_works import name_works

TITLE = "Winter survival of honey bees, wasps and ants: a survey"
STYLES = [
    f"Okafor, A. B., & Lee, J. (2019). {TITLE}. Apiary Letters, 12(3), 345–351.",
    f"[4] A. B. Okafor and J. Lee, “{TITLE},” Apiary Lett., vol. 12, no. 3, pp. 345–351, 2019.",
    f"17. Okafor AB, Lee J, et al. {TITLE}. Apiary Lett. 2019;12(3):345-51.",
    f'Okafor, Ada B., and Jo Lee. "{TITLE.title()}." Apiary Letters 12, no. 3 (2019): 345-51.',
    f"Okafor, Ada, and Jo Lee. 2019. {TITLE}. Apiary Letters.",
    f"Ada B. Okafor and Jo Lee. {TITLE.replace('survival', 'sur- vival')}. In Hive Meeting, 2018.",
    f"Ada Okafor, Jo Lee, and Uma Roth. {TITLE}. Preprint, 2018.",
    f"Okafor, A.B., Lee, J.: {TITLE}. <i>Apiary Lett.</i> 12, 345–351 (2019)",
    f"Okafor, A.B., Lee, J., {TITLE} (2019) Apiary Letters, 12 (3), pp. 345-351",
    f"Okafor A.B., Lee J., {TITLE}, Apiary Letters, 12, 3, pp. 345-351, (2019)",
    f"Okafor, A. and Lee, J. (2019) '{TITLE}', Apiary Letters, 12(3), pp. 345-351.",
    f"OKAFOR, Ada; LEE, Jo. {TITLE.upper()}. Apiary Letters, v. 12, n. 3, p. 345-351, 2019.",
    f"A. Okafor and J. Lee, {TITLE}, Apiary Lett. 12 (2019) 345.",
    "A. B. Okafor and J. Lee, Apiary Lett. 12, 345 (2019).",
    "Apiary Lett. 12, 345 (2019)",
    "OKAFOR AB, 2019, APIARY LETT, V12, P345",
]


def names(*references):
    citations = [parse_citation(reference) for reference in references]
    named = name_works(set(citations))
    return [named.get(citation) for citation in citations]


@pytest.mark.parametrize("style", STYLES)
def test_a_string_takes_the_doi_that_another_string_gives(style):
    assert names(style, f"{STYLES[0]} https://doi.org/10.5555/Bees.12", "10.5555/bees.12") == ["10.5555/bees.12"] * 3


def test_any_two_styles_with_a_title_agree():
    for pair in combinations(STYLES[:-3], 2):
        one, other = names(*pair)
        assert one == other is not None, pair


@pytest.mark.parametrize(
    "references",
    [
        ("Nucl. Phys. B 612, 7 (2001)", "U. Roth, Nucl.Phys. B612 (2001) 7-40", "Roth U, 2001, NUCL PHYS B, V612, P7"),
        ("J. Chem. Phys. 41, 1190 (1964)", "U. Roth, Journal of Chemical Physics 41, 1190 (1964)."),
        (
            "[1] 王小明, 李华. 蜜蜂越冬的温度调节[J]. 养蜂学报, 2015, 32(5): 12-15.",
            "王小明、李华：《蜜蜂越冬的温度调节》，《养蜂学报》2015年第5期。",
            "王小明，李华（2015）。蜜蜂越冬的温度调节。养蜂学报，32(5)，12-15。",
            "王小明等.蜜蜂越冬的温度调节[J].养蜂学报,2015(5):12-15.",
        ),
        (
            "Yılmaz, İ. ve Çelik, Ş. (2012). Arıların kışlatılması. Arıcılık Dergisi, 4(2), 10-19.",
            "YILMAZ, İsmail, “ARILARIN KIŞLATILMASI”, Arıcılık Dergisi, Cilt 4, Sayı 2, 2012, s. 10-19.",
            "Yilmaz I vd. Arilarin kislatilmasi. Aricilik Derg 2012; 4: 10-19.",
        ),
        (
            "Иванов И.И. Зимовка пчёл в Сибири // Пасека. 2010. № 3.",
            "Иванов, И. (2010). Зимовка пчел в Сибири. Пасека.",
        ),
        ("van der Berg, J. (2001). Hive design. Utrecht: Hive Press.", "J. van der Berg, Hive Design (2001)"),
        ("Valley Bee Society (2020). Annual report. Leeds.", "Valley Bee Society. Annual report. Leeds; 2020."),
        (
            "Roth U. Do bees sleep? Evidence from hives. Apiary, 2001.",
            'U. Roth, "Do bees sleep? Evidence from hives," 2001.',
        ),
        ("Roth U. Hive acoustics. Part II. Apiary, 2001.", "U. Roth, Hive acoustics, part 2, Apiary (2001)"),
        ("Ana Kov ´ acs. Hive acoustics. Apiary, 2001.", "Kovács, A. (2001). Hive acoustics. Apiary."),
        ("arXiv:2101.01234v2", "https://arxiv.org/pdf/2101.01234", "10.48550/arXiv.2101.01234", "2101.01234"),
        (
            "hep-th/9901234",
            "U. Roth, Hive acoustics, Apiary 3 (1999) 1 [hep-th/9901234].",
            "Roth U. Hive acoustics. 1999.",
        ),
        ("Roth U. Modelling the colour of hives & nests. 2001.", "Roth U. Modeling color of hive and nests. 2001."),
        (STYLES[0], STYLES[2].replace("Okafor", "Okafur").replace("Winter", "Wnter")),
        ("W2741800001", "https://openalex.org/W2741800001"),
        ("http://www.bees.example/report/", "Roth U. Hive acoustics. 1999. https://bees.example/report."),
        (
            "10.5555/hive-2001.17",
            "Roth U. Hives. doi:10.5555/hive- 2001.17",
            "Roth U. Hives. doi:10.5555/hive-2001. 17",
        ),
    ],
)
def test_citations_of_one_work_share_a_name(references):
    first, *others = names(*references)
    assert first
    assert others == [first] * len(others)


@pytest.mark.parametrize(
    "pair",
    [
        ("U. Roth, Nucl. Phys. B 612, 7 (2001)", "U. Roth, Nucl. Phys. B 612, 90 (2001)"),
        ("U. Roth, Nuclear Physics B 612, 7 (2001)", "U. Roth, Nuclear Physics B 613, 7 (2001)"),
        ("Phys. Rev. B 61, 7 (2001)", "Phys. Rev. D 61, 7 (2001)"),
        ("Roth U, 2001, APIARY LETT, V12, P345", "Roth U, 2001, APIARY LETT, V12, P360"),
        ("Roth U. Hive acoustics. Apiary 2001;3:1-9.", "Lee J. Hive acoustics. Apiary 2001;3:1-9."),
        ("Roth U. Hive acoustics. Apiary 2001;3(1):1-9.", "Roth U. Wasp nests. Apiary 2001;3(2):1-9."),
        ("Roth U. Hive acoustics. I. Theory. Apiary, 2001.", "Roth U. Hive acoustics. II. Trials. Apiary, 2001."),
        ("U. Roth, Hive acoustics, Part I, Apiary (2001)", "U. Roth, Hive acoustics, Part II, Apiary (2001)"),
        ("Roth U. Hive acoustics: Kenya. Apiary, 2001.", "Roth U. Hive acoustics: Uganda. Apiary, 2001."),
        ("Roth U. Hive acoustics. Kenya. Apiary 2001;3:1-9.", "Roth U. Hive acoustics. Peru. Apiary 2001;3:10-19."),
        ("Roth U. Growth of Bacillus sp. in wax. 2001.", "Roth U. Growth of Bacillus sp. in honey. 2001."),
        (
            "Roth, U., A census of the valley's hives (2001-2005) (2008)",
            "Roth, U., A census of the valley's hives (2002-2006) (2009)",
        ),
        ("Valley Bee Society (2020). Annual report.", "Valley Bee Society (2021). Annual report."),
        ("Roth, U. (2001). Oxford University Press.", "Roth, U. (2001). Oxford University Press, 2nd edition."),
        (
            "U. Roth, in Proceedings of the Hive Meeting, 2001, p. 4",
            "U. Roth, in Proceedings of the Hive Meeting, 2001, p. 90",
        ),
        ("Roth U. Hive acoustics. 2001. doi:10.5555/a1", "Roth U. Hive acoustics. 2001. doi:10.5555/a2"),
        (
            "Roth U. Hive acoustics. 2001. https://a.example/news",
            "Roth U. Hive acoustics today. https://a.example/news",
        ),
        ("Roth U. Hive acoustics. 2001. doi:10.5555/j.", "Lee J. Wasp nests. 2001. doi:10.5555/j."),
        ("王小明. 蜜蜂越冬研究(上)[J]. 养蜂学报, 2015.", "王小明. 蜜蜂越冬研究(下)[J]. 养蜂学报, 2015."),
    ],
)
def test_different_works_stay_apart(pair):
    one, other = names(*pair)
    assert one != other or one is None


@pytest.mark.parametrize(
    "reference",
    ["Ibid.", "12. Ibid., p. 4.", "a.g.e., s. 12", "同上", "n/a", "", "-", "U. Roth, private communication (2001)."],
)
def test_what_identifies_no_work_gets_no_name(reference):
    assert names(reference) == [None]


def test_a_name_does_not_depend_on_unrelated_citations():
    assert names(STYLES[0])[0] == names(STYLES[0], "Roth U. Hive acoustics. 2001.", STYLES[4])[0]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(STYLES) | st.text("AB ab,.()12“”-/:&王。") | st.text(), max_size=6))
def test_any_text_is_read_and_order_has_no_effect(references):
    citations = [parse_citation(reference) for reference in references]
    assert name_works(citations) == name_works(citations[::-1])


@pytest.mark.parametrize(
    "unit", ["Ab ", "A. ", "Ab Cd, ", "Ab Cd Ef and ", "Ab, Cd Ef, ", "Ab, A., ", "1, ", "王小明,", '"a ']
)
def test_a_long_repetitive_string_is_read_quickly(unit):
    start = time.process_time()
    parse_citation(unit * 2000 + "!")
    assert time.process_time() - start < 0.2
