import logging
from hashlib import sha256

import numpy as np
import pytest
from huggingface_hub.errors import EntryNotFoundError
from scipy import sparse

from seealso.compute.arrays import unit_vectors
from seealso.errors import UserError
from seealso.signals.embedding.model import Model
from seealso.signals.embedding.search import VectorIndex
from seealso.signals.embedding.store import embed
from seealso.signals.embedding.vectors import Vectors
from tests.support.corpora import NO_MODEL, Shown, filler, paper
from tests.support.models import write_model

MEANINGS = [["car", "automobile", "voiture"], ["forest", "woodland", "forêt"], ["illness", "disease", "maladie"]]
ALL = (*NO_MODEL, "embeddings")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEEALSO_CACHE", str(tmp_path / "cache"))


def test_papers_with_one_meaning_and_no_shared_word_are_related(tmp_path):
    papers = [paper(word, word) for word in ("car", "automobile", "forest", "woodland")] + filler()
    shown = Shown(papers, signals=ALL, model=write_model(tmp_path, MEANINGS))
    assert (shown["car"], shown.reason("car", "automobile")) == (["automobile"], ["similar"])


def test_a_multilingual_model_gives_lists_across_languages(tmp_path):
    papers = [
        paper(word, word, language=language)
        for group in MEANINGS
        for word, language in zip(group[1:], ("en", "fr"), strict=True)
    ]
    shown = Shown(papers, signals=ALL, model=write_model(tmp_path, MEANINGS, multilingual=True))
    assert (shown["voiture"], shown["woodland"]) == (["automobile"], ["forêt"])


def test_an_english_model_leaves_lists_in_another_language_as_they_were(tmp_path):
    # In French "car" means "because", which the model does not know.
    titles = ["car il pleut", "automobile ancienne", "pluie ancienne", "pluie fine"]
    papers = [paper(title, title, language="fr") for title in titles] + [paper("x", "forest", language="en")]
    with_model, without = Shown(papers, signals=ALL, model=write_model(tmp_path, MEANINGS)), Shown(papers)
    assert (with_model.lists.neighbours == without.lists.neighbours).all()
    assert with_model["pluie fine"] == ["pluie ancienne"]


def test_only_new_texts_are_embedded_and_each_model_has_its_own_cache(tmp_path, caplog):
    caplog.set_level(logging.INFO, "seealso")
    model = Model(write_model(tmp_path / "one", MEANINGS))
    first, second = embed(model, ["car", "forest"]), embed(model, ["forest", "illness", "car"])
    other = embed(Model(write_model(tmp_path / "other", MEANINGS[::-1])), ["car"])
    assert [message.split()[1] for message in caplog.messages] == ["2", "1", "1"]
    assert (second[[2, 0]] == first).all()
    assert (other[0] != first[0]).any()


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"needs tokenizer\.json"):
        embed(Model(str(tmp_path)), ["car"])


def test_a_failed_download_stops_and_names_the_way_round(monkeypatch):
    def refuse(*_, **__):
        raise ConnectionError("no route")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    with pytest.raises(UserError, match=r"no route\n.*--signals terms"):
        embed(Model("nobody/no-model"), ["car"])


@pytest.mark.parametrize("on_hub", [True, False])
def test_cached_full_weights_serve_only_a_model_without_quantised_ones(tmp_path, monkeypatch, on_hub):
    cached = {"tokenizer.json": "tokenizer.json", "onnx/model.onnx": "full.onnx"}
    served = cached | ({"onnx/model_quantized.onnx": "quantised.onnx"} if on_hub else {})
    for file in served.values():
        (tmp_path / file).write_text(file)

    def download(_name, file, **_):
        if file not in served:
            raise EntryNotFoundError(file)
        return str(tmp_path / served[file])

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    monkeypatch.setattr(
        "huggingface_hub.try_to_load_from_cache",
        lambda name, file, **_: download(name, file) if file in cached else None,
    )
    weights = b"quantised.onnx" if on_hub else b"full.onnx"
    assert Model(f"somebody/{tmp_path.name}").digest.endswith(sha256(weights).hexdigest()[:16])


def test_a_clustered_search_finds_nearly_all_of_the_exact_ten():
    random = np.random.default_rng(0)
    centres = random.standard_normal((200, 24))
    vectors = unit_vectors(
        (centres[random.integers(200, size=40_000)] + random.standard_normal((40_000, 24))).astype(np.float32)
    )
    found = VectorIndex(Vectors.of(vectors.__getitem__, 40_000), np.arange(40_000)).search(vectors[:200], 12)
    exact = np.argpartition(-vectors[:200] @ vectors.T, 10)[:, :10]
    assert np.mean([len(set(one) & set(other)) for one, other in zip(found, exact, strict=True)]) > 9.5


def test_byte_vectors_keep_their_cosines_and_sums():
    exact = unit_vectors(np.random.default_rng(0).standard_normal((50, 384)).astype(np.float32))
    vectors, everyone = Vectors.of(exact.__getitem__, 50), np.tile(np.arange(50, dtype=np.int32), (50, 1))
    assert vectors.cosines(exact, everyone) == pytest.approx(exact @ exact.T, abs=0.003)
    weights = sparse.random(50, 50, 0.03, "csr", np.float32, random_state=0)
    assert vectors.summed(weights)[:] == pytest.approx(unit_vectors(weights @ exact), abs=0.003)
