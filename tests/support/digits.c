#include "tests/support/digits.h"

#include "base/random.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <math.h>
#include <stdlib.h>

enum { CLASSES = 10, EACH = 500, CELL_SIDE = 20, MAX_KEPT = 256 };

static struct {
    gfit_glyphs *glyphs;
    gfit_model *model;
    gfit_match *matches;
} kept[MAX_KEPT];
static size_t kept_count;

static void free_kept(void) {
    for (size_t i = 0; i < kept_count; i++) {
        gfit_glyphs_free(kept[i].glyphs);
        gfit_model_free(kept[i].model);
        free(kept[i].matches);
    }
}

static size_t next_place(void) {
    if (kept_count == 0) atexit(free_kept);
    cr_assert_lt(kept_count, MAX_KEPT);
    return kept_count++;
}

gfit_glyphs *no_glyphs(void) {
    gfit_glyphs *glyphs = kept[next_place()].glyphs = gfit_glyphs_new();
    cr_assert_not_null(glyphs);
    return glyphs;
}

gfit_model *kept_model(gfit_model *model) {
    return kept[next_place()].model = model;
}

gfit_glyph digit_glyph(int digit, int which) {
    static const char *const labels[CLASSES] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    static gfit_glyphs *sheet;
    if (!sheet) {
        const gfit_source_options options = {
            .size = sizeof options, .cell_width = CELL_SIDE, .cell_height = CELL_SIDE};
        gfit_source *source;
        sheet = no_glyphs();
        assert_ok(gfit_source_open(SOURCE_DIR "/data/samples/digits.png", &options, NULL, &source,
                                   &error));
        assert_ok(gfit_source_read(source, CLASSES * EACH, NULL, sheet, &error));
        gfit_source_close(source);
    }
    gfit_glyph glyph = *gfit_glyphs_at(sheet, digit * EACH + which);
    glyph.label = labels[digit];
    return glyph;
}

void append_glyph(gfit_glyphs *glyphs, gfit_glyph glyph) {
    assert_ok(gfit_glyphs_append(glyphs, &glyph, &error));
}

gfit_glyphs *digit_glyphs(int first, int each) {
    gfit_glyphs *glyphs = no_glyphs();
    for (int i = 0; i < each * CLASSES; i++)
        append_glyph(glyphs, digit_glyph(i % CLASSES, first + i / CLASSES));
    return glyphs;
}

gfit_model *trained(const gfit_glyphs *glyphs, const gfit_train_options *options,
                    const gfit_context *context) {
    gfit_model *model;
    assert_ok(gfit_train(glyphs, options, context, &model, &error));
    return kept_model(model);
}

const gfit_match *classified(const gfit_model *model, const gfit_glyphs *glyphs, gfit_score score,
                             size_t top) {
    const gfit_classify_options options = {.size = sizeof options, .score = score, .top = top};
    gfit_match *matches = calloc(gfit_glyphs_count(glyphs) * top, sizeof *matches);
    kept[next_place()].matches = matches;
    assert_ok(gfit_classify(model, glyphs, &options, NULL, matches, &error));
    return matches;
}

double accuracy_of(const gfit_model *model, const gfit_glyphs *glyphs, gfit_score score) {
    const gfit_match *matches = classified(model, glyphs, score, 1);
    size_t right = 0;
    for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++) {
        const char *label = gfit_model_label(model, matches[i].class_index);
        right += label && strcmp(label, gfit_glyphs_at(glyphs, i)->label) == 0;
    }
    return (double)right / (double)gfit_glyphs_count(glyphs);
}

double share_unfamiliar(const gfit_model *model, const gfit_glyphs *glyphs, double rate) {
    const size_t count = gfit_glyphs_count(glyphs);
    gfit_match *matches = calloc(count, sizeof *matches);
    double *familiarities = calloc(count, sizeof *familiarities), share = 0;
    assert_ok(gfit_recognise(model, glyphs, NULL, NULL, matches, familiarities, &error));
    for (size_t i = 0; i < count; i++) share += (familiarities[i] < rate) / (double)count;
    free(matches);
    free(familiarities);
    return share;
}

gfit_glyphs *noise_glyphs(int count) {
    gfit_glyphs *glyphs = no_glyphs();
    for (int i = 0; i < count; i++) {
        gfit_rng rng = gfit_rng_stream(1, (uint64_t)i);
        uint8_t pixels[GFIT_GLYPH_PIXELS] = {0};
        for (int y = 5; y < 27; y++)
            for (int x = 5; x < 27; x++)
                pixels[y * GFIT_GLYPH_SIDE + x] = (uint8_t)(255 * pow(gfit_rng_uniform(&rng), 2));
        append_glyph(glyphs, (gfit_glyph){pixels, .input = ""});
    }
    return glyphs;
}

bool same_model(const gfit_model *a, const gfit_model *b) {
    assert_ok(gfit_model_save(a, temp_path("a.npz"), &error));
    assert_ok(gfit_model_save(b, temp_path("b.npz"), &error));
    return same_contents(temp_path("a.npz"), temp_path("b.npz"));
}

gfit_model *grown_by(const gfit_model *model, const gfit_glyphs *glyphs) {
    gfit_model *grown;
    assert_ok(gfit_model_add(model, glyphs, NULL, &grown, &error));
    return kept_model(grown);
}
