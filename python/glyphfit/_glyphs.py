"""From NumPy's arrays to the library's lists of glyphs, and back."""

import io
import math
import os
import re
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_void_p, string_at
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_array, validation

from ._calls import Handle, Path, Runner, c_path, c_string, check, choice, warn
from ._library import lib
from ._structs import GLYPH_SIDE, NONE, Images, Picture, SourceOptions

Array = NDArray[Any]
# An array of images, a list of them, or the path of any DATA.
ImageSet = Any

KEEP_SMALL_INK, KEEP_ALL, KEEP_INPUT = 1, 2, 3
GLYPH_SHAPE = (GLYPH_SIDE, GLYPH_SIDE)
# The first is what any other type becomes.
PIXEL_TYPES = [np.float64, np.float32, np.uint8]
# The weights of red, green and blue in grey (ITU-R BT.601).
LUMA = (0.299, 0.587, 0.114)


def address(array: Array) -> c_void_p:
    """Keeps the array alive for as long as the pointer is."""
    return array.ctypes.data_as(c_void_p)


def ink_number(ink: str) -> int:
    return choice("ink", ink, ("auto", "dark", "light"))


def c_strings(texts: Sequence[str]) -> Any:
    return (c_char_p * len(texts))(*map(c_string, texts))


def is_path(thing: Any) -> bool:
    return isinstance(thing, (str, os.PathLike))


def validate(estimator: Any, X: Any, reset: bool, **rules: Any) -> Array:
    """scikit-learn's checks of a table, which it moved in version 1.6."""
    checked: Array
    if hasattr(validation, "validate_data"):
        checked = validation.validate_data(estimator, X, reset=reset, **rules)
    else:
        checked = estimator._validate_data(X, reset=reset, **rules)
    return checked


def _without_alpha(picture: Any) -> Array:
    """The library decides what the transparency stands for, as it does in a file."""
    file, source, run = io.BytesIO(), Handle(lib.gfit_source_close), Runner(1)
    picture.convert("LA" if picture.mode == "La" else "RGBA").save(file, "PNG", compress_level=1)
    png = file.getvalue()
    run(lib.gfit_source_open_picture, png, len(png), None, None, run, source.out)
    return kept_pixels(Glyphs(KEEP_INPUT).drain(source, run), lib.gfit_glyphs_input, 0)


def pixels_of(image: Any, grey: bool = False) -> Any:
    """What a PIL picture shows. NumPy would take its palette's indices, or its inks, for light."""
    if not hasattr(image, "getbands"):
        return image
    if image.mode[0] in "IF":  # deep grey, which PIL would clip
        return np.asarray(image)
    if image.mode.upper() in ("LA", "PA", "RGBA") or "transparency" in image.info:
        pixels = _without_alpha(image)
        return np.rint(pixels @ LUMA).astype(np.uint8) if grey and pixels.ndim == 3 else pixels
    return np.asarray(image.convert("L" if grey or image.mode in ("1", "L") else "RGB"))


def _is_sequence(X: Any) -> bool:
    return isinstance(X, (list, tuple)) or getattr(X, "dtype", None) == object and X.ndim == 1


def listed(X: Any) -> Any:
    """A list, if X is any sequence of separate images, such as a pandas Series; otherwise X."""
    return [pixels_of(image, grey=True) for image in X] if _is_sequence(X) else X


def dimensions(X: Any) -> int:
    """Of an array, or of nested sequences that may differ in length. A path has none."""
    if _is_sequence(X):
        return 1 + (dimensions(pixels_of(next(iter(X)), grey=True)) if len(X) else 0)
    return len(X.shape if hasattr(X, "shape") else np.asarray(X).shape)


def forget_features(estimator: Any) -> None:
    """For a fit to images that are not flat, and so may have any size."""
    vars(estimator).pop("n_features_in_", None)
    vars(estimator).pop("feature_names_in_", None)


def _unflatten(rows: Array, shape: tuple[int, int] | None) -> Array:
    width = rows.shape[1]
    side = math.isqrt(width)
    if shape is None and side * side != width:
        warn(f"a row of {width} values is no square, so it is a 1 x {width} image; see image_shape")
    height, width = shape or ((side, side) if side * side == width else (1, width))
    return rows.reshape(len(rows), height, width)


def _stack(X: Any) -> Array:
    images: Array = check_array(X, dtype=PIXEL_TYPES, allow_nd=True)
    if images.ndim == 4 and 1 in (images.shape[1], images.shape[3]):
        images = images.squeeze(3 if images.shape[3] == 1 else 1)
    if images.ndim > 3:
        raise ValueError(f"images must be grey, of shape (n, height, width), not {images.shape}")
    return images


def stacks_of(X: ImageSet, estimator: Any = None, reset: bool = False) -> list[Array]:
    """Arrays of shape (n, height, width): one, or if the images differ in size, one for each."""
    X = listed(X)
    if dimensions(X) <= 2:
        rules = {"dtype": PIXEL_TYPES, "ensure_min_features": 2 if reset else 1}
        rows = validate(estimator, X, reset, **rules) if estimator else _stack(X)
        return [_unflatten(rows, getattr(estimator, "image_shape", None))]
    if reset:
        forget_features(estimator)
    if getattr(X, "ndim", 1) > 1:
        return [_stack(X)]
    if len({np.shape(image) for image in X}) == 1:
        return [_stack(np.stack(X))]
    return [_stack(np.asarray(image)[None]) for image in X]


