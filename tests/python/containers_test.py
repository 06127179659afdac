"""Images as PIL and pandas hold them, and results as scikit-learn's tables."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_score

import glyphfit

MARKS = Path(__file__).parents[2] / "data/samples/pictures/marks.jpg"
DIGITS = load_digits()
X, Y = (15 * DIGITS.images[:90]).astype(np.uint8), DIGITS.target[:90]


def shuffled_palette(grey: Any) -> Any:
    order = np.random.default_rng(0).permutation(256).astype(np.uint8)
    picture = Image.fromarray(np.argsort(order).astype(np.uint8)[grey])
    picture.putpalette(np.repeat(order, 3).tobytes())
    return picture


def white_on_nothing(grey: Any) -> Any:
    return Image.merge("LA", [Image.new("L", grey.shape[::-1], 255), Image.fromarray(grey)])


@pytest.mark.parametrize("mode", ["P", "CMYK", "RGBA", "LA", "I"])
def test_a_pil_picture_is_read_as_its_file_is(mode: str, tmp_path: Path) -> None:
    photo = Image.open(MARKS)
    grey = np.asarray(photo.convert("L"))
    pictures = {"P": shuffled_palette(grey), "LA": white_on_nothing(255 - grey)}
    pictures.get(mode, photo).convert(mode).save(tmp_path / "page.tif")
    page = glyphfit.read_page(Image.open(tmp_path / "page.tif"))
    assert page.tables[0].rows[3] == ["4", "36", "27", "63"]
    assert page.text == glyphfit.read_page(tmp_path / "page.tif").text


def test_pil_pictures_are_glyphs() -> None:
    model = glyphfit.GlyphClassifier().fit([shuffled_palette(image) for image in X], Y)
    assert np.array_equal(model.templates_, glyphfit.GlyphClassifier().fit(X, Y).templates_)
    assert list(model.predict([white_on_nothing(image) for image in X])) == list(Y)
    assert model.explain(shuffled_palette(X[3]))[0].label == Y[3]
    moved = glyphfit.align(shuffled_palette(X[3]), X[13])[0]
    assert np.array_equal(moved, glyphfit.align(X[3], X[13])[0])


@pytest.mark.parametrize("images", [X, X.reshape(len(X), -1)])
def test_a_series_of_images_is_an_array_of_them(images: Any) -> None:
    table = pd.DataFrame({"image": list(images), "label": Y}, index=range(500, 500 + len(X)))
    scores = cross_val_score(glyphfit.GlyphClassifier(), table.image, table.label, cv=3)
    assert list(scores) == list(cross_val_score(glyphfit.GlyphClassifier(), X, Y, cv=3))


def test_a_series_of_matrices_is_an_array_of_them() -> None:
    matrices = np.eye(2) + np.random.default_rng(0).normal(0, 0.1, (20, 2, 2))
    series = pd.Series(list(matrices), index=range(7, 27))
    assert glyphfit.GroupKDE().fit(series).score(series) == (
        glyphfit.GroupKDE().fit(matrices).score(matrices)
    )


@pytest.mark.parametrize("kind", [glyphfit.GlyphClassifier, glyphfit.Congealer])
def test_set_output_gives_a_table(kind: Any) -> None:
    estimator = kind().fit(X, Y)
    plain = estimator.transform(X[:4]).reshape(4, -1)
    table = estimator.set_output(transform="pandas").transform(X[:4])
    assert list(table.columns) == list(estimator.get_feature_names_out())
    assert np.array_equal(table.to_numpy(), plain)


@pytest.mark.parametrize(
    "kind", [glyphfit.GlyphClassifier, glyphfit.Congealer, glyphfit.GlyphClusterer]
)
def test_a_fit_to_a_file_forgets_the_earlier_features(kind: Any, tmp_path: Path) -> None:
    np.savez(tmp_path / "set.npz", x=X, y=Y)
    estimator = kind().fit(pd.DataFrame(X.reshape(len(X), -1)).add_prefix("pixel"), Y)
    assert estimator.n_features_in_ == 64
    estimator.fit(tmp_path / "set.npz")
    assert not hasattr(estimator, "n_features_in_") and not hasattr(estimator, "feature_names_in_")


def test_a_save_replaces_no_other_kind_of_file(tmp_path: Path) -> None:
    np.savez(tmp_path / "set.npz", x=X, y=Y)
    with pytest.raises(ValueError, match="is not replaced"):
        glyphfit.GlyphClassifier().fit(X, Y).save(tmp_path / "set.npz")
    assert np.array_equal(np.load(tmp_path / "set.npz")["x"], X)
