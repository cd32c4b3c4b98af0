"""Names for the arrays that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

NONE = -1  # Pads a row of candidates.


def unit_vectors(vectors: Floats) -> Floats:
    """Scale each row to length 1. Rows of zeros stay so."""
    unit: Floats = vectors / (np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + np.float32(1e-12))
    return unit
