"""IDX files of unsigned bytes, gzipped: MNIST's format."""

import gzip
import struct
from pathlib import Path
from typing import NamedTuple

UNSIGNED_BYTES = b"\0\0\x08"


class Array(NamedTuple):
    shape: tuple[int, ...]
    data: bytes


def parse(compressed: bytes) -> Array:
    raw = gzip.decompress(compressed)
    if not raw.startswith(UNSIGNED_BYTES):
        raise ValueError("not an IDX file of unsigned bytes")
    rank = raw[3]
    return Array(struct.unpack_from(f">{rank}I", raw, 4), raw[4 + 4 * rank:])


def encode(array: Array) -> bytes:
    rank = len(array.shape)
    header = UNSIGNED_BYTES + struct.pack(f">B{rank}I", rank, *array.shape)
    return gzip.compress(header + array.data, compresslevel=1, mtime=0)


def images_path(stem: Path) -> Path:
    """The stem of a data set is its folder and split, such as mnist/train."""
    return stem.with_name(f"{stem.name}-images-idx3-ubyte.gz")


def labels_path(stem: Path) -> Path:
    return stem.with_name(f"{stem.name}-labels-idx1-ubyte.gz")


def save(stem: Path, images: Array, labels: bytes) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    images_path(stem).write_bytes(encode(images))
    labels_path(stem).write_bytes(encode(Array((len(labels),), labels)))
