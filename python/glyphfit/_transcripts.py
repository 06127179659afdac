"""Pictures of lines or sheets, each with what it says."""

from collections.abc import Sequence
from ctypes import byref
from typing import Any

from ._calls import Handle, c_path, c_string, check
from ._glyphs import c_strings, ink_number, is_path, picture_of
from ._library import lib
from ._structs import Transcript


def transcripts_of(
    pictures: Sequence[Any], texts: Sequence[str | Sequence[Any]], ink: str, tokens: bool
) -> Handle:
    """A text is a line's, and a list holds the labels of a sheet's rows."""
    transcripts = Handle(lib.gfit_transcripts_free, lib.gfit_transcripts_new(tokens))
    if not transcripts.pointer:
        raise MemoryError
    for picture, text in zip(pictures, texts, strict=True):
        transcript = Transcript(ink=ink_number(ink))
        if is_path(picture):
            transcript.path = c_path(picture)
        else:
            transcript.picture = picture = picture_of(picture)
        if isinstance(text, str):
            transcript.text = c_string(text)
        else:
            transcript.rows, transcript.row_count = c_strings(list(map(str, text))), len(text)
        check(lib.gfit_transcripts_add, transcripts, byref(transcript))
    return transcripts
