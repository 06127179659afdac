"""Reading whole pages."""

from collections.abc import Iterator, Sequence
from ctypes import POINTER, byref, cast
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _structs
from ._calls import Handle, Path, Runner, c_string, choice, positive
from ._classifier import GlyphClassifier, model_of
from ._data import open_document
from ._glyphs import ink_number, is_path, picture_of
from ._library import lib
from ._transcripts import transcripts_of

BUILTIN = "builtin:digits"


class Box(NamedTuple):
    """In pixels, from the picture's top left corner."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Glyph:
    """`label` is the likeliest, even if the glyph is `unknown` to the model."""

    label: str
    box: Box
    probability: float
    familiarity: float
    unknown: bool


@dataclass(frozen=True)
class Line:
    """A line of writing, or a table's cell. `probability` is that of the whole text."""

    text: str
    box: Box
    probability: float
    glyphs: list[Glyph]


@dataclass(frozen=True)
class Table:
    box: Box
    cells: list[list[Line]]

    @property
    def rows(self) -> list[list[str]]:
        return [[cell.text for cell in row] for row in self.cells]


@dataclass(frozen=True)
class Page:
    """`quarter_turns`, clockwise, brought the writing upright. `lines` are outside the tables.

    `resolution` is in pixels an inch, or None if the file does not say.
    """

    width: int
    height: int
    quarter_turns: int
    lines: list[Line]
    tables: list[Table]
    resolution: float | None = None

    @property
    def text(self) -> str:
        """The lines and tables from top to bottom, with tabs between a table's cells."""
        parts = [(line.box, line.text) for line in self.lines]
        parts += [(table.box, "\n".join(map("\t".join, table.rows))) for table in self.tables]
        if self.tables:
            parts.sort(key=lambda part: self._top(part[0]))
        return "\n".join(text for _, text in parts)

    def _top(self, box: Box) -> int:
        return (box.y, box.x, -box.y - box.height, -box.x - box.width)[self.quarter_turns]


def _box(box: _structs.Rectangle) -> Box:
    return Box(box.x, box.y, box.width, box.height)


def _line(line: _structs.Line) -> Line:
    glyphs = [
        Glyph(g.label.decode(), _box(g.box), g.probability, g.familiarity, g.unknown)
        for g in line.glyphs[: line.glyph_count]
    ]
    return Line(line.text.decode(), _box(line.box), line.probability, glyphs)


def _table(table: _structs.PageTable) -> Table:
    cells = [
        [_line(table.cells[row * table.columns + column]) for column in range(table.columns)]
        for row in range(table.rows)
    ]
    return Table(_box(table.box), cells)


class _Reader(Handle):
    """A gfit_page_reader, which borrows its model."""

    def __init__(
        self,
        model: GlyphClassifier | Path,
        layout: str = "auto",
        only: str | None = None,
        length: int | tuple[int, int] | None = None,
        unknown: float = 0,
        ink: str = "auto",
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        super().__init__(lib.gfit_page_reader_free)
        self.model, self.run, self.ink = model_of(model), Runner(n_jobs, verbose), ink
        least, most = length if isinstance(length, Sequence) else (length, length)
        options = _structs.ReadOptions(
            layout=choice("layout", layout, ("auto", "line", "lines", "table")),
            ink=ink_number(ink),
            only=None if only is None else c_string(only),
            least_length=positive("length", least),
            most_length=positive("length", most),
            unknown=unknown,
        )
        self.run(lib.gfit_page_reader_new, self.model, byref(options), self.run, self.out)

    def read(self, function: Any, *source: Any) -> Page:
        found = Handle(lib.gfit_page_free)
        self.run(function, self, *source, self.run, found.out)
        page = cast(found.pointer, POINTER(_structs.Page)).contents
        lines = [_line(line) for line in page.lines[: page.line_count]]
        tables = [_table(table) for table in page.tables[: page.table_count]]
        resolution = page.resolution or None
        return Page(page.width, page.height, page.quarter_turns, lines, tables, resolution)


def read_page(
    source: Any, model: GlyphClassifier | Path = BUILTIN, *, page: int | None = None, **options: Any
) -> Page:
    """Reads a picture file, or a grey or RGB image. A file of several pages needs `page`, from 0.

    The options are the flags of `glyphfit read`: `layout`, `only`, `length` (a number, or the least
    and the most), `unknown` and `ink`; and also `n_jobs` and `verbose`.
    """
    reader = _Reader(model, **options)
    if not is_path(source):
        return reader.read(lib.gfit_read_picture, byref(picture_of(source)))
    document = open_document(source)
    count = lib.gfit_document_pages(document)
    if page not in range(count) and (page is not None or count > 1):
        raise ValueError(f"{source} has {count} page(s); give `page`, from 0, or use read_pages")
    return reader.read(lib.gfit_read_page, document, page or 0)


def read_pages(
    path: Path, model: GlyphClassifier | Path = BUILTIN, **options: Any
) -> Iterator[Page]:
    """Reads each page of a file, such as a PDF, when it is asked for. Options are read_page's."""
    reader, document = _Reader(model, **options), open_document(path)
    for page in range(lib.gfit_document_pages(document)):
        yield reader.read(lib.gfit_read_page, document, page)


def score_lines(
    pictures: Sequence[Any],
    texts: Sequence[str],
    model: GlyphClassifier | Path = BUILTIN,
    *,
    tokens: bool = False,
    **options: Any,
) -> dict[str, float]:
    """Reads pictures of lines and compares them with their texts, as `eval --transcripts` does."""
    reader, figures = _Reader(model, **options), _structs.TextFigures()
    transcripts = transcripts_of(pictures, texts, reader.ink, tokens)
    reader.run(lib.gfit_evaluate_transcripts, reader, transcripts, reader.run, byref(figures))
    return {
        "character_error": figures.errors / figures.symbols,
        "lines_right": figures.lines_right / figures.lines,
        "calibration_error": figures.calibration_error,
    }
