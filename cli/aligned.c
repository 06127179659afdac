#include "cli/aligned.h"

#include "base/error.h"
#include "base/io/npy.h"

#include <arpa/inet.h>
#include <stdlib.h>

typedef struct {
    size_t width, height;
} image_size;

static image_size size_of(const cli_stack *stack, size_t i) {
    const gfit_picture *input = stack->raw ? gfit_glyphs_input(stack->glyphs, i) : NULL;
    return input ? (image_size){input->width, input->height}
                 : (image_size){GFIT_GLYPH_SIDE, GFIT_GLYPH_SIDE};
}

/* Null if memory runs out. */
static uint8_t *draw(const cli_stack *stack, size_t i) {
    const image_size size = size_of(stack, i);
    uint8_t *latent = malloc(size.width * size.height);
    if (latent && stack->raw)
        gfit_warp_input(stack->glyphs, i, &stack->transforms[i], size.width, size.height, latent);
    else if (latent)
        gfit_warp_original(stack->glyphs, i, &stack->transforms[i], latent);
    return latent;
}

gfit_status cli_aligned_choose(const cli_stack *stack, cli_aligned_format *format,
                               gfit_error *error) {
    bool same = true;
    for (size_t i = 1; i < gfit_glyphs_count(stack->glyphs); i++)
        same &= size_of(stack, i).width == size_of(stack, 0).width &&
                size_of(stack, i).height == size_of(stack, 0).height;
    if (*format == CLI_ALIGNED_AUTO)
        *format = !stack->raw ? CLI_ALIGNED_IDX : same ? CLI_ALIGNED_NPY : CLI_ALIGNED_PNG;
    if (same || *format == CLI_ALIGNED_PNG) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "the pictures differ in size, so no array holds them; give --aligned png");
}

const char *cli_aligned_name(cli_aligned_format format) {
    return format == CLI_ALIGNED_PNG   ? "latent-images"
           : format == CLI_ALIGNED_NPY ? "latent-images.npy"
                                       : "latent-images-idx3-ubyte";
}

static gfit_status write_array(const cli_stack *stack, cli_aligned_format format,
                               cli_results *results, gfit_error *error) {
    FILE *stream;
    GFIT_TRY(cli_results_add_file(results, cli_aligned_name(format), &stream, error));
    const size_t count = gfit_glyphs_count(stack->glyphs);
    const image_size size = size_of(stack, 0);
    if (format == CLI_ALIGNED_NPY) {
        uint8_t header[GFIT_NPY_HEADER_BYTES];
        gfit_npy_write_header(&(gfit_array_layout){.type = {GFIT_KIND_UNSIGNED, 1, false},
                                                   .rank = 3,
                                                   .extent = {count, size.height, size.width}},
                              header);
        fwrite(header, sizeof header, 1, stream);
    } else {
        enum { THREE_DIMENSIONS_OF_BYTES = 0x803 };
        const uint32_t header[] = {htonl(THREE_DIMENSIONS_OF_BYTES), htonl((uint32_t)count),
                                   htonl((uint32_t)size.height), htonl((uint32_t)size.width)};
        fwrite(header, sizeof header, 1, stream);
    }
    for (size_t i = 0; i < count; i++) {
        GFIT_TRY(cli_results_go_on(results, error));
        uint8_t *latent = draw(stack, i);
        if (!latent) return gfit_fail_memory(error);
        fwrite(latent, size.width, size.height, stream);
        free(latent);
    }
    return GFIT_OK;
}

static gfit_status write_pictures(const cli_stack *stack, cli_results *results, gfit_error *error) {
    GFIT_TRY(cli_results_add_subfolder(results, cli_aligned_name(CLI_ALIGNED_PNG), error));
    for (size_t i = 0; i < gfit_glyphs_count(stack->glyphs); i++) {
        char name[32];
        snprintf(name, sizeof name, "%06zu.png", i);
        const image_size size = size_of(stack, i);
        uint8_t *latent = draw(stack, i);
        if (!latent) return gfit_fail_memory(error);
        const gfit_status status =
            cli_results_add_grey(results, name, latent, size.width, size.height, error);
        free(latent);
        GFIT_TRY(status);
    }
    return GFIT_OK;
}

gfit_status cli_aligned_write(const cli_stack *stack, cli_aligned_format format,
                              cli_results *results, gfit_error *error) {
    return format == CLI_ALIGNED_PNG ? write_pictures(stack, results, error)
                                     : write_array(stack, format, results, error);
}
