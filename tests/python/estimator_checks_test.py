"""scikit-learn's own checks of an estimator."""

import warnings
from typing import Any

import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from glyphfit import Congealer, GlyphClassifier, GlyphClusterer, GroupKDE

ONE_SCALE = "an array's grey scale and polarity are found from all of it, and noise has neither"
POINTS = "the classes are points of a plane: as images of two pixels, all are one and the same dot"

# The checks that cannot apply, for each estimator, and why.
EXEMPT = {
    ("GlyphClassifier", "check_methods_subset_invariance"): ONE_SCALE,
    ("Congealer", "check_methods_subset_invariance"): ONE_SCALE,
    ("GlyphClassifier", "check_classifiers_classes"): POINTS,
    ("GlyphClusterer", "check_clustering"): POINTS,
}


@parametrize_with_checks(  # type: ignore[misc]
    [GlyphClassifier(), Congealer(), GlyphClusterer(), GroupKDE()]
)
def test_check(estimator: Any, check: Any) -> None:
    name = getattr(check, "func", check).__name__
    if reason := EXEMPT.get((type(estimator).__name__, name)):
        pytest.skip(reason)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        check(estimator)
