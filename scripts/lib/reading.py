"""Reading sets of pages with glyphfit and with Tesseract, and comparing them with the truth.

A set is a folder with a truth.csv of the columns file and text, in which "/" ends a line. In the
sets named "tables", each character is a cell, and "_" is an empty one.
"""

import csv
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from . import sample_page
from .dataset import Images
from .runners import Run, measure

DRAWN_PAGES = 20
TRIAL_PAGES = 30
SEGMENTATION_MODES = (6, 7, 11, 13)  # Tesseract's: a block, a line, sparse text and a raw line


class PageSet(NamedTuple):
    name: str
    paths: list[Path]
    texts: list[str]


def load(truth: Path) -> PageSet:
    with truth.open(newline="") as stream:
        rows = list(csv.DictReader(stream))
    return PageSet(truth.parent.name, [truth.parent / row["file"] for row in rows],
                   [row["text"] for row in rows])


def draw(images: Images, folder: Path) -> PageSet:
    digits = [images.pixels[images.labels == label] for label in range(10)]
    paths = [folder / f"marks-{number}.jpg" for number in range(DRAWN_PAGES)]
    for number, path in enumerate(paths):
        cv2.imwrite(str(path), sample_page.photograph(digits, np.random.default_rng(number)))
    text = "/".join("".join(row) for row in sample_page.MARKS)
    return PageSet("drawn marks", paths, [text] * DRAWN_PAGES)


def edit_distance(one: str, other: str) -> int:
    row = list(range(len(other) + 1))
    for i, mine in enumerate(one, 1):
        above, row = row, [i]
        for j, theirs in enumerate(other):
            row.append(min(above[j] + (mine != theirs), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def digit_error(pages: PageSet, output: str) -> float:
    """Edits for each true digit. Both programs put a form feed between pages."""
    wanted, found = ([re.sub("[^0-9]", "", text) for text in texts]
                     for texts in (pages.texts, output.split("\f")))
    return sum(map(edit_distance, wanted, found)) / sum(map(len, wanted))


def cells_right(pages: PageSet, output: str) -> dict[str, tuple[int, int]]:
    """Right and in all, for files named alike. None is right unless a table has the true shape."""
    counts: dict[str, tuple[int, int]] = {}
    for path, text, page in zip(pages.paths, pages.texts, json.loads(output)["pages"]):
        rows = text.split("/")
        tables: list[list[Any]] = [table["cells"] for table in page["tables"]]
        shape = list(map(len, rows))
        cells: list[Any] = next((t for t in tables if list(map(len, t)) == shape), [])
        right = sum(cell["text"] == wanted.strip("_")
                    for found, row in zip(cells, rows) for cell, wanted in zip(found, row))
        kind = path.stem.partition("-")[0]
        before = counts.get(kind, (0, 0))
        counts[kind] = before[0] + right, before[1] + sum(map(len, rows))
    return counts


def glyphfit(program: Path, pages: PageSet, *options: object) -> Run:
    layout = "auto" if any("/" in text for text in pages.texts) else "line"
    return measure(program, "read", *pages.paths, "--layout", layout, "--threads", 1, *options)


def tesseract(pages: PageSet, mode: int, scratch: Path) -> Run:
    """One process reads the whole list, so that it loads its model once."""
    listing = scratch / "pages.txt"
    listing.write_text("".join(f"{path}\n" for path in pages.paths))
    return measure("env", "OMP_THREAD_LIMIT=1", "tesseract", listing, "stdout", "--psm", mode,
                   "-c", "tessedit_char_whitelist=0123456789")


def best_mode(pages: PageSet, scratch: Path) -> int:
    trial = PageSet(pages.name, pages.paths[:TRIAL_PAGES], pages.texts[:TRIAL_PAGES])
    return min(SEGMENTATION_MODES,
               key=lambda mode: digit_error(trial, tesseract(trial, mode, scratch).output))
