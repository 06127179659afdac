"""Files of format version 2. The C tests hold those of version 1."""

import numpy as np
import pytest
from samples import ROOT

from glyphfit import GlyphClassifier, GroupKDE, load_data

ACCURACIES = {"any": 0.929, "congealed": 0.93, "taught": 0.98, "templates": 0.98}


def test_stored_models_keep_their_classes_and_accuracy() -> None:
    cells = load_data(ROOT / "data/samples/digits.png", grid=(20, 20), form="input")[0]
    last = np.arange(5000) % 500 >= 400
    for name, accuracy in ACCURACIES.items():
        model = GlyphClassifier.load(ROOT / f"tests/fixtures/model-v2/{name}.npz")
        assert list(model.classes_) == list(range(10))
        # Another processor may round a few close decisions the other way.
        assert model.score(cells[last], np.repeat(range(10), 100)) >= accuracy - 0.005


def test_stored_densities_keep_their_values() -> None:
    for name in "rigid", "rotation", "similarity-online":
        stem = ROOT / "tests/fixtures/density-v2" / name
        table = np.loadtxt(f"{stem}.txt")
        scores = GroupKDE.load(f"{stem}.npz").score_samples(table[:, :-1])
        assert scores == pytest.approx(table[:, -1], abs=1e-5)
