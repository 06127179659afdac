#include "tests/fuzz/fuzz.h"

#include "base/random.h"

#include <glyphfit/density.h>

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 5, MAX_SEED_WIDTH = 9 };

/* As a matrix, each is near the identity. */
static void make_samples(double *samples, size_t count, size_t width) {
    const size_t side = (size_t)ceil(sqrt((double)width));
    gfit_rng rng = gfit_rng_stream(0, 0);
    for (size_t i = 0; i < count * width; i++)
        samples[i] = (i % width % (side + 1) == 0) + 0.1 * gfit_rng_normal(&rng);
}

static void write_seed(gfit_density_options options, size_t width) {
    double samples[SAMPLES * MAX_SEED_WIDTH];
    make_samples(samples, SAMPLES, width);
    options.size = sizeof options;
    gfit_density *density;
    fuzz_require(gfit_density_fit_weighted(
                     samples, options.reflections ? (double[SAMPLES]){1, 2, 3, 4, 5} : NULL,
                     SAMPLES, width, &options, &FUZZ_CONTEXT, &density, NULL) == GFIT_OK);
    fuzz_require(gfit_density_save(density, fuzz_scratch_path(), NULL) == GFIT_OK);
    gfit_density_free(density);
    fuzz_seed_from_zip();
}

void fuzz_write_seeds(void) {
    write_seed((gfit_density_options){0}, 9);
    for (gfit_kernel kernel = GFIT_KERNEL_INVARIANT; kernel <= GFIT_KERNEL_ONLINE; kernel++) {
        write_seed((gfit_density_options){.kernel = kernel}, 4);
        if (kernel != GFIT_KERNEL_INVARIANT)
            write_seed((gfit_density_options){.space = GFIT_SPACE_VECTOR, .kernel = kernel}, 2);
        if (kernel != GFIT_KERNEL_GAUSSIAN)
            write_seed((gfit_density_options){.group = GFIT_GROUP_AFFINE,
                                              .kernel = kernel,
                                              .reflections = true},
                       6);
    }
}

/* Whatever loads must be safe to use. */
void fuzz_read(const char *path, gfit_head head) {
    (void)head;
    gfit_density *density;
    if (gfit_density_load(path, &density, NULL) != GFIT_OK) return;
    const size_t width = gfit_density_width(density);
    double *sample = malloc(width * sizeof *sample), log_density;
    fuzz_require(sample);
    make_samples(sample, 1, width);
    gfit_density_score(density, sample, 1, GFIT_MEASURE_DEFAULT, &FUZZ_CONTEXT, &log_density, NULL);
    gfit_density_update(density, sample, 1, &FUZZ_CONTEXT, NULL);
    gfit_density_sample(density, 0, 1, &FUZZ_CONTEXT, sample, NULL);
    free(sample);
    gfit_density_free(density);
}
