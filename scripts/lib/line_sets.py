"""Usage: python3 -m lib.line_sets fitting|testing DATA OMNIGLOT OUT

Composes the sets of lines that the search's weights are fitted on, or those that reading is
measured on. The two share no glyph and no alphabet.
"""

import sys
from pathlib import Path
from typing import Callable, Iterator, Sequence

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from . import compose, dataset
from .compose import UNIT, Glyph, Hand
from .dataset import Bytes, Images, Reals

FITTING_ALPHABETS = ("Greek", "Japanese_(katakana)", "Korean", "Sanskrit")
TESTING_ALPHABETS = ("Balinese", "Early_Aramaic", "Tagalog")
FONTS = sorted(Path("/usr/share/fonts/truetype/dejavu").glob("DejaVuS[ae][nr][si]*.ttf"))
WORDS = ("Name Date Total Marks Score Page of No. Signature Question amount per student class and "
         "the Sum Result Time Price Office use only ID Room Exam points for each TOTAL "
         "NAME").split()
UNKNOWN = "\ufffd"
CROWDING = Hand(0.12, 1 / 3)

Line = tuple[str, Reals]
Script = dict[str, list[Bytes]]  # each label's drawings, one a writer
Writer = Callable[[Generator], list[Glyph]]


def load_alphabet(folder: Path) -> Script:
    return {
        f"c{character.name[-2:]}":
        [~np.asarray(Image.open(path).convert("L"), np.uint8)
         for path in sorted(character.iterdir())]
        for character in sorted(folder.iterdir())
    }


def draw(images: Images, rng: Generator) -> tuple[int, Bytes]:
    position = rng.integers(len(images.labels))
    return int(images.labels[position]), images.pixels[position]


