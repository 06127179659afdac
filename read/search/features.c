#include "read/search/features.h"

#include "data/image/resample.h"

#include <math.h>
#include <string.h>

/* Usual values, which are subtracted so that the weights of different features are independent. */
static const float USUAL_DISTANCE = 8, USUAL_CONTRAST = 0.5F, USUAL_LENGTH = 2;
/* More of each of these tells nothing more. */
static const float AMPLE_CLEARANCE = 0.5F, AMPLE_MARGIN = 1, LEAST_LOG_PROBABILITY = -8;
static const float LEAST_SCORE = -20, MOST_SCORE = 4, LEAST_FAMILIARITY = 1e-3F;
/* No sign is thicker than this, or fits worse. */
static const float THICKEST_SIGN = 0.45F, WORST_SIGN = 5;

static gfit_moments central(gfit_moments sums) {
    const double x = sums.x / sums.mass, y = sums.y / sums.mass;
    return (gfit_moments){sums.mass,
                          x,
                          y,
                          sums.xx / sums.mass - x * x + GFIT_PIXEL_VARIANCE,
                          sums.xy / sums.mass - x * y,
                          sums.yy / sums.mass - y * y + GFIT_PIXEL_VARIANCE};
}

/* Quadratic near the mean and linear far from it, like a density with exponential tails. */
static float misfit(gfit_normal expected, float value) {
    const float z = (value - expected.mean) / expected.deviation;
    return sqrtf(1 + z * z) - 1;
}

static float length_of(const gfit_line_image *image, const gfit_ink_summary *ink) {
    return (float)ink->moments.mass / (image->pen * image->unit);
}

static float width_of(const gfit_line_image *image, const gfit_ink_summary *ink) {
    return (float)gfit_box_width(ink->upright) / image->unit;
}

static float faintness_of(const gfit_line_image *image, const gfit_ink_summary *ink) {
    return gfit_max(1 - ink->contrast / ((float)ink->moments.mass * image->level), 0);
}

static float at_border(const gfit_line_image *image, const gfit_ink_summary *ink) {
    const gfit_box box = ink->source, page = image->page;
    return box.left == 0 || box.top == 0 || box.right == page.right || box.bottom == page.bottom;
}

/* A band of width w has the variance w^2 / 12 across it. */
static float thickness_of(const gfit_line_image *image, const gfit_ink_summary *ink) {
    const gfit_moments m = central(ink->moments);
    const double least = (m.xx + m.yy) / 2 - hypot((m.xx - m.yy) / 2, m.xy);
    return gfit_max(sqrtf(12 * gfit_max((float)least, 0)) - image->pen, 0) / image->unit;
}

static float overlap_of(const gfit_segment *segment) {
    return gfit_clamp(-segment->clearance[0], 0, 1) + gfit_clamp(-segment->clearance[1], 0, 1);
}

static void add_dirt(const gfit_line_image *image, const gfit_piece *piece, float *f) {
    const gfit_ink_summary *ink = &piece->ink;
    const gfit_place place = gfit_place_of(image, ink);
    const float length = length_of(image, ink), height = expf(place.size);
    f[GFIT_DIRT] += 1;
    f[GFIT_DIRT_LENGTH] += length;
    f[GFIT_DIRT_ROOT_LENGTH] += sqrtf(length);
    f[GFIT_DIRT_HEIGHT] += gfit_min(height, 1) * gfit_min(height, 1);
    f[GFIT_DIRT_CUTS] +=
        (gfit_max(piece->cut_left, 0) + gfit_max(piece->cut_right, 0)) / image->pen;
    f[GFIT_DIRT_OFF_LINE] += sqrtf(length) * gfit_min(fabsf(place.drop), 1);
    f[GFIT_DIRT_FAINTNESS] += sqrtf(length) * faintness_of(image, ink);
    f[GFIT_DIRT_AT_BORDER] += sqrtf(length) * at_border(image, ink);
}

static float sign_misfit(const gfit_line_image *image, const gfit_segment *segment,
                         const gfit_symbol *sign, gfit_place place) {
    return misfit(sign->size, place.size) +
           misfit(sign->width, logf(width_of(image, &segment->ink)));
}

bool gfit_may_be_sign(const gfit_segmented_line *line, const gfit_segment *segment,
                      const gfit_symbol *sign) {
    return segment->parts == 1 && segment->stray_count == 0 && segment->cuts < 2 &&
           segment->shared.moments.mass == 0 &&
           thickness_of(&line->image, &segment->ink) < THICKEST_SIGN &&
           sign_misfit(&line->image, segment, sign, segment->place) < WORST_SIGN;
}

