"""Small corpora with known structure, and ways to read their lists."""

import json
import random
from itertools import product

import numpy as np
import polars as pl
from click.testing import CliRunner

from seealso.blend.rankers import Rankers
from seealso.catalogue.paper import Copy, Paper
from seealso.cli.main import main
from seealso.release.identifiers import key_of
from seealso.release.neighbourhood import REASONS, reason_of
from seealso.settings.ranking import RankingSettings
from seealso.signals.corpus import Corpus

NO_MODEL = ("terms", "keyphrases", "authors", "citations", "coreading")
WORDS = ["".join(letters) + "x" for letters in product("bdfgklmnprtvz", "aiou", "bdfgklmnprtvz", "aiou")]


def paper(name, title, *, references=(), **fields):
    copies = (Copy(site="default", id=name),)
    return Paper(key=key_of(name), copies=copies, title=title, references=tuple(map(key_of, references)), **fields)


def readings(histories):
    rows = [(reader, key_of(name)) for reader, history in enumerate(histories) for name in history]
    return pl.DataFrame(rows, {"reader": pl.UInt64, "paper": pl.String}, orient="row")


def filler(count=30):
    """Papers that share no word with any other."""
    return [paper(f"filler{n}", " ".join(WORDS[4 * n : 4 * n + 4])) for n in range(count)]


def topical(topics, size, seed=0):
    """Records in the papers format, named `t3-7`: each topic has its own words, authors and citations."""
    rng = random.Random(seed)
    words = rng.sample(WORDS, len(WORDS))
    records = []
    for topic in range(topics):
        own = words[15 * topic : 15 * topic + 15]
        for n in range(size):
            records.append(
                {
                    "id": f"t{topic}-{n}",
                    "title": " ".join([*rng.sample(own, 5), rng.choice(words)]),
                    "abstract": " ".join(rng.choices(own, k=12) + rng.choices(words[-300:], k=8)),
                    "authors": [f"Ada {own[n % 3].title()}"],
                    "year": 2000 + n % 20,
                    "url": f"https://papers.example/item/t{topic}-{n}",
                    "references": [f"t{topic}-{m}" for m in rng.sample(range(n), min(n, 3))],
                }
            )
    return records


def as_papers(records):
    return [
        paper(
            r["id"],
            r["title"],
            abstract=r["abstract"],
            authors=tuple(r["authors"]),
            year=r["year"],
            references=r["references"],
        )
        for r in records
    ]


def write_lines(path, records):
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")
    return path


def seealso(*arguments, fails=False):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result


class Shown:
    """Every paper's list by one ranker, by name."""

    def __init__(self, papers, histories=(), ranker="blend", signals=NO_MODEL, taste=None, **settings):
        corpus = Corpus(papers, readings(histories))
        self.rankers = Rankers(corpus, RankingSettings(signals=signals, **settings), [ranker])
        self.names = [one.copies[0].id for one in papers]
        self.lists = self.rankers.lists(ranker, np.ones(len(papers), bool), corpus.rows, taste)

    def __getitem__(self, name):
        row = self.names.index(name)
        return [self.names[other] for other in self.lists.neighbours[row][self.lists.strong[row]]]

    def everything(self, name):
        """With the weak neighbours, but without those that only fill the list."""
        row = self.names.index(name)
        scored = self.lists.neighbours[row][self.lists.reasons[row] != REASONS.index("filler")]
        return [self.names[other] for other in scored if other >= 0]

    def reason(self, name, other):
        row, place = self.names.index(name), self.everything(name).index(other)
        code, shared = int(self.lists.reasons[row, place]), int(self.lists.shared[row, place])
        assert code < len(REASONS)
        return reason_of(code, shared, self.lists.phrases[row].splitlines())
