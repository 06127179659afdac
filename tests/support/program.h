/* Running the built program as a user would. */
#ifndef GFIT_TESTS_SUPPORT_PROGRAM_H
#define GFIT_TESTS_SUPPORT_PROGRAM_H

/* The text stays valid until the test ends. */
typedef struct {
    int status; /* the exit status, or minus the signal that ended it */
    const char *out, *err;
} program_result;

typedef enum {
    PROGRAM_CAPTURED,
    PROGRAM_CLOSED_PIPE,   /* standard output is a pipe that nobody reads */
    PROGRAM_FULL_DISK,     /* no file can grow past a kilobyte, standard output included */
    PROGRAM_LITTLE_MEMORY, /* as after `ulimit -v 1000000` */
} program_setting;

/* `arguments` follow the program's name, and end with a null pointer. */
program_result program_run(program_setting setting, const char *const *arguments);

/* GLYPHFIT("info", path) */
#define GLYPHFIT(...)               GLYPHFIT_WITH(PROGRAM_CAPTURED, __VA_ARGS__)
#define GLYPHFIT_WITH(setting, ...) program_run(setting, (const char *[]){__VA_ARGS__, NULL})

/* Asserts status 0, and returns standard output. */
const char *program_output(program_result result);
/* Expects `status`, and one line on standard error that holds `text`. */
void expect_refusal(program_result result, int status, const char *text);

#endif
