/* Reading a caller's growable struct, whose first member is its size. */
#ifndef GFIT_BASE_OPTIONS_H
#define GFIT_BASE_OPTIONS_H

#include <glyphfit/base.h>

/* Fills `ours` from `theirs`, which may be null, older and shorter (the rest becomes zero), or
 * newer and longer (refused if it sets a member that this version does not know). */
gfit_status gfit_options_read(void *ours, size_t our_size, const void *theirs, gfit_error *error);

#endif
