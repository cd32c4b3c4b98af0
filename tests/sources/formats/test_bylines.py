import json

import pytest

from tests.support.corpora import seealso


@pytest.mark.parametrize(
    ("other", "cell", "people"),
    [
        ("Lee, Ann", "García Ruiz, Ana María", ["García Ruiz, Ana María"]),
        ("van Dam, Jan Piet; Bo Chen", "García Ruiz, Ana María", ["García Ruiz, Ana María"]),
        ("Cy Diaz", "Ann Lee, Bo Chen", ["Ann Lee", "Bo Chen"]),
    ],
)
def test_the_rest_of_a_file_settles_what_a_comma_in_a_byline_means(tmp_path, other, cell, people):
    (tmp_path / "papers.csv").write_text(f'title,authors\nKelp,"{cell}"\nTides,"{other}"\n', encoding="utf-8")
    assert json.loads(seealso("inspect", tmp_path / "papers.csv").stdout.splitlines()[0])["authors"] == people
