"""The steps of scripts/reproduce that need Python. A STEM is a split, such as DIR/mnist/t10k."""

import argparse
import csv
import json
import sys
from pathlib import Path

import numpy as np

from . import dataset, warp
from .dataset import Images, Reals

LATENT_SIDE = 32


def subset(arguments: argparse.Namespace) -> None:
    images = dataset.load(arguments.stem)
    if arguments.label is not None:
        images = images.take(np.flatnonzero(images.labels == arguments.label))
    images.first(arguments.count).save(arguments.output)


def warps(arguments: argparse.Namespace) -> None:
    images, rng = dataset.load(arguments.stem), np.random.default_rng(arguments.seed)
    change = warp.random_turn if arguments.turn else warp.random_warp
    warped = np.stack([change(image, rng) for image in images.pixels])
    Images(warped, images.labels).save(arguments.output)


def mean_pixel_entropy(stack: Reals) -> float:
    """In bits: each pixel is a coin that shows ink as often as its mean over the stack."""
    ink = np.clip(stack.mean(axis=0) / 255, 1e-12, 1 - 1e-12)
    return float(np.mean(-ink * np.log2(ink) - (1 - ink) * np.log2(1 - ink)))


def logarithm(matrix: Reals) -> Reals:
    values, vectors = np.linalg.eig(matrix)
    principal: Reals = (vectors * np.log(values.astype(complex)) @ np.linalg.inv(vectors)).real
    return principal


def entropy(arguments: argparse.Namespace) -> None:
    """Redraws the stack at the input's mean scale, so that shrinking it cannot lower the figure."""
    pixels = dataset.load(arguments.stem).pixels
    with arguments.transforms.open(newline="") as stream:
        rows = list(csv.DictReader(stream))

    def columns(*names: str) -> Reals:
        return np.array([[float(row[name]) for name in names] for row in rows])

    matrices = columns("a11", "a12", "a21", "a22").reshape(-1, 2, 2)
    scales = columns("scale")[:, 0]
    mean_scale = np.exp(np.log(scales).mean())
    centre = np.full(2, (LATENT_SIDE - 1) / 2)
    margin = (LATENT_SIDE - np.array(pixels.shape[:0:-1], dtype=float)) / 2
    before, after = [], []
    for image, a, scale, c, t in zip(pixels, matrices, scales, columns("cx", "cy"),
                                     columns("tx", "ty")):
        whole = a * scale / mean_scale
        before.append(warp.resample(image, np.eye(2), margin, LATENT_SIDE))
        after.append(warp.resample(image, whole, centre + t / mean_scale - whole @ c, LATENT_SIDE))
    drift = np.abs(np.mean([logarithm(a) for a in matrices], axis=0)).max()
    print(f"mean pixel entropy: {mean_pixel_entropy(np.stack(before)):.4f} bits before, "
          f"{mean_pixel_entropy(np.stack(after)):.4f} after")
    print(f"largest entry of the mean of log T: {drift:.4f}")


def summary(arguments: argparse.Namespace) -> None:
    figures = json.load(sys.stdin)
    print(f"{arguments.title}: accuracy {figures['accuracy']:.2%}, "
          f"{figures['count'] - figures['correct']} of {figures['count']} wrong, "
          f"calibration error {figures['calibration_error']:.2%}")


def purity(arguments: argparse.Namespace) -> None:
    labels = dataset.load(arguments.stem).labels
    with open(arguments.groups, newline="", encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    groups: dict[str, list[int]] = {}
    for row in rows:
        groups.setdefault(row["group"], []).append(labels[int(row["index"])])
    right = sum(np.bincount(members).max() for members in groups.values())
    print(f"{len(groups)} groups, purity {100 * right / len(rows):.2f}%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(required=True)

    step = steps.add_parser("subset", help="keep the first images, or the first of one label")
    step.add_argument("stem", type=Path)
    step.add_argument("output", type=Path)
    step.add_argument("--count", type=int, required=True)
    step.add_argument("--label", type=int)
    step.set_defaults(run=subset)

    step = steps.add_parser("warps", help="warp each image at random into a 40x40 one")
    step.add_argument("stem", type=Path)
    step.add_argument("output", type=Path)
    step.add_argument("--seed", type=int, default=0)
    step.add_argument("--turn", action="store_true", help="only turn it, by any angle")
    step.set_defaults(run=warps)

    step = steps.add_parser("entropy", help="measure a stack that `glyphfit congeal` aligned")
    step.add_argument("stem", type=Path)
    step.add_argument("transforms", type=Path)
    step.set_defaults(run=entropy)

    step = steps.add_parser("purity", help="measure the groups that `glyphfit cluster` found")
    step.add_argument("stem", type=Path)
    step.add_argument("groups", type=Path)
    step.set_defaults(run=purity)

    step = steps.add_parser("summary", help="put `glyphfit eval --format json` on one line")
    step.add_argument("title")
    step.set_defaults(run=summary)

    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
