"""Build a tester's papers, and serve them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from msgspec.structs import replace

from seealso.library.inputs import Sources, StrPath, as_list, settings_from, source_list
from seealso.local.stack import LocalStack
from seealso.pipeline.request import BuildRequest
from seealso.pipeline.run import build
from seealso.release.reader import open_release
from seealso.settings.explicit import overridden
from seealso.testing.stack import Stack
from seealso.widget.assets import public_assets


@contextmanager
def running_stack(
    sources: Sources | None = None,
    *,
    out: StrPath,
    settings: StrPath | None = None,
    readings: StrPath | None = None,
    signals: Iterable[str] | None = None,
    origin: str = "https://repository.example",
) -> Iterator[Stack]:
    """Build a release in the folder `out`, as `seealso.library.build` does, and serve it on loopback.

    `origin` is for sites that name none. Embeddings, which download a model, are used only if `signals` names them.
    """
    if sources is not None:
        sources = [_linked(given, origin) if isinstance(given, Mapping) else given for given in source_list(sources)]
    with settings_from(sources, settings, readings) as (given, base):
        if signals is None:
            signals = [name for name in given.ranking.signals if name != "embeddings"]
        sites = tuple(replace(site, origins=site.origins or (origin,)) for site in given.sites)
        chosen = overridden(replace(given, sites=sites), ranking={"signals": as_list(signals)})
        build(BuildRequest(chosen, base, Path(out), public_assets(), api=True))
    with LocalStack() as local:
        local.publish(Path(out))
        yield Stack(local, open_release(Path(out)))


def _linked(paper: Mapping[str, object], origin: str) -> Mapping[str, object]:
    """Give an address to a paper that has no link, since no list would show it."""
    if paper.get("url") or paper.get("doi"):
        return paper
    return {**paper, "url": f"{origin.rstrip('/')}/items/{quote(str(paper.get('id')), safe='')}"}
