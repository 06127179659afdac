"""Grouping glyphs that have no labels."""

from ctypes import POINTER, byref, cast
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from ._calls import Handle, Runner, positive
from ._glyphs import GLYPH_SHAPE, ImageSet, copy_pixels, glyphs_of
from ._library import lib
from ._structs import NONE, Clustering, ClusterOptions


class GlyphClusterer(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Sorts images into groups, by how alike they are once aligned.

    Parameters
    ----------
    n_clusters : int
        None chooses it from the data, erring toward more groups and purer ones.
    ink, image_shape, n_jobs, random_state, verbose
        As for GlyphClassifier, and so is X.

    Attributes
    ----------
    labels_ : each image's group, or -1 if it has no ink.
    support_ : from 0 to 1, the share of each image's links that stay in its group.
    templates_ : the mean of each group's congealed glyphs.
    n_clusters_ : how many groups there are.
    """

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        ink: str = "auto",
        image_shape: tuple[int, int] | None = None,
        n_jobs: int | None = None,
        random_state: Any = None,
        verbose: bool = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.ink = ink
        self.image_shape = image_shape
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.verbose = verbose

    def fit(self, X: ImageSet, y: Any = None) -> "GlyphClusterer":
        run, found = Runner.of(self), Handle(lib.gfit_clustering_free)
        options = ClusterOptions(groups=positive("n_clusters", self.n_clusters))
        run(lib.gfit_cluster, glyphs_of(X, run, self, True), byref(options), run, found.out)
        clustering = cast(found.pointer, POINTER(Clustering)).contents
        members = clustering.memberships[: clustering.glyph_count]
        means = [copy_pixels(group.mean) for group in clustering.groups[: clustering.group_count]]
        self.labels_ = np.array([-1 if m.group == NONE else m.group for m in members])
        self.support_ = np.array([0 if m.group == NONE else m.support for m in members])
        self.templates_ = np.array(means, np.uint8).reshape(-1, *GLYPH_SHAPE)
        self.n_clusters_ = len(means)
        return self
