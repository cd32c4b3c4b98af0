import pytest

from seealso.deploy.places import at_address
from seealso.publishing.destination import in_folder
from seealso.publishing.live import required_manifest
from tests.support.aws_account import account  # noqa: F401
from tests.support.catalogues import write_papers
from tests.support.projects import records, seealso, visible_cards, write_project


class Place:
    """Somewhere to build to, through the command line."""

    def __init__(self, folder, out, destination):
        self.folder, self.out, self.destination = folder, out, destination
        self._editions = 0

    def build(self, *options, fails=False, **sites):
        self._editions += 1
        write_project(self.folder, sites or {"main": records(24, self._editions)})
        result = self.run("build", *options, fails=fails)
        return result if fails else self.live["release"]

    def export(self, papers, *options, name="main.jsonl", fails=False):
        """Build from these records as they stand."""
        write_papers(self.folder / name, *papers)
        return self.run("build", name, "--signals", "terms", *options, fails=fails)

    def links(self):
        return {card["url"] for card in visible_cards(self.destination)}

    def run(self, *arguments, fails=False):
        return seealso(*arguments, "--out", self.out, fails=fails)

    @property
    def live(self):
        return required_manifest(self.destination)

    def releases(self):
        public, private = (set(store.folders("releases")) for store in vars(self.destination).values())
        assert public == private
        return public


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Place(tmp_path, tmp_path / "out", in_folder(tmp_path / "out"))


@pytest.fixture
def bucket(tmp_path, monkeypatch, account):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    address = f"s3://{account.storage.private_bucket}/lists/main"
    return Place(tmp_path, address, at_address(address))


@pytest.fixture(params=["folder", "bucket"])
def place(request):
    return request.getfixturevalue(request.param)
