"""A maintainer's folder, with a seealso.toml and records from the bundled sample."""

import gzip
import json

from click.testing import CliRunner

from seealso.cli.main import main
from seealso.publishing.live import required_manifest
from seealso.release.manifest import shard_path
from tests.support.consortium import RECORDS


def write_project(folder, sites, extra="", origins=None):
    """`sites` gives each site's records. Their pages are at `origins[site]`, or https://SITE.localhost."""
    text = ""
    for name, records in sites.items():
        origin = (origins or {}).get(name, f"https://{name}.localhost")
        lines = [json.dumps(record | {"url": f"{origin}/items/{record['id']}"}) for record in records]
        (folder / f"{name}.jsonl").write_text("\n".join(lines), encoding="utf-8")
        text += f'[[sites]]\nname = "{name}"\norigins = ["{origin}"]\nsources = ["{name}.jsonl"]\n'
    (folder / "seealso.toml").write_text(
        f'{text}{extra}[catalogue]\nlook_up = "none"\n[ranking]\nsignals = ["terms"]\n'
    )


def records(count, edition=0, start=0):
    """Each edition differs in one title, and so makes a new release."""
    first, *rest = RECORDS[start : start + count]
    return [first | {"title": first["title"] + f", edition {edition}" * bool(edition)}, *rest]


def seealso(*arguments, fails=False, input=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert (result.exit_code != 0) == fails, result.output
    return result


def visible_titles(destination, manifest=None):
    return {card["title"] for card in visible_cards(destination, manifest)}


def visible_cards(destination, manifest=None):
    """Every card that the widget can show, from every shard that the manifest names."""
    manifest = manifest or required_manifest(destination)
    for name, site in manifest["sites"].items():
        for which, lists in site["lists"].items():
            for shard in range(lists["shards"]):
                data = destination.public.read(shard_path(manifest["release"], name, *which.split("/"), shard))
                entries = [entry for entry in json.loads(gzip.decompress(data)).values() if isinstance(entry, dict)]
                cards = [card for entry in entries for card in entry["cards"]]
                yield from (card for card in cards if card["key"] not in manifest["suppressed"])
