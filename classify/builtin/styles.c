#include "classify/builtin/styles.h"

#include "base/grow.h"
#include "data/glyph/frame.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* "LABEL COUNT WRITER STROKES" */
static gfit_status add_style(const char *line, gfit_styles *styles, gfit_error *error) {
    gfit_style style;
    char number[8], name[8];
    int start = 0;
    sscanf(line, "%7s %7[0-9] %7s %n", style.label, number, name, &start);
    style.writer = start ? gfit_find_writer(name) : NULL;
    if (!style.writer)
        return gfit_fail(error, GFIT_BAD_INPUT, "expected a label, a count and a writer");
    style.count = strtoul(number, NULL, 10);
    snprintf(style.strokes, sizeof style.strokes, "%s", line + start);
    gfit_strokes trial;
    GFIT_TRY(gfit_strokes_read(style.strokes, &(gfit_rng){0}, &trial, error));

    gfit_style *at = gfit_grow(styles->at, &styles->capacity, styles->count + 1, sizeof *at);
    if (!at) return gfit_fail_memory(error);
    styles->at = at;
    at[styles->count++] = style;
    return GFIT_OK;
}

gfit_status gfit_styles_load(const char *path, gfit_styles *styles, gfit_error *error) {
    *styles = (gfit_styles){0};
    FILE *file = fopen(path, "r");
    if (!file) return gfit_fail_system(error, path, "open it", errno);
    char line[GFIT_STYLE_BYTES];
    size_t number = 0;
    gfit_status status = GFIT_OK;
    while (status == GFIT_OK && fgets(line, sizeof line, file)) {
        number++;
        const bool is_whole = strchr(line, '\n') || feof(file);
        line[strcspn(line, "#\r\n")] = '\0';
        if (!is_whole)
            status = gfit_fail(error, GFIT_BAD_INPUT, "the line is too long");
        else if (line[strspn(line, " ")])
            status = add_style(line, styles, error);
    }
    fclose(file);
    return status == GFIT_OK ? status : gfit_fail_at(error, status, "%s:%zu", path, number);
}

/* FNV-1a. */
static uint64_t hash_of(const char *text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *text; text++) hash = (hash ^ (uint8_t)*text) * 0x100000001b3;
    return hash;
}

gfit_status gfit_style_draw(const gfit_style *style, size_t first, gfit_glyphs *glyphs,
                            gfit_error *error) {
    for (size_t i = first; i < first + style->count; i++) {
        gfit_rng rng = gfit_rng_stream(hash_of(style->strokes), i);
        gfit_strokes strokes;
        GFIT_TRY(gfit_strokes_read(style->strokes, &rng, &strokes, error));
        gfit_drawing drawing;
        gfit_write_strokes(style->writer, strokes, &rng, &drawing);
        uint8_t pixels[GFIT_GLYPH_PIXELS];
        gfit_glyph glyph = {.pixels = pixels, .label = style->label, .input = ""};
        const gfit_image ink = {GFIT_DRAWING_SIDE, GFIT_DRAWING_SIDE, drawing.pixels};
        gfit_frame(&ink, pixels, &glyph.placement, NULL);
        GFIT_TRY(gfit_glyphs_append(glyphs, &glyph, error));
    }
    return GFIT_OK;
}
