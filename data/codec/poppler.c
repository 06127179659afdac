#include "data/codec/poppler.h"

#include "data/codec/codec.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { STREAMS = 3 }; /* standard input, output and error */

gfit_status gfit_scratch_file(FILE **out, gfit_error *error) {
    *out = tmpfile();
    if (!*out) return gfit_fail_system(error, P_tmpdir, "make a temporary file", errno);
    fcntl(fileno(*out), F_SETFD, FD_CLOEXEC);
    return GFIT_OK;
}

/* Returns an errno value. If the host program reaps its children itself, *ending stays as it is. */
static int spawn_and_wait(const char *const *arguments, FILE *const files[STREAMS], int *ending) {
    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code) return code;
    for (int stream = 0; !code && stream < STREAMS; stream++)
        code = posix_spawn_file_actions_adddup2(&actions, fileno(files[stream]), stream);
    pid_t child;
    if (!code)
        code =
            posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!code && waitpid(child, ending, 0) < 0 && errno == EINTR) continue;
    return code;
}

static gfit_status read_back(FILE *file, char **text, size_t *size, gfit_error *error) {
    const off_t end = fseeko(file, 0, SEEK_END) == 0 ? ftello(file) : -1;
    if (end < 0 || fseeko(file, 0, SEEK_SET) != 0)
        return gfit_fail_system(error, P_tmpdir, "read", errno);
    *text = calloc((size_t)end + 1, 1);
    if (!*text) return gfit_fail_memory(error);
    *size = fread(*text, 1, (size_t)end, file);
    return GFIT_OK;
}

static gfit_status run(const char *const *arguments, FILE *const files[STREAMS],
                       gfit_poppler_result *result, gfit_error *error) {
    int ending = 0;
    const int code = spawn_and_wait(arguments, files, &ending);
    if (code == ENOENT)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "reading PDF needs the program %s; install poppler-utils", arguments[0]);
    if (code) return gfit_fail_system(error, arguments[0], "run", code);
    size_t size;
    GFIT_TRY(read_back(files[STDOUT_FILENO], &result->output, &result->output_size, error));
    GFIT_TRY(read_back(files[STDERR_FILENO], &result->complaints, &size, error));
    if (WIFEXITED(ending) && WEXITSTATUS(ending) == 0) return GFIT_OK;
    if (strstr(result->complaints, "Incorrect password"))
        return gfit_fail(error, GFIT_BAD_INPUT, "the PDF has a password; save a copy without one");
    result->complaints[strcspn(result->complaints, "\n")] = '\0';
    return gfit_fail_corrupt(error, "PDF",
                             *result->complaints ? result->complaints : "poppler fails on it");
}

/* The outputs are files, so that neither can fill up while the other is being read. */
gfit_status gfit_poppler_run(const char *const *arguments, FILE *pdf, gfit_poppler_result *result,
                             gfit_error *error) {
    *result = (gfit_poppler_result){0};
    FILE *output = NULL, *complaints = NULL;
    gfit_status status = gfit_scratch_file(&output, error);
    if (status == GFIT_OK) status = gfit_scratch_file(&complaints, error);
    if (status == GFIT_OK)
        status = run(arguments, (FILE *[]){pdf, output, complaints}, result, error);
    if (output) fclose(output);
    if (complaints) fclose(complaints);
    return status;
}
