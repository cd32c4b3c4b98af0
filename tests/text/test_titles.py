import pytest

from seealso.text.title_forms import is_recurring
from seealso.text.titles import title_key, titles_agree


@pytest.mark.parametrize(
    ("subtitle", "agree"),
    [("erratum", False), ("corrigenda", False), ("a reply", False), ("part B", False), ("erratic boulders", True)],
)
def test_a_subtitle_may_name_another_work(subtitle, agree):
    assert titles_agree("Glacial drift", f"Glacial drift: {subtitle}") is agree


def test_a_column_recurs_and_a_paper_that_begins_like_one_does_not():
    assert is_recurring(title_key("Letters to the Editor"))
    assert not is_recurring(title_key("Introduction to glaciers"))
