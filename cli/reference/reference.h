/* The manual page and the shell completions, written from the commands' own tables. */
#ifndef GFIT_CLI_REFERENCE_REFERENCE_H
#define GFIT_CLI_REFERENCE_REFERENCE_H

/* Each prints one file. */
void cli_print_manual_page(void);
void cli_print_bash_completion(void);
void cli_print_zsh_completion(void);

#endif
