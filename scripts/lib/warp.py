"""Affine warps of images. Positions are (x, y), with pixel centres at integers."""

import numpy as np

from .dataset import Bytes, Reals

WARPED_SIDE = 40
MAX_ROTATION = np.radians(20)
MAX_SHEAR = 0.2
MAX_SCALING = 0.2


def resample(image: Bytes, matrix: Reals, shift: Reals, side: int) -> Reals:
    """Draws, bilinearly, the square in which position p of `image` lands at matrix p + shift."""
    positions = np.indices((side, side))[::-1].reshape(2, -1)
    source = np.linalg.solve(matrix, positions - shift[:, None])

    def tent(centres: Reals, length: int) -> Reals:
        weights: Reals = np.maximum(0, 1 - np.abs(centres[:, None] - np.arange(length)))
        return weights

    rows, columns = tent(source[1], image.shape[0]), tent(source[0], image.shape[1])
    drawn: Reals = ((rows @ image) * columns).sum(axis=1).reshape(side, side)
    return drawn


def random_matrix(rng: np.random.Generator) -> Reals:
    angle = rng.uniform(-MAX_ROTATION, MAX_ROTATION)
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    shear = np.array([[1, rng.uniform(-MAX_SHEAR, MAX_SHEAR)], [0, 1]])
    scaling = np.diag(rng.uniform(1 - MAX_SCALING, 1 + MAX_SCALING, 2))
    matrix: Reals = rotation @ shear @ scaling
    return matrix


def random_warp(image: Bytes, rng: np.random.Generator) -> Bytes:
    """Rotates, shears and scales an inked image, and puts it anywhere that holds all its ink."""
    matrix = random_matrix(rng)
    ink = matrix @ np.argwhere(image)[:, ::-1].T
    least, most = -ink.min(axis=1), WARPED_SIDE - 1 - ink.max(axis=1)
    shift = least + rng.random(2) * (most - least)
    warped: Bytes = np.rint(resample(image, matrix, shift, WARPED_SIDE)).astype(np.uint8)
    return warped


def turn(angle: float) -> Reals:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def random_turn(image: Bytes, rng: np.random.Generator) -> Bytes:
    """Turns a square image about its centre, by any angle."""
    matrix, centre = turn(rng.uniform(0, 2 * np.pi)), np.full(2, (len(image) - 1) / 2)
    return np.rint(resample(image, matrix, centre - matrix @ centre, len(image))).astype(np.uint8)
