import csv
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from samples import IMAGES, ROOT, X, program, y
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from glyphfit import GlyphClassifier, GlyphfitWarning, load_data


def accuracy(images: Any) -> float:
    return float(GlyphClassifier().fit(images[:200], y[:200]).score(images[200:500], y[200:500]))


def test_cross_validation_as_it_is_and_scaled() -> None:
    for model in GlyphClassifier(), make_pipeline(MinMaxScaler(), GlyphClassifier()):
        assert cross_val_score(model, X, y, n_jobs=2).mean() >= 0.985


def test_any_type_range_and_layout_is_read_alike() -> None:
    plain, stray = accuracy(IMAGES), X / 16
    stray[::50, 0] = 40
    for images in (
        X.astype(np.uint8),
        X.astype(np.int64),
        X.astype(np.float16),
        X.astype(">f4"),
        X / 8 - 1,
        (X * 4000).astype(np.uint16),
        255 - IMAGES,
        stray,
        np.asfortranarray(IMAGES),
        IMAGES[..., None],
        X.tolist(),
        [np.pad(image, i % 3) for i, image in enumerate(IMAGES)],
    ):
        assert accuracy(images) > plain - 0.03
    assert accuracy(X > 7) > 0.87


def test_labels_come_back_as_given() -> None:
    for labels in y.astype(np.uint8), y + 5.0, y > 4, np.array(list("abcdefghié"))[y], y - 1:
        predicted = GlyphClassifier().fit(X[:100], labels[:100]).predict(X[:100])
        assert predicted.dtype == labels.dtype and (predicted == labels[:100]).all()
    with pytest.raises(ValueError, match="one class"):
        GlyphClassifier().fit(X[:2], ["7", "7.0"])


def test_probabilities_follow_the_order_of_classes() -> None:
    labels = np.array([str(10 * label + 5) for label in y])  # "5" sorts after "45"
    model = GlyphClassifier().fit(X[:100], labels[:100])
    best = model.classes_[model.predict_proba(X[100:200]).argmax(axis=1)]
    assert (best == model.predict(X[100:200])).all()
    assert model.explain(IMAGES[0])[0].label == "5"


def test_partial_fit_learns_new_classes() -> None:
    old, new = np.flatnonzero(y < 5)[:50], np.flatnonzero(y >= 5)[:50]
    model = GlyphClassifier().partial_fit(X[old], y[old], classes=range(6))
    assert (model.predict_proba(X[:3])[:, 5] == 0).all()
    assert np.median(model.score_samples(X[new])) < 0.05
    assert model.partial_fit(X[new], y[new]).score(X[200:500], y[200:500]) > 0.88


def test_unlabelled_images_help_when_asked_for() -> None:
    alone = GlyphClassifier().fit(X[:10], y[:10]).score(X[1000:], y[1000:])
    for mark in -1, None:
        labels = list(y[:10]) + [mark] * 990
        model = GlyphClassifier(unlabelled=True).fit(X[:1000], labels)
        assert list(model.classes_) == list(range(10))
        assert model.score(X[1000:], y[1000:]) > alone


def test_blank_images_and_odd_rows_warn() -> None:
    model = GlyphClassifier().fit(X[:20], y[:20])
    with pytest.warns(GlyphfitWarning, match="no ink"):
        assert (model.predict_proba(np.zeros((1, 64))) == 0.1).all()
    with pytest.warns(GlyphfitWarning, match="1 x 56"):
        GlyphClassifier().fit(X[:20, :56], y[:20])


def test_answers_and_files_are_the_command_lines(tmp_path: Path) -> None:
    data, theirs, ours = (tmp_path / name for name in ("data.npz", "theirs.npz", "ours.npz"))
    np.savez(data, images=IMAGES[:300], labels=y[:300])
    program("train", data, "--per-class", 3, "-o", theirs)
    rows = list(csv.DictReader(program("classify", theirs, data, "--format", "csv").splitlines()))
    images, labels = load_data(data)
    model = GlyphClassifier(per_class=3).fit(images, labels)
    model.save(ours)
    assert ours.read_bytes() == theirs.read_bytes()
    for same in model, GlyphClassifier.load(theirs), pickle.loads(pickle.dumps(model)):
        assert same.predict(data).tolist() == [int(row["label"]) for row in rows]
        probabilities = [float(row["probability"]) for row in rows]
        assert same.predict_proba(images).max(axis=1) == pytest.approx(probabilities)


def test_every_stored_model_opens() -> None:
    for path in ROOT.glob("tests/fixtures/model-*/*.npz"):
        assert len(GlyphClassifier.load(path).predict(IMAGES[:3])) == 3


def test_failures_are_exceptions() -> None:
    with pytest.raises(OSError, match="missing.npz"):
        GlyphClassifier.load("missing.npz")
    for name, value in ("per_class", -1), ("pick", "best"), ("templates", 10**6):
        with pytest.raises(ValueError, match=name):
            GlyphClassifier().set_params(**{name: value}).fit(X[:20], y[:20])
