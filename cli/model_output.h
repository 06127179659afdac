/* What the two commands that write a model, train and add, have in common. */
#ifndef GFIT_CLI_MODEL_OUTPUT_H
#define GFIT_CLI_MODEL_OUTPUT_H

#include "cli/input.h"
#include "cli/output.h"

#include <glyphfit/classify.h>

/* The entry for a command's table. */
#define CLI_MODEL_OUTPUT_OPTION(settings_type, member)                                             \
    CLI_OUTPUT_OPTION(                                                                             \
        settings_type, member, "MODEL",                                                            \
        "the .npz file to write; it replaces no file but a model, and only once it is complete")

/* Reads labelled images, once the model's path, data->outputs[0], is known to be writable. Free
 * *glyphs even after a failure. */
gfit_status cli_load_examples(const cli_data *data, const gfit_context *context,
                              gfit_glyphs **glyphs, gfit_error *error);

size_t cli_count_examples(const gfit_model *model);

/* Saves the model and says so. */
gfit_status cli_save_model(const gfit_model *model, const char *path, gfit_error *error);

#endif
