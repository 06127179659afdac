/* An evaluation's figures, on standard output. */
#ifndef GFIT_CLI_EVAL_FIGURES_H
#define GFIT_CLI_EVAL_FIGURES_H

#include <glyphfit/evaluation.h>
#include <stdbool.h>

void cli_print_figures(const gfit_evaluation *evaluation, bool turns_away);
gfit_status cli_print_figures_json(const gfit_evaluation *evaluation, gfit_error *error);

#endif
