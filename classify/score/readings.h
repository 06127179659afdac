/* Letting a model choose how much of a glyph's ink is the glyph. */
#ifndef GFIT_CLASSIFY_SCORE_READINGS_H
#define GFIT_CLASSIFY_SCORE_READINGS_H

#include "classify/model/model.h"
#include "congeal/affine.h"
#include "data/ink/stray/thumbnail.h"

/* `row` holds each class's factored match, by the examples, with the first reading of an entry. If
 * they are all poor, other readings are tried, each at a price. A class's match is then with its
 * best reading, less the price, and its transform is still from the entry's glyph. `chosen`, which
 * may be null, is written only if the best class has another reading. It uses one thread. */
gfit_status gfit_try_readings(const gfit_model *model, const gfit_glyphs *glyphs, size_t position,
                              gfit_match *row, gfit_thumbnail *chosen, gfit_error *error);

/* From positions in one glyph to those of the same place of its image in another. */
static inline gfit_affine gfit_change_of_frame(gfit_placement from, gfit_placement to) {
    const double ratio = to.scale / from.scale;
    return (gfit_affine){{{ratio, 0}, {0, ratio}},
                         {to.scale * (from.cx - to.cx), to.scale * (from.cy - to.cy)}};
}

#endif
