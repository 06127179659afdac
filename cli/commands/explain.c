/* glyphfit explain */
#include "base/arithmetic.h"
#include "cli/answers.h"
#include "cli/command.h"
#include "cli/draw/explanation.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "cli/text.h"

enum {
    MAX_ROWS = 20,
    SKIPPED_AT_ONCE = 1024, /* images, on the way to the one asked for */
};

typedef struct {
    const char *output;
    size_t index, top;
    gfit_score score;
    gfit_source_options input;
} explain_settings;

typedef struct {
    gfit_model *model;
    gfit_source *source;
    gfit_glyphs *glyphs; /* the one image */
} explainer;

static gfit_status read_glyph(const cli_call *call, explainer *held, gfit_error *error) {
    const size_t index = ((const explain_settings *)call->settings)->index;
    for (size_t passed = 0; passed <= index;) {
        const size_t ahead = index - passed;
        const size_t limit = ahead == 0 ? 1 : gfit_min(ahead, SKIPPED_AT_ONCE);
        gfit_glyphs_clear(held->glyphs);
        if (ahead == 0) gfit_glyphs_keep(held->glyphs, GFIT_KEEP_ALL);
        GFIT_TRY(gfit_source_read(held->source, limit, call->context, held->glyphs, error));
        passed += gfit_glyphs_count(held->glyphs);
        if (gfit_glyphs_count(held->glyphs) < limit)
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "%s: holds %zu image%s, numbered from 0, so none is number %zu",
                             call->operands[1], passed, cli_plural(passed), index);
    }
    return cli_check_readable(gfit_glyphs_at(held->glyphs, 0), error);
}

static gfit_status explain(const cli_call *call, explainer *held, gfit_error *error) {
    const explain_settings *settings = call->settings;
    const char *const outputs[] = {settings->output, NULL};
    cli_data data = {
        .paths = call->operands + 1, .count = 1, .options = settings->input, .outputs = outputs};
    cli_data_without_labels(&data);
    GFIT_TRY(cli_check_distinct(settings->output, call->operands[0], error));
    GFIT_TRY(cli_check_picture(settings->output, error));
    GFIT_TRY(gfit_model_load(call->operands[0], &held->model, error));
    GFIT_TRY(cli_data_open(&data, 0, call->context, &held->source, error));
    GFIT_TRY(read_glyph(call, held, error));

    gfit_match matches[MAX_ROWS];
    const gfit_classify_options options = {
        .size = sizeof options, .score = settings->score, .top = settings->top};
    GFIT_TRY(gfit_explain(held->model, held->glyphs, 0, &options, call->context, matches, error));
    const cli_explanation explanation = {
        .model = held->model,
        .score = settings->score,
        .input = gfit_glyphs_input(held->glyphs, 0),
        .ink = gfit_glyphs_ink(held->glyphs, 0),
        .all_ink = gfit_glyphs_all_ink(held->glyphs, 0),
        .one_of_many = gfit_source_count(held->source) != 1,
        .glyph = gfit_glyphs_at(held->glyphs, 0),
        .matches = matches,
        .match_count = cli_count_matches(matches, settings->top),
    };
    GFIT_TRY(cli_draw_explanation(&explanation, settings->output, error));
    if (explanation.match_count == 0)
        cli_message("wrote %s: the image is blank", settings->output);
    else
        cli_message("wrote %s: read as '%s', with probability %.4f", settings->output,
                    gfit_model_label(held->model, matches[0].class_index), matches[0].probability);
    return GFIT_OK;
}

static gfit_status run(const cli_call *call, gfit_error *error) {
    explainer held = {.glyphs = gfit_glyphs_new()};
    const gfit_status status = held.glyphs ? explain(call, &held, error) : gfit_fail_memory(error);
    gfit_glyphs_free(held.glyphs);
    gfit_source_close(held.source);
    gfit_model_free(held.model);
    return status;
}

static const cli_option options[] = {
    CLI_OUTPUT_OPTION(explain_settings, output, "PICTURE.png", "the picture to write"),
    {.name = "index",
     .type = CLI_COUNT,
     .offset = offsetof(explain_settings, index),
     .value = "N",
     .preset = "0",
     .help = "which image, counting from 0, if IMAGE holds several"},
    {.name = "top",
     .type = CLI_COUNT,
     .offset = offsetof(explain_settings, top),
     .value = "K",
     .least = 1,
     .most = MAX_ROWS,
     .preset = "3",
     .help = "show the K likeliest classes"},
    CLI_SCORE_OPTION(explain_settings, score),
    CLI_INPUT_OPTIONS(explain_settings, input),
    {0},
};

const cli_command cli_explain = {
    .name = "explain",
    .operands = "MODEL IMAGE",
    .summary = "draw why an image gets its label",
    .description = "Draws the input, the ink found in it, with what was left out in orange, and "
                   "the framed glyph. Then, for each of "
                   "the likeliest classes: the transform, the latent image, the example that it "
                   "was matched with, and both log-likelihood terms.\n"
                   "IMAGE is a picture, or anything else that classify reads.",
    .example = "glyphfit explain model.npz photo.jpg -o why.png\n"
               "glyphfit explain model.npz t10k-images-idx3-ubyte.gz --index 115 -o why.png",
    .options = options,
    .settings_size = sizeof(explain_settings),
    .run = run,
};
