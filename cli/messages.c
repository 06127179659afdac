#include "cli/messages.h"

#include "cli/flag_names.h"
#include "cli/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.5;  /* quick work shows no bar */
static const double REDRAW_SECONDS = 0.1; /* as fast as anyone reads */

enum { BAR_CELLS = 24, LINE_BYTES = 160, SECONDS_A_MINUTE = 60 };

/* There is one standard error, so there is one bar. */
static struct {
    char stage[64];
    size_t done;
    double stage_start, next_draw; /* in seconds */
    int shown;                     /* how many columns it covers */
} bar;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void cli_hide_progress(void) {
    if (bar.shown) fprintf(stderr, "\r%*s\r", bar.shown, "");
    bar.shown = 0;
}

void cli_message(const char *format, ...) {
    char line[2 * sizeof(gfit_error)], with_flags[sizeof line];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    cli_name_flags(line, with_flags, sizeof with_flags);
    cli_hide_progress();
    fputs("glyphfit: ", stderr);
    cli_put_text(stderr, with_flags);
    fputc('\n', stderr);
}

static void describe_progress(char line[LINE_BYTES], size_t total, double elapsed) {
    if (total == 0 || bar.done == 0) {
        snprintf(line, LINE_BYTES, "%s: %zu", bar.stage, bar.done);
        return;
    }
    const double share = fmin(1, (double)bar.done / (double)total);
    const long left = lround(ceil(elapsed * (1 - share) / share));
    char cells[BAR_CELLS + 1] = "";
    memset(cells, '#', (size_t)(share * BAR_CELLS));
    snprintf(line, LINE_BYTES, "%s [%-*s] %3d%%  %ld:%02ld left", bar.stage, BAR_CELLS, cells,
             (int)(100 * share), left / SECONDS_A_MINUTE, left % SECONDS_A_MINUTE);
}

/* A line that wrapped could not be drawn over, so it is cut to the terminal's width. */
static void draw(char line[LINE_BYTES]) {
    struct winsize window = {0};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 &&
        window.ws_col <= LINE_BYTES)
        line[window.ws_col - 1] = '\0';
    bar.shown = fprintf(stderr, "\r%-*s", bar.shown, line) - 1;
}

static bool show_progress(void *user, const char *stage, size_t done, size_t total) {
    (void)user;
    const double now = seconds_now();
    if (done < bar.done || strncmp(stage, bar.stage, sizeof bar.stage - 1) != 0) {
        snprintf(bar.stage, sizeof bar.stage, "%s", stage);
        bar.stage_start = now;
    }
    bar.done = done;
    if (total > 0 && done >= total) {
        cli_hide_progress();
    } else if (now >= bar.next_draw && now > bar.stage_start) {
        char line[LINE_BYTES];
        describe_progress(line, total, now - bar.stage_start);
        draw(line);
        bar.next_draw = now + REDRAW_SECONDS;
    }
    return true;
}

static void show_note(void *user, const char *message) {
    (void)user;
    cli_message("note: %s", message);
}

gfit_context cli_context(int threads, uint64_t seed) {
    bar.next_draw = seconds_now() + QUIET_SECONDS;
    return (gfit_context){
        .size = sizeof(gfit_context),
        .threads = threads,
        .seed = seed,
        .progress = isatty(STDERR_FILENO) ? show_progress : NULL,
        .note = show_note,
    };
}

gfit_context cli_without_progress(const gfit_context *context) {
    gfit_context quiet = *context;
    quiet.progress = NULL;
    return quiet;
}

gfit_status cli_blame_data(gfit_status status, const char *path, gfit_error *error) {
    return status == GFIT_BAD_INPUT ? gfit_fail_at(error, status, "%s", path) : status;
}
