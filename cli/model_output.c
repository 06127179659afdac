#include "cli/model_output.h"

#include "cli/messages.h"
#include "cli/output.h"
#include "cli/text.h"

gfit_status cli_load_examples(const cli_data *data, const gfit_context *context,
                              gfit_glyphs **glyphs, gfit_error *error) {
    *glyphs = NULL;
    GFIT_TRY(cli_check_archive(data->outputs[0], GFIT_MODEL_FORMAT, error));
    return cli_data_load(data, context, glyphs, error);
}

size_t cli_count_examples(const gfit_model *model) {
    size_t examples = 0;
    for (size_t i = 0; i < gfit_model_classes(model); i++)
        examples += gfit_model_examples(model, i);
    return examples;
}

gfit_status cli_save_model(const gfit_model *model, const char *path, gfit_error *error) {
    GFIT_TRY(gfit_model_save(model, path, error));
    const size_t classes = gfit_model_classes(model);
    const size_t kept = cli_count_examples(model);
    size_t examples = 0;
    for (size_t i = 0; i < classes; i++) examples += gfit_model_learnt(model, i);
    char templates[64] = "";
    if (gfit_model_templates(model))
        snprintf(templates, sizeof templates, "%zu template%s of ", kept, cli_plural(kept));
    cli_message("wrote %s: %zu class%s, %s%zu example%s", path, classes, classes == 1 ? "" : "es",
                templates, examples, cli_plural(examples));
    return GFIT_OK;
}
