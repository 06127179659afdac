"""The benchmark's peers. Usage: python -m lib.peers PEER [PATH...], which prints a JSON object.

Each runs in a process of its own, to get its own threads and BLAS. Their clocks leave out starting
Python, importing and reading the data, all of which glyphfit's times include.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import dataset
from .dataset import Images

Figures = dict[str, float]

ECC_SIDE = 32
ECC_TEST_IMAGES = 300
CNN_EPOCHS = 3
CNN_BATCH = 64
CNN_INFERENCE_BATCH = 250
CNN_PEAK_LEARNING_RATE = 3e-3
AUGMENTED_STEPS = 600
AUGMENTED_JITTER = 0.15  # standard deviation of each entry of the 2x3 affine matrix


def unit_range(images: Images) -> NDArray[np.float32]:
    return images.pixels.astype(np.float32) / np.float32(255)


def gemm() -> Figures:
    """The product that scikit-learn's neighbour search spends its time in."""
    from scipy.linalg.blas import dgemm

    matrix = np.asfortranarray(np.random.default_rng(0).random((768, 768)))
    times = []
    for _ in range(5):
        start = perf_counter()
        dgemm(1.0, matrix, matrix)
        times.append(perf_counter() - start)
    return {"seconds": min(times)}


def ecc(train: Path, test: Path) -> Figures:
    """Aligns test images to every training image, and classifies by the correlation reached."""
    import cv2

    def padded(images: Images) -> NDArray[np.float32]:
        margin = (ECC_SIDE - images.pixels.shape[1]) // 2
        return np.pad(unit_range(images), ((0, 0), (margin, margin), (margin, margin)))

    cv2.setNumThreads(1)
    examples, queries = dataset.load(train), dataset.load(test).first(ECC_TEST_IMAGES)
    templates, images = padded(examples), padded(queries)
    criteria = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 30, 1e-4)
    correlations = np.zeros((len(images), len(templates)))
    start = perf_counter()
    for i, j in np.ndindex(correlations.shape):
        try:
            correlations[i, j], _ = cv2.findTransformECC(
                templates[j], images[i], np.eye(2, 3, dtype=np.float32), cv2.MOTION_AFFINE,
                criteria)
        except cv2.error:  # how it says that the pair diverged
            correlations[i, j] = -1
    return {
        "seconds_a_pair": (perf_counter() - start) / correlations.size,
        "accuracy": float(np.mean(examples.labels[correlations.argmax(axis=1)] == queries.labels)),
    }


def kde(samples: Path, queries: Path) -> Figures:
    from scipy.stats import gaussian_kde

    density = gaussian_kde(np.loadtxt(samples, delimiter=",").T)
    points = np.loadtxt(queries, delimiter=",").T
    start = perf_counter()
    density(points)
    return {"seconds": perf_counter() - start}


def rotation_kde(samples: Path, queries: Path) -> Figures:
    """The same kernel sum, in blocks that fit the cache. The bandwidth does not change the work."""
    from scipy.spatial.transform import Rotation
    from scipy.special import logsumexp

    matrices = [np.loadtxt(path, delimiter=",").reshape(-1, 3, 3) for path in (samples, queries)]
    start = perf_counter()
    centres, points = (Rotation.from_matrix(stack).as_quat() for stack in matrices)
    for block in np.array_split(points, len(points) // 16):
        angles = 2 * np.arccos(np.minimum(np.abs(block @ centres.T), 1))
        logsumexp(-angles**2 / 0.05, axis=1)
    return {"seconds": perf_counter() - start}


def fit_and_score(classifier: Any, train: Path, test: Path) -> Figures:
    examples, queries = dataset.load(train), dataset.load(test)
    rows = [unit_range(images).reshape(len(images.labels), -1) for images in (examples, queries)]
    start = perf_counter()
    accuracy = classifier.fit(rows[0], examples.labels).score(rows[1], queries.labels)
    return {"seconds": perf_counter() - start, "accuracy": float(accuracy)}


def neighbours(count: int, train: Path, test: Path) -> Figures:
    from sklearn.neighbors import KNeighborsClassifier

    return fit_and_score(KNeighborsClassifier(count, algorithm="brute"), train, test)


def svc(train: Path, test: Path) -> Figures:
    from sklearn.svm import SVC

    return fit_and_score(SVC(C=10, cache_size=2000), train, test)


def cnn(train: Path, test: Path, augmented: bool) -> Figures:
    """Two convolutions: three epochs of a large set, or random affine warps of a small one."""
    import torch
    from torch import nn
    from torch.nn import functional

    torch.manual_seed(0)
    examples, queries = dataset.load(train), dataset.load(test)
    inputs, test_inputs = (torch.from_numpy(unit_range(x))[:, None] for x in (examples, queries))
    targets = torch.tensor(examples.labels, dtype=torch.long)
    network = nn.Sequential(
        nn.Conv2d(1, 16, 5), nn.ReLU(), nn.MaxPool2d(2),
        nn.Conv2d(16, 32, 5), nn.ReLU(), nn.MaxPool2d(2),
        nn.Flatten(), nn.Linear(32 * 4 * 4, 128), nn.ReLU(), nn.Linear(128, 10),
    ).to(memory_format=torch.channels_last)
    if augmented:
        batches = list(torch.randint(len(inputs), (AUGMENTED_STEPS, CNN_BATCH)))
    else:
        epochs = (torch.randperm(len(inputs)) for _ in range(CNN_EPOCHS))
        batches = [batch for epoch in epochs for batch in epoch.split(CNN_BATCH)]
    optimiser = torch.optim.Adam(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, CNN_PEAK_LEARNING_RATE, len(batches))

    start = perf_counter()
    for batch in batches:
        images = inputs[batch]
        if augmented:
            matrices = torch.eye(2, 3) + AUGMENTED_JITTER * torch.randn(len(batch), 2, 3)
            grid = functional.affine_grid(matrices, images.shape, align_corners=False)
            images = functional.grid_sample(images, grid, align_corners=False)
        optimiser.zero_grad()
        functional.cross_entropy(network(images), targets[batch]).backward()
        optimiser.step()
        schedule.step()
    trained = perf_counter()
    with torch.inference_mode():
        answers = [network(batch).argmax(1) for batch in test_inputs.split(CNN_INFERENCE_BATCH)]
    end = perf_counter()
    return {
        "seconds": end - start,
        "images_a_second": len(test_inputs) / (end - trained),
        "accuracy": float(np.mean(torch.cat(answers).numpy() == queries.labels)),
    }


PEERS: dict[str, Callable[..., Figures]] = {
    "gemm": gemm,
    "ecc": ecc,
    "kde": kde,
    "rotation-kde": rotation_kde,
    "1-nn": lambda train, test: neighbours(1, train, test),
    "3-nn": lambda train, test: neighbours(3, train, test),
    "svc": svc,
    "cnn": lambda train, test: cnn(train, test, augmented=False),
    "augmented-cnn": lambda train, test: cnn(train, test, augmented=True),
}

if __name__ == "__main__":
    print(json.dumps(PEERS[sys.argv[1]](*map(Path, sys.argv[2:]))))
