import base64
import gzip
import hashlib
import json
import subprocess
from pathlib import Path

import msgspec
import pytest

import seealso.widget
from seealso.release.neighbourhood import REASONS
from seealso.settings.sources import TYPES
from seealso.settings.widget import WidgetSettings
from seealso.widget.assets import public_assets
from tests.support.browsers import NODE_MODULES, installed, program

WIDGET = Path(seealso.widget.__file__).parent
ENGLISH = json.loads((WIDGET / "texts" / "en.json").read_bytes())


def test_the_widget_is_at_most_8_kb_gzipped():
    assert len(gzip.compress(public_assets()["widget.js"], 6)) <= 8000


def test_the_scripts_are_what_their_source_gives():
    installed(NODE_MODULES / "esbuild")
    subprocess.run([program("node"), NODE_MODULES.parent / "bundle.js", "--check"], check=True)


def test_the_widget_reads_the_same_in_any_page_encoding():
    assert public_assets()["widget.js"].isascii()


def test_the_pinned_copy_is_named_and_checked_by_its_content():
    assets = public_assets()
    [pinned] = [path for path in assets if path.startswith("pinned/")]
    digest = hashlib.sha384(assets["widget.js"]).digest()
    assert assets[pinned] == assets["widget.js"]
    assert digest.hex()[:16] in pinned
    assert f'"sha384-{base64.b64encode(digest).decode()}"' in assets["preview.html"].decode()


def test_every_language_has_every_text():
    translations = json.loads(public_assets()["texts.json"])
    history = json.loads((WIDGET / "pages" / "history.json").read_bytes())
    assert set(translations) == set(history) - {"en"} == {"tr", "es", "pt", "fr", "de"}
    slots = {name: text.count("%") for name, text in ENGLISH.items()}
    for language, texts in translations.items():
        assert {name: text.count("%") for name, text in texts.items()} == slots
        assert history[language].keys() == history["en"].keys()


def test_every_type_and_reason_has_a_text():
    assert {*TYPES, *REASONS} - set(ENGLISH) == {"other", "filler"}  # No page shows filler.


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"notice": "javascript:alert(1)"}, "https://"), ({"count": 11}, "count"), ({"feedback": ["likes"]}, "likes")],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(msgspec.ValidationError, match=cause):
        msgspec.convert(settings, WidgetSettings)
