"""Runs glyphfit and its peers on MNIST, one after the other, and prints Markdown tables."""

import argparse
import functools
import os
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from . import dataset, idx, reading, warp
from .peers import ECC_TEST_IMAGES, Figures
from .runners import ONE_THREAD, Run, cpu_field, fastest_blas, measure, run_peer

Table = Iterator[Sequence[str]]  # the header, then the rows

DENSITY_SAMPLES, DENSITY_QUERIES = 10_000, 20_000
COLD_STARTS = 5
TURNS = 5
FEW_EXAMPLE_DRAWS = 3
BORROWED_A_CLASS = 100


class Job(NamedTuple):
    """`train`, then `eval`."""

    model: Path
    training: Run
    evaluation: Run

    @property
    def seconds(self) -> float:
        return self.training.seconds + self.evaluation.seconds

    @property
    def megabytes(self) -> float:
        return max(self.training.megabytes, self.evaluation.megabytes)

    @property
    def accuracy(self) -> float:
        return self.evaluation.figure("accuracy")


class Bench:
    """What the parts share. A run that several of them need is made once."""

    def __init__(self, program: Path, data: Path, scratch: Path) -> None:
        self.program, self.data, self.scratch = program, data, scratch
        self.train_stem, self.test_stem = data / "mnist/train", data / "mnist/t10k"
        self.train, self.test = dataset.load(self.train_stem), dataset.load(self.test_stem)

    def glyphfit(self, *arguments: object) -> Run:
        return measure(self.program, *arguments)

    @functools.cache
    def job(self, stem: Path, *options: object, threads: int = 0) -> Job:
        model = Path(tempfile.mkdtemp(dir=self.scratch)) / "model.npz"
        both = ("--threads", threads) if threads else ()
        training = self.glyphfit("train", idx.images_path(stem), "-o", model, *options, *both)
        test = idx.images_path(self.test_stem)
        return Job(model, training, self.glyphfit("eval", model, test, "--format", "json", *both))

    @functools.cache
    def peer(self, name: str, stem: Path) -> Figures:
        """PyTorch brings its own kernels, so only scikit-learn is given a BLAS."""
        environment = {} if name.endswith("cnn") else fastest_blas()
        return run_peer(name, stem, self.test_stem, environment=environment)

    def draw(self, per_class: int, seed: int) -> Path:
        rng, labels = np.random.default_rng(seed), self.train.labels
        classes = (np.flatnonzero(labels == label) for label in np.unique(labels))
        chosen = np.concatenate([rng.permutation(members)[:per_class] for members in classes])
        stem = self.scratch / f"draw-{per_class}-{seed}"
        self.train.take(chosen).save(stem)
        return stem


def in_turn(*timers: Callable[[], float]) -> list[float]:
    """Each timer's median. They take turns, so that a busy spell slows all of them alike."""
    turns = [[timer() for timer in timers] for _ in range(TURNS)]
    return [statistics.median(times) for times in zip(*turns)]


def alignment(bench: Bench) -> Table:
    """One example a class, one thread"""
    stem = bench.draw(1, seed=0)
    job = bench.job(stem, threads=1)
    pairs = len(bench.test.labels) * len(np.unique(bench.train.labels))
    test = idx.images_path(bench.test_stem)
    ecc: Figures = {}

    def time_ecc() -> float:
        ecc.update(run_peer("ecc", stem, bench.test_stem, environment=ONE_THREAD))
        return ecc["seconds_a_pair"]

    ours, theirs = in_turn(
        lambda: bench.glyphfit("eval", job.model, test, "--threads", 1).seconds / pairs, time_ecc)
    yield "Method", "µs an image and example", "Time over glyphfit's", "Accuracy"
    yield "glyphfit `eval`, whole process", f"{ours * 1e6:.1f}", "1", f"{job.accuracy:.1%}"
    yield (f"OpenCV `findTransformECC`, first {ECC_TEST_IMAGES} images",
           f"{theirs * 1e6:.0f}", f"{theirs / ours:.1f}", f"{ecc['accuracy']:.1%}")


