"""Measures `glyphfit congeal --raw` on copies of a photograph whose true maps are known."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from scipy import ndimage
from sklearn.datasets import load_sample_image

from .dataset import Reals
from .warp import turn

COPIES = 100
SIDE = 128
NOISE = 8  # grey levels
LANDMARKS = SIDE / 4 * np.array([[-1, -1], [1, -1], [-1, 1], [1, 1], [0, 0]])


def make_copy(photograph: Reals, degrees: float, rng: np.random.Generator) -> tuple[Reals, Reals]:
    """Returns a copy, and where the landmarks are in it, from its centre."""
    matrix = np.exp(rng.uniform(-0.15, 0.15)) * turn(np.radians(rng.uniform(-degrees, degrees)))
    shift = rng.uniform(-0.08, 0.08, 2) * SIDE
    positions = np.indices((SIDE, SIDE))[::-1].reshape(2, -1) - (SIDE - 1) / 2
    source = np.linalg.solve(matrix, positions - shift[:, None])[::-1]
    centre = (np.array(photograph.shape)[:, None] - 1) / 2
    copy = ndimage.map_coordinates(photograph, source + centre, mode="reflect")
    copy = rng.uniform(0.7, 1.1) * copy + rng.uniform(-20, 20) + rng.normal(0, NOISE, copy.shape)
    return copy.reshape(SIDE, SIDE), LANDMARKS @ matrix.T + shift


def spread(glyphfit: str, name: str, degrees: float, flags: list[str]) -> float:
    """The root mean square distance of the aligned landmarks from their means, in pixels."""
    rng = np.random.default_rng(0)
    photograph = ndimage.gaussian_filter(load_sample_image(name).mean(axis=2), 0.8)[::2, ::2]
    copies, landmarks = zip(*(make_copy(photograph, degrees, rng) for _ in range(COPIES)))
    with tempfile.TemporaryDirectory() as scratch:
        pictures = Path(scratch, "copies.npy")
        np.save(pictures, np.clip(np.rint(copies), 0, 255).astype(np.uint8))
        command = [glyphfit, "congeal", "--raw", str(pictures), "-o", scratch, *flags]
        subprocess.run(command, check=True, capture_output=True)
        maps = np.loadtxt(
            Path(scratch, "transforms.csv"), delimiter=",", skiprows=1, usecols=range(5, 11)
        )
    linear = maps[:, :4].reshape(-1, 2, 2)
    aligned = np.einsum("nij,nlj->nli", linear, np.array(landmarks)) + maps[:, None, 4:]
    return float(np.sqrt(aligned.var(axis=0).sum(axis=1).mean()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glyphfit")
    glyphfit = parser.parse_args().glyphfit
    for name in "china.jpg", "flower.jpg":
        for degrees, flags in (
            (20, ["--group", "similarity"]),
            (20, ["--group", "affine"]),
            (180, ["--group", "similarity", "--rotation", "any"]),
        ):
            pixels = spread(glyphfit, name, degrees, flags)
            print(f"{name}, within {degrees} degrees, {' '.join(flags)}: {pixels:.3f} px")


if __name__ == "__main__":
    main()
