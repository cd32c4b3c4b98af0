"""A real Dask cluster of separate processes on loopback."""

import os
import signal

import pytest
from distributed import LocalCluster

from seealso.publishing.writer.shards import ShardWriter
from tests.support.corpora import WORDS, seealso, topical, write_lines
from tests.support.models import write_model


def release_files(out):
    return {
        "/".join(path.relative_to(out).parts[3:]): path.read_bytes()
        for path in out.glob("*/releases/*/**/*")
        if path.is_file()
    }


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None, worker_dashboard_address=None
    ) as running:
        yield running


def test_the_release_matches_the_local_one_even_when_a_worker_is_killed(cluster, tmp_path, monkeypatch):
    from seealso.compute import blocks

    model = write_model(tmp_path / "model", [WORDS[start : start + 9] for start in range(0, len(WORDS), 9)])
    arguments = ["build", write_lines(tmp_path / "papers.jsonl", topical(100, 35)), "--model", model]
    monkeypatch.setenv("SEEALSO_CACHE", str(tmp_path / "cache-local"))
    seealso(*arguments, "--out", tmp_path / "local")

    stages, real = [], blocks.in_blocks

    def watched(label, work, parts):
        for number, result in enumerate(real(label, work, parts)):
            if label == "lists" and number == 0:
                os.kill(next(iter(cluster.workers.values())).pid, signal.SIGKILL)
                stages.append(label)
            yield result

    monkeypatch.setattr(blocks, "in_blocks", watched)
    monkeypatch.setenv("SEEALSO_CACHE", str(tmp_path / "cache-cluster"))
    # Only the sample that sizes the shards may run here: the workers' copy of this method is not patched.
    here, real_entries = [], ShardWriter._entries
    monkeypatch.setattr(ShardWriter, "_entries", lambda self, rows: here.append(len(rows)) or real_entries(self, rows))
    seealso(*arguments, "--out", tmp_path / "remote", "--scheduler", cluster.scheduler_address)

    assert stages == ["lists"]
    assert sum(here) < 1000
    assert release_files(tmp_path / "remote") == release_files(tmp_path / "local") != {}
