/* The confusion matrix as a picture. */
#ifndef GFIT_CLI_DRAW_CONFUSION_H
#define GFIT_CLI_DRAW_CONFUSION_H

#include <glyphfit/evaluation.h>

/* The evaluation's first classes must be the model's. Of many, the most confused are shown. */
gfit_status cli_draw_confusion(const gfit_evaluation *evaluation, const gfit_model *model,
                               const char *path, gfit_error *error);

#endif
