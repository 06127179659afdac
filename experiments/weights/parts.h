/* The parts of the weight fitter. Each reads the training splits that `paths` name, and prints its
 * weights as members of the C initialiser that holds their defaults. */
#ifndef GFIT_EXPERIMENTS_WEIGHTS_PARTS_H
#define GFIT_EXPERIMENTS_WEIGHTS_PARTS_H

#include "base/context.h"

typedef gfit_status gfit_fitter(char *const *paths, size_t count, const gfit_context *context,
                                gfit_error *error);

/* The cost of a match. */
gfit_fitter gfit_fit_scoring;
/* The density of bends, which corrects that cost. It prints a whole source file. */
gfit_fitter gfit_fit_bends;
/* How classes of unequal sizes are weighed. */
gfit_fitter gfit_fit_sizes;
/* The typical score, and the temperature of the probabilities. Refit them after either of those. */
gfit_fitter gfit_fit_probabilities;
/* How a model of templates weighs alignments against codes. Refit it after the probabilities. */
gfit_fitter gfit_fit_templates;
/* The prices of readings of the ink. */
gfit_fitter gfit_fit_prices;
/* The spreads of the built-in transforms. */
gfit_fitter gfit_fit_spreads;
/* The weights of the search for a line's reading. `paths` come in threes: a model, a transcripts
 * file, and "exact" or, if the texts leave out signs and flourishes, "loose". */
gfit_fitter gfit_fit_search;

#endif
