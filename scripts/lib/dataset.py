"""Labelled images as NumPy arrays."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import idx

Bytes = NDArray[np.uint8]
Reals = NDArray[np.float64]


class Images(NamedTuple):
    pixels: Bytes  # count x height x width
    labels: Bytes

    def take(self, positions: NDArray[np.intp]) -> "Images":
        return Images(self.pixels[positions], self.labels[positions])

    def first(self, count: int) -> "Images":
        return Images(self.pixels[:count], self.labels[:count])

    def save(self, stem: Path) -> Path:
        """Returns the images file, which is what glyphfit takes."""
        idx.save(stem, idx.Array(self.pixels.shape, self.pixels.tobytes()), self.labels.tobytes())
        return idx.images_path(stem)


def read_array(path: Path) -> Bytes:
    array = idx.parse(path.read_bytes())
    return np.frombuffer(array.data, np.uint8).reshape(array.shape)


def load(stem: Path) -> Images:
    return Images(read_array(idx.images_path(stem)), read_array(idx.labels_path(stem)))
