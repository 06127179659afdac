"""Kernel densities on groups of matrices, and on vectors."""

import math
import numbers
from ctypes import byref
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, DensityMixin
from sklearn.utils import check_array, check_random_state
from sklearn.utils.validation import check_is_fitted

from ._calls import Path, Runner, Stored, choice, positive
from ._classifier import KERNELS
from ._glyphs import Array, address, dimensions, listed, validate
from ._library import lib
from ._structs import DensityOptions

GROUPS = ("linear", "affine", "similarity", "rigid", "rotation", "vector")
RULES = (None, "cv", "plugin")


class Density(Stored):
    kind = "density"


def _weights(sample_weight: Any, count: int) -> Any:
    if sample_weight is None:
        return None
    weights = check_array(sample_weight, dtype=float, order="C", ensure_2d=False)
    if weights.shape != (count,):
        raise ValueError(f"sample_weight has shape {weights.shape}, not ({count},)")
    if not weights.any():
        raise ValueError("sample_weight must hold a weight that is not zero")
    return address(weights)


class GroupKDE(DensityMixin, BaseEstimator):  # type: ignore[misc]
    """A kernel density that respects its group, shaped like scikit-learn's KernelDensity.

    X holds a matrix a sample, as it is or flattened row by row, or else a vector.

    Parameters
    ----------
    group : "linear", "affine", "similarity", "rigid", "rotation" or "vector"
        None is "linear" for an array of matrices, and "vector" for flat rows.
    bandwidth : float, "cv" or "plugin"
        The kernel's variance h, where KernelDensity takes a standard deviation; or a rule for it.
    kernel, reflections, length, forget, measure
        As the flags of `glyphfit density`. kernel="online" is the online estimator.
    n_jobs, verbose
        As for GlyphClassifier.

    Attributes
    ----------
    bandwidth_, length_ : as given or chosen.
    n_components_ : how many kernels it keeps.
    """

    def __init__(
        self,
        group: str | None = None,
        *,
        bandwidth: float | str | None = None,
        kernel: str | None = None,
        reflections: bool = False,
        length: float | None = None,
        forget: float | None = None,
        measure: str | None = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.group = group
        self.bandwidth = bandwidth
        self.kernel = kernel
        self.reflections = reflections
        self.length = length
        self.forget = forget
        self.measure = measure
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _rows(self, X: Any, reset: bool) -> Array:
        X = listed(X)
        if dimensions(X) == 3:
            X = np.reshape(X, (len(X), -1))
        return validate(self, X, reset, dtype=float, order="C")

    def _adopt(self, density: Density) -> "GroupKDE":
        self.density_ = density
        self.n_features_in_ = lib.gfit_density_width(density)
        self.bandwidth_ = lib.gfit_density_bandwidth(density)
        self.length_ = lib.gfit_density_length(density)
        self.n_components_ = lib.gfit_density_components(density)
        return self

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> "GroupKDE":
        group = self.group or ("linear" if dimensions(X) == 3 else "vector")
        options = DensityOptions(
            space=group == "vector",
            group=0 if group == "vector" else choice("group", group, GROUPS),
            kernel=choice("kernel", self.kernel, KERNELS),
            reflections=self.reflections,
            length=positive("length", self.length, numbers.Real),
            forget=positive("forget", self.forget, numbers.Real),
        )
        if isinstance(self.bandwidth, str):
            options.rule = choice("bandwidth", self.bandwidth, RULES)
        else:
            options.bandwidth = positive("bandwidth", self.bandwidth, numbers.Real)
        run, rows, density = Runner.of(self), self._rows(X, True), Density()
        samples = address(rows), _weights(sample_weight, len(rows)), *rows.shape
        run(lib.gfit_density_fit_weighted, *samples, byref(options), run, density.out)
        self._shape = np.asarray(listed(X)).shape[1:]
        return self._adopt(density)

    def partial_fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> "GroupKDE":
        """Adds samples."""
        if not hasattr(self, "density_"):
            return self.fit(X, y, sample_weight)
        run, rows = Runner.of(self), self._rows(X, False)
        samples = address(rows), _weights(sample_weight, len(rows)), len(rows)
        run(lib.gfit_density_update_weighted, self.density_, *samples, run)
        return self._adopt(self.density_)

    def score_samples(self, X: Any) -> Array:
        """The log density of each sample."""
        check_is_fitted(self)
        run, rows = Runner.of(self), self._rows(X, False)
        measure = choice("measure", self.measure, ("lebesgue", "haar", None))
        scores = np.empty(len(rows))
        samples = address(rows), len(rows)
        run(lib.gfit_density_score, self.density_, *samples, measure, run, address(scores))
        return scores

    def score(self, X: Any, y: Any = None) -> float:
        """The log likelihood of all of X."""
        return math.fsum(self.score_samples(X))

    def sample(self, n_samples: int = 1, random_state: Any = None) -> Array:
        """Draws, shaped as the samples were. With no `random_state` they differ at each call."""
        check_is_fitted(self)
        seed = check_random_state(None) if random_state is None else random_state
        run = Runner(self.n_jobs, self.verbose, seed)
        draws = np.empty((n_samples, *self._shape))
        run(lib.gfit_density_sample, self.density_, 0, n_samples, run, address(draws))
        return draws

    def save(self, path: Path) -> None:
        """Writes a density file, as the command line does."""
        check_is_fitted(self)
        self.density_.save(path)

    @classmethod
    def load(cls, path: Path) -> "GroupKDE":
        """Opens a density file. Its draws are flat rows."""
        density = Density.load(path)
        options = lib.gfit_density_options_of(density).contents
        loaded = cls(
            "vector" if options.space else GROUPS[options.group],
            bandwidth=options.bandwidth or RULES[options.rule],
            kernel=KERNELS[options.kernel],
            reflections=options.reflections,
            length=options.length or None,
            forget=options.forget if 0 < options.forget < 1 else None,
        )
        loaded._shape = (lib.gfit_density_width(density),)
        return loaded._adopt(density)
