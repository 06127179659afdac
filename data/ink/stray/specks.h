/* Stray ink that lies all over an image: specks, and faint stains. */
#ifndef GFIT_DATA_INK_STRAY_SPECKS_H
#define GFIT_DATA_INK_STRAY_SPECKS_H

#include "data/ink/stray/thumbnail.h"

/* Single pixels that differ from all round them: ink on paper, and paper in ink. */
int gfit_count_specks(const gfit_thumbnail *thumbnail);
void gfit_remove_specks(gfit_thumbnail *thumbnail);

/* The faint ink that is not the soft edge of a stroke. */
gfit_bitmap gfit_find_stains(const gfit_thumbnail *thumbnail);
/* Components that are faint all over. */
int gfit_count_stains(const gfit_thumbnail *thumbnail);
void gfit_remove_stains(gfit_thumbnail *thumbnail);

#endif
