"""An ONNX sentence model, from the Hugging Face hub or a folder."""

import json
import logging
import os
from dataclasses import dataclass
from functools import cache
from hashlib import file_digest
from pathlib import Path
from typing import Any

import numpy as np

from seealso.compute.arrays import Floats, unit_vectors
from seealso.errors import UserError
from seealso.text.words import plain_words

log = logging.getLogger(__name__)

_PINNED = {"Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9"}
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_LONGEST = 256  # Tokens. Sentence models are trained on no more.
_MULTILINGUAL_VOCABULARY = 100_000  # Models of one language have 30,000 to 60,000 tokens; multilingual ones, double.
_LANGUAGES = ("en", "de", "es", "fi", "fr", "it", "nl", "pl", "pt", "ru", "sv", "tr", "ar", "ja", "ko", "zh")


@dataclass(frozen=True)
class Model:
    """Only a name, so that it can be sent to a worker, which loads it for itself."""

    name: str

    def embed(self, texts: list[str]) -> Floats:
        """Unit vectors. Texts go one at a time: padding wastes work, and a quantised batch changes its members."""
        tokenizer, session = _tokenizer(self.name), _session(self.name)
        inputs = {node.name for node in session.get_inputs()}
        vectors = []
        for text in texts:
            ids = np.array([tokenizer.encode(text).ids], np.int64)
            feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            output = session.run(None, {name: feed[name] for name in inputs})[0][0]
            vectors.append(output.mean(axis=0) if output.ndim == 2 else output)
        return unit_vectors(np.array(vectors, np.float32))

    @property
    def digest(self) -> str:
        """Of its files, so that a folder whose model is replaced does not reuse the old vectors."""
        digests = []
        for path in _files(self.name):
            with path.open("rb") as file:
                digests.append(file_digest(file, "sha256").hexdigest()[:16])
        return "-".join(digests)

    @property
    def language(self) -> str | None:
        """The one language that it knows: that whose common words are whole tokens. None if it is multilingual."""
        vocabulary = json.loads(_files(self.name)[0].read_bytes())["model"]["vocab"]
        if len(vocabulary) >= _MULTILINGUAL_VOCABULARY:
            return None
        known = {(token if isinstance(token, str) else token[0]).lstrip("▁Ġ") for token in vocabulary}
        return max(_LANGUAGES, key=lambda language: len(known & plain_words(language)) / len(plain_words(language)))


@cache
def _files(name: str) -> tuple[Path, Path]:
    """The tokenizer and the weights."""
    if Path(name).is_dir():
        weights = [path for file in _WEIGHTS if (path := Path(name, file)).is_file()]
        if not weights or not Path(name, "tokenizer.json").is_file():
            raise UserError(f"The model folder {name} needs tokenizer.json and one of {', '.join(_WEIGHTS)}.")
        return Path(name, "tokenizer.json"), weights[0]

    if Path(name).is_absolute() or name.startswith("."):
        raise UserError(f"There is no model folder {name}.")

    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError

    revision = _PINNED.get(name)
    try:
        tokenizer, *cached = (
            try_to_load_from_cache(name, file, revision=revision) for file in ("tokenizer.json", *_WEIGHTS)
        )
        for found in cached:
            if found is None:  # Never asked for, and better than any later file that another program has cached.
                break
            if isinstance(tokenizer, str) and isinstance(found, str):
                return Path(tokenizer), Path(found)
        log.info("Downloading the embedding model %s from huggingface.co, once", name)
        tokenizer = hf_hub_download(name, "tokenizer.json", revision=revision)
        for file in _WEIGHTS:
            try:
                return Path(tokenizer), Path(hf_hub_download(name, file, revision=revision))
            except EntryNotFoundError:
                continue
        problem = f"it has none of {', '.join(_WEIGHTS)}"
    except Exception as error:  # The hub's client raises its own, its HTTP library's and the system's errors.
        problem = str(error).partition("\n")[0]
    raise UserError(
        f"Could not get the embedding model {name}: {problem}\n"
        "Give a folder with --model, or build without one: --signals terms,keyphrases,authors,citations,coreading"
    )


@cache
def _tokenizer(name: str) -> Any:
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(_files(name)[0])
    tokenizer.truncation = Truncation(max_length=_LONGEST)
    tokenizer.padding = None
    return tokenizer.compile()


@cache
def _session(name: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Blocks already fill the cores.
    try:
        return onnxruntime.InferenceSession(_files(name)[1], options, providers=["CPUExecutionProvider"])
    except Exception as error:  # Its errors share no base class.
        raise UserError(f"The embedding model {name} cannot be loaded: {error}") from None
