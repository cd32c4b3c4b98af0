"""Go back to a release that was live before."""

from seealso.errors import UserError
from seealso.publishing.checks import check_release
from seealso.publishing.destination import Destination
from seealso.publishing.ledger import Ledger, change_ledger, read_ledger
from seealso.publishing.live import keys_in, required_manifest, switch
from seealso.publishing.lock import exclusive
from seealso.release.identifiers import alias_of, scoped
from seealso.release.manifest import Manifest
from seealso.release.reader import Release

# Every first view fetches the manifest, and a key takes 19 bytes of it.
MOST_SUPPRESSED = 20_000


def roll_back(destination: Destination, release: str | None = None) -> Manifest:
    """Go back to the given release, or the one that the live one replaced. Nothing taken down since comes back."""
    required_manifest(destination)
    with exclusive(destination):
        live = required_manifest(destination)
        ledger = read_ledger(destination)
        manifest = _choose(ledger, live["release"], release)
        check_release(destination, manifest)
        withdrawn = _gone_since(destination, manifest, ledger)
        if len(withdrawn) > MOST_SUPPRESSED:
            raise UserError(
                f"{len(withdrawn):,} papers of release {manifest['release']} have been withdrawn since, and a rollback "
                f"can hide {MOST_SUPPRESSED:,} at most. Restore the catalogue, or mend the source, and build again."
            )
        sites = {name: site for name, site in manifest["sites"].items() if name in live["sites"]}
        if not sites:
            raise UserError(f"All the sites of release {manifest['release']} have been removed since.")
        change_ledger(destination, lambda now: setattr(now, "held", manifest["fingerprint"] != now.built))
        # With papers hidden and sites removed, it is no longer what its inputs would give.
        return switch(destination, live, {**manifest, "sites": sites, "fingerprint": ""}, withdrawn)


def lift_rollback(destination: Destination) -> None:
    """Let the next build publish, though its sources are those of the rejected release."""
    if not read_ledger(destination).held:
        raise UserError("No rollback holds there.")
    change_ledger(destination, lambda ledger: setattr(ledger, "held", False))


def _gone_since(destination: Destination, manifest: Manifest, ledger: Ledger) -> list[str]:
    """The release's papers that have been withdrawn, or whose cards link to a copy that has."""
    withdrawn = keys_in(destination, manifest).intersection(ledger.withdrawn)
    release, dead = Release(manifest, destination.private), set(ledger.dead_links)
    for key, card in release.cards(set(filter(None, release.keys_of(ledger.dead_links))) - withdrawn).items():
        if any(scoped(alias_of(link), site) in dead for site, link in card["links"].items()):
            withdrawn.add(key)
    return sorted(withdrawn)


def _choose(ledger: Ledger, live: str, release: str | None) -> Manifest:
    others = sorted(name for name, kept in ledger.releases.items() if name != live and kept.retired)
    wanted = release or (ledger.releases[live].replaced if live in ledger.releases else None)
    if wanted is None or wanted not in others:
        missing = f"{release} is not a release to go back to" if release else f"No release before {live} is kept"
        raise UserError(f"{missing}. The others kept are: {', '.join(others) or 'none'}.")
    return ledger.releases[wanted].manifest
