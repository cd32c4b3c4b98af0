"""The time and memory of each command. Those that need AWS run against moto, and so include its time.

python -m tests.benchmarks.commands PAPERS [--out BUILT] [--only NAME,NAME] [OPTIONS OF build AND evaluate]

With `--out`, a folder that was built from PAPERS is used, and the first build is left out.
"""

import argparse
import json
import os
import statistics
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from werkzeug import Request, Response

import tests.conftest  # noqa: F401  Keeps boto3 away from real AWS.
from seealso.analytics.facts import load_facts
from seealso.local.servers import Server
from seealso.publishing.headers import cache_control, content_type
from seealso.release.reader import open_release
from tests.benchmarks.measuring import run
from tests.support.aws_account import Account
from tests.support.pdfs import text_pdf


def commands(papers, out, options):
    if not out.exists():
        yield "build", ["build", papers, "--out", out, *options]
    ids = load_facts(out, open_release(out).manifest, ["key", "id"])["id"].sample(4000, with_replacement=True, seed=0)
    queries = [{"history": history, "paper": paper} for *history, paper in ids.reshape((-1, 4)).to_list()]
    Path("batch.jsonl").write_text("\n".join(map(json.dumps, queries)))
    Path("thesis.pdf").write_bytes(text_pdf([300] * 200))
    yield "--help", ["--help"]
    yield "recommend", ["recommend", out, ids[0]]
    yield "recommend, 1,000 histories", ["recommend", out, "--batch", "batch.jsonl", "--count", 10]
    yield "build, nothing changed", ["build", papers, "--out", out, *options]
    yield "inspect", ["inspect", papers]
    yield "evaluate", ["evaluate", out, *options]
    yield "citations", ["citations", out]
    yield "report", ["report", out, "--out", "report"]
    yield "report-link", ["report-link", "list", "--out", out]
    yield "block", ["block", ids[0], "--out", out]
    if open_release(out).manifest["suppressed"]:
        run("block", "--undo", ids[0], "--out", out)
    yield "rollback", ["rollback", "--list", "--out", out]
    yield "classify, 200 pages", ["classify", "thesis.pdf"]
    with closing(Server()) as host:
        host.serve(Request.application(lambda request: static_file(out, request.path[1:])))
        yield "doctor, static host", ["doctor", "--address", host.origin(), "--sample", 0]
    Path(papers.name).symlink_to(papers)
    yield "init", ["init", papers.name]
    with closing(Account()) as account:
        account.add_stack()
        account.codebuild.run = lambda _: True
        os.environ["AWS_ENDPOINT_URL"] = account.endpoint
        yield "deploy --settings-only", ["deploy", "--settings-only", "--no-wait"]
        yield "nightly", ["nightly"]
        yield "restore", ["restore"]


def static_file(out, path):
    if not (file := out / "public" / path).is_file():
        return Response(status=404)
    headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": cache_control(path)}
    return Response(file.read_bytes(), headers=headers, content_type=content_type(path))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("papers", type=Path)
    parser.add_argument("--out", type=Path)
    parser.add_argument("--only", type=lambda names: names.split(","))
    given, options = parser.parse_known_args()
    papers, out = given.papers.absolute(), given.out and given.out.absolute()
    with TemporaryDirectory() as folder, chdir(folder):
        for label, command in commands(papers, out or Path("out"), options):
            if label == "build" or not given.only or command[0] in given.only:
                seconds, memory, _ = run(*command)
                if seconds < 2 and label != "build" and command[0] not in ("init", "deploy", "nightly"):
                    seconds = statistics.median([seconds, *(run(*command)[0] for _ in range(4))])
                # A short command's peak is only that of this process, which it starts from.
                print(f"{label:28}{seconds:8.2f} s", f"{memory:5.1f} GB" * (seconds > 2), flush=True)


if __name__ == "__main__":
    main()
