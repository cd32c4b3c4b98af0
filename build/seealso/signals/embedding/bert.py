"""Run a BERT or XLM-R encoder from its safetensors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from seealso.compute.arrays import Floats, Ints
from seealso.compute.lanes import LANES, aligned
from seealso.signals.embedding.bert_config import BertConfig
from seealso.signals.embedding.layers import Linear, add_and_normalise, attend, dense
from seealso.signals.embedding.safetensors import as_floats, read_tensors

_WORDS = "embeddings.word_embeddings.weight"
_BATCH_TOKENS = 512


@dataclass(frozen=True)
class _Layer:
    projection: Linear
    mixing: Linear
    first_norm: tuple[Floats, Floats]
    widening: Linear
    narrowing: Linear
    second_norm: tuple[Floats, Floats]


class Bert:
    def __init__(self, config: BertConfig, path: Path, *, first_only: bool = False) -> None:
        """With `first_only` it gives the state of each text's first token alone, and saves a tenth of the work."""
        self._config, self._first_only, width = config, first_only, config.hidden_size
        tensors = read_tensors(path)
        prefix = next((name.removesuffix(_WORDS) for name in tensors if name.endswith(_WORDS)), "")
        self._tensors = {
            name.removeprefix(prefix).replace(".gamma", ".weight").replace(".beta", ".bias"): tensor
            for name, tensor in tensors.items()
        }
        self._words = self._stored(_WORDS, config.vocab_size, width)  # Only the rows in use are ever read.
        positions = self._tensor("embeddings.position_embeddings.weight", config.max_position_embeddings, width)
        types = self._tensor("embeddings.token_type_embeddings.weight", config.type_vocab_size, width)
        self._positions = positions[config.first_position :] + types[0]
        self._norm = self._weights_and_biases("embeddings.LayerNorm", width)
        self._layers = [self._layer(f"encoder.layer.{number}") for number in range(config.num_hidden_layers)]

    def __call__(self, texts: Sequence[Ints]) -> Iterator[Floats]:
        """For each text's token ids, the last layer's state of each token."""
        width, inner = self._config.hidden_size, self._config.intermediate_size
        panels = (_BATCH_TOKENS + max(map(len, texts))) // LANES + 1
        buffers = [aligned(panels * size).reshape(panels, size, LANES) for size in (width, width, 3 * width, inner)]
        batch: list[Ints] = []
        for number, text in enumerate(texts, 1):
            batch.append(text)
            if number == len(texts) or sum(map(len, batch)) >= _BATCH_TOKENS:
                yield from self._encode(batch, buffers)
                batch = []

    def _encode(self, texts: list[Ints], buffers: list[Floats]) -> list[Floats]:
        config = self._config
        texts = [*texts, np.zeros(-sum(map(len, texts)) % LANES, np.int64)]  # A dummy fills the last panel.
        lengths = [len(text) for text in texts]
        starts, owners = np.cumsum([0, *lengths]), np.repeat(np.arange(len(texts)), lengths)
        states, added, projected, widened = (buffer[: len(owners) // LANES] for buffer in buffers)
        positions = np.minimum(np.arange(len(owners)) - starts[owners], len(self._positions) - 1)
        embedded = as_floats(self._words[np.concatenate(texts)]) + self._positions[positions]
        states[:], added[:] = embedded.reshape(len(states), LANES, -1).transpose(0, 2, 1), 0
        add_and_normalise(states, added, *self._norm, config.layer_norm_eps)
        for layer in self._layers:
            dense(states, layer.projection, projected, False)
            attend(projected, owners.astype(np.float32), starts, config.num_attention_heads, added)
            if self._first_only and layer is self._layers[-1]:
                states, added = (_gathered(panels, starts[:-2]) for panels in (states, added))
                starts, widened = np.arange(len(starts)), widened[: len(states)]
            dense(added, layer.mixing, added, False)
            add_and_normalise(states, added, *layer.first_norm, config.layer_norm_eps)
            dense(states, layer.widening, widened, True)
            dense(widened, layer.narrowing, added, False)
            add_and_normalise(states, added, *layer.second_norm, config.layer_norm_eps)
        return np.split(states.transpose(0, 2, 1).copy().reshape(-1, config.hidden_size), starts[1:-1])[:-1]

    def _layer(self, name: str) -> _Layer:
        width, inner, read = self._config.hidden_size, self._config.intermediate_size, self._weights_and_biases
        query, key, value = (read(f"{name}.attention.self.{part}", width, width) for part in ("query", "key", "value"))
        scale = np.float32(np.log2(np.e) / np.sqrt(width / self._config.num_attention_heads))
        return _Layer(
            Linear.of(*(np.concatenate([q * scale, k, v]) for q, k, v in zip(query, key, value, strict=True))),
            Linear.of(*read(f"{name}.attention.output.dense", width, width)),
            read(f"{name}.attention.output.LayerNorm", width),
            Linear.of(*read(f"{name}.intermediate.dense", inner, width)),
            Linear.of(*read(f"{name}.output.dense", width, inner)),
            read(f"{name}.output.LayerNorm", width),
        )

    def _weights_and_biases(self, name: str, *shape: int) -> tuple[Floats, Floats]:
        return self._tensor(f"{name}.weight", *shape), self._tensor(f"{name}.bias", shape[0])

    def _tensor(self, name: str, *shape: int) -> Floats:
        return as_floats(self._stored(name, *shape))

    def _stored(self, name: str, *shape: int) -> Floats:
        """Find a tensor and check its shape, since the kernels do not."""
        if name not in self._tensors or self._tensors[name].shape != shape:
            raise ValueError(f"its weights have no {name} of the shape {shape} that config.json implies")
        return self._tensors[name]


def _gathered(panels: Floats, tokens: Ints) -> Floats:
    """Some of the tokens, in panels of their own. The last panel is filled with repeats."""
    tokens = np.resize(tokens, (-(-len(tokens) // LANES), LANES))
    return panels[tokens // LANES, :, tokens % LANES].transpose(0, 2, 1).copy()
