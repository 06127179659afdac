#include "experiments/image_set.h"

#include "base/string_set.h"
#include "experiments/experiment.h"

#include <stdlib.h>
#include <string.h>

/* The baseline holds every example's pixels as floats. */
enum { MAX_AREA = 128 * 128 };

gfit_status gfit_image_set_new(size_t room, size_t width, size_t height, gfit_image_set *set,
                               gfit_error *error) {
    *set = (gfit_image_set){0, width, height, calloc(room + 1, width * height),
                            calloc(room + 1, sizeof *set->labels)};
    return set->pixels && set->labels ? GFIT_OK : gfit_fail_memory(error);
}

void gfit_image_set_free(gfit_image_set *set) {
    free(set->pixels);
    free(set->labels);
    *set = (gfit_image_set){0};
}

void gfit_image_set_append(gfit_image_set *set, const gfit_image_set *from, size_t i) {
    memcpy(gfit_image_set_at(set, set->count), gfit_image_set_at(from, i),
           set->width * set->height);
    set->labels[set->count++] = from->labels[i];
}

/* Writes the mean of the input's colours, inverted if that is darker where the ink was found. */
static void copy_bright_on_dark(const gfit_picture *input, const gfit_picture *ink, uint8_t *out) {
    const size_t area = input->width * input->height;
    uint64_t greys = 0, inks = 0, products = 0;
    for (size_t i = 0; i < area; i++) {
        const uint8_t *pixel = input->pixels + i * input->colours;
        out[i] = input->colours == 1 ? *pixel : (uint8_t)((pixel[0] + pixel[1] + pixel[2]) / 3);
        greys += out[i];
        inks += ink->pixels[i];
        products += (uint64_t)out[i] * ink->pixels[i];
    }
    if (products * area >= greys * inks) return;
    for (size_t i = 0; i < area; i++) out[i] = UINT8_MAX - out[i];
}

gfit_status gfit_image_set_of(const gfit_glyphs *glyphs, gfit_image_set *set, gfit_error *error) {
    const gfit_glyph *first = gfit_glyphs_at(glyphs, 0);
    const size_t width = first->image_width, height = first->image_height;
    *set = (gfit_image_set){0};
    for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, i);
        if (glyph->image_width != width || glyph->image_height != height ||
            width * height > MAX_AREA)
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "%s: image %zu is %zux%zu; comparing pixels takes images of one size, "
                             "and of %d pixels at most",
                             glyph->input, glyph->index, glyph->image_width, glyph->image_height,
                             MAX_AREA);
    }
    GFIT_TRY(gfit_image_set_new(gfit_glyphs_count(glyphs), width, height, set, error));
    for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, i);
        if (!glyph->label) continue;
        if (glyph->state == GFIT_GLYPH_INKED)
            copy_bright_on_dark(gfit_glyphs_input(glyphs, i), gfit_glyphs_ink(glyphs, i),
                                gfit_image_set_at(set, set->count));
        set->labels[set->count++] = glyph->label;
    }
    return GFIT_OK;
}

/* Moves to the front of `order` the first `per_class` of each label, and counts them in *kept. */
static bool limit_classes(const gfit_image_set *all, size_t per_class, size_t *order,
                          size_t *kept) {
    gfit_string_set labels = {0};
    size_t *sizes = calloc(all->count, sizeof *sizes), number;
    bool fine = sizes;
    *kept = 0;
    for (size_t i = 0; fine && i < all->count; i++) {
        fine = gfit_string_set_add(&labels, all->labels[order[i]], &number);
        if (fine && sizes[number]++ < per_class) order[(*kept)++] = order[i];
    }
    gfit_string_set_clear(&labels);
    free(sizes);
    return fine;
}

gfit_status gfit_image_set_sample(const gfit_image_set *all, size_t most, size_t per_class,
                                  gfit_rng rng, gfit_image_set *sample, gfit_error *error) {
    *sample = (gfit_image_set){0};
    size_t *order = gfit_choose_positions(&rng, all->count, all->count), count = all->count;
    if (!order || (per_class && !limit_classes(all, per_class, order, &count))) {
        free(order);
        return gfit_fail_memory(error);
    }
    if (most && most < count) count = most;
    const gfit_status status = gfit_image_set_new(count, all->width, all->height, sample, error);
    for (size_t i = 0; status == GFIT_OK && i < count; i++)
        gfit_image_set_append(sample, all, order[i]);
    free(order);
    return status;
}

gfit_status gfit_image_set_frame(const gfit_image_set *set, const gfit_context *context,
                                 gfit_glyphs **out, gfit_error *error) {
    *out = gfit_glyphs_new();
    if (!*out) return gfit_fail_memory(error);
    return gfit_glyphs_add(*out, set->pixels, set->count, set->height, set->width,
                           set->labels[0] ? set->labels : NULL, GFIT_INK_AUTO, context, error);
}
