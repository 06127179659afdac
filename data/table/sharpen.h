/* Undoing the blur of a photo that is out of focus, which its rules show. */
#ifndef GFIT_DATA_TABLE_SHARPEN_H
#define GFIT_DATA_TABLE_SHARPEN_H

#include "data/table/table.h"

/* Sharpens the contrast within a table whose ruling has been erased, if the blur is wide enough to
 * close up glyphs that fit its cells. Returns false if memory runs out. */
bool gfit_sharpen_table(gfit_plane *contrast, const gfit_table *table);

#endif
