"""Take papers off every list, and put them back, with no rebuild."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from seealso.catalogue.paper import Paper
from seealso.errors import UserError
from seealso.publishing.destination import Destination
from seealso.publishing.ledger import Block, Ledger, change_ledger, read_ledger
from seealso.publishing.live import required_manifest, write_manifest
from seealso.release.identifiers import alias_of, scoped
from seealso.release.reader import Release


def block(destination: Destination, identifiers: Sequence[str], site: str | None = None) -> dict[str, Block]:
    """Block the papers, and return the blocks by key. If one is unknown, none is blocked."""
    release = Release(required_manifest(destination), destination.private)
    before = read_ledger(destination)
    blocks = {}
    for identifier in identifiers:
        if key := find_paper(release, identifier, site):
            card = release.cards([key])[key]
            new = Block(identifier, card["paper"]["title"], datetime.now(UTC), card.get("former", []))
            blocks[key] = before.blocked.get(key, new)
        elif key := _find_block(before, identifier):
            blocks[key] = before.blocked[key]
        else:
            raise UserError(f"The live release has no paper {identifier!r}, so nothing was blocked.")
    change_ledger(destination, lambda ledger: ledger.blocked.update(blocks))
    write_manifest(destination)
    return blocks


def unblock(destination: Destination, identifiers: Sequence[str], site: str | None = None) -> dict[str, Block]:
    """Lift the papers' blocks, and return those by key."""
    release = Release(required_manifest(destination), destination.private)
    before = read_ledger(destination)
    blocks = {}
    for identifier in identifiers:
        key = find_paper(release, identifier, site)
        key = key if key in before.blocked else _find_block(before, identifier)
        if key is None:
            raise UserError(f"{identifier!r} is not blocked. `seealso block --list` shows the keys of those that are.")
        blocks[key] = before.blocked[key]
    change_ledger(destination, lambda ledger: [ledger.blocked.pop(key, None) for key in blocks])
    write_manifest(destination)
    return blocks


def follow_blocks(destination: Destination, papers: Sequence[Paper], anchors: Mapping[str, list[str]]) -> Ledger:
    """Extend each block to every key that its paper now has. `anchors` gives further names for some blocked keys."""
    blocks = read_ledger(destination).blocked
    names = {name: key for key, block in blocks.items() for name in (key, *block.former_keys, *anchors.get(key, ()))}
    # A DOI or an address is blocked whichever record comes to have it. A source's id may pass to another paper.
    names |= {scoped(alias_of(block.identifier), ""): key for key, block in blocks.items()}
    found: defaultdict[str, set[str]] = defaultdict(set)
    for paper in papers if blocks else ():
        keys = (paper.key, *paper.former_keys)
        aliases = (scoped(alias, copy.site) for copy in paper.copies for alias in (f"id:{copy.id}", *copy.aliases))
        for name in names.keys() & {*keys, *aliases}:
            found[names[name]].update(keys)

    def extend(ledger: Ledger) -> None:
        for key, block in ledger.blocked.items():
            block.former_keys = sorted({*block.former_keys, *found[key]} - {key})

    return change_ledger(destination, extend)


def find_paper(release: Release, identifier: str, site: str | None) -> str | None:
    """Find a paper's key. Refuses to guess where two sites use one id for different papers."""
    sites = release.manifest["sites"]
    if site and site not in sites:
        raise UserError(f"There is no site {site!r}. The sites are {', '.join(sites)}.")
    found = {name: key for name in ([site] if site else sites) if (key := release.resolve(identifier, name))}
    if len(set(found.values())) > 1:
        raise UserError(f"{identifier!r} names different papers on {' and '.join(found)}. Choose one with --site.")
    return next(iter(found.values()), None)


def _find_block(ledger: Ledger, identifier: str) -> str | None:
    """Find a blocked paper's key in the ledger, which alone knows it once a build has left it out."""
    keys = [
        key
        for key, blocked in ledger.blocked.items()
        if identifier == key or alias_of(identifier) == alias_of(blocked.identifier)
    ]
    if len(keys) > 1:
        raise UserError(f"{identifier!r} names several blocked papers. Give one of their keys: {', '.join(keys)}.")
    return next(iter(keys), None)
