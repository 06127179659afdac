/* Writing pixels as they are, with nothing drawn on them. */
#ifndef GFIT_CLI_DRAW_GREY_PNG_H
#define GFIT_CLI_DRAW_GREY_PNG_H

#include "base/error.h"

#include <png.h>

static inline gfit_status cli_write_grey_png(const uint8_t *pixels, size_t width, size_t height,
                                             const char *path, gfit_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)width,
                       .height = (uint32_t)height,
                       .format = PNG_FORMAT_GRAY};
    if (png_image_write_to_file(&image, path, 0, pixels, 0, NULL)) return GFIT_OK;
    return gfit_fail(error, GFIT_IO_ERROR, "%s: cannot write: %s", path, image.message);
}

#endif
