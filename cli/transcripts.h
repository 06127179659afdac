/* Lines and sheets that are not cut up, for train, add and eval. */
#ifndef GFIT_CLI_TRANSCRIPTS_H
#define GFIT_CLI_TRANSCRIPTS_H

#include "cli/input.h"

#include <glyphfit/read.h>

typedef struct {
    const char *transcripts, *rows;
    bool tokens;
} cli_lines;

/* --rows, and then those that eval has too. */
extern const cli_option cli_line_options[];

/* The entries for a command's table. */
#define CLI_LINE_OPTIONS(settings_type, member, first)                                             \
    {                                                                                              \
        .name = "Whole lines", .type = CLI_GROUP, .offset = offsetof(settings_type, member),       \
        .group = cli_line_options + (first)                                                        \
    }
#define CLI_TEACHING_OPTIONS(settings_type, member)    CLI_LINE_OPTIONS(settings_type, member, 0)
#define CLI_TRANSCRIPTS_OPTIONS(settings_type, member) CLI_LINE_OPTIONS(settings_type, member, 1)

static inline bool cli_has_lines(const cli_lines *lines) {
    return lines->transcripts || lines->rows;
}

/* Fails unless the flags and the DATA, which --transcripts can stand in for, go together. */
gfit_status cli_check_lines(const cli_lines *lines, const cli_data *data, gfit_error *error);

/* Teaches `model`, or a new one by data->training if that is null. With --rows the DATA are sheets,
 * and otherwise more examples. */
gfit_status cli_teach(const cli_lines *lines, const cli_data *data, const gfit_model *model,
                      const gfit_context *context, gfit_model **out, gfit_error *error);

/* Prints how well the model reads the transcribed lines. */
gfit_status cli_evaluate_lines(const cli_lines *lines, const cli_data *data,
                               const gfit_model *model, bool as_json, const gfit_context *context,
                               gfit_error *error);

#endif
