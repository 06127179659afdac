"""Functions on images: loading them, cutting them from pages, and comparing them."""

import os
from ctypes import byref
from typing import Any

import numpy as np

from ._calls import Handle, Path, Runner, c_path, c_string, check, choice, positive
from ._glyphs import (
    GLYPH_SHAPE,
    KEEP_ALL,
    KEEP_INPUT,
    Array,
    Glyphs,
    ImageSet,
    address,
    glyphs_of,
    ink_number,
    is_path,
    kept_pixels,
    matrices_of,
    picture_of,
    typed_labels,
)
from ._library import lib
from ._structs import SourceOptions

# Images up to this many pixels are worth keeping at their own size.
_SMALL = 128 * 128


def _kept(glyphs: Glyphs, function: Any) -> Any:
    images = [kept_pixels(glyphs, function, position) for position in range(len(glyphs))]
    return np.stack(images) if len({image.shape for image in images}) == 1 else images


def load_data(
    path: Path,
    *,
    form: str = "auto",
    labels: Path | None = None,
    label: str | None = None,
    grid: tuple[int, int] | str | None = None,
    ink: str = "auto",
    transpose: bool | None = None,
    array: str | None = None,
    label_column: str | None = None,
    n_jobs: int | None = None,
    verbose: bool = False,
) -> tuple[Any, Array | None]:
    """Reads any DATA of the command line, and returns its images and labels.

    `form` is "glyph" for framed 32 x 32 glyphs, "ink" for the ink at each image's own size, or
    "input" for the images as they are. The last two give a list if the sizes differ. "auto" is the
    ink if the images are small and of one size, and otherwise the glyphs. `grid` is a cell's
    (width, height) or "auto". The other options are the command line's.

    The labels are integers if all of them are, and None if there are none.
    """
    keep = (0, 0, KEEP_ALL, KEEP_INPUT)[choice("form", form, ("auto", "glyph", "ink", "input"))]
    options = SourceOptions(
        labels=labels and c_path(labels),
        label=label and c_string(label),
        ink=ink_number(ink),
        transpose=choice("transpose", transpose, (None, True, False)),
        array=array and c_string(array),
        label_column=label_column and c_string(label_column),
    )
    if isinstance(grid, str) or grid is None:
        options.find_cells = choice("grid", grid, (None, "auto"))
    else:
        options.cell_width, options.cell_height = (positive("grid", side) for side in grid)
    run = Runner(n_jobs, verbose)
    # The ink of large pictures is costly to keep, but a pipe cannot be read a second time.
    repeatable = all(os.path.isfile(p) or os.path.isdir(p) for p in (path, labels) if p)
    if form == "auto" and not repeatable:
        keep = KEEP_ALL
    glyphs = Glyphs(keep).read(path, options, run)
    if form == "auto":
        sizes = {(glyphs[i].image_width, glyphs[i].image_height) for i in range(len(glyphs))}
        if len(sizes) != 1 or np.prod(sizes.pop()) > _SMALL:
            keep = 0
        elif not keep:
            keep, glyphs = KEEP_ALL, Glyphs(KEEP_ALL).read(path, options, run)
    function = lib.gfit_glyphs_input if keep == KEEP_INPUT else lib.gfit_glyphs_all_ink
    texts = glyphs.labels()
    images = _kept(glyphs, function) if keep else glyphs.pixels()
    return images, typed_labels(texts) if any(texts) else None


def open_document(path: Path) -> Handle:
    document = Handle(lib.gfit_document_close)
    check(lib.gfit_document_open, c_path(path), document.out)
    return document


def cut_pages(source: Any, *, ink: str = "auto", n_jobs: int | None = None) -> tuple[Array, Array]:
    """Cuts a picture file or an image into glyphs, with no model.

    Returns the glyphs, and a row for each: its page, and the x, y, width and height of its box.
    """
    run, glyphs = Runner(n_jobs), Glyphs()
    pages: list[int] = []
    if is_path(source):
        document = open_document(source)
        for page in range(lib.gfit_document_pages(document)):
            run(lib.gfit_cut_page, document, page, ink_number(ink), run, glyphs)
            pages += [page] * (len(glyphs) - len(pages))
    else:
        run(lib.gfit_cut_picture, byref(picture_of(source)), ink_number(ink), run, glyphs)
        pages = [0] * len(glyphs)
    boxes = [(page, glyphs[i].box) for i, page in enumerate(pages)]
    places = [(page, box.x, box.y, box.width, box.height) for page, box in boxes]
    return glyphs.pixels(), np.array(places, int).reshape(-1, 5)


def align(image: Any, target: Any) -> tuple[Array, Array]:
    """Frames two images as glyphs, and lays the first over the second.

    Returns the aligned glyph and the 2 x 3 matrix [a t], which maps a position p in the first
    glyph to a p + t in the second. Positions are (x, y) from the centre.
    """
    moving, fixed = (glyphs_of([one], Runner(1)) for one in (image, target))
    transform, aligned = np.empty((1, 6)), np.empty(GLYPH_SHAPE, np.uint8)
    lib.gfit_align(moving[0].pixels, fixed[0].pixels, address(transform))
    lib.gfit_warp(moving[0].pixels, address(transform), address(aligned))
    return aligned, matrices_of(transform)[0]


def pairwise_distances(
    X: ImageSet, Y: ImageSet = None, *, n_jobs: int | None = None, verbose: bool = False
) -> Array:
    """How unlike each image of X and each of Y, or of X again, still are once aligned."""
    run = Runner(n_jobs, verbose)
    rows = glyphs_of(X, run)
    columns = rows if Y is None else glyphs_of(Y, run)
    distances = np.empty((len(rows), len(columns)))
    run(lib.gfit_distances, rows, columns, run, address(distances))
    return distances
