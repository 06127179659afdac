"""Learns handwritten characters from as little as one example each."""

from ._calls import GlyphfitWarning
from ._classifier import Explanation, GlyphClassifier
from ._clusterer import GlyphClusterer
from ._congealer import Congealer
from ._data import align, cut_pages, load_data, pairwise_distances
from ._kde import GroupKDE
from ._library import lib as _lib
from ._pages import Box, Glyph, Line, Page, Table, read_page, read_pages, score_lines

__version__: str = _lib.gfit_version().decode()

__all__ = [
    "Box",
    "Congealer",
    "Explanation",
    "Glyph",
    "GlyphClassifier",
    "GlyphClusterer",
    "GlyphfitWarning",
    "GroupKDE",
    "Line",
    "Page",
    "Table",
    "align",
    "cut_pages",
    "load_data",
    "pairwise_distances",
    "read_page",
    "read_pages",
    "score_lines",
]
