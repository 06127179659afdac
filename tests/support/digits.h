/* The sample digits as glyphs, and models of them. All of it lasts until the test ends. */
#ifndef GFIT_TESTS_SUPPORT_DIGITS_H
#define GFIT_TESTS_SUPPORT_DIGITS_H

#include <glyphfit/classify.h>

/* Sample number `which`, below 500, of a digit, with its label. */
gfit_glyph digit_glyph(int digit, int which);

/* An empty list, and one of samples `first` on of every digit, in the order 0, 1, ... 9, 0, ... */
gfit_glyphs *no_glyphs(void);
gfit_glyphs *digit_glyphs(int first, int each);
/* Patches of random grey levels, the size of a digit. */
gfit_glyphs *noise_glyphs(int count);
void append_glyph(gfit_glyphs *glyphs, gfit_glyph glyph);

/* TRAINED(glyphs, .per_class = 1) */
#define TRAINED(glyphs, ...)                                                                       \
    trained(glyphs, &(gfit_train_options){.size = sizeof(gfit_train_options), __VA_ARGS__}, NULL)
gfit_model *trained(const gfit_glyphs *glyphs, const gfit_train_options *options,
                    const gfit_context *context);
/* Takes over a model that was made some other way. */
gfit_model *kept_model(gfit_model *model);

/* Whether their files would be equal. */
bool same_model(const gfit_model *a, const gfit_model *b);
/* What gfit_model_add makes. */
gfit_model *grown_by(const gfit_model *model, const gfit_glyphs *glyphs);

/* `top` matches for each glyph. */
const gfit_match *classified(const gfit_model *model, const gfit_glyphs *glyphs, gfit_score score,
                             size_t top);
/* The share of the glyphs that get their own label. */
double accuracy_of(const gfit_model *model, const gfit_glyphs *glyphs, gfit_score score);

/* The share of the glyphs whose familiarity is below `rate`. */
double share_unfamiliar(const gfit_model *model, const gfit_glyphs *glyphs, double rate);

#endif