def beside_density(
    bench: Bench, group: str, draw: Callable[[int], dataset.Reals], peer: str, title: str
) -> Table:
    samples, queries, fitted = (bench.scratch / name for name in ("a.csv", "b.csv", "kde.npz"))
    for path, count in ((samples, DENSITY_SAMPLES), (queries, DENSITY_QUERIES)):
        np.savetxt(path, draw(count).reshape(count, -1), fmt="%.9g", delimiter=",")
    bench.glyphfit("density", "fit", samples, "--group", group, "-o", fitted)
    one_thread = fastest_blas() | ONE_THREAD
    ours, theirs = in_turn(
        lambda: bench.glyphfit("density", "score", fitted, queries, "--threads", 1).seconds,
        lambda: run_peer(peer, samples, queries, environment=one_thread)["seconds"])
    pairs = DENSITY_SAMPLES * DENSITY_QUERIES
    yield "Method", "ns a pair", "Time over glyphfit's"
    yield "glyphfit `density score`, whole process", f"{ours / pairs * 1e9:.2f}", "1"
    yield title, f"{theirs / pairs * 1e9:.2f}", f"{theirs / ours:.1f}"


def density(bench: Bench) -> Table:
    """Scoring 20,000 matrices against 10,000, one thread"""
    rng = np.random.default_rng(0)
    return beside_density(
        bench, "linear", lambda count: np.stack([warp.random_matrix(rng) for _ in range(count)]),
        "kde", "SciPy `gaussian_kde` in 4-D")


def rotations(bench: Bench) -> Table:
    """Scoring 20,000 rotations of space against 10,000, one thread"""
    from scipy.spatial.transform import Rotation

    rng = np.random.default_rng(0)
    return beside_density(
        bench, "rotation",
        lambda count: np.array(Rotation.from_rotvec(rng.normal(0, 0.6, (count, 3))).as_matrix()),
        "rotation-kde", "SciPy, vectorised on quaternions")


def beside_classifiers(bench: Bench, titles: dict[str, str]) -> Table:
    job = bench.job(bench.train_stem)
    yield "Method", "Seconds", "Time over glyphfit's", "Error"
    yield f"glyphfit ({job.megabytes:.0f} MB at most)", f"{job.seconds:.1f}", "1", \
        f"{1 - job.accuracy:.2%}"
    for name, title in titles.items():
        peer = bench.peer(name, bench.train_stem)
        yield (title, f"{peer['seconds']:.1f}", f"{peer['seconds'] / job.seconds:.2f}",
               f"{1 - peer['accuracy']:.2%}")


def mnist(bench: Bench) -> Table:
    """Training and evaluating on all of MNIST, all cores"""
    return beside_classifiers(bench, {"3-nn": "scikit-learn 3-NN", "cnn": "PyTorch CNN, 3 epochs"})


def svc(bench: Bench) -> Table:
    """All of MNIST beside a support vector machine, which uses one core"""
    return beside_classifiers(bench, {"svc": "scikit-learn SVC"})


