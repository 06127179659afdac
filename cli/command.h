/* A command of the program. To add one, define a cli_command in a file of its own, declare it
 * below and list it in command.c. */
#ifndef GFIT_CLI_COMMAND_H
#define GFIT_CLI_COMMAND_H

#include "cli/options/option.h"

/* What a command is given. */
typedef struct {
    const void *settings; /* the command's own struct, filled in from its options */
    const char *const *operands;
    size_t operand_count;
    const gfit_context *context; /* complete: threads, the seed, the progress bar and notes */
} cli_call;

typedef struct {
    const char *name; /* one word, or two for one of a family: "density fit" */
    /* "MODEL DATA...": each word is required unless in brackets, and "..." lets the last repeat. */
    const char *operands;
    const char *summary;     /* a phrase for the list of commands */
    const char *description; /* sentences, wrapped when printed; "\n" starts a paragraph */
    const char *example;     /* whole command lines, with "\n" between them */
    const cli_option *options;
    size_t settings_size;
    bool computes_nothing; /* and so takes neither --threads nor --seed */
    bool locks_output;     /* no other command that does so writes the file of -o while it runs */
    /* The caller prints the error, and checks that standard output was written. The exit status
     * is 2 after GFIT_BAD_ARGUMENT and 1 after any other failure. */
    gfit_status (*run)(const cli_call *call, gfit_error *error);
} cli_command;

extern const cli_command cli_train, cli_add, cli_classify, cli_eval, cli_explain, cli_info;
extern const cli_command cli_read, cli_cluster, cli_congeal;
extern const cli_command cli_density_fit, cli_density_update, cli_density_score, cli_density_sample;
extern const cli_command cli_experiment_transform_only, cli_experiment_one_example;
extern const cli_command cli_experiment_likelihood, cli_experiment_few_shot,
    cli_experiment_omniglot, cli_experiment_corruption, cli_experiment_open_set;

/* Every command, in the order that help lists them, and then a null pointer. */
extern const cli_command *const cli_commands[];

#endif
