/* Parting a sheet's row into its glyphs, which are of one class and of no known number. */
#ifndef GFIT_READ_TEACH_ROW_H
#define GFIT_READ_TEACH_ROW_H

#include "read/teach/harvest.h"

/* Fills an empty harvest, with no model. Free it even after a failure. */
gfit_status gfit_harvest_row(const gfit_lesson *lesson, gfit_harvest *harvest, gfit_error *error);

#endif
