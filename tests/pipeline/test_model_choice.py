from seealso.signals.embedding.files import ENGLISH, MULTILINGUAL
from seealso.signals.embedding.model import Model
from tests.support.corpora import seealso, topical, write_lines
from tests.support.models import write_model


def test_a_folder_keeps_its_multilingual_model_while_a_fresh_one_would_not_choose_it(tmp_path, monkeypatch):
    tiny, chosen = Model(write_model(tmp_path / "model", [["car"]])), []
    monkeypatch.setattr("seealso.signals.embeddings.Model", lambda name: chosen.append(name) or tiny)
    for french, out in ((4, "nightly"), (2, "nightly"), (2, "fresh")):
        records = [record | {"language": "fr" if n < french else "en"} for n, record in enumerate(topical(10, 10))]
        seealso("build", write_lines(tmp_path / "papers.jsonl", records), "--out", tmp_path / out)
    assert chosen == [MULTILINGUAL, MULTILINGUAL, ENGLISH]
