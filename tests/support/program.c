#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 64, MAX_TEXTS = 1024, FULL_DISK_BYTES = 1024, EXIT_NOT_STARTED = 127 };
enum { LITTLE_MEMORY_BYTES = 1024000000, PATIENCE_SECONDS = 60 };

/* Reads to the end and closes. Each test is a process, so the text is never freed. */
static const char *read_to_end(int descriptor) {
    static char *texts[MAX_TEXTS];
    static size_t count;
    cr_assert_lt(count, MAX_TEXTS);
    size_t size;
    FILE *text = open_memstream(&texts[count], &size);
    cr_assert_not_null(text);
    char block[BUFSIZ];
    for (ssize_t got; (got = read(descriptor, block, sizeof block)) > 0;)
        fwrite(block, 1, (size_t)got, text);
    fclose(text);
    close(descriptor);
    return texts[count++];
}

static int open_output(program_setting setting) {
    if (setting == PROGRAM_CLOSED_PIPE) {
        int ends[2];
        cr_assert_eq(pipe(ends), 0);
        close(ends[0]);
        return ends[1];
    }
    FILE *file = tmpfile();
    cr_assert_not_null(file);
    const int descriptor = dup(fileno(file));
    fclose(file);
    cr_assert_geq(descriptor, 0);
    return descriptor;
}

static _Noreturn void become_program(program_setting setting, int out, int err, const char **argv) {
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    if (setting == PROGRAM_FULL_DISK)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){FULL_DISK_BYTES, FULL_DISK_BYTES});
    if (setting == PROGRAM_LITTLE_MEMORY) {
        setrlimit(RLIMIT_AS, &(struct rlimit){LITTLE_MEMORY_BYTES, LITTLE_MEMORY_BYTES});
        alarm(PATIENCE_SECONDS);
    }
    execv(argv[0], (char *const *)argv);
    _exit(EXIT_NOT_STARTED);
}

program_result program_run(program_setting setting, const char *const *arguments) {
    const char *argv[MAX_ARGUMENTS + 2] = {PROGRAM_PATH};
    for (size_t i = 0; arguments[i]; i++) {
        cr_assert_lt(i, MAX_ARGUMENTS);
        argv[i + 1] = arguments[i];
    }
    const int out = open_output(setting);
    int err[2];
    cr_assert_eq(pipe(err), 0);
    const pid_t child = fork();
    if (child == 0) become_program(setting, out, err[1], argv);
    cr_assert_gt(child, 0);
    close(err[1]);

    program_result result = {.err = read_to_end(err[0])};
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    lseek(out, 0, SEEK_SET);
    result.out = read_to_end(out);
    return result;
}

const char *program_output(program_result result) {
    cr_assert_eq(result.status, 0, "status %d: %s", result.status, result.err);
    return result.out;
}

void expect_refusal(program_result result, int status, const char *text) {
    cr_expect_eq(result.status, status, "status %d: %s", result.status, result.err);
    cr_expect_not_null(strstr(result.err, text), "no '%s' in: %s", text, result.err);
    const char *newline = strchr(result.err, '\n');
    cr_expect(newline && !newline[1], "not one line: %s", result.err);
}
