/* An option, described once: the parser, --help, the manual page and completion all read this.
 *
 *     {.name = "top", .type = CLI_COUNT, .offset = offsetof(settings, top), .value = "K",
 *      .least = 1, .preset = "1", .help = "list the K likeliest classes"}
 */
#ifndef GFIT_CLI_OPTIONS_OPTION_H
#define GFIT_CLI_OPTIONS_OPTION_H

#include "base/error.h"

/* What an option takes, and the type of the member that it is stored in. */
typedef enum {
    CLI_FLAG,   /* bool */
    CLI_TEXT,   /* const char *, never empty */
    CLI_PATH,   /* the same, completed by the shell as a file's name */
    CLI_CHOICE, /* an enum or int: `least` plus the position of the word in `value` */
    CLI_COUNT,  /* size_t, from `least` to `most` */
    CLI_SEED,   /* uint64_t */
    CLI_REAL,   /* double, finite and from `least` to `most` */
    CLI_CUSTOM, /* whatever `parse` writes */
    CLI_GROUP,  /* a struct, which the options in `group` fill; `name` is their heading */
} cli_option_type;

/* A table of options ends with {0}. Members that no option sets are zero. */
typedef struct cli_option {
    const char *name; /* without its dashes */
    /* What the library's messages call it, if not `name` with underscores for its dashes. */
    const char *in_library;
    char letter; /* the short form, if any */
    bool required;
    cli_option_type type;
    size_t offset;      /* of the member, in the command's settings or the group's struct */
    const char *value;  /* what help calls the value: "K", or the choices, "table|csv|json" */
    const char *preset; /* the default, as it would be typed */
    const char *help;   /* a phrase, with the default if `preset` cannot express it */
    double least, most; /* `most` is 0 if there is no upper limit */
    /* A failure says what is expected, such as "expected a number or cv". */
    gfit_status (*parse)(const char *text, void *member, gfit_error *error);
    const struct cli_option *group; /* groups do not nest */
} cli_option;

/* Stores `text`, which must outlive `member`, or fails with GFIT_BAD_ARGUMENT. */
gfit_status cli_option_store(const cli_option *option, const char *text, void *member,
                             gfit_error *error);

/* For CLI_CUSTOM options too: the whole of `text` must be decimal digits. */
bool cli_parse_whole(const char *text, uint64_t *value);

#endif
