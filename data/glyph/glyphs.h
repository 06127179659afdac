/* What the library may do to a list of glyphs beyond the public calls. */
#ifndef GFIT_DATA_GLYPH_GLYPHS_H
#define GFIT_DATA_GLYPH_GLYPHS_H

#include "data/image/raster.h"
#include "data/ink/stray/thumbnail.h"

#include <glyphfit/data.h>

/* Ink that framing shrinks by more is not drawn from: its thin strokes would fall between a warp's
 * samples. */
#define GFIT_MIN_WARPED_SCALE 0.5

bool gfit_glyphs_want_ink(const gfit_glyphs *glyphs);
/* Copies the image that an entry is from, if the list keeps those. Fails if memory runs out. */
bool gfit_glyphs_offer_input(gfit_glyphs *glyphs, size_t position, const gfit_raster *input);
/* Frames the first reading of `ink` as the pixels of an entry, and takes over its memory. Threads
 * may do this to different entries at once. Fails if memory runs out. */
bool gfit_glyphs_frame(gfit_glyphs *glyphs, size_t position, gfit_image ink);
/* Gives a thumbnail of all of an entry's ink, unless it has only one reading. */
bool gfit_glyphs_thumbnail(const gfit_glyphs *glyphs, size_t position, gfit_thumbnail *out);
/* Makes that thumbnail, with some ink taken out, the entry's only reading. */
void gfit_glyphs_reframe(gfit_glyphs *glyphs, size_t position, const gfit_thumbnail *reading);
/* Copies `problem`. */
gfit_status gfit_glyphs_mark_unreadable(gfit_glyphs *glyphs, size_t position, const char *problem,
                                        gfit_error *error);
/* Drops the entries from position `count` on. */
void gfit_glyphs_truncate(gfit_glyphs *glyphs, size_t count);
/* Drops every entry i but those with kept[i], which stay in order. */
void gfit_glyphs_filter(gfit_glyphs *glyphs, const bool *kept);

/* gfit_glyphs_append, which also keeps the box and the image's size. */
gfit_status gfit_glyphs_append_whole(gfit_glyphs *glyphs, const gfit_glyph *glyph,
                                     gfit_error *error);
/* Appends all of an entry but its pixels. It must then be framed, or marked unreadable. */
gfit_status gfit_glyphs_reserve(gfit_glyphs *glyphs, const gfit_glyph *glyph, gfit_error *error);

#endif