static void add_sign(const gfit_line_image *image, const gfit_segment *segment, gfit_place place,
                     int symbol, const gfit_symbol *sign, float *f) {
    const gfit_moments m = central(segment->ink.moments);
    f[GFIT_POINT + symbol - GFIT_SYMBOL_POINT] = 1;
    f[GFIT_SIGN_MISFIT] = sign_misfit(image, segment, sign, place);
    f[GFIT_SIGN_OFF_LINE] = misfit(sign->drop, place.drop);
    f[GFIT_SIGN_THICKNESS] = 10 * thickness_of(image, &segment->ink);
    f[GFIT_SIGN_CUTS] = (float)segment->cuts;
    f[GFIT_SIGN_FAINTNESS] = faintness_of(image, &segment->ink);
    f[GFIT_SIGN_AT_BORDER] = at_border(image, &segment->ink);
    f[GFIT_SIGN_OVERLAP] = overlap_of(segment);
    if (symbol == GFIT_SYMBOL_SLASH)
        f[GFIT_SLASH_LEAN] = gfit_clamp((float)(-m.xy / m.yy), -1, 0.5F);
}

/* Returns the sum of its misfits. */
static float add_glyph(const gfit_line_image *image, const gfit_segment *segment, gfit_place place,
                       const gfit_symbol *symbol, float *f) {
    const gfit_moments m = central(segment->ink.moments);
    const float aspect = gfit_aspect(m.xx, m.xy, m.yy), *clearance = segment->clearance;
    const float size = misfit(symbol->size, place.size), width = misfit(symbol->width, aspect);
    f[place.size > symbol->size.mean ? GFIT_TOO_HIGH : GFIT_TOO_LOW] = size;
    f[aspect > symbol->width.mean ? GFIT_TOO_WIDE : GFIT_TOO_NARROW] = width;
    f[GFIT_OFF_LINE] = misfit(symbol->drop, place.drop);
    f[GFIT_VAGUENESS] = logf(symbol->size.deviation * symbol->drop.deviation / 0.028F);
    f[GFIT_SPAN] =
        gfit_max(width_of(image, &segment->ink) - expf(symbol->size.mean + symbol->width.mean), 0);
    f[GFIT_WIDTH] = gfit_max(width_of(image, &segment->ink) - 1, 0);
    f[GFIT_FLATNESS] = gfit_max(aspect, 0);
    f[GFIT_CUTS] = (float)segment->cuts;
    f[GFIT_CUT_INK] = segment->cut_ink;
    f[GFIT_CUTS_BY_LENGTH] = (float)segment->cuts / (length_of(image, &segment->ink) + 0.5F);
    f[GFIT_PARTS] = logf((float)segment->parts);
    f[GFIT_SECOND_PART] = gfit_min(segment->second_part, 1) * gfit_min(segment->second_part, 1);
    f[GFIT_INNER_GAP] = segment->inner_gap;
    f[GFIT_GAP_EXCESS] =
        gfit_max(segment->inner_gap - gfit_max(gfit_min(clearance[0], clearance[1]), 0) / 2, 0);
    f[GFIT_CLEARANCE] =
        gfit_clamp(clearance[0], 0, AMPLE_CLEARANCE) + gfit_clamp(clearance[1], 0, AMPLE_CLEARANCE);
    f[GFIT_OVERLAP] = overlap_of(segment);
    f[GFIT_FAINTNESS] = faintness_of(image, &segment->ink);
    f[GFIT_AT_BORDER] = at_border(image, &segment->ink);
    if (segment->shared.moments.mass > 0) {
        f[GFIT_SHARED] = 1;
        f[GFIT_SHARED_LENGTH] = length_of(image, &segment->shared);
        f[GFIT_SHARED_WIDTH] = 2 * width_of(image, &segment->shared);
        f[GFIT_SHARED_HEIGHT] = (float)gfit_box_height(segment->shared.box) / image->unit;
    }
    return size + f[GFIT_OFF_LINE];
}

