import json
import re
from collections import Counter

import pytest

from seealso.sample import SAMPLE
from tests.benchmarks.measuring import read_papers
from tests.benchmarks.synthetic import write_synthetic

PAPERS = 3000


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    file = tmp_path_factory.mktemp("synthetic") / "synthetic.jsonl"
    write_synthetic([SAMPLE], PAPERS, file)
    return file


@pytest.fixture(scope="module")
def records(file):
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def test_the_seed_decides_the_file(file, tmp_path):
    for seed in (0, 1):
        write_synthetic([SAMPLE], PAPERS, tmp_path / "again.jsonl", seed)
        assert ((tmp_path / "again.jsonl").read_bytes() == file.read_bytes()) == (seed == 0)


def test_the_catalogue_reads_it_and_finds_a_few_duplicates(file, records):
    assert len({record["id"] for record in records}) == PAPERS
    assert 0.95 * PAPERS < len(read_papers([file])) < 0.998 * PAPERS


def test_vocabulary_keeps_growing_and_authors_recur(records):
    def vocabulary(count):
        return len({word for record in records[:count] for word in re.findall(r"\w+", record["abstract"])})

    assert 1.2 < vocabulary(PAPERS) / vocabulary(PAPERS // 2) < 1.8
    assert Counter(author for record in records for author in record["authors"]).most_common(1)[0][1] > 10


def test_papers_cite_earlier_ones_mostly_of_their_own_field(records):
    links = [(at, int(id.split("-")[1])) for at, record in enumerate(records) for id in record["references"] or ()]
    assert len(links) > PAPERS and all(cited < citing for citing, cited in links)
    assert sum(records[citing]["subjects"] == records[cited]["subjects"] for citing, cited in links) > len(links) / 2


def test_readers_read_papers_of_the_file_and_share_some(records, tmp_path):
    write_synthetic([SAMPLE], PAPERS, tmp_path / "papers.jsonl", readings=tmp_path / "readings.csv")
    readings = {tuple(line.split(",")) for line in (tmp_path / "readings.csv").read_text().splitlines()[1:]}
    readers = Counter(paper for _, paper in readings)
    assert set(readers) <= {record["id"] for record in records}
    assert readers.most_common(1)[0][1] >= 5
