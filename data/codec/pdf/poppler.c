#define _GNU_SOURCE /* for mkostemp, pipe2 and environ */
#include "data/codec/pdf/poppler.h"

#include "base/grow.h"
#include "data/codec/codec.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT, COMPLAINTS, PIPES };
enum { READ_END, WRITE_END };

/* Returns a descriptor, or -1 with errno set. The file is empty for the moment that it has a name.
 */
static int make_nameless(const char *folder) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/glyphfit-XXXXXX", folder);
    const int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0) unlink(path);
    return descriptor;
}

gfit_status gfit_poppler_copy(gfit_head pdf, FILE **out, gfit_error *error) {
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder) folder = P_tmpdir;
    const int descriptor = make_nameless(folder);
    *out = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (*out && fwrite(pdf.bytes, 1, pdf.size, *out) == pdf.size && fflush(*out) == 0)
        return GFIT_OK;
    gfit_error_set_system(error, folder, "write a temporary file", errno);
    if (!*out && descriptor >= 0) close(descriptor);
    return gfit_fail(error, GFIT_IO_ERROR, "%s; set TMPDIR to a folder with room",
                     error ? error->message : "");
}

/* Returns an errno value. */
static int spawn(const char *const *arguments, const int streams[1 + PIPES], pid_t *child) {
    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code) return code;
    for (int stream = 0; !code && stream < 1 + PIPES; stream++)
        code = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    if (!code)
        code = posix_spawnp(child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

/* Takes what is waiting. At the end it sets the descriptor to -1. Returns an errno value. */
static int read_more(int *descriptor, gfit_printed *text) {
    enum { PIPE_BYTES = 1 << 16 };
    char *bytes = gfit_grow(text->bytes, &text->capacity, text->size + PIPE_BYTES + 1, 1);
    if (!bytes) return ENOMEM;
    text->bytes = bytes;
    const ssize_t got = read(*descriptor, bytes + text->size, PIPE_BYTES);
    if (got < 0) return errno;
    text->size += (size_t)got;
    bytes[text->size] = '\0';
    if (got == 0) *descriptor = -1;
    return 0;
}

/* Both at once, so that neither can fill up while the other is being read. */
static int read_pipes(int output, int complaints, gfit_poppler_result *result) {
    struct pollfd ends[PIPES] = {{output, POLLIN, 0}, {complaints, POLLIN, 0}};
    gfit_printed *const texts[PIPES] = {&result->output, &result->complaints};
    while (ends[OUTPUT].fd >= 0 || ends[COMPLAINTS].fd >= 0) {
        int code = poll(ends, PIPES, -1) < 0 ? errno : 0;
        for (int i = 0; !code && i < PIPES; i++)
            if (ends[i].revents) code = read_more(&ends[i].fd, texts[i]);
        if (code && code != EINTR) return code;
    }
    return 0;
}

static void close_ends(int pipes[PIPES][2], int end) {
    for (int i = 0; i < PIPES; i++)
        if (pipes[i][end] >= 0) close(pipes[i][end]);
}

/* Returns an errno value. If the host program reaps its children itself, *ending stays as it is. */
static int run(const char *const *arguments, FILE *copy, gfit_poppler_result *result, int *ending) {
    int pipes[PIPES][2] = {{-1, -1}, {-1, -1}};
    pid_t child = 0;
    int code = pipe2(pipes[OUTPUT], O_CLOEXEC) != 0 || pipe2(pipes[COMPLAINTS], O_CLOEXEC) != 0
                   ? errno
                   : 0;
    const int streams[] = {fileno(copy), pipes[OUTPUT][WRITE_END], pipes[COMPLAINTS][WRITE_END]};
    if (!code) code = spawn(arguments, streams, &child);
    const bool started = !code;
    close_ends(pipes, WRITE_END);
    if (started) code = read_pipes(pipes[OUTPUT][READ_END], pipes[COMPLAINTS][READ_END], result);
    close_ends(pipes, READ_END);
    while (started && waitpid(child, ending, 0) < 0 && errno == EINTR) continue;
    return code;
}

gfit_status gfit_poppler_run(const char *const *arguments, FILE *copy, gfit_poppler_result *result,
                             gfit_error *error) {
    *result = (gfit_poppler_result){0};
    int ending = 0;
    const int code = run(arguments, copy, result, &ending);
    if (code == ENOENT)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "reading PDF needs the program %s; install poppler-utils", arguments[0]);
    if (code) return gfit_fail_system(error, arguments[0], "run", code);
    if (WIFSIGNALED(ending))
        return gfit_fail(error, GFIT_IO_ERROR, "%s was ended by signal %d", arguments[0],
                         WTERMSIG(ending));
    if (WEXITSTATUS(ending) == 0) return GFIT_OK;
    char *complaints = result->complaints.bytes;
    if (strstr(complaints, "Incorrect password"))
        return gfit_fail(error, GFIT_BAD_INPUT, "the PDF has a password; save a copy without one");
    complaints[strcspn(complaints, "\n")] = '\0';
    return gfit_fail_corrupt(error, "PDF", *complaints ? complaints : "poppler fails on it");
}

void gfit_poppler_result_free(gfit_poppler_result *result) {
    free(result->output.bytes);
    free(result->complaints.bytes);
}