static void add_match(const gfit_symbol *symbol, const gfit_evidence *evidence, const gfit_arc *arc,
                      float length, float *f) {
    const float distance = arc->distance - USUAL_DISTANCE;
    f[GFIT_KNOWN] = 1;
    f[GFIT_KNOWN_LENGTH] = length;
    f[GFIT_EXAMPLES] = symbol->examples / 4;
    f[GFIT_EXAMPLES_LENGTH] = symbol->examples / 4 * length;
    f[GFIT_FREQUENCY] = symbol->frequency;
    f[GFIT_DISTANCE] = distance;
    f[GFIT_DISTANCE_LENGTH] = distance * length;
    f[GFIT_RIVAL] = arc->distance - evidence->least_distance;
    f[GFIT_CONTRAST] = arc->distance - evidence->mean_distance + USUAL_CONTRAST;
    f[GFIT_CONTRAST_LENGTH] = f[GFIT_CONTRAST] * length;
    f[GFIT_LEAD] = gfit_clamp(arc->distance - evidence->second_distance, -AMPLE_MARGIN, 0);
    f[GFIT_NON_GLYPH] =
        gfit_clamp(arc->distance - evidence->non_glyph_distance, -AMPLE_MARGIN, AMPLE_MARGIN);
    f[GFIT_NON_GLYPH_LENGTH] = f[GFIT_NON_GLYPH] * length;
    f[GFIT_MISCUT] = arc->distance - arc->whole_distance;
    const float cut = gfit_min(f[GFIT_CUTS], 1);
    f[GFIT_MISCUT_IF_CUT] = cut * f[GFIT_MISCUT];
    f[GFIT_DISTANCE_IF_CUT] = cut * distance;
    f[GFIT_RIVAL_IF_CUT] = cut * f[GFIT_RIVAL];
    f[GFIT_NON_GLYPH_IF_CUT] = cut * f[GFIT_NON_GLYPH];
    const float few = expf(-symbol->examples / 4);
    f[GFIT_RIVAL_IF_FEW] = few * f[GFIT_RIVAL];
    f[GFIT_MISFIT_IF_FEW] = few * (f[GFIT_TOO_HIGH] + f[GFIT_TOO_LOW]);
    if (isnan(arc->score)) return;
    const float score = gfit_clamp(arc->score, LEAST_SCORE, MOST_SCORE) / 4;
    f[GFIT_SCORE] = score;
    f[GFIT_SCORE_LENGTH] = score * length;
    f[GFIT_SCORE_CUTS] = score * f[GFIT_CUTS];
    f[GFIT_LOG_PROBABILITY] = gfit_max(arc->log_probability, LEAST_LOG_PROBABILITY);
    f[GFIT_LOG_PROBABILITY_IF_CUT] = cut * f[GFIT_LOG_PROBABILITY];
    f[GFIT_LOG_PROBABILITY_IF_FEW] = few * f[GFIT_LOG_PROBABILITY];
    f[GFIT_FAMILIARITY] = logf(gfit_max(arc->familiarity, LEAST_FAMILIARITY));
}

void gfit_arc_features(const gfit_alphabet *alphabet, const gfit_segmented_line *line,
                       const gfit_evidence *evidence, const gfit_arc *arc,
                       float features[GFIT_FEATURES]) {
    const gfit_line_image *image = &line->image;
    const gfit_segment *segment = &line->segments[arc->segment];
    const gfit_symbol *symbol = &alphabet->symbols[arc->symbol];
    evidence += arc->segment;
    memset(features, 0, GFIT_FEATURES * sizeof *features);
    const int first_unread = arc->symbol == GFIT_SYMBOL_DIRT ? 0 : segment->piece_count;
    for (int i = first_unread; i < segment->piece_count + segment->stray_count; i++)
        add_dirt(image, &line->pieces.at[segment->pieces[i]], features);
    features[GFIT_DIRT_WITHIN] = (float)segment->stray_count;
    if (arc->symbol == GFIT_SYMBOL_DIRT) return;
    if (gfit_is_sign(arc->symbol)) {
        add_sign(image, segment, evidence->place, arc->symbol, symbol, features);
        return;
    }
    const float misplaced = add_glyph(image, segment, evidence->place, symbol, features);
    const float length = length_of(image, &segment->ink) / USUAL_LENGTH;
    if (arc->symbol != GFIT_SYMBOL_UNKNOWN) {
        add_match(symbol, evidence, arc, length, features);
        return;
    }
    features[GFIT_UNKNOWN] = 1;
    features[GFIT_UNKNOWN_WIDTH] = features[GFIT_WIDTH];
    features[GFIT_UNKNOWN_LENGTH] = length;
    features[GFIT_UNKNOWN_CUTS] = (float)segment->cuts;
    features[GFIT_UNKNOWN_MISFIT] = misplaced;
}
