/* Run by the build, and never installed: glyphfit-reference man|bash|zsh */
#include "cli/reference/reference.h"
#include "cli/text.h"

#include <stdlib.h>
#include <string.h>

int main(int argc, const char **argv) {
    const char *kind = argc == 2 ? argv[1] : "";
    if (strcmp(kind, "man") == 0)
        cli_print_manual_page();
    else if (strcmp(kind, "bash") == 0)
        cli_print_bash_completion();
    else if (strcmp(kind, "zsh") == 0)
        cli_print_zsh_completion();
    else
        return EXIT_FAILURE;
    return cli_flush(NULL) == GFIT_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
