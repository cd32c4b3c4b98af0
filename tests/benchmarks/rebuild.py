"""A first build with all signals and no cached embeddings, then a rebuild with 1% of papers changed.

python -m tests.benchmarks.rebuild PAPERS.jsonl[.gz] [CACHE]

The embeddings go into CACHE, which must have none yet; by default a temporary folder.
"""

import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path

from seealso.compute.cache import cache_folder
from tests.benchmarks.measuring import run
from tests.support.corpora import write_lines


def main(source, cache=None):
    with (gzip.open if source.endswith(".gz") else open)(source, "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        cache = Path(cache or work / "cache")
        shutil.copytree(cache_folder("kernels"), cache / "kernels", dirs_exist_ok=True)

        def build(label):
            file = write_lines(work / "papers.jsonl", records)
            seconds, memory, messages = run("build", file, "--out", work / "out", SEEALSO_CACHE=str(cache))
            embedded = [line for line in messages.splitlines() if line.startswith("Embedding")]
            print(f"{label:14}{seconds:7.1f} s {memory:5.1f} GB ", *embedded, flush=True)
            return seconds

        first = build("first build")
        for record in records[::100]:
            record["title"] += ", revisited"
        print(f"  a share of {build('1% changed') / first:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
