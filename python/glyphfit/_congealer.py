"""Aligning images to each other."""

from ctypes import byref, pointer
from typing import Any

import numpy as np
from sklearn import get_config
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from ._calls import Runner, choice, positive
from ._classifier import ROTATIONS
from ._glyphs import (
    GLYPH_SHAPE,
    KEEP_INPUT,
    KEEP_SMALL_INK,
    Array,
    Glyphs,
    ImageSet,
    address,
    dimensions,
    glyphs_of,
    matrices_of,
    picture_of,
)
from ._library import lib
from ._structs import CongealOptions, Sweep


class Congealer(
    ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator  # type: ignore[misc]
):
    """Aligns a stack of images to each other, and then any others to their mean.

    X is as for GlyphClassifier. The aligned images are 32 x 32 glyphs, or with `raw` have the size
    of the first one fitted. They are grey levels from 0 to 255, and flat if X is, or if
    `set_output` asks for a table.

    Parameters
    ----------
    group, rotation, raw, sweeps, ink
        As the flags of `glyphfit congeal`.
    image_shape, n_jobs, verbose
        As for GlyphClassifier.

    Attributes
    ----------
    transforms_ : for each image fitted, the 2 x 3 matrix [a t] that aligns it.
    aligned_ : those images, aligned.
    mean_ : their mean.
    entropy_ : the stack's, in bits a pixel, before the first sweep and after each.
    """

    def __init__(
        self,
        *,
        group: str = "affine",
        rotation: str = "upright",
        raw: bool = False,
        sweeps: int | None = None,
        ink: str = "auto",
        image_shape: tuple[int, int] | None = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.group = group
        self.rotation = rotation
        self.raw = raw
        self.sweeps = sweeps
        self.ink = ink
        self.image_shape = image_shape
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _congeal(self, X: ImageSet, reset: bool, **members: Any) -> tuple[Glyphs, Array]:
        run = Runner.of(self)
        options = CongealOptions(
            max_sweeps=positive("sweeps", self.sweeps),
            group=choice("group", self.group, ("affine", "similarity", "rigid")),
            rotation=choice("rotation", self.rotation, ROTATIONS),
            raw=self.raw,
            **members,
        )
        glyphs = glyphs_of(X, run, self, reset, KEEP_INPUT if self.raw else KEEP_SMALL_INK)
        transforms = np.empty((len(glyphs), 6))
        run(lib.gfit_congeal, glyphs, byref(options), run, address(transforms))
        return glyphs, transforms

    def _draw(self, glyphs: Glyphs, transforms: Array, shape: tuple[int, ...]) -> Array:
        images = np.empty((len(glyphs), *shape), np.uint8)
        warp = lib.gfit_warp_input if self.raw else lib.gfit_warp_original
        size = shape[::-1] if self.raw else ()
        for position, image in enumerate(images):
            warp(glyphs, position, address(transforms[position]), *size, address(image))
        return images

    def fit(self, X: ImageSet, y: Any = None) -> "Congealer":
        """All of X is one stack, whatever `y` is. For classes, fit one Congealer to each."""
        entropy: list[float] = []
        on_sweep = Sweep(lambda user, label, sweep, bits: entropy.append(bits))
        glyphs, transforms = self._congeal(X, True, on_sweep=on_sweep)
        shape = (glyphs[0].image_height, glyphs[0].image_width) if self.raw else GLYPH_SHAPE
        self.transforms_, self.entropy_ = matrices_of(transforms), np.array(entropy)
        self.aligned_ = self._draw(glyphs, transforms, shape)
        self.mean_ = self.aligned_.mean(axis=0)
        self._n_features_out = self.mean_.size
        return self

    def transform(self, X: ImageSet) -> Array:
        """Aligns each image to `mean_`."""
        check_is_fitted(self)
        target = picture_of(np.rint(self.mean_).astype(np.uint8))
        glyphs, transforms = self._congeal(X, False, target=pointer(target))
        images = self._draw(glyphs, transforms, self.mean_.shape).astype(float)
        own = getattr(self, "_sklearn_output_config", {})
        as_table = own.get("transform", get_config()["transform_output"]) != "default"
        return images.reshape(len(images), -1) if as_table or dimensions(X) == 2 else images
