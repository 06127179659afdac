"""Pictures of lines with known texts, composed from single glyphs. Ink is from 0 to 1."""

import csv
from pathlib import Path
from typing import Iterable, NamedTuple, Sequence

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter

from .dataset import Bytes, Reals

UNIT = 40  # pixels to the height of a usual glyph


class Glyph(NamedTuple):
    label: str  # " " for a space, whose ink is only its width
    ink: Reals
    drop: float = 0  # of its middle below the line's, in units


class Hand(NamedTuple):
    gap: float  # between the boxes of glyphs that do not touch, in units
    touching: float  # the share of glyphs that touch the one before
    wander: float = 0.05  # the deviation of a glyph's drop


def picture_of(ink: Reals) -> Image.Image:
    return Image.fromarray(np.round(255 * ink.clip(0, 1)).astype(np.uint8))


def ink_of(picture: Image.Image) -> Reals:
    return np.asarray(picture, np.float64) / 255


def crop(ink: Reals) -> Reals:
    rows, columns = np.nonzero(ink > 0.25 * ink.max())
    return ink[rows.min():rows.max() + 1, columns.min():columns.max() + 1]


def scaled(pixels: Bytes, factor: float, stretch: float = 1) -> Reals:
    height, width = pixels.shape
    size = (round(width * factor * stretch), round(height * factor))
    return crop(ink_of(Image.fromarray(pixels).resize(size, Image.BICUBIC)))


def space(units: float) -> Glyph:
    return Glyph(" ", np.zeros((1, round(units * UNIT))))


def sign(label: str, pen: float, rng: Generator) -> Glyph:
    """One stroke: its run and rise, and its drop, are drawn from these ranges."""
    run, rise, drop = (rng.uniform(*limits) for limits in {
        ".": ((-0.04, 0.08), (0, 0.08), (0.25, 0.48)),
        ",": ((0, 0.2), (0.2, 0.42), (0.42, 0.62)),
        "-": ((0.3, 0.9), (-0.05, 0.1), (-0.12, 0.15)),
        "/": ((0.4, 0.85), (1.05, 1.55), (-0.08, 0.12)),
    }[label])
    fine = 3 * UNIT
    picture = Image.new("L", (2 * fine, 2 * fine))
    radius = 3 * pen / 2 * (rng.uniform(1, 1.6) if label == "." else 1)
    bow = rng.normal(0, 0.06) * abs(rise)
    for along in np.linspace(-0.5, 0.5, 60):
        x, y = fine * (1 + run * along + bow * (1 - 4 * along**2)), fine * (1 - rise * along)
        ImageDraw.Draw(picture).ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    return Glyph(label, crop(ink_of(picture.reduce(3))), drop)


def compose(glyphs: Sequence[Glyph], hand: Hand, rng: Generator) -> Reals:
    """A glyph that touches is slid left until it meets ink, and then a little further."""
    height = max(3 * UNIT, max(len(glyph.ink) for glyph in glyphs) + 2 * UNIT)
    line = np.zeros((height, sum(glyph.ink.shape[1] + 2 * UNIT for glyph in glyphs) + 2 * UNIT))
    end, previous = UNIT, " "
    for glyph in glyphs:
        rows, columns = glyph.ink.shape
        drop = np.clip(glyph.drop + rng.normal(0, hand.wander), -0.9, 0.9)
        top = round((height - rows) / 2 + UNIT * drop)
        band = line[top:top + rows]
        left = end + max(round(UNIT * hand.gap * rng.uniform(0.4, 1.6)), 2)
        if not {previous, glyph.label} & set(" .,-/") and rng.random() < hand.touching:
            left = end
            while left > end - UNIT // 3 and not (
                    np.minimum(band[:, left:left + columns], glyph.ink) > 0.5).any():
                left -= 1
            left -= int(rng.integers(0, 2))
        band[:, left:left + columns] = np.maximum(band[:, left:left + columns], glyph.ink)
        end, previous = max(end, left + columns), glyph.label
    return np.pad(crop(line), UNIT // 3)


def spoil(ink: Reals, rng: Generator) -> Reals:
    """Slants the line, breaks its strokes, and adds specks and the ink of neighbouring lines."""
    height, width = ink.shape
    if rng.random() < 0.25:
        patches = picture_of(rng.random((height // 5 + 1, width // 5 + 1)))
        ink = ink * (8 * (ink_of(patches.resize((width, height), Image.BICUBIC)) - 0.08)).clip(0, 1)
    if rng.random() < 0.25:
        reach = int(rng.integers(4, UNIT // 2))
        other = np.roll(crop(ink), int(rng.integers(width)), axis=1)[:, ::-1]
        ink = ink.copy()
        rows = slice(None, reach) if rng.random() < 0.5 else slice(-reach, None)
        part = other[::-1][rows][::-1] if rows.start else other[-reach:]
        ink[rows, :part.shape[1]] = np.maximum(ink[rows, :part.shape[1]], part[:reach])
    picture = picture_of(ink)
    for _ in range(rng.poisson(width / UNIT / 3) if rng.random() < 0.3 else 0):
        x, y, radius = rng.uniform(0, width), rng.uniform(0, height), rng.uniform(0.3, 1.3)
        ImageDraw.Draw(picture).ellipse((x - radius, y - radius, x + radius, y + radius),
                                        int(rng.integers(100, 256)))
    slant = rng.uniform(-0.1, 0.35) if rng.random() < 0.3 else 0
    return ink_of(picture.transform((width + height, height), Image.AFFINE,
                                    (1, slant, -height / 2, 0, 1, 0), Image.BICUBIC))


def photograph(ink: Reals, rng: Generator) -> Reals:
    """Returns the light that comes from the page."""
    blurred = ink_of(picture_of(ink).filter(ImageFilter.GaussianBlur(rng.uniform(0, 0.9))))
    light = rng.uniform(0.6, 1) * (1 - rng.uniform(0.5, 1) * blurred)
    return light + rng.normal(0, rng.uniform(0, 0.02), ink.shape)


def save(folder: Path, lines: Iterable[tuple[str, Reals]]) -> None:
    """Writes each text's picture of light, and lines.csv, which names them."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lines.csv").open("w", newline="", encoding="utf-8") as table:
        rows = csv.writer(table)
        rows.writerow(("file", "text"))
        for number, (text, light) in enumerate(lines):
            picture_of(light).save(folder / f"{number:04}.png", compress_level=1)
            rows.writerow((f"{number:04}.png", text))
