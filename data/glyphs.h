/* What the library and the program may do to a list of glyphs beyond the public calls. */
#ifndef GFIT_DATA_GLYPHS_H
#define GFIT_DATA_GLYPHS_H

#include "data/image.h"

#include <glyphfit/data.h>

/* From now on, the list keeps the image of ink that each new glyph is framed from. */
void gfit_glyphs_keep_ink(gfit_glyphs *glyphs);
/* That image. Null if none was kept, as for one too fine to be drawn from. */
const gfit_image *gfit_glyphs_ink(const gfit_glyphs *glyphs, size_t position);

/* Frames `ink` as the pixels of an entry, and takes over its memory. Threads may do this to
 * different entries at once. */
void gfit_glyphs_frame(gfit_glyphs *glyphs, size_t position, gfit_image ink);
/* Copies `problem`. */
gfit_status gfit_glyphs_mark_unreadable(gfit_glyphs *glyphs, size_t position, const char *problem,
                                        gfit_error *error);
/* Drops the entries from position `count` on. */
void gfit_glyphs_truncate(gfit_glyphs *glyphs, size_t count);

/* Appends all of an entry but its pixels. It must then be framed, or marked unreadable. */
gfit_status gfit_glyphs_reserve(gfit_glyphs *glyphs, const gfit_glyph *glyph, gfit_error *error);

#endif
