"""Write a synthetic papers file of any size, made from real ones. Call it synthetic wherever it is quoted.

    python -m tests.benchmarks.synthetic REAL.jsonl[.gz]... --papers 1000000 --out synthetic.jsonl [--readings FILE]

Each synthetic paper has a real parent, and swaps every other run of three words for one from the parent's topic. Each
pass over the parents is a generation, which respells enough rare words and authors to keep both growing by Heaps' law.
The text is not prose, so the file measures speed and memory, never the quality of lists.
"""

import argparse
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix
from sklearn.cluster import MiniBatchKMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

RUN = 3
RARE = 3
TOPIC_SIZE = 200
DUPLICATES = 0.01
CITING = 0.4  # The share of papers that list references.
REFERENCES = 15
READERS = 0.2  # For each paper.
READINGS = 10  # Of one reader, on average.
BLOCK = 10_000

_LISTS = dict.fromkeys(["authors", "keywords", "subjects"], pl.List(pl.String))
_TEXTS = dict.fromkeys(["title", "abstract", "venue", "language"], pl.String)


def spans(starts, lengths):
    """For spans laid end to end: each item's span, its place in the span, and its place in the source."""
    owners = np.repeat(np.arange(len(lengths)), lengths)
    places = np.arange(len(owners)) - (np.cumsum(lengths) - lengths)[owners]
    return owners, places, starts[owners] + places


def grouped(items, owners, count):
    """One list for each of `count` owners."""
    lists = pl.DataFrame({"owner": owners, "item": items}).group_by("owner").agg("item")
    return pl.DataFrame({"owner": np.arange(count)}).join(lists, "owner", "left", maintain_order="left")["item"]


class Vocabulary:
    """Rows of words or names as numbers, with spellings that change from one generation to the next."""

    def __init__(self, rows, papers):
        self.lengths = rows.list.len().fill_null(0).to_numpy().astype(np.int64)
        self.starts = np.cumsum(self.lengths) - self.lengths
        items = rows.explode().drop_nulls()
        self.spellings = items.unique(maintain_order=True)
        self.numbers = items.cast(pl.Enum(self.spellings)).to_physical().to_numpy().astype(np.int32)
        self.counts = np.bincount(self.numbers, minlength=len(self.spellings))
        # Heaps' exponent, from how the vocabulary grows between half of the papers and all of them.
        half = self.numbers[np.repeat(np.arange(len(rows)) % papers % 2 == 0, self.lengths)]
        self.exponent = min(np.log2((len(self.counts) + 1) / (np.count_nonzero(np.bincount(half)) + 1)), 1)

    def respelt(self, generation, random):
        if not generation:
            return self.spellings
        new = round(len(self.counts) * ((generation + 1) ** self.exponent - generation**self.exponent))
        # The luck lets some words that occur several times be new too, as a new subject's words are.
        rarest = np.argsort(self.counts * random.exponential(size=len(self.counts)))[:new]
        mark = "".join("bdfgklmnpr"[int(digit)] + "a" for digit in str(generation))
        # At the start of the last word, where neither stemming nor the matching of names will undo it.
        return self.spellings.clone().scatter(rarest, self.spellings[rarest].str.replace(r"(\w+\W*)$", mark + "${1}"))


