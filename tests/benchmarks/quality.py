"""Measure nDCG@10 on the tasks of docs/ranking.md, through `seealso build` and `seealso recommend --batch`.

python -m tests.benchmarks.quality FOLDER [--signals A,B] [--seeds 0 1 2]

FOLDER holds papers.jsonl.gz and, for the readers' tasks, readings.csv. References must be ids of that file.
"""

import argparse
import gzip
import json
import subprocess
import sys
from itertools import chain
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import networkx as nx
import numpy as np
import polars as pl

from tests.benchmarks.measuring import SEEALSO, run

DISCOUNTS = 1 / np.log2(np.arange(10) + 2)
FEWEST_LINKS, FEWEST_READINGS, FIRST_VIEWS = 3, 8, 3
TEXT_FIELDS = ("title", "abstract", "authors", "year", "keywords", "subjects", "venue", "language", "type")


class Split(NamedTuple):
    citations: nx.DiGraph  # What the build is given.
    histories: list
    cases: list  # Pairs of a query and the papers that answer it.


def load(folder, random):
    """Read the papers, citations and histories. Papers get shuffled numbers, since real ids can give answers away."""
    with gzip.open(folder / "papers.jsonl.gz", "rt", encoding="utf-8") as file:
        records = list(map(json.loads, file))
    papers, numbers, by_text = {}, {}, {}
    for place in random.permutation(len(records)):
        record = records[place]
        # The build would merge exact copies, and so could never list both.
        text = json.dumps([record.get("title", record["id"]).casefold(), record.get("authors")])
        number = numbers[record["id"]] = by_text.setdefault(text, str(len(by_text)))
        papers.setdefault(number, {"title": number} | {name: record[name] for name in TEXT_FIELDS if name in record})
    citations = nx.DiGraph()
    citations.add_nodes_from(papers)
    for record in records:
        citing = numbers[record["id"]]
        cited = (numbers.get(reference, citing) for reference in record.get("references", ()))
        citations.add_edges_from((citing, other) for other in cited if other != citing)
    if not (folder / "readings.csv").exists():
        return papers, citations, []
    rows = pl.read_csv(folder / "readings.csv", infer_schema=False).filter(pl.col("paper").is_in(list(numbers)))
    rows = rows.sort("time", maintain_order=True) if "time" in rows.columns else rows
    read = rows.group_by("reader", maintain_order=True).agg(
        pl.col("paper").replace(numbers).unique(maintain_order=True)
    )
    return papers, citations, read["paper"].gather(random.permutation(read.height)).to_list()


def splits(citations, histories):
    """Yield each task's name and split. A tenth of the papers are held out, or else a quarter of the readers."""
    links = citations.to_undirected()
    held_out = [paper for paper, degree in links.degree if degree >= FEWEST_LINKS][: len(links) // 10]
    cases = [({"paper": paper}, set(links[paper])) for paper in held_out]
    yield "citation links, with no citations given", Split(nx.DiGraph(), [], cases)
    yield "citation links, given other papers' citations", Split(nx.restricted_view(citations, held_out, []), [], cases)

    unseen, training = histories[::4], [history for place, history in enumerate(histories) if place % 4]
    long_enough = (history for history in unseen if len(history) >= FEWEST_READINGS)
    cases = [({"history": history[:FIRST_VIEWS]}, set(history[FIRST_VIEWS:])) for history in long_enough]
    for given, length in (("with no logs", 0), ("given three views of each other reader", FIRST_VIEWS)):
        yield f"a reader's papers, {given}", Split(citations, [history[:length] for history in training], cases)
    yield "a reader's papers, given whole histories", Split(citations, training, cases)


def recommend(papers, split, options):
    """Build a release from what the split gives, and return its list for each query."""
    with TemporaryDirectory() as temporary:
        source, readings, out = (Path(temporary, name) for name in ("papers.jsonl", "readings.csv", "out"))
        with source.open("w", encoding="utf-8") as file:
            for number, paper in papers.items():
                cited = sorted(split.citations[number]) if number in split.citations else []
                link = f"https://repository.example/{number}"
                print(json.dumps(paper | {"id": number, "url": link, "references": cited}), file=file)
        if rows := [f"r{reader},{paper}" for reader, history in enumerate(split.histories) for paper in history]:
            readings.write_text("\n".join(chain(["reader,paper"], rows)), encoding="utf-8")
            options = [*options, "--readings", readings]
        run("build", source, "--out", out, *options)
        queries = "".join(f"{json.dumps(query)}\n" for query, _ in split.cases)
        command = [SEEALSO, "recommend", out, "--batch", "-", "--count", str(len(DISCOUNTS))]
        replies = subprocess.check_output(command, input=queries, text=True)
    return [json.loads(reply)["ids"] for reply in replies.splitlines()]


def ndcg(listed, relevant):
    hits = [place for place, paper in enumerate(listed) if paper in relevant]
    return DISCOUNTS[hits].sum() / DISCOUNTS[: len(relevant)].sum()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--signals")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    arguments = parser.parse_args()
    options = ["--signals", arguments.signals] if arguments.signals else []
    scores = {}
    for seed in arguments.seeds:
        papers, citations, histories = load(arguments.folder, np.random.default_rng(seed))
        for task, split in splits(citations, histories):
            if split.cases:
                lists = zip(recommend(papers, split, options), split.cases, strict=True)
                score = fmean(ndcg(listed, relevant) for listed, (_, relevant) in lists)
                scores.setdefault(task, []).append(score)
                print(f"Seed {seed}, {task}: {score:.3f} on {len(split.cases):,} queries", file=sys.stderr)
    if not scores:
        sys.exit(f"{arguments.folder} has too few citations and readings for any task.")
    print("| Task | nDCG@10 | Lowest | Highest |\n|---|--:|--:|--:|")
    for task, each in scores.items():
        print(f"| {task} | {fmean(each):.3f} | {min(each):.3f} | {max(each):.3f} |")


if __name__ == "__main__":
    main()
