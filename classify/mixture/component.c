#include "classify/mixture/component.h"

#include "base/arithmetic.h"
#include "classify/features/kmeans.h"
#include "congeal/stack.h"
#include "congeal/template.h"

#include <math.h>
#include <stdlib.h>

enum {
    CODE = GFIT_CODE_SIZE,
    /* The members of a part are alike, so they settle soon. */
    SWEEPS = 4,
    /* A template's grey levels are this far apart, which halves it in the file. */
    GREY_STEP = 15,
};

static gfit_status congeal_part(gfit_coded_glyphs glyphs, const gfit_assignment *part, size_t size,
                                const gfit_context *context, gfit_class_component *out,
                                gfit_error *error) {
    const uint8_t *sample[GFIT_AMPLE_STACK];
    gfit_affine transforms[GFIT_AMPLE_STACK];
    const gfit_stack stack = {.glyphs = sample,
                              .count = gfit_min((size_t)GFIT_AMPLE_STACK, size),
                              .transforms = transforms,
                              .mean = out->pixels};
    for (size_t k = 0; k < stack.count; k++)
        sample[k] = glyphs.members[part[gfit_evenly(k, stack.count, size)].item].pixels;
    GFIT_TRY(
        gfit_stack_congeal(&stack, &(gfit_congeal_options){.max_sweeps = SWEEPS}, context, error));
    for (int p = 0; p < GFIT_GLYPH_PIXELS; p++)
        out->pixels[p] = (uint8_t)((out->pixels[p] + GREY_STEP / 2) / GREY_STEP * GREY_STEP);

    gfit_template template;
    gfit_template_make(out->pixels, &template);
    for (size_t k = 0; k < stack.count; k++)
        transforms[k] = gfit_template_transform(&template, sample[k]);
    out->moments = gfit_moments_of(transforms, stack.count);
    out->moments.count = (float)size;
    memset(out->code, 0, sizeof out->code);
    for (size_t k = 0; k < size; k++)
        for (int i = 0; i < CODE; i++)
            out->code[i] += glyphs.codes[part[k].item * CODE + i] / (float)size;
    return GFIT_OK;
}

gfit_status gfit_class_components_fit(gfit_coded_glyphs glyphs, size_t parts, gfit_rng rng,
                                      const gfit_context *context, gfit_class_component *components,
                                      gfit_error *error) {
    gfit_assignment *all = malloc(glyphs.count * sizeof *all);
    if (!all) return gfit_fail_memory(error);
    gfit_status status = gfit_kmeans(glyphs.codes, glyphs.count, parts, &rng, all, error);
    for (size_t first = 0, size; first < glyphs.count && status == GFIT_OK; first += size) {
        const gfit_assignment *part = all + first;
        for (size = 1; first + size < glyphs.count && part[size].cluster == part->cluster;) size++;
        status = congeal_part(glyphs, part, size, context, &components[part->cluster], error);
    }
    free(all);
    return status;
}

/* The larger keeps its frame, and the smaller is aligned to it. */
static void absorb(gfit_class_component *larger, const gfit_class_component *smaller) {
    gfit_affine transform;
    uint8_t aligned[GFIT_GLYPH_PIXELS];
    gfit_align(smaller->pixels, larger->pixels, &transform);
    gfit_warp(smaller->pixels, &transform, aligned);
    gfit_moments_pool(&larger->moments, smaller->moments, transform);
    const float share = smaller->moments.count / larger->moments.count;
    for (int p = 0; p < GFIT_GLYPH_PIXELS; p++)
        larger->pixels[p] += (uint8_t)lrintf(share * (float)(aligned[p] - larger->pixels[p]));
    for (int i = 0; i < CODE; i++) larger->code[i] += share * (smaller->code[i] - larger->code[i]);
}

static int larger_first(const void *left, const void *right) {
    const gfit_class_component *a = left, *b = right;
    if (a->moments.count != b->moments.count) return a->moments.count > b->moments.count ? -1 : 1;
    return memcmp(a->pixels, b->pixels, sizeof a->pixels);
}

size_t gfit_class_components_reduce(gfit_class_component *components, size_t count, size_t most) {
    for (;; count--) {
        qsort(components, count, sizeof *components, larger_first);
        const bool too_small = components[count - 1].moments.count < GFIT_FEWEST_AVERAGED;
        if (count == 1 || (count <= most && !too_small)) return count;
        size_t larger = 0, smaller = count - 1;
        float least = INFINITY;
        for (size_t j = too_small ? count - 1 : 1; j < count; j++)
            for (size_t i = 0; i < j; i++) {
                const float distance = gfit_code_distance(components[i].code, components[j].code);
                if (distance >= least) continue;
                least = distance;
                larger = i;
                smaller = j;
            }
        absorb(&components[larger], &components[smaller]);
        components[smaller] = components[count - 1];
    }
}
