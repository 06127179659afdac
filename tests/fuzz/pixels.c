/* Reading a page of pixels. Bytes at random make no table, so they are taken for a drawing: three
 * for the page, and then eight for each family of parallel strokes. */
#include "tests/fuzz/fuzz.h"

#include "data/codec/codec.h"

#include <glyphfit/read.h>

#include <math.h>
#include <string.h>

enum { MOST_SIDE = 256, MOST_FAMILIES = 48, PAPER = 235 };

typedef struct {
    uint8_t width, height, layout;
} page_bytes;

/* Each stroke after the first lies `step` pixels to the right of the one before. */
typedef struct {
    uint8_t x0, y0, x1, y1, grey, pen, copies, step;
} family;

void fuzz_write_seeds(void) {
    static const struct {
        page_bytes page;
        family rows, columns, bars, stem;
    } table = {{255, 200, GFIT_LAYOUT_AUTO},
               {20, 20, 230, 20, 40, 1, 4, 40},
               {20, 180, 20, 20, 40, 1, 5, 42},
               {30, 28, 48, 28, 20, 2, 3, 40},
               {48, 28, 36, 52, 20, 2, 0, 0}};
    for (size_t size = sizeof(page_bytes); size <= sizeof table; size += sizeof(family))
        fuzz_seed(&table, size, 0);
    fuzz_seed(&table, sizeof table, 20 * sizeof(family));
}

static void draw(const family *strokes, int width, int height, uint8_t *pixels) {
    const double dx = strokes->x1 - strokes->x0, dy = strokes->y1 - strokes->y0;
    const double length = fmax(hypot(dx, dy), 1), step = strokes->step % 64 / length;
    const int pen = 1 + strokes->pen % 6;
    for (int copy = 0; copy <= strokes->copies % 32; copy++)
        for (int i = 0; i <= (int)length; i++) {
            const int left = (int)(strokes->x0 + i * dx / length - copy * step * dy);
            const int top = (int)(strokes->y0 + i * dy / length + copy * step * dx);
            for (int y = gfit_max(top, 0); y < gfit_min(top + pen, height); y++)
                for (int x = gfit_max(left, 0); x < gfit_min(left + pen, width); x++)
                    pixels[y * width + x] = strokes->grey;
        }
}

/* Of the built-in digits' templates alone, which reads many times as fast as they do. */
static gfit_model *small_model(void) {
    gfit_model *builtin, *model;
    gfit_glyphs *glyphs = gfit_glyphs_new();
    fuzz_require(glyphs && gfit_model_load(GFIT_BUILTIN_DIGITS, &builtin, NULL) == GFIT_OK);
    for (size_t c = 0; c < gfit_model_classes(builtin); c++) {
        const gfit_glyph glyph = {gfit_model_template(builtin, c), gfit_model_label(builtin, c), "",
                                  c, .placement.scale = 1};
        fuzz_require(gfit_glyphs_append(glyphs, &glyph, NULL) == GFIT_OK);
    }
    fuzz_require(gfit_train(glyphs, NULL, &FUZZ_CONTEXT, &model, NULL) == GFIT_OK);
    gfit_glyphs_free(glyphs);
    gfit_model_free(builtin);
    return model;
}

static const gfit_page_reader *reader_for(gfit_layout layout) {
    static gfit_model *model;
    static gfit_page_reader *readers[GFIT_LAYOUT_TABLE + 1];
    if (!model) model = small_model();
    const gfit_read_options options = {.size = sizeof options, .layout = layout};
    if (!readers[layout])
        fuzz_require(gfit_page_reader_new(model, &options, &FUZZ_CONTEXT, &readers[layout], NULL) ==
                     GFIT_OK);
    return readers[layout];
}

void fuzz_read(const char *path, gfit_head head) {
    (void)path;
    page_bytes given = {0};
    gfit_head_take(&head, &given, sizeof given);
    static uint8_t pixels[MOST_SIDE * MOST_SIDE];
    memset(pixels, PAPER, sizeof pixels);
    const gfit_picture picture = {pixels, given.width + 1U, given.height + 1U, 1};
    family strokes;
    for (int i = 0;
         i < MOST_FAMILIES && gfit_head_take(&head, &strokes, sizeof strokes) == sizeof strokes;
         i++)
        draw(&strokes, (int)picture.width, (int)picture.height, pixels);

    gfit_page *page;
    const gfit_page_reader *reader = reader_for(given.layout % (GFIT_LAYOUT_TABLE + 1));
    fuzz_require(gfit_read_picture(reader, &picture, &FUZZ_CONTEXT, &page, NULL) == GFIT_OK);
    gfit_page_free(page);
    gfit_glyphs *glyphs = gfit_glyphs_new();
    fuzz_require(gfit_cut_picture(&picture, GFIT_INK_AUTO, &FUZZ_CONTEXT, glyphs, NULL) == GFIT_OK);
    gfit_glyphs_free(glyphs);
}
