/* What `cluster` reads and writes. */
#ifndef GFIT_CLI_GROUPS_GROUPS_H
#define GFIT_CLI_GROUPS_GROUPS_H

#include "cli/input.h"
#include "cli/results/results.h"

#include <glyphfit/cluster.h>

#include <stdio.h>

/* Starts as {0}, and owns all three. */
typedef struct {
    gfit_glyphs *glyphs;
    size_t *pages; /* from 0, of each glyph; null unless they were cut from pages */
    gfit_clustering *clustering;
} cli_groups;

/* Sets the glyphs and their pages, from pictures of whole pages or folders of them. */
gfit_status cli_cut_pages(const cli_data *data, const gfit_context *context, cli_groups *groups,
                          gfit_error *error);

/* "group-07", with as many digits as the last group's number needs, so that names sort. */
typedef struct {
    char text[32];
} cli_group_name;
cli_group_name cli_name_group(const cli_groups *groups, size_t group);

/* Fills the results' subfolder with a folder of pictures for each group. */
gfit_status cli_write_group_folders(const cli_groups *groups, cli_results *results,
                                    const gfit_context *context, gfit_error *error);
void cli_write_group_table(FILE *stream, const cli_groups *groups);

/* A contact sheet shows up to this many groups, from `first` on. */
enum { CLI_GROUPS_A_SHEET = 100 };
cairo_t *cli_draw_contact_sheet(const cli_groups *groups, size_t first);

#endif
