/* Classifying DATA a batch at a time, in memory that does not grow with the number of images. */
#ifndef GFIT_CLI_ANSWERS_H
#define GFIT_CLI_ANSWERS_H

#include "cli/input.h"

#include <glyphfit/classify.h>

/* The entry for a command's table. */
#define CLI_SCORE_OPTION(settings_type, member)                                                    \
    {                                                                                              \
        .name = "score", .type = CLI_CHOICE, .offset = offsetof(settings_type, member),            \
        .value = "factored|transform|latent", .preset = "factored",                                \
        .help = "rank classes by both terms, by the transform alone or by the latent image alone"  \
    }

#define CLI_UNKNOWN_OPTION(settings_type, member)                                                  \
    {                                                                                              \
        .name = "unknown", .type = CLI_REAL, .offset = offsetof(settings_type, member),            \
        .value = "RATE", .most = 1, .preset = "0",                                                 \
        .help = "turn away what is of no known class, at the cost of this share of what is"        \
    }

typedef struct {
    const gfit_model *model;
    gfit_score score;
    bool align_all;
    size_t top; /* at most the model's classes */
    /* Gets each batch in input order, with `top` matches and one familiarity a glyph. */
    gfit_status (*consume)(void *user, const gfit_glyphs *batch, const gfit_match *matches,
                           const double *familiarities, gfit_error *error);
    /* Called after the last batch, unless the stream was cut short. */
    gfit_status (*finish)(void *user, gfit_error *error);
    void *user;
} cli_answer_job;

/* Blank images get a note. Of several files, one that cannot be read is reported and keeps its
 * place; the job is finished all the same, and then the call fails. */
gfit_status cli_answer(const cli_answer_job *job, const cli_data *data, const gfit_context *context,
                       gfit_error *error);

/* How many of one glyph's `top` matches name a class: none if it has no ink. */
size_t cli_count_matches(const gfit_match *matches, size_t top);

#endif