def _describe(stack: Array, **members: Any) -> Images:
    stack = np.ascontiguousarray(stack)
    count, height, width = stack.shape
    kind = 2 - PIXEL_TYPES.index(stack.dtype.type)
    images = Images(
        pixels=address(stack), type=kind, count=count, height=height, width=width, **members
    )
    images.array = stack
    return images


def to_bytes(stack: Array) -> Array:
    grey = np.empty(stack.shape, np.uint8)
    check(lib.gfit_images_to_bytes, byref(_describe(stack)), address(grey))
    return grey


def picture_of(image: Any) -> Picture:
    """A grey or colour image, as the library takes a page."""
    pixels = check_array(pixels_of(image), dtype=PIXEL_TYPES, allow_nd=True)
    if pixels.shape[2:] not in ((), (1,), (3,)):
        raise ValueError(f"a picture must be grey or RGB, not of shape {pixels.shape}")
    grey = to_bytes(pixels.reshape(1, len(pixels), -1))
    colours = math.prod(pixels.shape[2:])
    picture = Picture(address(grey), pixels.shape[1], pixels.shape[0], colours)
    picture.array = grey
    return picture


def copy_pixels(pixels: int, shape: tuple[int, ...] = GLYPH_SHAPE) -> Array:
    return np.frombuffer(string_at(pixels, math.prod(shape)), np.uint8).reshape(shape).copy()


def kept_pixels(glyphs: "Glyphs", function: Any, position: int) -> Array:
    kept = function(glyphs, position).contents
    shape = (kept.height, kept.width, kept.colours)
    return copy_pixels(kept.pixels, shape if kept.colours > 1 else shape[:2])


def typed_labels(texts: Sequence[str | None]) -> Array:
    """A file's labels: integers if all of them are, and otherwise text."""
    if None in texts:
        return np.array(texts, object)
    whole = all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", str(text)) for text in set(texts))
    return np.array(texts).astype(np.int64 if whole else str)


def matrices_of(transforms: Array) -> Array:
    """From the six numbers of each gfit_affine to the matrix [a t]."""
    return np.dstack([transforms[:, :4].reshape(-1, 2, 2), transforms[:, 4:]])


class Glyphs(Handle):
    """A gfit_glyphs."""

    def __init__(self, keep: int = 0) -> None:
        super().__init__(lib.gfit_glyphs_free, lib.gfit_glyphs_new())
        if not self.pointer:
            raise MemoryError
        lib.gfit_glyphs_keep(self, keep)

    def __len__(self) -> int:
        return int(lib.gfit_glyphs_count(self))

    def __getitem__(self, position: int) -> Any:
        if position >= len(self):
            raise IndexError(position)
        return lib.gfit_glyphs_at(self, position).contents

    def add(
        self, stacks: list[Array], ink: str, run: Runner, labels: Sequence[str] | None = None
    ) -> "Glyphs":
        first = 0
        for stack in stacks:
            texts = None if labels is None else c_strings(labels[first:first + len(stack)])
            images = _describe(stack, ink=ink_number(ink), labels=texts)
            run(lib.gfit_glyphs_add_images, self, byref(images), run)
            first += len(stack)
        return self

    def read(self, path: Path, options: SourceOptions, run: Runner) -> "Glyphs":
        source = Handle(lib.gfit_source_close)
        run(lib.gfit_source_open, c_path(path), byref(options), run, source.out)
        return self.drain(source, run)

    def drain(self, source: Handle, run: Runner) -> "Glyphs":
        run(lib.gfit_source_read, source, NONE, run, self)
        for position in range(len(self)):
            if problem := self[position].problem:
                raise ValueError(problem.decode(errors="replace"))
        return self

    def append(self, glyph: Any, label: str | None) -> None:
        """Copies an entry of another list, under a new label."""
        copy = type(glyph).from_buffer_copy(glyph)
        copy.label = None if label is None else c_string(label)
        check(lib.gfit_glyphs_append, self, byref(copy))

    def labels(self) -> list[str | None]:
        return [self[i].label and self[i].label.decode() for i in range(len(self))]

    def pixels(self) -> Array:
        glyphs = [copy_pixels(self[i].pixels) for i in range(len(self))]
        return np.array(glyphs, np.uint8).reshape(-1, *GLYPH_SHAPE)


def glyphs_of(
    X: ImageSet,
    run: Runner,
    estimator: Any = None,
    reset: bool = False,
    keep: int = 0,
) -> Glyphs:
    """Without labels."""
    ink = getattr(estimator, "ink", "auto")
    if is_path(X):
        if reset:
            forget_features(estimator)
        return Glyphs(keep).read(X, SourceOptions(ink=ink_number(ink), ignore_labels=True), run)
    return Glyphs(keep).add(stacks_of(X, estimator, reset), ink, run)
