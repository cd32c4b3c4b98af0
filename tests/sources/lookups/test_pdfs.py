import io

import pypdfium2
import pytest

from tests.support.catalogues import by_id, item_page, site, update
from tests.support.oai_server import Repository


@pytest.fixture
def slides():
    """Twenty wide, empty pages."""
    document, content = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(20):
        document.new_page(720, 405)
    document.save(content)
    return content.getvalue()


def fetched(repository):
    return sorted(path for path, _ in repository.requests if path != repository.endpoint)


def test_untyped_records_are_typed_by_a_pdf_that_is_fetched_once_from_the_site(tmp_path, repository, slides):
    home = repository.home
    with Repository(pages={"/far.pdf": slides}) as other:
        repository.add(1, type="text", identifier=[f"{home}/item/1", f"{home}/1.pdf"])
        repository.add(2, type="PeerReviewed")
        repository.add(3, type="Article", identifier=[f"{home}/item/3", f"{home}/3.pdf"])
        repository.add(4, identifier=[f"{home}/item/4", f"{other.home}/far.pdf"])
        repository.add(5, identifier=[f"{home}/item/5", f"{home}/5.pdf"])
        repository.pages = {
            "/1.pdf": slides,
            "/item/2": item_page("Two", pdf_url="/2.pdf"),
            "/2.pdf": slides,
            "/item/4": item_page("Four", pdf_url=f"{other.home}/far.pdf"),
            "/5.pdf": b"%PDF-1.4 broken",
        }
        for _ in range(2):
            papers = by_id(update(tmp_path, site("a", repository.url), look_up="all", pages_per_build=0))
            assert [papers[f"oai:test:{n}"].type for n in range(1, 6)] == ["slides", "slides", "paper", "", ""]
        assert not other.requests
    assert fetched(repository) == ["/1.pdf", "/2.pdf", "/5.pdf", "/item/2", "/item/4"]


def test_each_build_keeps_to_its_budget(tmp_path, repository):
    repository.fill(5)
    for expected in (2, 4, 5):
        update(tmp_path, site("a", repository.url), look_up="all", pdfs_per_build=2, pages_per_build=0)
        assert len(fetched(repository)) == expected
