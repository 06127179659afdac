import os
import pickle
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from samples import IMAGES, ROOT, X, page_of, program, y
from scipy.spatial.transform import Rotation
from sklearn.metrics import adjusted_rand_score

import glyphfit
from glyphfit import Congealer, GlyphClassifier, GlyphClusterer, GroupKDE


def test_congealing_sharpens_a_stack_and_aligns_new_images_to_it() -> None:
    threes = IMAGES[y == 3]
    congealer = Congealer().fit(threes[:100])
    assert congealer.entropy_[-1] < congealer.entropy_[0]
    fitted, new = congealer.aligned_ - congealer.mean_, congealer.transform(threes[100:])
    assert (new - congealer.mean_).std() < 1.3 * fitted.std()


def test_raw_congealing_undoes_shifts() -> None:
    scene = np.kron(np.random.default_rng(0).random((12, 12)), np.ones((6, 6)))
    crops = np.stack([scene[10:58, left:left + 56] for left in range(4, 11)])
    congealer = Congealer(raw=True, group="rigid").fit(crops)
    assert congealer.transforms_[:, 0, 2] == pytest.approx(np.arange(-3, 4), abs=0.1)
    assert congealer.transform(crops[:1])[0, 8:-8, 8:-8] == pytest.approx(
        congealer.mean_[8:-8, 8:-8], abs=12
    )


def test_groups_follow_the_classes() -> None:
    assert adjusted_rand_score(y[:600], GlyphClusterer(10).fit_predict(X[:600])) > 0.82


def test_distances_and_alignment() -> None:
    distances = glyphfit.pairwise_distances(IMAGES[[0, 10, 1]])
    assert (distances == distances.T).all() and distances[0, 0] == 0
    assert distances[0, 1] < distances[0, 2]
    assert glyphfit.align(IMAGES[0], IMAGES[0])[1] == pytest.approx(np.eye(2, 3), abs=0.01)


def test_a_density_of_rotations(tmp_path: Path) -> None:
    samples = Rotation.from_rotvec(np.random.default_rng(0).normal(0, 0.3, (80, 3))).as_matrix()
    for kernel in None, "online":
        kde = GroupKDE("rotation", kernel=kernel).fit(samples[:40]).partial_fit(samples[40:])
        draws = kde.sample(5, random_state=1)
        assert np.abs(draws @ draws.transpose(0, 2, 1) - np.eye(3)).max() < 1e-9
        kde.save(tmp_path / "kde.npz")
        for same in GroupKDE.load(tmp_path / "kde.npz"), pickle.loads(pickle.dumps(kde)):
            assert same.score(samples) == kde.score(samples)
    with pytest.raises(ValueError, match="rotation"):
        GroupKDE("rotation").fit(2 * samples)


def test_a_page_is_read_from_memory_and_from_a_file(tmp_path: Path) -> None:
    page, path = page_of("40213", "98765"), tmp_path / "page.png"
    Image.fromarray(page).save(path)
    for source in path, page, page / 255, np.dstack([page] * 3):
        assert glyphfit.read_page(source).text.split() == ["40213", "98765"]
    assert [p.text for p in glyphfit.read_pages(path)] == [program("read", path).strip()]
    assert len(glyphfit.cut_pages(path)[0]) == 10


def test_the_rim_of_the_desk_is_not_writing() -> None:
    page = glyphfit.read_page(ROOT / "data/samples/pictures/marks.jpg")
    assert page.lines == []
    assert page.tables[0].rows[1] == ["2", "9", "", "9"]


def test_teaching_from_lines_and_from_a_sheet() -> None:
    lines = ["01234", "43210", "20413", "31042"]
    letters = [line.translate(str.maketrans("01234", "abcde")) for line in lines]
    model = GlyphClassifier().teach([page_of(line) for line in lines], letters)
    assert glyphfit.score_lines([page_of("4402")], ["eeac"], model)["character_error"] == 0
    with pytest.warns(glyphfit.GlyphfitWarning):
        model = GlyphClassifier().teach([page_of("555", "777")], [["x", "y"]])
    assert glyphfit.read_page(page_of("7557"), model).text == "yxxy"


def test_data_from_a_pipe_is_as_from_a_file(tmp_path: Path) -> None:
    path = tmp_path / "images.npy"
    np.save(path, IMAGES[:3])
    reader, writer = os.pipe()
    os.write(writer, path.read_bytes())
    os.close(writer)
    piped = glyphfit.load_data(f"/dev/fd/{reader}")[0]
    os.close(reader)
    assert np.array_equal(piped, glyphfit.load_data(path)[0])
