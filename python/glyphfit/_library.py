"""The C library, with the types of the functions that the package calls."""

from ctypes import CDLL, POINTER, c_bool, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from ._structs import DensityOptions, Glyph, Picture

lib = CDLL(str(Path(__file__).with_name("libglyphfit.so")))

# A letter for each parameter: a pointer, a size, an int or enum, or a bool.
_PARAMETERS = {"p": c_void_p, "z": c_size_t, "i": c_int, "b": c_bool}


def _declare(result: Any, **functions: str) -> None:
    for name, parameters in functions.items():
        function = getattr(lib, "gfit_" + name)
        function.restype = result
        function.argtypes = [_PARAMETERS[letter] for letter in parameters]


_declare(
    c_int,
    cluster="ppppp",
    congeal="ppppp",
    cut_page="pzippp",
    cut_picture="pippp",
    density_fit_weighted="ppzzpppp",
    density_load="ppp",
    density_load_bytes="pzpp",
    density_sample="pzzppp",
    density_save="ppp",
    density_save_bytes="pppp",
    density_score="ppzippp",
    density_update_weighted="pppzpp",
    distances="ppppp",
    document_open="ppp",
    evaluate_transcripts="ppppp",
    explain="ppzpppp",
    glyphs_add_images="pppp",
    glyphs_append="ppp",
    images_to_bytes="ppp",
    model_add="ppppp",
    model_load="ppp",
    model_load_bytes="pzpp",
    model_save="ppp",
    model_save_bytes="pppp",
    page_reader_new="ppppp",
    read_page="ppzppp",
    read_picture="ppppp",
    recognise="ppppppp",
    source_open="ppppp",
    source_open_picture="pzppppp",
    source_read="pzppp",
    teach="ppppp",
    train="ppppp",
    transcripts_add="ppp",
)
_declare(
    None,
    align="ppp",
    bytes_free="p",
    clustering_free="p",
    density_free="p",
    describe="pp",
    document_close="p",
    glyphs_free="p",
    glyphs_keep="pi",
    model_free="p",
    page_free="p",
    page_reader_free="p",
    source_close="p",
    transcripts_free="p",
    warp="ppp",
    warp_input="pzpzzp",
    warp_original="pzpp",
)
_declare(
    c_size_t,
    density_components="p",
    density_width="p",
    document_pages="p",
    glyphs_count="p",
    model_classes="p",
)
_declare(c_double, affine_angle="p", density_bandwidth="p", density_length="p")
_declare(c_char_p, model_label="pz", model_manifest="p", version="")
_declare(c_void_p, glyphs_new="", model_example="pzz", model_template="pz", transcripts_new="b")
_declare(POINTER(DensityOptions), density_options_of="p")
_declare(POINTER(Glyph), glyphs_at="pz")
_declare(POINTER(Picture), glyphs_all_ink="pz", glyphs_input="pz")
