"""Telling crawlers by name."""

import pytest

from seealso.events.crawlers import is_automated, is_crawler, is_listed
from seealso.publishing.writer.crawlers import write_crawlers
from seealso.release.manifest import crawlers_path

WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)"


@pytest.fixture
def patterns(tmp_path):
    path = tmp_path / crawlers_path("one")
    path.parent.mkdir(parents=True)
    write_crawlers(tmp_path, "one")
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "agent",
    [
        f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {WEBKIT} Chrome/140.0.0.0 Safari/537.36 Edg/140.0.0.0",
        "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
        "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 GSA/380.0 Mobile/15E148",
        f"Mozilla/5.0 (Linux; Android 12; CUBOT KingKong 7) {WEBKIT} Chrome/120.0.0.0 Mobile Safari/537.36",
        f"Mozilla/5.0 (Linux; Android 14) {WEBKIT} Chrome/120.0 YaBrowser/24.1 Mobile DuckDuckGo/5 Safari/537.36",
        f"Mozilla/5.0 (Linux; Android 11; Titan pocket) {WEBKIT} Chrome/120.0 Mobile Safari/537.36 baiduboxapp/13.1",
        f"Mozilla/5.0 (Windows NT 10.0) {WEBKIT} Chrome/94.0 Safari/537.36 Core/1.94 QQBrowser/11.9",
        "Mozilla/5.0 (X11; Linux; Sailfish 4.5; rv:91.0) Gecko/20100101 Firefox/91.0",
    ],
)
def test_browsers_are_readers(agent, patterns):
    assert not is_listed(agent, patterns)
    assert not is_crawler(agent)
    assert not is_automated(agent)


@pytest.mark.parametrize(
    "agent",
    [
        f"Mozilla/5.0 {WEBKIT} (compatible; bingbot/2.0) Chrome/116.0 Safari/537.36",
        f"Mozilla/5.0 {WEBKIT} Chrome/140.0 Safari/537.36 (compatible; GoogleOther)",
        f"Mozilla/5.0 (Linux; Android 5.0) {WEBKIT} (compatible; Bytespider)",
        f"Mozilla/5.0 {WEBKIT} (compatible; ChatGPT-User/1.0)",
        "Mozilla/5.0 (compatible; Newcomer/1.0; +https://newcomer.example/about)",
        "Mozilla/5.0 (research project; me@university.example)",
    ],
)
def test_crawlers(agent):
    assert is_crawler(agent)


@pytest.mark.parametrize("agent", ["Mozilla/5.0 (compatible; Funnelback)", "Mozilla/5.0 (Android; compatible; nutch)"])
def test_counter_adds_crawlers_that_give_no_other_sign(agent, patterns):
    assert not is_crawler(agent)
    assert is_listed(agent, patterns)
    assert not is_listed(agent, "")


@pytest.mark.parametrize("agent", ["", "curl/8.5", f"Mozilla/5.0 (X11) {WEBKIT} HeadlessChrome/140.0 Safari/537.36"])
def test_scripts_and_driven_browsers(agent):
    assert is_automated(agent)
