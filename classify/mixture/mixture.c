#include "classify/mixture/mixture.h"

#include "classify/mixture/component.h"
#include "classify/mixture/tuning.h"

#include <math.h>
#include <stdlib.h>

enum { CODE = GFIT_CODE_SIZE };

/* The basis is rounded to multiples of the inverse of this, so that it compresses. That moves a
 * code less than its own rounding does. */
#define BASIS_STEPS 512.0F

typedef struct {
    const char *label;
    gfit_coded_glyphs glyphs; /* the new ones; there may be none */
    size_t parts;             /* that they are split into */
    size_t old_first, old_count;
    gfit_class_component *components; /* with room for the old ones and the parts */
    size_t count;
} mixed_class;

typedef struct {
    const gfit_model *old;
    size_t most;
    gfit_index glyphs; /* only their classes, codebook and codes */
    mixed_class *classes;
    size_t class_count;
    gfit_class_component *components;
    /* The finished templates, class after class. */
    gfit_member *templates;
    size_t *start;
    float *codes;
} mixing;

/* Lists the old classes and the new in one order, and returns how many components they may have. */
static size_t list_classes(mixing *m, const gfit_member *members) {
    const size_t olds = m->old ? m->old->index.class_count : 0, news = m->glyphs.class_count;
    size_t room = 0;
    for (size_t old = 0, new = 0; old < olds || new < news;) {
        const size_t first = m->glyphs.class_start[new];
        const int order = old == olds ? 1
                          : new == news
                              ? -1
                              : gfit_label_compare(m->old->labels[old], members[first].label);
        mixed_class *class = &m->classes[m->class_count++];
        if (order <= 0) {
            class->label = m->old->labels[old];
            class->old_first = m->old->index.class_start[old];
            class->old_count = gfit_index_class_size(&m->old->index, old++);
        }
        if (order >= 0) {
            const size_t size = gfit_index_class_size(&m->glyphs, new ++);
            class->label = members[first].label;
            class->glyphs =
                (gfit_coded_glyphs){members + first, gfit_index_code(&m->glyphs, first), size};
            class->parts = gfit_min(m->most, gfit_max(size / GFIT_FEWEST_AVERAGED, 1));
        }
        room += class->old_count + class->parts;
    }
    return room;
}

static gfit_status mix_class(void *shared, size_t c, const gfit_context *context,
                             gfit_error *error) {
    const mixing *m = shared;
    mixed_class *class = &m->classes[c];
    for (size_t k = 0; k < class->old_count; k++) {
        gfit_class_component *to = &class->components[k];
        const size_t from = class->old_first + k;
        memcpy(to->pixels, gfit_index_glyph(&m->old->index, from), sizeof to->pixels);
        memcpy(to->code, gfit_index_code(&m->old->index, from), sizeof to->code);
        to->moments = m->old->moments[from];
    }
    if (class->parts > 0)
        GFIT_TRY(gfit_class_components_fit(class->glyphs, class->parts,
                                           gfit_rng_stream(context->seed, c), context,
                                           class->components + class->old_count, error));
    class->count =
        gfit_class_components_reduce(class->components, class->old_count + class->parts, m->most);
    return GFIT_OK;
}

static void list_templates(mixing *m, gfit_transform_moments *moments) {
    for (size_t c = 0, at = 0; c < m->class_count; m->start[++c] = at)
        for (size_t k = 0; k < m->classes[c].count; k++, at++) {
            const gfit_class_component *component = &m->classes[c].components[k];
            m->templates[at] = (gfit_member){component->pixels, m->classes[c].label, at};
            for (int i = 0; i < CODE; i++) m->codes[at * CODE + i] = rintf(component->code[i]);
            moments[at] = component->moments;
        }
}

static gfit_status mix(mixing *m, gfit_model *model, const gfit_member *members, size_t count,
                       const gfit_context *context, gfit_error *error) {
    const gfit_precoded kept = {.codebook = m->old ? &m->old->index.codebook : NULL};
    GFIT_TRY(gfit_index_encode(members, count, kept, context, &m->glyphs, error));
    for (size_t i = 0; i < GFIT_DESCRIPTOR_SIZE * CODE; i++)
        m->glyphs.codebook.basis[i] =
            rintf(m->glyphs.codebook.basis[i] * BASIS_STEPS) / BASIS_STEPS;
    m->classes = calloc(m->glyphs.class_count + (m->old ? m->old->index.class_count : 0),
                        sizeof *m->classes);
    if (!m->classes) return gfit_fail_memory(error);
    const size_t room = list_classes(m, members);
    GFIT_TRY(gfit_check_class_count(m->class_count, error));
    m->components = malloc(room * sizeof *m->components);
    m->templates = malloc(room * sizeof *m->templates);
    m->start = calloc(m->class_count + 1, sizeof *m->start);
    m->codes = malloc(room * CODE * sizeof *m->codes);
    model->moments = malloc(room * sizeof *model->moments);
    if (!m->components || !m->templates || !m->start || !m->codes || !model->moments)
        return gfit_fail_memory(error);
    for (size_t c = 0, at = 0; c < m->class_count; c++) {
        m->classes[c].components = m->components + at;
        at += m->classes[c].old_count + m->classes[c].parts;
    }
    GFIT_TRY(gfit_parallel_try(context, "congealing", m->class_count, mix_class, m, error));
    list_templates(m, model->moments);
    /* With no glyphs of the old classes to push back, the new ones would drive them all away. */
    if (!m->old)
        GFIT_TRY(gfit_tune_codes((gfit_sorted_codes){m->codes, m->start},
                                 (gfit_sorted_codes){m->glyphs.codes, m->glyphs.class_start},
                                 m->class_count, context, error));

    const size_t total = m->start[m->class_count];
    const gfit_precoded coded = {&m->glyphs.codebook, m->codes, NULL, total};
    return gfit_model_index(model, m->templates, total, coded, context, error);
}

gfit_status gfit_mixture_fit(gfit_model *model, const gfit_model *old, const gfit_member *members,
                             size_t count, const gfit_context *context, gfit_error *error) {
    mixing m = {.old = old, .most = model->recipe.templates};
    const gfit_status status = mix(&m, model, members, count, context, error);
    gfit_index_free(&m.glyphs);
    free(m.classes);
    free(m.components);
    free(m.templates);
    free(m.start);
    free(m.codes);
    return status;
}

void gfit_mixture_note_exposure(const gfit_model *model, const gfit_context *context) {
    const size_t classes = gfit_model_classes(model), most = model->recipe.templates;
    size_t exposed = 0, limited = 0, first_exposed = 0, first_limited = 0;
    for (size_t c = classes; c-- > 0;) {
        const size_t glyphs = gfit_model_learnt(model, c);
        if (glyphs < GFIT_FEWEST_AVERAGED) {
            exposed++;
            first_exposed = c;
        } else if (glyphs < most * GFIT_FEWEST_AVERAGED) {
            limited++;
            first_limited = c;
        }
    }
    if (exposed)
        gfit_note(
            context,
            "warning: in %zu of %zu classes, such as \"%s\", the template averages fewer than "
            "%d images, and so shows them to whoever has the model",
            exposed, classes, model->labels[first_exposed], GFIT_FEWEST_AVERAGED);
    if (limited)
        gfit_note(context,
                  "warning: %zu of %zu classes, such as \"%s\", have under %zu templates, since "
                  "with that many a template would average fewer than %d images",
                  limited, classes, model->labels[first_limited], most, GFIT_FEWEST_AVERAGED);
}
