"""Downloads MNIST, EMNIST's letters, USPS and Omniglot, and lays them out for the other scripts.

The addresses and sums are those of torchvision's loaders. It does not list Omniglot's runs or its
small background sets: their sums are those of the archives as published.
"""

import argparse
import bz2
import hashlib
import http.client
import shutil
import sys
import textwrap
import urllib.request
import zipfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Optional

from . import idx

MNIST = "https://ossci-datasets.s3.amazonaws.com/mnist"
EMNIST = "https://biometrics.nist.gov/cs_links/EMNIST"
USPS = "https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass"
OMNIGLOT = "https://github.com/brendenlake/omniglot/raw/master/python"

USER_AGENT = "glyphfit-fetch-data"  # some sites refuse Python's own
TIMEOUT_SECONDS = 60
BLOCK_BYTES = 1 << 20
USPS_SIDE = 16
EMNIST_DIGITS = 10  # ByClass numbers the digits first, then A-Z, then a-z


class FetchError(Exception):
    """For the user: one line a failure."""


class Download(NamedTuple):
    site: str
    name: str
    md5: str


class DataSet(NamedTuple):
    downloads: Sequence[Download]
    lay_out: Callable[[Sequence[Path], Path], None]  # from the downloaded files, into a folder


def copy_files(files: Sequence[Path], folder: Path) -> None:
    for file in files:
        shutil.copy(file, folder)


def extract_letters(files: Sequence[Path], folder: Path) -> None:
    """The letters of ByClass's test split, upright: 0-25 are A-Z and 26-51 a-z."""
    stem = Path("gzip/emnist-byclass-test")
    with zipfile.ZipFile(files[0]) as archive:
        images = idx.parse(archive.read(idx.images_path(stem).as_posix()))
        labels = idx.parse(archive.read(idx.labels_path(stem).as_posix())).data
    side = images.shape[1]
    letters = [i for i, label in enumerate(labels) if label >= EMNIST_DIGITS]
    upright = b"".join(
        images.data[i * side * side + column:(i + 1) * side * side:side]
        for i in letters
        for column in range(side)
    )
    idx.save(folder / "letters", idx.Array((len(letters), side, side), upright),
             bytes(labels[i] - EMNIST_DIGITS for i in letters))


def convert_usps(files: Sequence[Path], folder: Path) -> None:
    """LIBSVM's lines are `digit+1 pixel:value...`, pixels from 1, values in [-1, 1], default 0."""
    for split, file in zip(("train", "t10k"), files):
        pixels, labels = bytearray(), bytearray()
        for line in bz2.decompress(file.read_bytes()).decode().splitlines():
            label, *pairs = line.split()
            values = [0.0] * USPS_SIDE**2
            for pair in pairs:
                pixel, value = pair.split(":")
                values[int(pixel) - 1] = float(value)
            pixels.extend(round((value + 1) / 2 * 255) for value in values)
            labels.append(int(label) - 1)
        shape = (len(labels), USPS_SIDE, USPS_SIDE)
        idx.save(folder / split, idx.Array(shape, bytes(pixels)), bytes(labels))


DATA_SETS = {
    "mnist": DataSet([
        Download(MNIST, "train-images-idx3-ubyte.gz", "f68b3c2dcbeaaa9fbdd348bbdeb94873"),
        Download(MNIST, "train-labels-idx1-ubyte.gz", "d53e105ee54ea40749a09fcbcd1e9432"),
        Download(MNIST, "t10k-images-idx3-ubyte.gz", "9fb629c4189551a2d022fa330f9573f3"),
        Download(MNIST, "t10k-labels-idx1-ubyte.gz", "ec29112dd5afa0611ce80d1b7f02629c"),
    ], copy_files),
    "letters": DataSet([
        Download(EMNIST, "gzip.zip", "58c8d27c78d21e728a6bc7b3cc06412e"),
    ], extract_letters),
    "usps": DataSet([
        Download(USPS, "usps.bz2", "ec16c51db3855ca6c91edd34d0e9b197"),
        Download(USPS, "usps.t.bz2", "8ea070ee2aca1ac39742fdd1ef5ed118"),
    ], convert_usps),
    "omniglot": DataSet([
        Download(f"{OMNIGLOT}/one-shot-classification", "all_runs.zip",
                 "e8996daecdf12afeeb4a53a179f06b19"),
        Download(OMNIGLOT, "images_background_small1.zip", "e704a628b5459e08445c13499850abc4"),
        Download(OMNIGLOT, "images_background_small2.zip", "b75a71a51d3b13f821f212756fe481fd"),
    ], copy_files),
}


def md5_of(file: Path) -> str:
    digest = hashlib.md5(usedforsecurity=False)
    with file.open("rb") as stream:
        while block := stream.read(BLOCK_BYTES):
            digest.update(block)
    return digest.hexdigest()


def download(wanted: Download, folder: Path, mirror: Optional[str]) -> Path:
    """Returns the checked file, which is fetched only if the folder lacks it."""
    file = folder / wanted.name
    if file.exists() and md5_of(file) == wanted.md5:
        return file
    url = f"{(mirror or wanted.site).rstrip('/')}/{wanted.name}"
    print(f"fetching {url}", file=sys.stderr)
    partial = folder / f"{wanted.name}.part"
    try:
        request = urllib.request.Request(url, headers={"User-Agent": USER_AGENT})
        with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            with partial.open("wb") as stream:
                shutil.copyfileobj(response, stream)
        found = md5_of(partial)
        if found != wanted.md5:
            raise FetchError(f"{url}: its MD5 is {found}, not {wanted.md5}; try another --mirror")
        return partial.replace(file)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise FetchError(f"{url}: {error}; use --mirror, or put the file in {folder}") from error
    finally:
        partial.unlink(missing_ok=True)


def fetch_one(data_set: DataSet, folder: Path, mirror: Optional[str]) -> None:
    """The folder appears whole or not at all."""
    downloads = folder.parent / "downloads"
    partial = downloads / f"{folder.name}.part"
    partial.mkdir(parents=True, exist_ok=True)
    files = [download(wanted, downloads, mirror) for wanted in data_set.downloads]
    data_set.lay_out(files, partial)
    partial.rename(folder)


def fetch(data_sets: Mapping[str, DataSet], destination: Path, mirror: Optional[str]) -> None:
    """Leaves alone a data set that is there. Fails only after it has tried them all."""
    failures = []
    for name, data_set in data_sets.items():
        folder = destination / name
        try:
            if not folder.exists():
                fetch_one(data_set, folder, mirror)
            print(folder)
        except (FetchError, OSError) as error:
            failures.append(f"{name}: {error}")
    if failures:
        raise FetchError("\n".join(failures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path, help="gets one folder a data set")
    parser.add_argument("--only", action="append", choices=DATA_SETS, help="default: all four")
    parser.add_argument("--mirror", metavar="URL", help="a folder that holds the same files")
    arguments = parser.parse_args()
    try:
        chosen = {name: DATA_SETS[name] for name in arguments.only or DATA_SETS}
        fetch(chosen, arguments.folder, arguments.mirror)
    except FetchError as error:
        sys.exit(textwrap.indent(str(error), f"{parser.prog}: "))
