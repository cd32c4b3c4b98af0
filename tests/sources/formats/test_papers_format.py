from seealso.sources.formats.papers_format import record_from_object


def test_sorted_fields_are_cleaned_but_not_guessed_at():
    record = record_from_object(
        {
            "id": "1",
            "title": "The <i>ebb</i> and flow of tides",
            "language": "German",
            "authors": ["Wei Wang", "Wei Wang"],
            "keywords": ["salt, sand, and silt"],
            "venue": "Sea &amp; Shore; 4",
            "restricted": True,
        }
    )
    assert (record.title, record.language, record.venue) == ("The ebb and flow of tides", "de", "Sea & Shore; 4")
    assert (record.authors, record.keywords) == (("Wei Wang", "Wei Wang"), ("salt, sand, and silt",))
    assert record.access == ("restricted",)
