/* Trains, classifies, aligns and estimates a density, all from arrays in memory.
 *
 *     cc from_memory.c $(pkg-config --cflags --libs glyphfit)
 */
#include <glyphfit/classify.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LETTERS = 3, SIDE = 40, CELLS = 5, CELL_SIDE = 4, SLANTS = 9 };

static const char *const labels[LETTERS] = {"H", "L", "T"};
static const char font[LETTERS][CELLS][CELLS + 1] = {
    {"#   #", "#   #", "#####", "#   #", "#   #"},
    {"#    ", "#    ", "#    ", "#    ", "#####"},
    {"#####", "  #  ", "  #  ", "  #  ", "  #  "},
};

static gfit_error error;

static void check(gfit_status status) {
    if (status == GFIT_OK) return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

/* Draws a letter that leans by `slant` pixels a row, and appends it to a list. */
static void add_letter(gfit_glyphs *glyphs, int letter, double slant) {
    const int margin = (SIDE - CELLS * CELL_SIDE) / 2;
    uint8_t image[SIDE * SIDE] = {0};
    for (int y = 0; y < CELLS * CELL_SIDE; y++)
        for (int x = 0; x < CELLS * CELL_SIDE; x++)
            if (font[letter][y / CELL_SIDE][x / CELL_SIDE] == '#')
                image[(margin + y) * SIDE + (int)(margin + x - slant * y)] = UINT8_MAX;
    check(gfit_glyphs_add(glyphs, image, 1, SIDE, SIDE, &labels[letter], GFIT_INK_LIGHT, NULL,
                          &error));
}

int main(void) {
    gfit_glyphs *upright = gfit_glyphs_new(), *slanted = gfit_glyphs_new();
    if (!upright || !slanted) return EXIT_FAILURE;
    for (int letter = 0; letter < LETTERS; letter++) add_letter(upright, letter, 0);
    for (int i = 0; i < SLANTS; i++) add_letter(slanted, i % LETTERS, 0.04 * (i + 1));

    /* Learn from one example a class, and classify the others. */
    gfit_model *model;
    gfit_match best[SLANTS];
    check(gfit_train(upright, NULL, NULL, &model, &error));
    check(gfit_classify(model, slanted, NULL, NULL, best, &error));

    /* Align each to the upright letter that it was taken for. */
    double matrices[SLANTS][2][2];
    for (int i = 0; i < SLANTS; i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(slanted, i);
        gfit_affine transform;
        gfit_align(glyph->pixels, gfit_model_template(model, best[i].class_index), &transform);
        memcpy(matrices[i], transform.a, sizeof transform.a);
        printf("%s read as %s, probability %.2f, shear %.2f\n", glyph->label,
               gfit_model_label(model, best[i].class_index), best[i].probability,
               transform.a[0][1]);
    }

    /* Estimate the density of those transforms: leaning this way is likelier than the other. */
    const double shears[] = {1, 0.2, 0, 1, 1, -0.2, 0, 1};
    double log_densities[2];
    gfit_density *density;
    check(gfit_density_fit(&matrices[0][0][0], SLANTS, 4, NULL, NULL, &density, &error));
    check(gfit_density_score(density, shears, 2, GFIT_MEASURE_HAAR, NULL, log_densities, &error));
    printf("log density of shear 0.2: %.1f, of -0.2: %.1f\n", log_densities[0], log_densities[1]);

    gfit_density_free(density);
    gfit_model_free(model);
    gfit_glyphs_free(slanted);
    gfit_glyphs_free(upright);
    return EXIT_SUCCESS;
}
