"""Make one vector of the states of a text's tokens, as sentence-transformers does."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from seealso.compute.arrays import Floats

# By each mode's name, the flag that declares it in older configs, and its function.
_MODES: dict[str, tuple[str, Callable[[Floats], Any]]] = {
    "cls": ("cls_token", lambda states: states[0]),
    "max": ("max_tokens", lambda states: states.max(axis=0)),
    "mean": ("mean_tokens", lambda states: states.mean(axis=0)),
    "mean_sqrt_len_tokens": ("mean_sqrt_len_tokens", lambda states: states.sum(axis=0) / len(states) ** 0.5),
    "weightedmean": ("weightedmean_tokens", lambda states: np.average(states, 0, np.arange(len(states)) + 1)),
    "lasttoken": ("lasttoken", lambda states: states[-1]),
}


def pooling_modes(config: Mapping[str, Any]) -> list[str]:
    """The modes that a pooling config declares, or else the mean."""
    flagged = [mode for mode, (flag, _) in _MODES.items() if config.get(f"pooling_mode_{flag}")]
    declared = config.get("pooling_mode") or flagged or "mean"
    modes = [declared] if isinstance(declared, str) else list(declared)
    if unknown := [mode for mode in modes if mode not in _MODES]:
        raise ValueError(f"its pooling is {unknown[0]}, and not one of {', '.join(_MODES)}")
    return modes


def pooled(states: Floats, modes: list[str]) -> Floats:
    return np.concatenate([_MODES[mode][1](states) for mode in modes])
