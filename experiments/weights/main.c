/* The program behind scripts/fit-weights. */
#include "experiments/weights/parts.h"

#include <cblas.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    gfit_fitter *fit;
} parts[] = {
    {"scoring", gfit_fit_scoring},     {"bends", gfit_fit_bends},
    {"sizes", gfit_fit_sizes},         {"probabilities", gfit_fit_probabilities},
    {"templates", gfit_fit_templates}, {"search", gfit_fit_search},
    {"prices", gfit_fit_prices},       {"spreads", gfit_fit_spreads},
};

static gfit_status run(int argc, char **argv, gfit_error *error) {
    gfit_context context;
    GFIT_TRY(gfit_context_read(&context, NULL, error));
    openblas_set_num_threads(1);
    for (size_t i = 0; i < sizeof parts / sizeof *parts && argc > 2; i++)
        if (strcmp(argv[1], parts[i].name) == 0)
            return parts[i].fit(argv + 2, (size_t)argc - 2, &context, error);
    return gfit_fail(error, GFIT_BAD_ARGUMENT, "expected the name of a part, and its DATA");
}

int main(int argc, char **argv) {
    gfit_error error;
    if (run(argc, argv, &error) == GFIT_OK) return EXIT_SUCCESS;
    fprintf(stderr, "fit-weights: %s\n", error.message);
    return EXIT_FAILURE;
}
