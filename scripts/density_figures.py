#!/usr/bin/env python3
"""Print the table of measurements in docs/density.md, from seeded synthetic samples.

Usage: scripts/density_figures.py [PROGRAM]    (default: build/glyphfit; needs NumPy and SciPy)
"""

import json
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import expm, logm
from scipy.special import logsumexp

Array = NDArray[np.float64]
Source = Callable[[np.random.Generator, int], Array]

SEEDS = range(5)
TRAINING, HELD_OUT = 1_000, 10_000
VECTOR = ("--space", "vector")
ONLINE = ("--kernel", "online")


def spiral(rng: np.random.Generator, count: int) -> Array:
    t = rng.uniform(0, 10, count)
    curve = (1 + t)[:, None] * np.column_stack([np.cos(t), np.sin(t)])
    return np.asarray(curve + rng.normal(0, 0.9, (count, 2)))


def normal(rng: np.random.Generator, count: int) -> Array:
    return rng.normal(size=(count, 4))


def matrices(rng: np.random.Generator, count: int, order: int, spread: float) -> Array:
    return np.array([expm(x) for x in rng.normal(0, spread, (count, order, order))])


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Program:
    """Runs the density commands on one density file."""

    def __init__(self, path: str, folder: Path) -> None:
        self.path = path
        self.rows = folder / "rows.csv"
        self.density = folder / "density.npz"

    def run(self, *arguments: object) -> str:
        command = [self.path, "density", *map(str, arguments), "--threads", "1"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(done.stderr)
        return done.stdout

    def write(self, samples: Array) -> Path:
        np.savetxt(self.rows, samples.reshape(len(samples), -1), fmt="%.17g", delimiter=",")
        return self.rows

    def fit(self, samples: Array, *options: str) -> dict[str, Any]:
        """Return the manifest, with the CPU time that the fit took as "seconds"."""
        start = children_cpu_seconds()
        self.run("fit", self.write(samples), "-o", self.density, *options)
        with zipfile.ZipFile(self.density) as archive:
            manifest = json.loads(archive.read("manifest.json"))
        return {**manifest, "seconds": children_cpu_seconds() - start}

    def score(self, samples: Array, measure: str = "lebesgue") -> Array:
        text = self.run("score", self.density, self.write(samples), "--measure", measure)
        return np.array(text.split(), dtype=float)


def held_out(program: Program, source: Source, *options: str) -> str:
    losses, sizes = [], []
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        sizes.append(program.fit(source(rng, TRAINING), *VECTOR, *options)["components"])
        losses.append(-program.score(source(rng, HELD_OUT)).mean())
    return f"{np.mean(losses):.3f}, with {np.mean(sizes):.0f} components"


def growth(program: Program, source: Source) -> str:
    seconds, sizes = [], []
    for count in (10_000, 100_000):
        samples = [source(np.random.default_rng(seed), count) for seed in SEEDS]
        fits = [program.fit(each, *VECTOR, *ONLINE) for each in samples]
        seconds.append(np.mean([fit["seconds"] for fit in fits]))
        sizes.append(np.mean([fit["components"] for fit in fits]))
    ratio = seconds[1] / seconds[0]
    return f"{ratio:.1f} times the time; {sizes[1]:.0f} components against {sizes[0]:.0f}"


def against_definition(program: Program, order: int) -> str:
    """Compare with SciPy's logm, on matrices of which every third has negative eigenvalues."""
    rng, h = np.random.default_rng(0), 0.05
    samples, queries = matrices(rng, TRAINING, order, 0.4), matrices(rng, 6, order, 0.6)
    queries[::3, :, :2] *= -1
    log_normaliser = program.fit(samples, "--bandwidth", str(h))["log_normaliser"]
    ours = program.score(queries, "haar") + log_normaliser + np.log(TRAINING)
    logs = [[logm(np.linalg.solve(t, a), disp=False)[0] for a in samples] for t in queries]
    distances = (np.abs(np.array(logs)) ** 2).sum(axis=(2, 3))
    return f"{np.abs(ours - logsumexp(-distances / (2 * h), axis=1)).max():.0e}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = Program(sys.argv[1] if len(sys.argv) > 1 else "build/glyphfit", Path(folder))
        print("| Measurement | Result |\n|---|---|")
        for name, source in (("Spiral", spiral), ("4-D normal", normal)):
            print(f"| {name}, `online` | {held_out(program, source, *ONLINE)} |")
            for rule in ("cv", "plugin"):
                result = held_out(program, source, "--bandwidth", rule)
                print(f"| {name}, `gaussian` with `{rule}` | {result} |")
            result = growth(program, source)
            print(f"| {name}, `online`, 100,000 samples against 10,000 | {result} |", flush=True)
        for order in (2, 3):
            result = against_definition(program, order)
            print(f"| GL+({order}), largest error of the log kernel sum | {result} |")


if __name__ == "__main__":
    main()