def scaling(bench: Bench) -> Table:
    """Scaling"""

    def timer(*arguments: object) -> Callable[[], float]:
        return lambda: bench.glyphfit(*arguments).seconds

    model = bench.scratch / "scaling.npz"
    commands = (("train", idx.images_path(bench.train_stem), "-o", model),
                ("eval", model, idx.images_path(bench.test_stem)))
    train_1, eval_1, train_2, eval_2 = in_turn(
        *(timer(*command, "--threads", threads) for threads in (1, 2) for command in commands))
    tenth = bench.train.first(len(bench.train.labels) // 10).save(bench.scratch / "tenth")
    small = bench.glyphfit("train", tenth, "-o", bench.scratch / "tenth.npz", "--threads", 2)
    large = bench.job(bench.train_stem, threads=2).training
    yield "Comparison", "First", "Second", "Ratio"
    for title, first, second in (
        ("`train`, one thread against two, seconds", train_1, train_2),
        ("`eval`, one thread against two, seconds", eval_1, eval_2),
        ("both, one thread against two, seconds", train_1 + eval_1, train_2 + eval_2),
        ("`train`, all images against a tenth, seconds", large.seconds, small.seconds),
        ("`train`, all images against a tenth, MB", large.megabytes, small.megabytes),
    ):
        yield title, f"{first:.2f}", f"{second:.2f}", f"{first / second:.2f}"


def cold_start(bench: Bench) -> Table:
    """Classifying one picture from a cold start"""
    import cv2

    picture = bench.scratch / "digit.png"
    cv2.imwrite(str(picture), bench.test.pixels[0])
    model = bench.job(bench.train_stem).model
    runs = [bench.glyphfit("classify", model, picture) for _ in range(COLD_STARTS)]
    yield "Model", "File, MB", f"Seconds, median of {COLD_STARTS}"
    yield "All of MNIST", f"{model.stat().st_size / 1e6:.0f}", \
        f"{statistics.median(run.seconds for run in runs):.2f}"


def representative(bench: Bench) -> Table:
    """Accuracy against speed, all cores"""
    yield "Model", "Images a second", "Accuracy"
    flags = {"representatives": "--pick representative --per-class", "templates": "--templates"}
    sizes = {"representatives": (10, 100, 1000), "templates": (1, 10, 40)}
    for kind, count in ((kind, count) for kind in sizes for count in sizes[kind]):
        job = bench.job(bench.train_stem, *flags[kind].split(), count)
        rate = len(bench.test.labels) / job.evaluation.seconds
        yield f"glyphfit, {count:,} {kind} a class", f"{rate:,.0f}", f"{job.accuracy:.2%}"
    cnn = bench.peer("cnn", bench.train_stem)
    yield "PyTorch CNN, inference alone", f"{cnn['images_a_second']:,.0f}", f"{cnn['accuracy']:.2%}"


def few_examples(bench: Bench) -> Table:
    """Accuracy from few examples: every method on the same three draws"""
    letters = bench.scratch / "letters.npz"
    bench.glyphfit("train", idx.images_path(bench.data / "letters/letters"), "-o", letters,
                   "--per-class", BORROWED_A_CLASS)
    yield "Examples a class", "glyphfit", "with `--borrow`", "1-NN", "SVC", "CNN, augmented"
    for count in (1, 5, 10):
        accuracies = []
        for seed in range(FEW_EXAMPLE_DRAWS):
            stem = bench.draw(count, seed)
            ours = [bench.job(stem).accuracy, bench.job(stem, "--borrow", letters).accuracy]
            peers = [bench.peer(name, stem) for name in ("1-nn", "svc", "augmented-cnn")]
            accuracies.append(ours + [peer["accuracy"] for peer in peers])
        yield str(count), *(f"{statistics.mean(column):.1%}" for column in zip(*accuracies))


def pages(bench: Bench) -> Table:
    """Reading pages with no training, one thread, whole processes"""
    truths = sorted([*bench.data.glob("*/truth.csv"), *bench.data.glob("*/*/truth.csv")])
    yield ("Set", "Digits wrong", "Seconds", "Tesseract's `--psm`", "Its digits wrong",
           "Its time over glyphfit's")
    for own in (reading.draw(bench.test, bench.scratch), *map(reading.load, truths)):
        mode = reading.best_mode(own, bench.scratch)
        ours = reading.glyphfit(bench.program, own)
        theirs = reading.tesseract(own, mode, bench.scratch)
        yield (own.name, f"{reading.digit_error(own, ours.output):.1%}", f"{ours.seconds:.2f}",
               str(mode), f"{reading.digit_error(own, theirs.output):.1%}",
               f"{theirs.seconds / ours.seconds:.1f}")


def cells(bench: Bench) -> Table:
    """Cells of tables that are read right, empty ones included"""
    yield "Tables", "Cells", "Right"
    for own in map(reading.load, bench.data.glob("tables/truth.csv")):
        output = reading.glyphfit(bench.program, own, "--format", "json").output
        for kind, (right, count) in reading.cells_right(own, output).items():
            yield kind, f"{count:,}", f"{right / count:.1%}"


PARTS: dict[str, Callable[[Bench], Table]] = {
    part.__name__.replace("_", "-"): part
    for part in (alignment, density, rotations, mnist, scaling, cold_start, representative,
                 few_examples, pages, cells, svc)
}


def main() -> None:
    usual = [name for name in PARTS if name != "svc"]
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--program", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("data", metavar="DIR", type=Path, help="as scripts/fetch-data left it")
    parser.add_argument("parts", metavar="PART", nargs="*", default=usual,
                        help=f"{', '.join(usual)}, or svc, which is slow and runs only if named")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part is named {unknown.pop()}")
    if not (arguments.data / "mnist").is_dir():
        parser.error(f"{arguments.data} has no mnist folder: run scripts/fetch-data first")

    blas = " ".join(f"`{name}={value}`" for name, value in fastest_blas().items())
    print(f"{cpu_field('model name')}, {len(os.sched_getaffinity(0))} cores. "
          f"The peers' fastest BLAS: {blas or 'their own'}.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.program, arguments.data, Path(scratch))
        for name in arguments.parts:
            header, *rows = PARTS[name](bench)
            print(f"\n### {PARTS[name].__doc__}\n")
            for row in (header, ["---", *["---:"] * (len(header) - 1)], *rows):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
