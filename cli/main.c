/* Finds the command, runs it, and turns what it returns into a message and an exit status. */
#include "base/blas_memory.h"
#include "base/context.h"
#include "cli/messages.h"
#include "cli/options/arguments.h"
#include "cli/options/help.h"
#include "cli/options/spelling.h"
#include "cli/text.h"

#include <cblas.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

static bool is_family(const char *word) {
    for (const cli_command *const *command = cli_commands; *command; command++)
        if (cli_name_in_family(*command, word)) return true;
    return false;
}

/* Looks among the commands of `family`, or among all if that is null. */
static gfit_status find_command(const char *family, const char *word, const cli_command **found,
                                gfit_error *error) {
    cli_spelling spelling = cli_spelling_of(word, strlen(word));
    for (const cli_command *const *command = cli_commands; *command; command++) {
        const char *name = family ? cli_name_in_family(*command, family) : (*command)->name;
        if (!name) continue;
        if (strcmp(name, word) == 0) {
            *found = *command;
            return GFIT_OK;
        }
        cli_spelling_try(&spelling, name, strcspn(name, " "));
    }
    if (word[0] == '-')
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "a command must come before %s", word);
    if (!spelling.meant) return gfit_fail(error, GFIT_BAD_ARGUMENT, "unknown command '%s'", word);
    return gfit_fail(error, GFIT_BAD_ARGUMENT, "unknown command '%s'; did you mean '%.*s'?", word,
                     (int)spelling.meant_length, spelling.meant);
}

/* OpenBLAS starts threads when it is loaded, which spin for a tenth of a second on the cores that
 * ours need. This ends them. No header declares it, and a build without threads lacks it. */
int blas_thread_shutdown_(void) __attribute__((weak));

/* Under a limit on memory those threads may never get their buffers, and then never end. Only the
 * environment that the program starts with can keep them from starting. */
static void restart_without_blas_threads(char **argv) {
    const char *threads = getenv("OPENBLAS_NUM_THREADS");
    if (gfit_memory_limit() == SIZE_MAX || (threads && strcmp(threads, "1") == 0)) return;
    char program[PATH_MAX];
    if (realpath("/proc/self/exe", program) && setenv("OPENBLAS_NUM_THREADS", "1", 1) == 0)
        execv(program, argv);
}

static gfit_status call_command(const cli_command *command, const cli_arguments *arguments,
                                gfit_error *error) {
    const gfit_context asked = cli_context((int)arguments->common.threads, arguments->common.seed);
    gfit_context context;
    GFIT_TRY(gfit_context_read(&context, &asked, error));
    /* Only now that the threads are counted: OpenBLAS's OpenMP build lowers OpenMP's default too.
     */
    openblas_set_num_threads(1);
    if (blas_thread_shutdown_) blas_thread_shutdown_();
    const cli_call call = {
        .settings = arguments->settings,
        .operands = (const char *const *)arguments->operands,
        .operand_count = arguments->operand_count,
        .context = &context,
    };
    gfit_lock *lock = NULL;
    if (command->locks_output)
        GFIT_TRY(gfit_lock_acquire(arguments->output, &context, &lock, error));
    const gfit_status status = command->run(&call, error);
    gfit_lock_release(lock);
    return status;
}

static gfit_status run_command(const cli_command *command, int argc, char **argv,
                               gfit_error *error) {
    cli_arguments arguments;
    gfit_status status = cli_arguments_read(command, argc, argv, &arguments, error);
    if (status == GFIT_OK && arguments.common.help)
        cli_print_help(command);
    else if (status == GFIT_OK)
        status = call_command(command, &arguments, error);
    cli_arguments_free(&arguments);
    return status;
}

/* `words` follow the program's name. *topic becomes the command or family that they name. */
static gfit_status dispatch(int count, char **words, const char **topic, gfit_error *error) {
    if (count > 0 && strcmp(words[0], "--version") == 0) {
        printf("glyphfit %s\nvector instructions: %s\n", gfit_version(), gfit_simd_name());
        return GFIT_OK;
    }
    const bool help_first = count > 0 && asks_for_help(words[0]);
    int at = help_first;
    const char *family = at < count && is_family(words[at]) ? words[at++] : NULL;
    *topic = family;
    if (at == count && !help_first)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "a command is missing");
    if (at == count || asks_for_help(words[at])) {
        cli_print_overview(family);
        return GFIT_OK;
    }
    const cli_command *command = NULL;
    GFIT_TRY(find_command(family, words[at], &command, error));
    *topic = command->name;
    if (!help_first) return run_command(command, count - at, words + at, error);
    cli_print_help(command);
    return GFIT_OK;
}

int main(int argc, char **argv) {
    restart_without_blas_threads(argv);
    /* A closed pipe or a limit on file size then fails the write, which is reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    cli_text_start();

    gfit_error error = {""};
    const char *topic = NULL;
    gfit_status status = dispatch(argc - 1, argv + 1, &topic, &error);
    cli_hide_progress();
    if (status == GFIT_OK) status = cli_flush(&error);
    if (status == GFIT_OK) return EXIT_SUCCESS;
    fflush(stdout); /* so that the message comes after the results */
    if (status != GFIT_BAD_ARGUMENT) {
        cli_message("%s", error.message);
        return EXIT_FAILURE;
    }
    cli_message("%s (see glyphfit %s%s--help)", error.message, topic ? topic : "",
                topic ? " " : "");
    return EXIT_USAGE;
}