def printed(text: str, known: bool, rng: Generator) -> list[Glyph]:
    font = ImageFont.truetype(str(FONTS[rng.integers(len(FONTS))]), round(1.4 * UNIT))
    glyphs = []
    for character in text:
        picture = Image.new("L", (3 * UNIT, 3 * UNIT))
        ImageDraw.Draw(picture).text((UNIT // 2, 2 * UNIT), character, 255, font, "ls")
        _, top, _, bottom = picture.getbbox() or (0, 0, 0, 0)
        glyphs.append(Glyph(character if known or character == "." else UNKNOWN,
                            compose.crop(compose.ink_of(picture)), (top + bottom) / 2 / UNIT - 1.5))
    return glyphs


def numbers(digits: Images, letters: Images) -> Writer:
    """Numbers with their signs, some of them printed, and some words."""

    def write(rng: Generator) -> list[Glyph]:
        thinning, stretch = rng.choice((0, 0.3, 0.55)), rng.uniform(0.8, 1.25)
        pen, spread = 4.5 - 4 * thinning, rng.uniform(0.04, 0.16)

        def written(label: str, pixels: Bytes, size: float) -> Glyph:
            ink = compose.scaled(pixels, UNIT / size * np.exp(rng.normal(0, spread)), stretch)
            return Glyph(label, compose.crop(((ink - thinning) / (1 - thinning)).clip(0, 1)))

        def word() -> list[Glyph]:
            kind, count = rng.random(), rng.choice((1, 1, 2, 2, 3, 4, 5, 6))
            if kind < 0.1:
                return printed(rng.choice(WORDS), False, rng)
            if kind < 0.13:
                return [written(UNKNOWN, draw(letters, rng)[1], 24) for _ in range(count + 1)]
            if kind < 0.2:
                return printed("".join(map(str, rng.integers(0, 10, count))), True, rng)
            found = [compose.sign("-", pen, rng)] if rng.random() < 0.12 else []
            for i in range(count):
                if i > 0 and rng.random() < 0.2:
                    found.append(compose.sign(rng.choice(list("....,,,--/")), pen, rng))
                label, pixels = draw(digits, rng)
                found.append(written(str(label), pixels, 20))
            return found

        glyphs = word()
        while rng.random() < 0.4 and len(glyphs) < 8:
            glyphs += [compose.space(rng.uniform(0.6, 1.5))] + word()
        return glyphs

    return write


def crowded(digits: Images) -> Writer:
    return lambda rng: [Glyph(str(label), compose.scaled(pixels, UNIT / 20))
                        for label, pixels in (draw(digits, rng) for _ in range(10))]


def symbols(script: Script, writers: Sequence[int], length: int, scale: float) -> Writer:
    def write(rng: Generator) -> list[Glyph]:
        writer = rng.choice(writers)
        return [Glyph(label, compose.scaled(script[label][writer], scale))
                for label in rng.choice(list(script), length)]

    return write


def cased(letters: Images) -> Writer:
    """Letters that differ in little but their size and place."""
    names = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    chosen = letters.take(np.flatnonzero(np.isin(letters.labels,
                                                 [names.index(c) for c in "CcOoSsPpWwaedhgy"])))

    def write(rng: Generator) -> list[Glyph]:
        glyphs = []
        for label, pixels in (draw(chosen, rng) for _ in range(8)):
            name = names[label]
            size, drop = (0.6, 0.2) if name in "coswae" else (1, 0.4 if name in "pgy" else 0)
            factor = UNIT / 24 * size * np.exp(rng.normal(0, 0.1))
            glyphs.append(Glyph(name, compose.scaled(pixels, factor), drop))
        return glyphs

    return write


def lines(write: Writer, count: int, rng: Generator, hand: Hand | None = None) -> Iterator[Line]:
    """With no hand, each line has its own, and is spoilt and photographed."""
    for _ in range(count):
        glyphs = write(rng)
        own = hand or Hand(rng.choice((0.08, 0.15, 0.25, 0.5)), rng.choice((0, 0, 0.2, 0.5)),
                           rng.uniform(0.02, 0.09))
        ink = compose.compose(glyphs, own, rng)
        text = (" " if len(glyphs[0].label) > 1 else "").join(glyph.label for glyph in glyphs)
        yield text, 1 - ink if hand else compose.photograph(compose.spoil(ink, rng), rng)


def save_examples(script: Script, count: int, folder: Path) -> None:
    for label, drawings in script.items():
        (folder / label).mkdir(parents=True, exist_ok=True)
        for writer in range(count):
            Image.fromarray(255 - drawings[writer]).save(folder / label / f"{writer}.png")


def fitting(data: Path, omniglot: Path, out: Path, rng: Generator) -> None:
    digits = dataset.load(data / "mnist/train").take(np.arange(50000, 60000))
    letters = dataset.load(data / "letters/letters")
    for name, count in (("numbers", 900), ("numbers-1", 120), ("numbers-10", 120)):
        compose.save(out / name, lines(numbers(digits, letters), count, rng))
    compose.save(out / "crowded", lines(crowded(digits), 250, rng, CROWDING))
    compose.save(out / "cased-teach", lines(cased(letters), 40, rng, Hand(0.25, 0)))
    compose.save(out / "cased", lines(cased(letters), 80, rng))
    for number, name in enumerate(FITTING_ALPHABETS):
        script = load_alphabet(omniglot / name)
        save_examples(script, 1 + 2 * (number % 2), out / f"script{number}-examples")
        compose.save(out / f"script{number}-teach",
                     lines(symbols(script, range(10), 12, 0.65), 20, rng, Hand(0.4, 0.1)))
        for kind in ("", "-taught"):
            compose.save(out / f"script{number}{kind}",
                         lines(symbols(script, range(10, 20), 7, 0.65), 50, rng))


def testing(data: Path, omniglot: Path, out: Path, rng: Generator) -> None:
    digits = dataset.load(data / "mnist/t10k")

    compose.save(out / "crowded", lines(crowded(digits), 200, rng, CROWDING))
    for name in TESTING_ALPHABETS:
        script = load_alphabet(omniglot / name)
        for kind, writers in (("-teach", range(10)), ("", range(10, 20))):
            compose.save(out / f"{name}{kind}",
                         lines(symbols(script, writers, 15, 0.65), 20, rng, Hand(0.25, 0)))


if __name__ == "__main__":
    if len(sys.argv) != 5 or sys.argv[1] not in ("fitting", "testing"):
        sys.exit(__doc__)
    make = fitting if sys.argv[1] == "fitting" else testing
    make(Path(sys.argv[2]), Path(sys.argv[3]), Path(sys.argv[4]), np.random.default_rng(0))
