"""Short ways to read a file or update a catalogue in a test."""

import json

import msgspec

from seealso.pipeline.catalogue import update_catalogue
from seealso.settings.project import Settings
from seealso.sources.formats.files import read_file
from seealso.sources.record import Skipped

CLOSED = "http://127.0.0.1:9"


def write_papers(path, *papers):
    path.write_text("".join(json.dumps(paper) + "\n" for paper in papers), encoding="utf-8")
    return str(path)


def read_text(folder, content):
    """The file has no telling name, since formats are recognised by content."""
    path = folder / "export"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_file(path, Skipped("export"))


def site(name, *sources, **more):
    return {"name": name, "sources": list(sources), **more}


def update(folder, *sites, discovered=None, **catalogue):
    catalogue = {"retry_seconds": 0, "crossref_url": CLOSED, "datacite_url": CLOSED, **catalogue}
    settings = msgspec.convert({"sites": sites, "catalogue": catalogue}, Settings)
    return update_catalogue(settings, folder, folder / "state", discovered or {})


def catalogue_of(folder, *papers, **more):
    return update(folder, site("a", write_papers(folder / "papers.jsonl", *papers), **more))


def by_id(catalogue):
    return {copy.id: paper for paper in catalogue.papers for copy in paper.copies}


def item_page(title, url=None, head="", **tags):
    tags = {"title": title, "author": "Okafor, Ada", "date": "2021", "abstract_html_url": url, **tags}
    metas = "".join(f'<meta name="citation_{name}" content="{value}">' for name, value in tags.items() if value)
    return f'<!doctype html><html><head><meta charset="utf-8">{metas}{head}</head><body></body></html>'