class Parents:
    """The real papers, shuffled and grouped by topic."""

    def __init__(self, files, seed):
        real = pl.concat(pl.read_ndjson(file, schema=_TEXTS | _LISTS) for file in files)
        self.records = real.filter(pl.col("title").str.contains(r"\w")).sample(fraction=1, shuffle=True, seed=seed)
        self.count = len(self.records)
        texts = pl.concat([self.records["title"], self.records["abstract"]])  # Abstracts start at row `count`.
        self.words = Vocabulary(texts.str.to_lowercase().str.extract_all(r"\w+|[.,]"), self.count)
        self.authors = Vocabulary(self.records["authors"], self.count)
        self.topics = self._find_topics(seed)
        self._by_topic = np.argsort(self.topics, kind="stable")
        self._sizes = np.bincount(self.topics)
        self._starts = np.cumsum(self._sizes) - self._sizes

    def mates(self, parents, draws):
        """For each parent, the paper of its topic that a draw between 0 and 1 picks."""
        topics = self.topics[parents]
        return self._by_topic[self._starts[topics] + (draws * self._sizes[topics]).astype(np.int64)]

    def _find_topics(self, seed):
        words = self.words
        rows = np.repeat(np.arange(2 * self.count, dtype=np.int32) % self.count, words.lengths)
        counts = csr_matrix((np.ones(len(rows), np.float32), (rows, words.numbers)))
        weights = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, np.argsort(-words.counts)[:20_000]])
        vectors = normalize(TruncatedSVD(min(48, *weights.shape), n_iter=2, random_state=seed).fit_transform(weights))
        return MiniBatchKMeans(max(self.count // TOPIC_SIZE, min(self.count, 15)), random_state=seed).fit_predict(
            vectors
        )


def generate(parents, papers, seed):
    """Yield the records, a block at a time."""
    random = np.random.default_rng(seed)
    for generation, first in enumerate(range(0, papers, parents.count)):
        words, names = parents.words.respelt(generation, random), parents.authors.respelt(generation, random)
        size = min(parents.count, papers - first)
        for start in range(0, size, BLOCK):
            rows = np.arange(start, min(start + BLOCK, size))
            owners, _, sources = spans(parents.authors.starts[rows], parents.authors.lengths[rows])
            block = parents.records[rows].with_columns(
                title=_text(parents, rows, 0, words, random),
                abstract=_text(parents, rows, parents.count, words, random),
                authors=grouped(names.gather(parents.authors.numbers[sources]), owners, len(rows)),
                year=pl.Series(1996 + 30 * (first + rows) // papers),
                doi="10.5555/" + _ids(first + rows),
                references=_references(parents, rows, generation, random),
            )
            ids = _ids(first + rows)
            yield _with_duplicates(block, random).with_columns(id=ids, url="https://repository.example.org/" + ids)


def _ids(numbers):
    return "synthetic-" + pl.Series(numbers).cast(pl.String)


def _text(parents, rows, offset, spellings, random):
    words = parents.words
    owners, places, sources = spans(words.starts[rows + offset], words.lengths[rows + offset])
    runs = np.cumsum(places % RUN == 0) - 1
    mates = parents.mates(rows[owners[places % RUN == 0]], random.random(runs.max(initial=-1) + 1)) + offset
    lengths = words.lengths[mates]
    borrowed = words.starts[mates] + (random.random(len(mates)) * (lengths - RUN + 1)).astype(np.int64)
    swapped = ((places // RUN + random.integers(2, size=len(rows))[owners]) % 2 == 0) & (lengths >= RUN)[runs]
    own, other = words.numbers[sources], words.numbers[np.where(swapped, borrowed[runs] + places % RUN, sources)]
    # Rare words stay in their own papers, so that they are neither lost nor made common.
    chosen = np.where(np.minimum(words.counts[own], words.counts[other]) > RARE, other, own)
    texts = grouped(spellings.gather(chosen), owners, len(rows)).list.join(" ")
    return texts.str.replace_many([" .", " ,"], [".", ","])


def _references(parents, rows, generation, random):
    """Earlier papers of the same topic, a few of which draw most of the citations."""
    counts = random.geometric(1 / REFERENCES, len(rows)) * (random.random(len(rows)) < CITING)
    owners = np.repeat(np.arange(len(rows)), counts)
    mates = parents.mates(rows[owners], random.random(len(owners)) ** 3)
    cited = random.integers(generation + 1, size=len(owners)) * parents.count + mates
    earlier = cited < generation * parents.count + rows[owners]
    return grouped(_ids(cited[earlier]), owners[earlier], len(rows)).list.unique(maintain_order=True)


def _with_duplicates(block, random):
    """Some records become second copies of earlier ones. Half of those lack the DOI, and have the title in capitals."""
    rows = np.arange(len(block))
    copies = random.random(len(rows)) < DUPLICATES
    retyped = pl.Series(copies & (random.random(len(rows)) < 0.5))
    return block[np.where(copies, random.integers(rows + 1), rows)].with_columns(
        doi=pl.when(~retyped).then("doi"),
        title=pl.when(retyped).then(pl.col("title").str.to_uppercase()).otherwise("title"),
    )


def _readings(parents, papers, random):
    """Each reader keeps to one topic, and favours its best-known papers."""
    counts = random.geometric(1 / READINGS, int(READERS * papers))
    readers = np.repeat(np.arange(len(counts)), counts)
    mates = parents.mates(random.integers(parents.count, size=len(counts))[readers], random.random(len(readers)) ** 3)
    read = random.integers(-(-papers // parents.count), size=len(readers)) * parents.count + mates
    return pl.DataFrame({"reader": readers, "paper": _ids(read)}).filter(read < papers)


def write_synthetic(files, papers, out, seed=0, readings=None):
    parents = Parents(files, seed)
    if readings:
        _readings(parents, papers, np.random.default_rng(seed)).write_csv(readings)
    with Path(out).open("wb") as file:
        for block in generate(parents, papers, seed):
            block.write_ndjson(file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="real papers files")
    parser.add_argument("--papers", type=int, required=True, help="how many records to write")
    parser.add_argument("--out", type=Path, required=True, help="the synthetic papers file, not compressed")
    parser.add_argument("--readings", type=Path, help="a CSV file, for synthetic readers' histories")
    parser.add_argument("--seed", type=int, default=0)
    write_synthetic(**vars(parser.parse_args()))
