/* glyphfit density update */
#include "cli/command.h"
#include "cli/density_output.h"
#include "cli/density_samples.h"
#include "cli/messages.h"
#include "cli/output.h"

typedef struct {
    const char *output, *weights;
} settings;

static gfit_status run(const cli_call *call, gfit_error *error) {
    const settings *given = call->settings;
    const char *path = call->operands[1];
    GFIT_TRY(cli_density_check_output(given->output, path, error));
    gfit_density *density;
    GFIT_TRY(gfit_density_load(call->operands[0], &density, error));

    cli_samples samples;
    gfit_status status =
        cli_samples_read_for(path, given->weights, gfit_density_weights_name(density), density,
                             call->context, &samples, error);
    if (status == GFIT_OK) {
        status = gfit_density_update_weighted(density, samples.values, samples.weights,
                                              samples.count, call->context, error);
        status = cli_blame_data(status, path, error);
    }
    if (status == GFIT_OK && samples.weights_name)
        status = gfit_density_name_weights(density, samples.weights_name, error);
    if (status == GFIT_OK) status = cli_density_save(density, given->output, error);
    gfit_density_free(density);
    cli_samples_free(&samples);
    return status;
}

static const cli_option update_options[] = {
    CLI_OUTPUT_OPTION(settings, output, "FILE",
                      "where to write the new density; it may be the old one"),
    CLI_WEIGHTS_OPTION(settings, weights),
    {0},
};

const cli_command cli_density_update = {
    .name = "density update",
    .operands = "FILE SAMPLES.csv",
    .summary = "add samples to a saved density",
    .description = "The result is what one fit to the old samples and then the new ones would "
                   "have given, with the options that the density was made with. That includes its "
                   "column of weights, unless --weights names another.",
    .example = "glyphfit density update density.npz more.csv -o density.npz",
    .options = update_options,
    .settings_size = sizeof(settings),
    .locks_output = true,
    .run = run,
};
