"""Draws a photo of a table of marks. Usage: python -m lib.sample_page DIGITS.png OUTPUT.jpg"""

import sys
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

Plane = NDArray[np.float32]
Pixels = NDArray[np.uint8]

WIDTH, HEIGHT = 1000, 620
LEFT, TOP, CELL_WIDTH, CELL_HEIGHT = 100, 90, 200, 88
GLYPH_HEIGHT = 52
MARKS = [["1", "17", "8", "25"],
         ["2", "9", "", "9"],
         ["3", "20", "14", "34"],
         ["4", "36", "27", "63"],
         ["5", "", "50", "50"]]
PEN, RULE = np.array([150, 60, 30]), np.array([90, 85, 80])  # blue, green and red
PAPER, DESK = np.array([232, 240, 243]), (70, 100, 135)


def pen_stroke(digit: Pixels) -> Plane:
    """A small bright digit, enlarged, with thin and crisp strokes, and cropped at its sides."""
    rows = np.flatnonzero(digit.max(axis=1) > 64)
    scale = GLYPH_HEIGHT / (rows[-1] - rows[0] + 1)
    large = cv2.resize(np.pad(digit[rows[0]:rows[-1] + 1], 2).astype(np.float32), None,
                       fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    large = cv2.GaussianBlur(large, (0, 0), scale / 3)
    ridge = cv2.dilate(large, np.ones((7, 7))) + 8
    ink = np.clip(4 * large / ridge - 1.8, 0, 1) * (large > 50)
    columns = np.flatnonzero(ink.max(axis=0) > 0)
    cropped: Plane = ink[:, columns[0]:columns[-1] + 1]
    return cropped


def flat_page(digits: list[Pixels], rng: np.random.Generator) -> Plane:
    ruling, writing = np.zeros((2, HEIGHT, WIDTH), np.float32)
    for row, marks in enumerate(MARKS):
        for column, mark in enumerate(marks):
            left, top = LEFT + column * CELL_WIDTH, TOP + row * CELL_HEIGHT
            cv2.rectangle(ruling, (left, top), (left + CELL_WIDTH, top + CELL_HEIGHT), 1, 2)
            x = left + rng.integers(45, 75)
            for figure in mark:
                examples = digits[int(figure)]
                ink = pen_stroke(examples[rng.integers(len(examples))])
                y = top + (CELL_HEIGHT - len(ink)) // 2 + rng.integers(-4, 5)
                writing[y:y + len(ink), x:x + ink.shape[1]] = ink
                x += ink.shape[1] + rng.integers(4, 9)
    page = PAPER + ruling[..., None] * (RULE - PAPER)
    inked: Plane = (page + writing[..., None] * (PEN - page)).astype(np.float32)
    return inked


def photograph(digits: list[Pixels], rng: np.random.Generator) -> Pixels:
    """`digits` holds the examples of each class. The page lies askew, partly in a shadow."""
    corners = np.array([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]], np.float32)
    seen = corners + np.array([[55, 35], [-60, 10], [-5, -35], [15, -8]], np.float32)
    photo = cv2.warpPerspective(flat_page(digits, rng), cv2.getPerspectiveTransform(corners, seen),
                                (WIDTH, HEIGHT), borderValue=DESK)
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    light = 0.86 - 0.13 * np.tanh((x + 0.6 * y - 0.9 * WIDTH) / 110)
    photo = cv2.GaussianBlur(photo, (0, 0), 0.7) * light[..., None]
    pixels: Pixels = np.clip(photo + rng.normal(0, 2, (HEIGHT, WIDTH, 1)), 0, 255).astype(np.uint8)
    return pixels


def main() -> None:
    sheet, output = map(Path, sys.argv[1:])
    cells = cv2.imread(str(sheet), cv2.IMREAD_GRAYSCALE).reshape(50, 20, 100, 20).swapaxes(1, 2)
    photo = photograph(list(cells.reshape(10, 500, 20, 20)), np.random.default_rng(0))
    cv2.imwrite(str(output), photo, [cv2.IMWRITE_JPEG_QUALITY, 80])


if __name__ == "__main__":
    main()
