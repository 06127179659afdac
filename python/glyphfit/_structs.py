"""The public structs of the C library. SourceOptions is gfit_source_options, and so on."""

from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_size_t,
    c_ssize_t,
    c_uint64,
    c_void_p,
    sizeof,
)
from typing import Any

NONE = c_size_t(-1).value
GLYPH_SIDE = 32
DESCRIPTOR_SIZE = 512

Progress = CFUNCTYPE(c_bool, c_void_p, c_char_p, c_size_t, c_size_t)
Note = CFUNCTYPE(None, c_void_p, c_char_p)
Sweep = CFUNCTYPE(None, c_void_p, c_char_p, c_int, c_double)


class Options(Structure):
    """A struct whose first member is its size."""

    def __init__(self, **members: Any) -> None:
        super().__init__(size=sizeof(self), **members)


class Error(Structure):
    _fields_ = [("message", c_char * 1024)]


class Context(Options):
    _fields_ = [
        ("size", c_size_t),
        ("threads", c_int),
        ("seed", c_uint64),
        ("progress", Progress),
        ("note", Note),
        ("user", c_void_p),
    ]


class Rectangle(Structure):
    _fields_ = [("x", c_int), ("y", c_int), ("width", c_int), ("height", c_int)]


class Picture(Structure):
    _fields_ = [
        ("pixels", c_void_p),
        ("width", c_size_t),
        ("height", c_size_t),
        ("colours", c_size_t),
    ]


class Glyph(Structure):
    _fields_ = [
        ("pixels", c_void_p),
        ("label", c_char_p),
        ("input", c_char_p),
        ("index", c_size_t),
        ("state", c_int),
        ("problem", c_char_p),
        ("placement", c_double * 3),
        ("box", Rectangle),
        ("image_width", c_size_t),
        ("image_height", c_size_t),
    ]


class Images(Options):
    _fields_ = [
        ("size", c_size_t),
        ("pixels", c_void_p),
        ("type", c_int),
        ("ink", c_int),
        ("count", c_size_t),
        ("height", c_size_t),
        ("width", c_size_t),
        ("image_stride", c_ssize_t),
        ("row_stride", c_ssize_t),
        ("pixel_stride", c_ssize_t),
        ("labels", POINTER(c_char_p)),
    ]


class SourceOptions(Options):
    _fields_ = [
        ("size", c_size_t),
        ("labels", c_char_p),
        ("label", c_char_p),
        ("cell_width", c_size_t),
        ("cell_height", c_size_t),
        ("ink", c_int),
        ("transpose", c_int),
        ("ignore_labels", c_bool),
        ("array", c_char_p),
        ("label_column", c_char_p),
        ("find_cells", c_bool),
    ]


class Affine(Structure):
    _fields_ = [("a", c_double * 4), ("t", c_double * 2)]


class CongealOptions(Options):
    _fields_ = [
        ("size", c_size_t),
        ("max_sweeps", c_int),
        ("on_sweep", Sweep),
        ("group", c_int),
        ("rotation", c_int),
        ("raw", c_bool),
        ("target", POINTER(Picture)),
    ]


class TrainOptions(Options):
    _fields_ = [
        ("size", c_size_t),
        ("per_class", c_size_t),
        ("pick", c_int),
        ("latent", c_int),
        ("kernel", c_int),
        ("bandwidth", c_double),
        ("borrow", c_void_p),
        ("unlabelled", c_void_p),
        ("templates", c_size_t),
        ("rotation", c_int),
    ]


class ClassifyOptions(Options):
    _fields_ = [("size", c_size_t), ("score", c_int), ("top", c_size_t), ("align_all", c_bool)]


class Match(Structure):
    _fields_ = [
        ("class_index", c_size_t),
        ("example", c_size_t),
        ("probability", c_double),
        ("score", c_double),
        ("log_latent", c_double),
        ("log_transform", c_double),
        ("transform", Affine),
        ("flags", c_uint64),
    ]


class ClusterOptions(Options):
    _fields_ = [("size", c_size_t), ("groups", c_size_t)]


class Membership(Structure):
    _fields_ = [
        ("group", c_size_t),
        ("rank", c_size_t),
        ("support", c_double),
        ("transform", Affine),
    ]


class GlyphGroup(Structure):
    _fields_ = [("members", c_void_p), ("member_count", c_size_t), ("mean", c_void_p)]


class Clustering(Structure):
    _fields_ = [
        ("memberships", POINTER(Membership)),
        ("glyph_count", c_size_t),
        ("groups", POINTER(GlyphGroup)),
        ("group_count", c_size_t),
    ]


class DensityOptions(Options):
    _fields_ = [
        ("size", c_size_t),
        ("space", c_int),
        ("kernel", c_int),
        ("rule", c_int),
        ("bandwidth", c_double),
        ("forget", c_double),
        ("group", c_int),
        ("reflections", c_bool),
        ("length", c_double),
    ]


class LineGlyph(Structure):
    _fields_ = [
        ("label", c_char_p),
        ("box", Rectangle),
        ("probability", c_double),
        ("familiarity", c_double),
        ("unknown", c_bool),
        ("after_space", c_bool),
    ]


class Line(Structure):
    _fields_ = [
        ("text", c_char_p),
        ("box", Rectangle),
        ("probability", c_double),
        ("glyphs", POINTER(LineGlyph)),
        ("glyph_count", c_size_t),
    ]


class PageTable(Structure):
    _fields_ = [
        ("box", Rectangle),
        ("rows", c_size_t),
        ("columns", c_size_t),
        ("cells", POINTER(Line)),
    ]


class Page(Structure):
    _fields_ = [
        ("width", c_size_t),
        ("height", c_size_t),
        ("quarter_turns", c_int),
        ("lines", POINTER(Line)),
        ("line_count", c_size_t),
        ("tables", POINTER(PageTable)),
        ("table_count", c_size_t),
        ("picture", Picture),
        ("resolution", c_double),
    ]


class ReadOptions(Options):
    _fields_ = [
        ("size", c_size_t),
        ("layout", c_int),
        ("ink", c_int),
        ("only", c_char_p),
        ("least_length", c_size_t),
        ("most_length", c_size_t),
        ("unknown", c_double),
        ("keep_picture", c_bool),
    ]


class Transcript(Options):
    _fields_ = [
        ("size", c_size_t),
        ("path", c_char_p),
        ("picture", Picture),
        ("ink", c_int),
        ("text", c_char_p),
        ("rows", POINTER(c_char_p)),
        ("row_count", c_size_t),
    ]


class TeachOptions(Options):
    _fields_ = [
        ("size", c_size_t),
        ("model", c_void_p),
        ("glyphs", c_void_p),
        ("train", POINTER(TrainOptions)),
    ]


class TextFigures(Options):
    _fields_ = [
        ("size", c_size_t),
        ("lines", c_size_t),
        ("lines_right", c_size_t),
        ("symbols", c_size_t),
        ("errors", c_size_t),
        ("calibration_error", c_double),
    ]
