/* glyphfit density score */
#include "cli/command.h"
#include "cli/density_output.h"
#include "cli/density_samples.h"

#include <stdlib.h>

typedef struct {
    gfit_measure measure;
} settings;

static gfit_status print_scores(const gfit_density *density, const cli_samples *samples,
                                const cli_call *call, gfit_error *error) {
    const settings *given = call->settings;
    double *scores = calloc(samples->count, sizeof *scores);
    if (!scores) return gfit_fail_memory(error);
    gfit_status status = gfit_density_score(density, samples->values, samples->count,
                                            given->measure, call->context, scores, error);
    if (status == GFIT_OK) status = cli_print_rows(scores, samples->count, 1, error);
    free(scores);
    return status;
}

static gfit_status run(const cli_call *call, gfit_error *error) {
    gfit_density *density;
    GFIT_TRY(gfit_density_load(call->operands[0], &density, error));
    cli_samples samples;
    gfit_status status = cli_samples_read_for(call->operands[1], NULL, NULL, density, call->context,
                                              &samples, error);
    if (status == GFIT_OK) status = print_scores(density, &samples, call, error);
    gfit_density_free(density);
    cli_samples_free(&samples);
    return status;
}

static const cli_option score_options[] = {
    {.name = "measure",
     .type = CLI_CHOICE,
     .offset = offsetof(settings, measure),
     .value = "lebesgue|haar|auto",
     .preset = "auto",
     .help = "per dT, the volume of the entries, or per the left Haar measure; auto is dT on the "
             "linear group and Haar on the others"},
    {0},
};

const cli_command cli_density_score = {
    .name = "density score",
    .operands = "FILE SAMPLES.csv",
    .summary = "print the log density of each sample",
    .description = "Prints one natural logarithm a line, to 17 digits, and -inf where the density "
                   "is zero. If any row is not a valid sample, nothing is printed.",
    .example = "glyphfit density score density.npz aligned/transforms.csv --measure haar",
    .options = score_options,
    .settings_size = sizeof(settings),
    .run = run,
};
