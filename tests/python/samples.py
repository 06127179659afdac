"""What the tests of the package share."""

import os
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_digits

import glyphfit

Array = NDArray[Any]

ROOT = Path(__file__).parents[2]
X, y = load_digits(return_X_y=True)
IMAGES = np.rint(X.reshape(-1, 8, 8) * 255 / 16).astype(np.uint8)


def program(*arguments: object) -> str:
    command = [os.environ["GLYPHFIT"], *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def page_of(*lines: str) -> Array:
    """Dark digits on white paper."""
    glyphs = glyphfit.GlyphClassifier.load("builtin:digits").templates_[:, :, 3:-3]
    rows = [np.hstack([glyphs[int(digit)] for digit in line]) for line in lines]
    ink = np.pad(np.vstack([np.pad(row, ((8, 8), (0, 0))) for row in rows]), 30)
    page: Array = 255 - ink.repeat(2, axis=0).repeat(2, axis=1)
    return page
