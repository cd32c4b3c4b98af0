"""Embed texts, computing only those that the per-user cache lacks."""

import logging
import sqlite3
from contextlib import closing
from hashlib import blake2b

import numpy as np

from seealso.compute.arrays import Floats, Ints
from seealso.compute.blocks import in_blocks, split
from seealso.compute.cache import cache_folder
from seealso.signals.embedding.model import Model

log = logging.getLogger(__name__)

_FORMAT = 1
_TEXTS_PER_BLOCK = 64
_KEYS_PER_QUERY = 900


def embed(model: Model, texts: list[str]) -> Floats:
    """One half-precision vector for each text. Each block is saved as it is done, so a killed build resumes."""
    digests = b"".join(blake2b(text.encode(), digest_size=8).digest() for text in texts)
    keys, firsts, places = np.unique(np.frombuffer(digests, ">i8"), return_index=True, return_inverse=True)
    path = cache_folder("embeddings") / f"{_FORMAT}-{model.digest}.sqlite"
    with closing(sqlite3.connect(path, timeout=120)) as cache:
        cache.executescript(
            "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS vectors (text INTEGER PRIMARY KEY, vector BLOB NOT NULL)"
        )
        found = {key for block in split(keys, _KEYS_PER_QUERY) for (key,) in _select(cache, "text", block)}
        missing = np.flatnonzero([key not in found for key in keys.tolist()])
        log.info("Embedding %s texts (%s more are cached)", f"{len(missing):,}", f"{len(found):,}")
        blocks = split(missing, _TEXTS_PER_BLOCK) if len(missing) else []
        embedded = in_blocks("embedding", model.embed, [[texts[first] for first in firsts[block]] for block in blocks])
        for block, vectors in zip(blocks, embedded, strict=True):
            rows = zip(keys[block].tolist(), map(bytes, vectors.astype("<f2")), strict=True)
            with cache:
                cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
        data = bytearray()
        for block in split(keys, _KEYS_PER_QUERY):
            data += b"".join(vector for (vector,) in _select(cache, "vector", block))
    return np.frombuffer(data, "<f2").reshape(len(keys), -1)[places]


def _select(cache: sqlite3.Connection, column: str, keys: Ints) -> sqlite3.Cursor:
    marks = ",".join("?" * len(keys))
    return cache.execute(f"SELECT {column} FROM vectors WHERE text IN ({marks}) ORDER BY text", keys.tolist())
