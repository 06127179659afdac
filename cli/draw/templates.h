/* A picture of a model's templates, class by class. */
#ifndef GFIT_CLI_DRAW_TEMPLATES_H
#define GFIT_CLI_DRAW_TEMPLATES_H

#include <glyphfit/classify.h>

gfit_status cli_draw_templates(const gfit_model *model, const char *path, gfit_error *error);

#endif
