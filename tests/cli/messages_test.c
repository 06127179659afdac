#include "cli/flag_names.h"
#include "cli/messages.h"
#include "tests/cli/inputs.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Puts a terminal in the place of standard error, and returns the end that reads it. */
static int attach_terminal(void) {
    const int reader = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert(reader >= 0 && grantpt(reader) == 0 && unlockpt(reader) == 0);
    const int writer = open(ptsname(reader), O_WRONLY | O_NOCTTY);
    cr_assert(writer >= 0 && dup2(writer, STDERR_FILENO) == STDERR_FILENO);
    close(writer);
    return reader;
}

Test(cli_messages, long_work_on_a_terminal_gets_a_bar_that_makes_way_for_notes) {
    const int terminal = attach_terminal();
    const gfit_context context = cli_context(1, 0);
    cr_assert_not_null(context.progress);
    cr_expect(context.progress(context.user, "working", 0, 4));
    nanosleep(&(struct timespec){.tv_nsec = 600000000}, NULL); /* quicker work shows no bar */
    cr_expect(context.progress(context.user, "working", 1, 4));
    context.note(context.user, "look");

    char shown[512] = "";
    for (size_t used = 0; !strchr(shown, '\n');) {
        const ssize_t got = read(terminal, shown + used, sizeof shown - 1 - used);
        cr_assert_gt(got, 0);
        used += (size_t)got;
    }
    expect_holds(shown, "\rworking [######                  ]  25%");
    expect_holds(shown, " left\r    ");
    expect_holds(shown, "    \rglyphfit: note: look");
}

Test(cli_messages, there_is_no_bar_in_a_file) {
    cr_assert_not_null(freopen(temp_path("log"), "w", stderr));
    cr_expect_null(cli_context(1, 0).progress);
}

Test(cli_messages, the_librarys_options_are_named_by_their_flags) {
    char out[80];
    cli_name_flags("`a`.png: `label`, `labels`, `per_class`, `cell_width x cell_height` `ink", out,
                   sizeof out);
    cr_expect_str_eq(out, "`a`.png: --label, --labels, --per-class, --grid `ink");
    cli_name_flags("use `per_class`!", out, 10);
    cr_expect_str_eq(out, "use --per");

    const char *row = temp_text("row.csv", "1,2,3\n");
    expect_refusal(GLYPHFIT("train", row, "-o", temp_path("m")), 1, "with --grid");
}
