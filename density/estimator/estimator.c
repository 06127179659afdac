#include "density/estimator/estimator.h"

#include "density/bandwidth/length.h"
#include "density/numeric/limits.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DRAW_ATTEMPTS = 1000 };

static gfit_status keep_weights(gfit_density *density, gfit_samples samples, gfit_error *error) {
    const size_t known = density->weights ? density->kept : 0;
    double *all = realloc(density->weights, (density->kept + samples.count) * sizeof *all);
    if (!all) return gfit_fail_memory(error);
    for (size_t i = known; i < density->kept; i++) all[i] = 1;
    for (size_t i = 0; i < samples.count; i++) all[density->kept + i] = gfit_weight_at(&samples, i);
    density->weights = all;
    return GFIT_OK;
}

gfit_status gfit_density_keep(gfit_density *density, gfit_samples samples, gfit_error *error) {
    if (samples.count == 0) return GFIT_OK;
    if (samples.weights || density->weights) GFIT_TRY(keep_weights(density, samples, error));
    const size_t sample_bytes = density->width * sizeof *samples.values;
    double *all = realloc(density->samples, (density->kept + samples.count) * sample_bytes);
    if (!all) return gfit_fail_memory(error);
    memcpy(all + density->kept * density->width, samples.values, samples.count * sample_bytes);
    density->samples = all;
    density->kept += samples.count;
    return GFIT_OK;
}

gfit_samples gfit_density_kept(const gfit_density *density) {
    return (gfit_samples){density->samples, density->weights, density->kept, density->width};
}

bool gfit_density_draw(const gfit_density *density, gfit_rng *rng, double *sample) {
    /* A Gaussian on the entries reaches every matrix, whatever its determinant. */
    const gfit_lie_group *group = density->estimator->on_haar ? density->group : NULL;
    for (int attempt = 0; attempt < MAX_DRAW_ATTEMPTS; attempt++) {
        density->estimator->draw(density, rng, sample);
        if (!(group ? gfit_group_fault(group, density->options.reflections, sample, density->width)
                    : gfit_values_fault(sample, density->width)))
            return true;
    }
    return false;
}

gfit_status gfit_density_choose_length(gfit_density *density, gfit_error *error) {
    if (density->options.length != 0 || !density->group->shifts) return GFIT_OK;
    const gfit_samples kept = gfit_density_kept(density);
    const double given = density->options.bandwidth;
    density->length = density->default_length;
    return gfit_length_choose(density->group, &kept,
                              given != 0 ? given : density->default_bandwidth, &density->length,
                              error);
}

void gfit_density_default_bandwidth(gfit_density *density, const gfit_context *context) {
    density->bandwidth = density->default_bandwidth;
    gfit_note(context, "no two samples differ, so the bandwidth has its default as a floor");
}
