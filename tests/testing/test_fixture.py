"""The `seealso_stack` fixture, as another project's tests use it."""

import json
import os
import subprocess
import sys

import pytest

from seealso.errors import UserError
from tests.support.examples import examples_in

PAPERS = [
    {"id": "moss", "title": "Peat moss growth in drained bogs"},
    {"id": "bogs", "title": "Peat moss growth in restored bogs"},
    {"id": "lute", "title": "Lute tablature printed in Venice"},
    {"id": "viol", "title": "Viol and lute tablature of Venice"},
]

ONLY_LOOPBACK = """
import os, sys

def refuse(event, arguments):
    if event == "socket.getaddrinfo":
        assert arguments[0] == "127.0.0.1"
    if event == "socket.connect":
        assert arguments[1][0] == "127.0.0.1" and arguments[1][1] != 9

sys.addaudithook(refuse)
BEFORE = {name: value for name, value in os.environ.items() if name.startswith("AWS_")}
"""
UNTOUCHED = """
def test_the_testers_own_set_up_is_untouched():
    import boto3
    assert {name: value for name, value in os.environ.items() if name.startswith("AWS_")} == BEFORE
    assert boto3.DEFAULT_SESSION is None
"""


def run_tests(folder, code, **environment):
    (folder / "test_theirs.py").write_text(code)
    command = [sys.executable, "-m", "pytest", "-q"]
    return subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True).stdout


def test_the_manuals_examples_pass_whatever_the_testers_aws_set_up(tmp_path):
    (tmp_path / "config").write_text(
        f"[profile work]\ncredential_process = touch {tmp_path}/asked\ns3 =\n  addressing_style = virtual\n"
    )
    printed = run_tests(
        tmp_path,
        ONLY_LOOPBACK + examples_in("testing.md") + UNTOUCHED,
        AWS_CONFIG_FILE=str(tmp_path / "config"),
        AWS_PROFILE="work",
        AWS_ACCESS_KEY_ID="",
        AWS_DEFAULT_REGION="eu-west-2",
        AWS_USE_FIPS_ENDPOINT="true",
        HTTP_PROXY="http://127.0.0.1:9",
        NO_PROXY="",
        no_proxy="",
    )
    assert "4 passed" in printed, printed
    assert not (tmp_path / "asked").exists()


def test_other_tests_load_nothing_of_the_service(tmp_path):
    code = (
        "import sys\ndef test():\n assert {'pytest_seealso', 'seealso', 'moto'} & {*sys.modules} == {'pytest_seealso'}"
    )
    assert "1 passed" in run_tests(tmp_path, code)


def test_a_quick_reader_stays_a_reader_until_erased(seealso_stack):
    stack = seealso_stack(PAPERS, signals="terms")
    reader = stack.reader()
    reader.consent()
    for _ in range(12):
        reader.view("moss")
        reader.view("lute")
    reader.click("viol")
    click = stack.events()[-1]
    assert (click.kind, click.paper, click.target) == ("click", "lute", "viol")
    assert click.personal and click.reader and not click.crawler
    with pytest.raises(UserError, match="not in the list"):
        reader.click("lute")
    reader.click(reader.shelf()[0])
    reader.erase()
    assert (stack.events(), reader.shelf()) == ([], [])


def test_history_follows_a_reader_between_sites(seealso_stack, tmp_path):
    settings = ""
    for site, papers in (("a", PAPERS[::2]), ("b", PAPERS[1::2])):
        lines = (json.dumps(paper | {"url": f"https://{site}.example/j/{paper['id']}"}) for paper in papers)
        (tmp_path / f"{site}.jsonl").write_text("\n".join(lines))
        settings += f'[[sites]]\nname="{site}"\nsources=["{site}.jsonl"]\norigins=["https://{site}.example/j"]\n'
    (tmp_path / "seealso.toml").write_text(settings)
    stack = seealso_stack(settings=tmp_path / "seealso.toml", signals="terms")
    reader = stack.reader()
    reader.consent()
    reader.view("moss")
    assert reader.shelf(site="b") == ["bogs"]
    assert [event.site for event in stack.events()] == ["a", "b"]
