/* glyphfit info */
#include "cli/command.h"
#include "cli/draw/templates.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "cli/text.h"

#include <glyphfit/classify.h>

enum { NAME_COLUMNS = 22 };

typedef struct {
    const char *output;
} info_settings;

static void print_name(const char *name, int depth) {
    printf("%*s", 2 * depth, "");
    cli_put_padded(stdout, name, NAME_COLUMNS - 2 * depth);
    putchar(' ');
}

static void print_scalar(const json_t *value) {
    if (json_is_string(value))
        cli_put_text(stdout, json_string_value(value));
    else if (json_is_integer(value))
        printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        printf("%g", json_real_value(value));
    else
        fputs(json_is_null(value) ? "default" : json_is_true(value) ? "yes" : "no", stdout);
    putchar('\n');
}

/* Lists are left out: they hold one entry a class, and the classes get a table. */
static void print_members(json_t *object, int depth) {
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) {
        if (json_is_array(value)) continue;
        if (json_is_object(value)) {
            printf("%*s", 2 * depth, "");
            cli_put_text(stdout, name);
            putchar('\n');
            print_members(value, depth + 1);
        } else {
            print_name(name, depth);
            print_scalar(value);
        }
    }
}

static void print_classes(const gfit_model *model) {
    const bool mixed = gfit_model_templates(model);
    printf("\n%-*s examples%s\n", NAME_COLUMNS, "label", mixed ? "  templates" : "");
    for (size_t i = 0; i < gfit_model_classes(model); i++) {
        print_name(gfit_model_label(model, i), 0);
        if (mixed) printf("%-*zu  ", (int)sizeof "examples" - 1, gfit_model_learnt(model, i));
        printf("%zu\n", gfit_model_examples(model, i));
    }
}

static gfit_status describe(const gfit_model *model, const char *picture, gfit_error *error) {
    json_t *manifest = json_loads(gfit_model_manifest(model), 0, NULL);
    if (!manifest) return gfit_fail_memory(error);
    print_members(manifest, 0);
    json_decref(manifest);
    print_classes(model);
    if (!picture) return GFIT_OK;
    GFIT_TRY(cli_draw_templates(model, picture, error));
    cli_message("wrote %s", picture);
    return GFIT_OK;
}

static gfit_status run(const cli_call *call, gfit_error *error) {
    const char *picture = ((const info_settings *)call->settings)->output;
    if (picture) {
        GFIT_TRY(cli_check_distinct(picture, call->operands[0], error));
        GFIT_TRY(cli_check_picture(picture, error));
    }
    gfit_model *model;
    GFIT_TRY(gfit_model_load(call->operands[0], &model, error));
    const gfit_status status = describe(model, picture, error);
    gfit_model_free(model);
    return status;
}

static const cli_option options[] = {
    {.name = "output",
     .letter = 'o',
     .type = CLI_PATH,
     .offset = offsetof(info_settings, output),
     .value = "PICTURE.png",
     .help = "also draw the model's templates"},
    {0},
};

const cli_command cli_info = {
    .name = "info",
    .operands = "MODEL",
    .summary = "describe a model",
    .description = "Checks the model file, and prints its format version, how it was made, and "
                   "its classes with their numbers of examples.",
    .example = "glyphfit info model.npz -o templates.png",
    .options = options,
    .settings_size = sizeof(info_settings),
    .computes_nothing = true,
    .run = run,
};
