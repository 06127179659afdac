/* glyphfit congeal */
#include "base/context.h"
#include "cli/command.h"
#include "cli/draw/congeal_sheet.h"
#include "cli/input.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "cli/text.h"

#include <stdlib.h>

typedef struct {
    const char *output;
    size_t sweeps;
    gfit_congeal_options congeal;
    cli_aligned_format aligned;
    gfit_source_options input;
} congeal_settings;

enum { MAX_SWEEPS = 1000, LABEL_COLUMNS = 8 };

static void write_transforms(FILE *stream, const cli_stack *stack) {
    const bool any = stack->rotation == GFIT_ROTATION_ANY;
    fprintf(stream, "index,label,scale,cx,cy,a11,a12,a21,a22,tx,ty%s\n", any ? ",angle" : "");
    for (size_t i = 0; i < gfit_glyphs_count(stack->glyphs); i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(stack->glyphs, i);
        const gfit_placement place = glyph->placement;
        const gfit_affine map = stack->transforms[i];
        const double numbers[] = {place.scale, place.cx,    place.cy, map.a[0][0], map.a[0][1],
                                  map.a[1][0], map.a[1][1], map.t[0], map.t[1]};
        fprintf(stream, "%zu,", i);
        cli_put_csv(stream, glyph->label ? glyph->label : "");
        for (size_t n = 0; n < sizeof numbers / sizeof *numbers; n++)
            fprintf(stream, ",%.9g", numbers[n]); /* more digits than alignment resolves */
        if (any) fprintf(stream, ",%.2f", gfit_affine_angle(&map));
        fputc('\n', stream);
    }
}

static const char TABLE[] = "transforms.csv", SHEET[] = "sheet.png";

static gfit_status add_results(cli_results *results, const cli_stack *stack,
                               cli_aligned_format format, gfit_error *error) {
    FILE *table;
    GFIT_TRY(cli_results_add_file(results, TABLE, &table, error));
    write_transforms(table, stack);
    GFIT_TRY(cli_aligned_write(stack, format, results, error));
    return cli_results_add_picture(results, SHEET, cli_draw_sheet(stack), error);
}

static gfit_status check_images(const char *folder, cli_aligned_format format, cli_path *path,
                                gfit_error *error) {
    const char *name = cli_aligned_name(format);
    return format == CLI_ALIGNED_PNG ? cli_results_check_subfolder(folder, name, path, error)
                                     : cli_results_check_file(folder, SHEET, name, path, error);
}

static void print_sweep(void *user, const char *label, int sweep, double entropy) {
    (void)user;
    cli_hide_progress();
    cli_put_padded(stdout, label ? label : "(none)", LABEL_COLUMNS);
    printf(" %5d  %.4f\n", sweep, entropy);
}

static gfit_status congeal(const cli_call *call, cli_stack *stack, gfit_error *error) {
    const congeal_settings *settings = call->settings;
    cli_path images, table, sheet;
    cli_aligned_format format = settings->aligned;
    stack->rotation = settings->congeal.rotation;
    stack->raw = settings->congeal.raw;
    GFIT_TRY(check_images(settings->output, format || !stack->raw ? format : CLI_ALIGNED_NPY,
                          &images, error));
    GFIT_TRY(cli_results_check_file(settings->output, SHEET, TABLE, &table, error));
    GFIT_TRY(cli_results_check_file(settings->output, SHEET, SHEET, &sheet, error));
    const cli_data data = {.paths = call->operands,
                           .count = call->operand_count,
                           .options = settings->input,
                           .outputs = (const char *[]){table.text, sheet.text, images.text, NULL},
                           .keep = stack->raw ? GFIT_KEEP_INPUT : GFIT_KEEP_SMALL_INK};
    GFIT_TRY(cli_data_load(&data, call->context, &stack->glyphs, error));
    GFIT_TRY(cli_aligned_choose(stack, &format, error));
    /* Raw pictures of different sizes need the folder, and not the array that was checked. */
    if (format == CLI_ALIGNED_PNG) GFIT_TRY(check_images(settings->output, format, &images, error));
    const size_t count = gfit_glyphs_count(stack->glyphs), blank = cli_count_blank(stack->glyphs);
    if (blank > 0 && !stack->raw)
        gfit_note(call->context, "%zu blank image%s kept, with the identity for a transform", blank,
                  cli_plural(blank));
    stack->transforms = calloc(count, sizeof *stack->transforms);
    if (!stack->transforms) return gfit_fail_memory(error);

    cli_hide_progress();
    printf("%-*s sweep  entropy (bits a pixel)\n", LABEL_COLUMNS, "label");
    gfit_congeal_options options = settings->congeal;
    options.size = sizeof options;
    options.max_sweeps = (int)settings->sweeps;
    options.on_sweep = print_sweep;
    GFIT_TRY(gfit_congeal(stack->glyphs, &options, call->context, stack->transforms, error));
    cli_results results;
    GFIT_TRY(cli_results_open(&results, settings->output, SHEET, error));
    GFIT_TRY(cli_results_close(&results, add_results(&results, stack, format, error), error));
    GFIT_TRY(cli_flush(error));
    cli_message("wrote %s, %s and %s", images.text, table.text, sheet.text);
    return GFIT_OK;
}

static gfit_status run(const cli_call *call, gfit_error *error) {
    cli_stack stack = {0};
    const gfit_status status = congeal(call, &stack, error);
    free(stack.transforms);
    gfit_glyphs_free(stack.glyphs);
    return status;
}

static const cli_option options[] = {
    CLI_OUTPUT_OPTION(congeal_settings, output, "DIR",
                      "the folder to write in, which is made if need be"),
    {.name = "sweeps",
     .type = CLI_COUNT,
     .offset = offsetof(congeal_settings, sweeps),
     .value = "N",
     .least = 1,
     .most = MAX_SWEEPS,
     .preset = "20",
     .help = "stop after N sweeps even if the entropy has not settled"},
    {.name = "group",
     .type = CLI_CHOICE,
     .offset = offsetof(congeal_settings, congeal.group),
     .value = "affine|similarity|rigid",
     .preset = "affine",
     .help = "the maps to align by"},
    {.name = "rotation",
     .type = CLI_CHOICE,
     .offset = offsetof(congeal_settings, congeal.rotation),
     .value = "upright|any",
     .preset = "upright",
     .help = "with any, the images may stand at every angle"},
    {.name = "raw",
     .type = CLI_FLAG,
     .offset = offsetof(congeal_settings, congeal.raw),
     .help = "align grey pictures as they are, at their own size, and look for no ink"},
    {.name = "aligned",
     .type = CLI_CHOICE,
     .offset = offsetof(congeal_settings, aligned),
     .value = "auto|idx|npy|png",
     .preset = "auto",
     .help = "how to write the aligned images; auto is idx, or with --raw npy, or png if their "
             "sizes differ"},
    CLI_INPUT_OPTIONS(congeal_settings, input),
    {0},
};

const cli_command cli_congeal = {
    .name = "congeal",
    .operands = "DATA...",
    .summary = "align the images of each class to one another",
    .description = "Aligns each class on its own, or everything together if there are no labels, "
                   "and prints the stack's entropy sweep by sweep. Writes the aligned images as "
                   "latent-images-idx3-ubyte, latent-images.npy or the folder latent-images, their "
                   "transforms as transforms.csv, and a "
                   "before-and-after picture as sheet.png.\n" CLI_DATA_HELP,
    .example = "glyphfit congeal t10k-images-idx3-ubyte.gz -o aligned/",
    .options = options,
    .settings_size = sizeof(congeal_settings),
    .run = run,
};
