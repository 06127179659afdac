#include "read/teach/harvest.h"
#include "base/grow.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Two segments are about the same glyph if they share this much of their ink. */
static const float SAME_INK = 0.75F;
/* Wrong ink is worth remembering if, without the text, it would be a glyph with this probability.
 */
static const float TEMPTING = 0.02F;

static float shared_ink(const gfit_segmented_line *line, int first, int second) {
    const gfit_segment *a = &line->segments[first], *b = &line->segments[second];
    if (a->to <= b->from || b->to <= a->from) return 0;
    double both = 0;
    for (int i = 0; i < a->piece_count; i++)
        for (int j = 0; j < b->piece_count; j++)
            if (a->pieces[i] == b->pieces[j])
                both += line->pieces.at[a->pieces[i]].ink.moments.mass;
    return (float)(both / (a->ink.moments.mass + b->ink.moments.mass - both));
}

static float certainty_of(const gfit_segmented_line *line, const gfit_lattice *lattice,
                          const gfit_arc *own) {
    float sum = 0;
    for (const gfit_arc *arc = lattice->arcs; arc < lattice->arcs + lattice->count; arc++)
        if (arc->symbol == own->symbol && shared_ink(line, arc->segment, own->segment) > SAME_INK)
            sum += arc->posterior;
    return sum;
}

bool gfit_take_glyphs(const gfit_lesson *lesson, const gfit_readings *readings, gfit_harvest *out) {
    const gfit_path *path = &readings->path;
    out->glyphs = malloc((path->count + 1) * sizeof *out->glyphs);
    for (size_t k = 0; k < path->count && out->glyphs; k++) {
        if (!path->spelling[k]) continue;
        const gfit_arc *arc = &readings->lattice.arcs[path->arcs[k]];
        const gfit_segment *segment = &lesson->line.segments[arc->segment];
        gfit_found_glyph *glyph = &out->glyphs[out->count];
        *glyph = (gfit_found_glyph){lesson->text.labels[lesson->row ? 0 : out->count].text,
                                    arc->segment,
                                    certainty_of(&lesson->line, &readings->lattice, arc),
                                    segment->place,
                                    {0}};
        out->count++;
        if (!gfit_frame_segment(&lesson->line, segment, glyph->pixels)) return false;
    }
    return out->glyphs;
}

static bool is_found(const gfit_segmented_line *line, const gfit_harvest *harvest, int segment) {
    for (size_t i = 0; i < harvest->count; i++)
        if (shared_ink(line, harvest->glyphs[i].segment, segment) > SAME_INK) return true;
    return false;
}

/* The lattice's posteriors are those without the text. */
static bool take_non_glyphs(const gfit_segmented_line *line, const gfit_lattice *lattice,
                            gfit_harvest *out) {
    const gfit_arc *const end = lattice->arcs + lattice->count;
    for (const gfit_arc *arc = lattice->arcs; arc < end;) {
        const int segment = arc->segment;
        float as_class = 0;
        for (; arc < end && arc->segment == segment; arc++)
            if (arc->symbol >= GFIT_FIRST_CLASS) as_class += arc->posterior;
        if (as_class < TEMPTING || is_found(line, out, segment)) continue;
        uint8_t *room = realloc(out->non_glyphs, (out->non_glyph_count + 1) * GFIT_GLYPH_PIXELS);
        if (!room) return false;
        out->non_glyphs = room;
        room += out->non_glyph_count++ * GFIT_GLYPH_PIXELS;
        if (!gfit_frame_segment(line, &line->segments[segment], room)) return false;
    }
    return true;
}

static gfit_status align(const gfit_lesson *lesson, const gfit_alphabet *alphabet, gfit_stage stage,
                         gfit_harvest *out, gfit_error *error) {
    int symbols[GFIT_MAX_LINE_LENGTH];
    const gfit_search_request request = {alphabet, &gfit_default_search_weights, &lesson->line,
                                         gfit_lesson_constraint(lesson, alphabet, symbols), stage};
    gfit_readings readings;
    gfit_status status = gfit_search_line(&request, &readings, error);
    double log_free;
    if (status == GFIT_OK && readings.path.count > 0) {
        if (gfit_take_glyphs(lesson, &readings, out) &&
            gfit_sum_paths(&readings.lattice, &(gfit_constraint){0}, &log_free) &&
            take_non_glyphs(&lesson->line, &readings.lattice, out))
            out->surprise = (log_free - readings.log_total) / (double)lesson->text.count;
        else
            status = gfit_fail_memory(error);
    }
    gfit_readings_free(&readings);
    return status;
}

/* Returns the model's half norms with those of the harvest's glyphs made infinite, or null if
 * memory runs out. */
static float *hide_examples(const gfit_model *model, const gfit_harvest *harvest) {
    const gfit_index *index = &model->index;
    float *half_norms = gfit_copy_of(index->table.half_norms, index->count * sizeof *half_norms);
    if (!half_norms) return NULL;
    for (const gfit_found_glyph *own = harvest->glyphs; own < harvest->glyphs + harvest->count;
         own++) {
        const size_t c = gfit_model_find(model, own->label);
        if (c == GFIT_NONE) continue;
        for (size_t i = index->class_start[c]; i < index->class_start[c + 1]; i++)
            if (memcmp(gfit_index_glyph(index, i), own->pixels, GFIT_GLYPH_PIXELS) == 0)
                half_norms[i] = INFINITY;
    }
    return half_norms;
}

gfit_status gfit_harvest_line(const gfit_lesson *lesson, const gfit_alphabet *alphabet,
                              gfit_harvest *harvest, gfit_error *error) {
    gfit_harvest found = {.surprise = INFINITY};
    gfit_alphabet own = *alphabet;
    float *half_norms = NULL;
    if (harvest->count > 0 && alphabet->model) {
        own.half_norms = half_norms = hide_examples(alphabet->model, harvest);
        if (!half_norms) return gfit_fail_memory(error);
    }
    /* Only the codes can be hidden. */
    const gfit_stage stage = half_norms ? GFIT_BY_CODES : GFIT_BY_ALIGNMENT;
    const gfit_status status = lesson->line.count && lesson->text.count
                                   ? align(lesson, &own, stage, &found, error)
                                   : GFIT_OK;
    for (size_t i = 0; i < found.count; i++)
        found.changes +=
            i >= harvest->count || found.glyphs[i].segment != harvest->glyphs[i].segment;
    free(half_norms);
    gfit_harvest_free(harvest);
    *harvest = found;
    return status;
}

void gfit_harvest_free(gfit_harvest *harvest) {
    free(harvest->glyphs);
    free(harvest->non_glyphs);
    *harvest = (gfit_harvest){0};
}
