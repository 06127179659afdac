/* The experiments' options. Each command's table takes those that it needs. */
#ifndef GFIT_CLI_COMMANDS_EXPERIMENT_SETTINGS_H
#define GFIT_CLI_COMMANDS_EXPERIMENT_SETTINGS_H

#include "cli/input.h"
#include "experiments/experiment.h"

typedef struct {
    const char *folder;
    size_t draws;
    gfit_sizes per_class;
    size_t test_count;
    gfit_pick pick;
    double unknown;
    const char *borrow, *unlabelled, *test_labels;
    gfit_source_options input;
} cli_experiment_settings;

/* Reads "1,5,10" into a gfit_sizes. */
gfit_status cli_parse_sizes(const char *text, void *member, gfit_error *error);

#define CLI_EXPERIMENT_OPTION(member, ...)                                                         \
    { .offset = offsetof(cli_experiment_settings, member), __VA_ARGS__ }

#define CLI_FOLDER_OPTION                                                                          \
    CLI_EXPERIMENT_OPTION(folder, .name = "output", .letter = 'o', .type = CLI_PATH,               \
                          .value = "DIR", .required = true,                                        \
                          .help = "the folder for the CSV file and the chart")
#define CLI_DRAWS_OPTION(usual)                                                                    \
    CLI_EXPERIMENT_OPTION(draws, .name = "draws", .type = CLI_COUNT, .value = "N", .least = 1,     \
                          .preset = (usual), .help = "how many random draws to average")
#define CLI_SIZES_OPTION(usual, what)                                                              \
    CLI_EXPERIMENT_OPTION(per_class, .name = "per-class", .type = CLI_CUSTOM, .value = "K,...",    \
                          .parse = cli_parse_sizes, .preset = (usual),                             \
                          .help = "the numbers of " what " a class to try")
#define CLI_PICK_OPTION                                                                            \
    CLI_EXPERIMENT_OPTION(pick, .name = "pick", .type = CLI_CHOICE,                                \
                          .value = "random|first|representative", .preset = "random",              \
                          .help = "which examples to learn from")
#define CLI_BORROW_OPTION(is_required)                                                             \
    CLI_EXPERIMENT_OPTION(borrow, .name = "borrow", .type = CLI_PATH, .value = "MODEL",            \
                          .required = (is_required),                                               \
                          .help = "a model of other classes, which lends its transforms")
#define CLI_TEST_COUNT_OPTION                                                                      \
    CLI_EXPERIMENT_OPTION(test_count, .name = "test-count", .type = CLI_COUNT, .value = "N",       \
                          .least = 1,                                                              \
                          .help = "test each draw on its own N random images (default: on all)")
#define CLI_TEST_LABELS_OPTION                                                                     \
    CLI_EXPERIMENT_OPTION(test_labels, .name = "test-labels", .type = CLI_PATH, .value = "FILE",   \
                          .help = "for TEST, what --labels is for TRAIN")
#define CLI_EXPERIMENT_INPUT_OPTIONS CLI_INPUT_OPTIONS(cli_experiment_settings, input)

#endif
