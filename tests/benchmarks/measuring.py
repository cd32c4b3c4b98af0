"""What the speed benchmarks share: corpora from papers files, clocks, and the share of an exact top ten."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from seealso.pipeline.catalogue import update_catalogue
from seealso.settings.explicit import settings_for

SEEALSO = str(Path(sys.executable).with_name("seealso"))


def read_papers(files):
    with tempfile.TemporaryDirectory() as state:
        return update_catalogue(settings_for([str(file) for file in files]), Path(), Path(state), {}).papers


def timed(work):
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def run(*arguments, **environment):
    """A command's seconds, its peak memory in GB, and its messages."""
    start = time.perf_counter()
    command = [SEEALSO, *map(str, arguments)]
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, env=os.environ | environment
    )
    messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(messages)
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e9, messages


def sample_rows(count, size=2000):
    return np.unique(np.linspace(0, count - 1, size, dtype=np.int32))


def share_of_top_ten(exact_scores, rows, found):
    """`exact_scores(rows)` is dense. A found paper counts if it scores as high as the exact tenth."""
    hits = wanted = 0
    for part in np.array_split(np.arange(len(rows)), len(rows) // 100 + 1):
        scores = exact_scores(rows[part])
        scores[np.arange(len(part)), rows[part]] = 0
        tenth = np.maximum(np.partition(scores, -10, axis=1)[:, -10:].min(axis=1, keepdims=True), 1e-9)
        best = found[part, :10]
        hits += ((np.take_along_axis(scores, best, 1) >= tenth * (1 - 1e-5)) & (best >= 0)).sum()
        wanted += np.minimum((scores > 0).sum(axis=1), 10).sum()
    return hits / wanted
