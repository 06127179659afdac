/* glyphfit density fit */
#include "base/text.h"
#include "cli/command.h"
#include "cli/density_output.h"
#include "cli/density_samples.h"
#include "cli/messages.h"
#include "cli/output.h"

#include <string.h>

typedef struct {
    const char *output, *weights;
    gfit_density_options density;
} settings;

static gfit_status parse_bandwidth(const char *text, void *member, gfit_error *error) {
    gfit_density_options *options = member;
    options->bandwidth = 0;
    if (strcmp(text, "cv") == 0)
        options->rule = GFIT_BANDWIDTH_CV;
    else if (strcmp(text, "plugin") == 0)
        options->rule = GFIT_BANDWIDTH_PLUGIN;
    else if (!gfit_parse_number(text, '.', &options->bandwidth) || !(options->bandwidth > 0))
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "expected a positive number, cv or plugin");
    return GFIT_OK;
}

static gfit_status parse_forget(const char *text, void *member, gfit_error *error) {
    double *forget = member;
    if (gfit_parse_number(text, '.', forget) && *forget > 0 && *forget <= 1) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_ARGUMENT, "expected a number above 0 and at most 1");
}

static gfit_status run(const cli_call *call, gfit_error *error) {
    const settings *given = call->settings;
    const char *path = call->operands[0];
    gfit_density_options options = given->density;
    options.size = sizeof options;
    GFIT_TRY(cli_density_check_output(given->output, path, error));

    cli_samples samples;
    gfit_density *density = NULL;
    gfit_status status =
        cli_samples_read(path, given->weights, &options, call->context, &samples, error);
    if (status == GFIT_OK) {
        status = gfit_density_fit_weighted(samples.values, samples.weights, samples.count,
                                           samples.width, &options, call->context, &density, error);
        status = cli_blame_data(status, path, error);
    }
    /* Headings that repeat or are empty are no names, and such columns go by position. */
    if (status == GFIT_OK && samples.names.count == samples.width)
        gfit_density_name_columns(density, samples.names.strings, NULL);
    if (status == GFIT_OK && samples.weights_name)
        status = gfit_density_name_weights(density, samples.weights_name, error);
    if (status == GFIT_OK) status = cli_density_save(density, given->output, error);
    gfit_density_free(density);
    cli_samples_free(&samples);
    return status;
}

static const cli_option fit_options[] = {
    CLI_OUTPUT_OPTION(settings, output, "FILE", "where to write the density, a .npz"),
    {.name = "space",
     .type = CLI_CHOICE,
     .offset = offsetof(settings, density.space),
     .value = "matrix|vector",
     .preset = "matrix",
     .help = "what a row is: a square matrix in row order, or a vector"},
    {.name = "group",
     .type = CLI_CHOICE,
     .offset = offsetof(settings, density.group),
     .value = "linear|affine|similarity|rigid|rotation",
     .preset = "linear",
     .help = "which matrices: any of positive determinant, maps with a shift, or rotations"},
    {.name = "reflections",
     .type = CLI_FLAG,
     .offset = offsetof(settings, density.reflections),
     .help = "admit negative determinants too"},
    CLI_WEIGHTS_OPTION(settings, weights),
    {.name = "kernel",
     .type = CLI_CHOICE,
     .offset = offsetof(settings, density.kernel),
     .value = "invariant|gaussian|online",
     .least = GFIT_KERNEL_INVARIANT,
     .help = "the estimator (default: invariant for matrices, gaussian for vectors)"},
    {.name = "bandwidth",
     .type = CLI_CUSTOM,
     .offset = offsetof(settings, density),
     .value = "H|cv|plugin",
     .parse = parse_bandwidth,
     .help = "the kernel's variance, or how to choose it: by leave-one-out, or by the plug-in "
             "rule (default: cv, and plugin for the online kernel)"},
    {.name = "length",
     .type = CLI_REAL,
     .offset = offsetof(settings, density.length),
     .value = "L",
     .least = 1e-100,
     .most = 1e100,
     .help = "the shift that counts as 1 in the distance (default: chosen from the samples)"},
    {.name = "forget",
     .type = CLI_CUSTOM,
     .offset = offsetof(settings, density.forget),
     .value = "F",
     .preset = "1",
     .parse = parse_forget,
     .help = "for the online kernel: multiply the older samples' weight by F at each new one"},
    {0},
};

const cli_command cli_density_fit = {
    .name = "density fit",
    .operands = "SAMPLES.csv",
    .summary = "estimate the density of some matrices or vectors",
    .description =
        "Each row is one sample: a matrix from 1x1 to 6x6, or a vector. An affine, similarity or "
        "rigid map of the plane or of space is a homogeneous matrix, with or without its last row. "
        "If a header names a11, a12 and so on, and tx, ty, those columns are taken, so the "
        "transforms.csv of congeal can be given as it is.\n"
        "The invariant and Gaussian kernels keep every sample. The online kernel keeps a small "
        "mixture however many it has seen.",
    .example = "glyphfit density fit aligned/transforms.csv -o density.npz\n"
               "glyphfit density fit poses.csv --group rigid --weights seconds -o density.npz\n"
               "glyphfit density fit points.csv --space vector --kernel online -o density.npz",
    .options = fit_options,
    .settings_size = sizeof(settings),
    .locks_output = true,
    .run = run,
};
