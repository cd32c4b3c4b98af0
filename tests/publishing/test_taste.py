"""A site's own say in its lists, from seealso.toml to what `recommend` prints."""

import json

import pytest

from tests.support.corpora import filler, write_lines
from tests.support.projects import seealso, write_project

PAPERS = [
    {"id": "page", "title": "Radon gamma uranium detector", "language": "en"},
    {"id": "en", "title": "Radon gamma uranium survey", "language": "en"},
    {"id": "es", "title": "Radon gamma uranium: detector de suelos volcánicos andinos", "language": "es"},
    {"id": "alone", "title": "Baroque opera", "language": "en"},
    *({"id": one.copies[0].id, "title": one.title, "language": "en"} for one in filler()),
]


@pytest.fixture
def listed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def listed(page, settings="", *options):
        write_project(tmp_path, {"north": PAPERS}, settings)
        seealso("build", "--out", "out")
        batch = write_lines(tmp_path / "batch", [{"paper": page}])
        return json.loads(seealso("recommend", "out", "--batch", batch, *options).stdout)["ids"]

    return listed


def test_a_site_can_prefer_its_readers_languages_or_keep_to_them(listed):
    assert listed("page") == ["en", "es"]
    assert listed("page", 'languages = ["es"]\n') == ["es", "en"]
    assert listed("page", 'languages = ["es"]\nonly_languages = true\n') == ["es"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("only_languages = true\n", "needs languages"),
        ('languages = ["Spanish"]\n', "languages"),
        ('strictness = "very"\n', "strictness"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, monkeypatch, settings, cause):
    monkeypatch.chdir(tmp_path)
    write_project(tmp_path, {"north": PAPERS}, settings)
    assert cause in seealso("build", "--out", "out", fails=True).stderr


def test_a_count_is_filled_though_nothing_is_related_and_says_so(listed):
    assert listed("alone") == []
    assert len({*listed("alone", "", "--count", "20")} - {"alone"}) == 20
    assert listed("page", "", "--count", "5")[:2] == ["en", "es"]
    assert len(listed("page", "", "--count", "100")) == len(PAPERS) - 1
    assert "unrelated" in seealso("recommend", "out", "alone", "--count", "1").stdout
