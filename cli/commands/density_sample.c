/* glyphfit density sample */
#include "base/arithmetic.h"
#include "base/context.h"
#include "cli/command.h"
#include "cli/density_output.h"
#include "cli/messages.h"

#include <stdlib.h>

/* Draws are printed this many at a time, so that memory does not grow with the count. */
enum { BATCH = 4096 };

typedef struct {
    size_t count;
} settings;

static gfit_status print_draws(const gfit_density *density, const cli_call *call, double *batch,
                               gfit_error *error) {
    const size_t count = ((const settings *)call->settings)->count;
    const gfit_context quiet = cli_without_progress(call->context);
    for (size_t done = 0; done < count;) {
        const size_t size = gfit_min(count - done, BATCH);
        const gfit_status status = gfit_density_sample(density, done, size, &quiet, batch, error);
        GFIT_TRY(cli_blame_data(status, call->operands[0], error));
        GFIT_TRY(cli_print_rows(batch, size, gfit_density_width(density), error));
        done += size;
        GFIT_TRY(gfit_progress(call->context, "sampling", done, count, error));
    }
    return GFIT_OK;
}

static gfit_status run(const cli_call *call, gfit_error *error) {
    gfit_density *density;
    GFIT_TRY(gfit_density_load(call->operands[0], &density, error));
    double *batch = calloc(BATCH * gfit_density_width(density), sizeof *batch);
    const gfit_status status =
        batch ? print_draws(density, call, batch, error) : gfit_fail_memory(error);
    free(batch);
    gfit_density_free(density);
    return status;
}

static const cli_option sample_options[] = {
    {.name = "count",
     .required = true,
     .type = CLI_COUNT,
     .offset = offsetof(settings, count),
     .value = "N",
     .least = 1,
     .help = "how many samples to draw"},
    {0},
};

const cli_command cli_density_sample = {
    .name = "density sample",
    .operands = "FILE",
    .summary = "draw random samples from a density",
    .description = "Prints one sample a row, as CSV without a header. Equal seeds give equal "
                   "draws, and a larger count begins with the draws of a smaller one.",
    .example = "glyphfit density sample density.npz --count 100 --seed 1",
    .options = sample_options,
    .settings_size = sizeof(settings),
    .run = run,
};
