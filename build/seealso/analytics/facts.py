"""What a build recorded about its papers."""

from pathlib import Path

import polars as pl

from seealso.release.manifest import Manifest, facts_path


def load_facts(out: Path, manifest: Manifest, columns: list[str] | None = None) -> pl.DataFrame:
    """Read the facts of the papers that are not suppressed. `columns` must include `key`."""
    with (out / "private" / facts_path(manifest["release"])).open("rb") as file:
        return pl.read_parquet(file, columns=columns).filter(~pl.col("key").is_in(manifest["suppressed"]))
