/* glyphfit add */
#include "cli/command.h"
#include "cli/messages.h"
#include "cli/model_output.h"
#include "cli/transcripts.h"

typedef struct {
    const char *output;
    gfit_source_options input;
    cli_lines lines;
} add_settings;

static gfit_status run(const cli_call *call, gfit_error *error) {
    const add_settings *settings = call->settings;
    const char *const outputs[] = {settings->output, NULL};
    cli_data data = {.paths = call->operands + 1,
                     .count = call->operand_count - 1,
                     .options = settings->input,
                     .outputs = outputs,
                     .training = &(gfit_train_options){.size = sizeof(gfit_train_options)}};
    GFIT_TRY(cli_check_lines(&settings->lines, &data, error));
    gfit_model *old, *grown = NULL;
    GFIT_TRY(gfit_model_load(call->operands[0], &old, error));
    data.examples = cli_count_examples(old);
    gfit_glyphs *glyphs = NULL;
    const bool teaching = cli_has_lines(&settings->lines);
    gfit_status status = teaching
                             ? cli_teach(&settings->lines, &data, old, call->context, &grown, error)
                             : cli_load_examples(&data, call->context, &glyphs, error);
    if (status == GFIT_OK && !teaching)
        status = cli_blame_data(gfit_model_add(old, glyphs, call->context, &grown, error),
                                data.paths[0], error);
    gfit_glyphs_free(glyphs);
    gfit_model_free(old);
    if (status == GFIT_OK) status = cli_save_model(grown, settings->output, error);
    gfit_model_free(grown);
    return status;
}

static const cli_option options[] = {
    CLI_MODEL_OUTPUT_OPTION(add_settings, output),
    CLI_TEACHING_OPTIONS(add_settings, lines),
    CLI_INPUT_OPTIONS(add_settings, input),
    {0},
};

const cli_command cli_add = {
    .name = "add",
    .operands = "MODEL [DATA...]",
    .summary = "teach a model more examples, or a new class",
    .description = "Writes a model that knows all that MODEL does and the labelled images too, "
                   "whether of its classes or of new ones. The output may be MODEL "
                   "itself.\n" CLI_DATA_HELP,
    .example = "glyphfit add model.npz my-seven.jpg --label 7 -o model.npz\n"
               "glyphfit add builtin:digits --transcripts cheques.csv -o cheques.npz",
    .options = options,
    .settings_size = sizeof(add_settings),
    .locks_output = true,
    .run = run,
};
