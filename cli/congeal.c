/* glyphfit congeal */
#include "base/atomic_file.h"
#include "base/context.h"
#include "cli/command.h"
#include "cli/congeal_sheet.h"
#include "cli/input.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "cli/text.h"
#include "congeal/warp.h"

#include <arpa/inet.h>
#include <stdlib.h>

typedef struct {
    const char *output;
    size_t sweeps;
    gfit_source_options input;
} congeal_settings;

enum { MAX_SWEEPS = 1000, LABEL_COLUMNS = 8 };

static void write_latent_images(FILE *stream, const cli_stack *stack) {
    enum { THREE_DIMENSIONS_OF_BYTES = 0x803 };
    const size_t count = gfit_glyphs_count(stack->glyphs);
    const uint32_t header[] = {htonl(THREE_DIMENSIONS_OF_BYTES), htonl((uint32_t)count),
                               htonl(GFIT_GLYPH_SIDE), htonl(GFIT_GLYPH_SIDE)};
    fwrite(header, sizeof header, 1, stream);
    for (size_t i = 0; i < count; i++) {
        uint8_t latent[GFIT_GLYPH_PIXELS];
        gfit_warp_original(stack->glyphs, i, &stack->transforms[i], latent);
        fwrite(latent, sizeof latent, 1, stream);
    }
}

static void write_transforms(FILE *stream, const cli_stack *stack) {
    fputs("index,label,scale,cx,cy,a11,a12,a21,a22,tx,ty\n", stream);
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
        fputc('\n', stream);
    }
}

static gfit_status save(const char *path, void (*write)(FILE *, const cli_stack *),
                        const cli_stack *stack, gfit_error *error) {
    gfit_atomic_file file;
    GFIT_TRY(gfit_atomic_file_open(&file, path, error));
    write(file.stream, stack);
    return gfit_atomic_file_close(&file, GFIT_OK, error);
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
    GFIT_TRY(cli_output_in(settings->output, "latent-images-idx3-ubyte", &images, error));
    GFIT_TRY(cli_output_in(settings->output, "transforms.csv", &table, error));
    GFIT_TRY(cli_output_in(settings->output, "sheet.png", &sheet, error));
    const cli_data data = {.paths = call->operands,
                           .count = call->operand_count,
                           .options = settings->input,
                           .outputs = (const char *[]){images.text, table.text, sheet.text, NULL},
                           .keep_ink = true};
    GFIT_TRY(cli_data_load(&data, call->context, &stack->glyphs, error));
    const size_t count = gfit_glyphs_count(stack->glyphs), blank = cli_count_blank(stack->glyphs);
    if (blank > 0)
        gfit_note(call->context, "%zu blank image%s kept, with the identity for a transform", blank,
                  cli_plural(blank));
    stack->transforms = calloc(count, sizeof *stack->transforms);
    if (!stack->transforms) return gfit_fail_memory(error);

    cli_hide_progress();
    printf("%-*s sweep  entropy (bits a pixel)\n", LABEL_COLUMNS, "label");
    const gfit_congeal_options options = {
        .size = sizeof options, .max_sweeps = (int)settings->sweeps, .on_sweep = print_sweep};
    GFIT_TRY(gfit_congeal(stack->glyphs, &options, call->context, stack->transforms, error));
    GFIT_TRY(save(images.text, write_latent_images, stack, error));
    GFIT_TRY(save(table.text, write_transforms, stack, error));
    GFIT_TRY(cli_draw_sheet(stack, sheet.text, error));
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
    CLI_INPUT_OPTIONS(congeal_settings, input),
    {0},
};

const cli_command cli_congeal = {
    .name = "congeal",
    .operands = "DATA...",
    .summary = "align the images of each class to one another",
    .description = "Aligns each class on its own, or everything together if there are no labels, "
                   "and prints the stack's entropy sweep by sweep. Writes the aligned images as "
                   "latent-images-idx3-ubyte, their transforms as transforms.csv, and a "
                   "before-and-after picture as sheet.png.\n" CLI_DATA_HELP,
    .example = "glyphfit congeal t10k-images-idx3-ubyte.gz -o aligned/",
    .options = options,
    .settings_size = sizeof(congeal_settings),
    .run = run,
};
