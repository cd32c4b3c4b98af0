"""Store a small project, its build folder and its table, as the checked-out commit writes them.

python -m tests.upgrades.capture tests/upgrades/version-N.tar.gz
"""

import base64
import json
import os
import shutil
import sys
import tarfile
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from seealso.local.stack import LocalStack
from seealso.publishing.destination import in_folder
from seealso.readings.service.collect import collect_usage
from seealso.reports.refresh import refresh_reports
from seealso.reports.sharing import create_link
from tests.support.catalogues import write_papers
from tests.support.oai_server import Repository
from tests.support.projects import records, seealso
from tests.support.service import ORIGINS, World

SETTINGS = """[catalogue]
look_up = "none"
retry_seconds = 0
[ranking]
signals = ["terms", "coreading"]
[readings]
file = "loans.csv"
[[sites]]
name = "a"
origins = ["https://a.example"]
sources = ["a.jsonl", "saved"]
widget = {{ feedback = ["rating", "relevance", "missing"] }}
[[sites]]
name = "b"
sources = ["{}"]
"""


def build_twice(address):
    """Two papers have a second copy. One paper is withdrawn, and two are blocked."""
    papers = [paper | {"url": f"{ORIGINS['a']}/items/{paper['id']}"} for paper in records(12)]
    Path("seealso.toml").write_text(SETTINGS.format(address))
    Path("saved").mkdir()
    twins = (papers[n] | {"id": f"twin-{n}", "url": f"{ORIGINS['a']}/twin/{n}"} for n in (2, 6))
    write_papers(Path("saved/twins.jsonl"), *twins)
    Path("loans.csv").write_text("reader,paper\n" + "".join(f"{r},{p['id']}\n" for r in "xyz" for p in papers[3:5]))
    for kept in (papers, papers[:-1]):
        write_papers(Path("a.jsonl"), *kept)
        seealso("build", "--out", "out")
    seealso("block", papers[1]["id"], "twin-6", "--out", "out")


def use_the_service(out):
    with LocalStack() as stack:
        stack.publish(out)
        world = World(stack, out)
        reader = world.reader()
        for name in ("heat-01", "heat-04"):
            target = reader.view(name).json()["cards"][0]["key"]
        reader.post("click", view=reader.last_view, target=target, personal=True)
        reader.post("feedback", view=reader.last_view, missing="Maps")
        world.browser().view("heat-05")
        world.browser().post("view", id="0" * 16, unknown=["10.5555/unknown"])
        world.reader().post("erase")
        events = collect_usage(stack.service.store, datetime.now(UTC)).events
        refresh_reports(out, events)
        return {
            "now": world.clock.now,
            "signing_key": stack.settings.signing_key,
            "cookie": reader.cookie,
            "tokens": reader.tokens,
            "report": create_link(in_folder(out).private, "a", "test"),
            "items": stack.dynamodb.scan(TableName=stack.storage.table)["Items"],
        }


if __name__ == "__main__":
    archive = Path(sys.argv[1]).resolve()
    with TemporaryDirectory() as folder, Repository() as repository:
        os.chdir(folder)
        repository.fill(4)
        build_twice(repository.url)
        service = use_the_service(Path("out"))
        Path("service.json").write_text(json.dumps(service, default=lambda data: base64.b64encode(data).decode()))
        shutil.rmtree("out/public/pinned")
        with tarfile.open(archive, "w:gz") as file:
            file.add(".", filter=lambda member: None if member.name.endswith((".js", ".css", ".lock")) else member)
