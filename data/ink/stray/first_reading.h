/* The first reading of some ink: all of it but what is plainly stray, whatever the script. */
#ifndef GFIT_DATA_INK_STRAY_FIRST_READING_H
#define GFIT_DATA_INK_STRAY_FIRST_READING_H

#include "data/ink/stray/thumbnail.h"

/* Whether the ink is in many parts, or reaches further than a glyph with paper round it does. */
bool gfit_is_cluttered(const gfit_thumbnail *thumbnail);
/* Whether the ink is one crisp component with paper all round, and so has no other reading. */
bool gfit_is_plain(const gfit_thumbnail *thumbnail);

/* Takes out printed lines, specks, and scraps at the border. In doubt it leaves ink in. */
void gfit_first_reading(gfit_thumbnail *thumbnail);

#endif
