/* glyphfit cluster */
#include "base/context.h"
#include "cli/command.h"
#include "cli/groups/groups.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "cli/text.h"

#include <stdlib.h>

typedef struct {
    const char *output;
    size_t groups;
    bool cut;
    gfit_source_options input;
} cluster_settings;

static const char TABLE[] = "groups.csv", SHEET[] = "sheet.png", FOLDER[] = "groups";

typedef struct {
    char text[32];
} sheet_name;

/* Of the sheet that starts with this group. */
static sheet_name name_sheet(size_t first) {
    sheet_name name;
    snprintf(name.text, sizeof name.text, "sheet-%zu.png", first / CLI_GROUPS_A_SHEET + 1);
    if (first == 0) snprintf(name.text, sizeof name.text, "%s", SHEET);
    return name;
}

/* How many sheets there are may be known only after the work. `glyphs` is null before it. */
static gfit_status check_later_sheets(const char *output, size_t groups, const gfit_glyphs *glyphs,
                                      gfit_error *error) {
    for (size_t first = CLI_GROUPS_A_SHEET; first < groups; first += CLI_GROUPS_A_SHEET) {
        cli_path path;
        GFIT_TRY(cli_results_check_file(output, SHEET, name_sheet(first).text, &path, error));
        if (!glyphs || !gfit_holds_data(path.text)) continue;
        for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++)
            if (gfit_glyphs_at(glyphs, i)->index == 0)
                GFIT_TRY(cli_check_distinct(path.text, gfit_glyphs_at(glyphs, i)->input, error));
    }
    return GFIT_OK;
}

static gfit_status add_results(cli_results *results, const cli_groups *groups,
                               const gfit_context *context, gfit_error *error) {
    FILE *table;
    GFIT_TRY(cli_results_add_file(results, TABLE, &table, error));
    cli_write_group_table(table, groups);
    for (size_t first = 0; first < groups->clustering->group_count; first += CLI_GROUPS_A_SHEET)
        GFIT_TRY(cli_results_add_picture(results, name_sheet(first).text,
                                         cli_draw_contact_sheet(groups, first), error));
    GFIT_TRY(cli_results_add_subfolder(results, FOLDER, error));
    return cli_write_group_folders(groups, results, context, error);
}

static gfit_status save(const cli_call *call, const cli_groups *groups, gfit_error *error) {
    const char *output = ((const cluster_settings *)call->settings)->output;
    GFIT_TRY(check_later_sheets(output, groups->clustering->group_count, groups->glyphs, error));
    cli_results results;
    GFIT_TRY(cli_results_open(&results, output, SHEET, error));
    return cli_results_close(&results, add_results(&results, groups, call->context, error), error);
}

static gfit_status cluster(const cli_call *call, cli_groups *groups, gfit_error *error) {
    const cluster_settings *settings = call->settings;
    cli_path folder, table, sheet;
    GFIT_TRY(cli_results_check_subfolder(settings->output, FOLDER, &folder, error));
    GFIT_TRY(cli_results_check_file(settings->output, SHEET, TABLE, &table, error));
    GFIT_TRY(cli_results_check_file(settings->output, SHEET, SHEET, &sheet, error));
    GFIT_TRY(check_later_sheets(settings->output, settings->groups, NULL, error));
    cli_data data = {.paths = call->operands,
                     .count = call->operand_count,
                     .options = settings->input,
                     .outputs = (const char *[]){table.text, sheet.text, NULL}};
    cli_data_without_labels(&data);
    GFIT_TRY(settings->cut ? cli_cut_pages(&data, call->context, groups, error)
                           : cli_data_load(&data, call->context, &groups->glyphs, error));
    const size_t blank = cli_count_blank(groups->glyphs);
    const size_t inked = gfit_glyphs_count(groups->glyphs) - blank;
    if (blank > 0)
        gfit_note(call->context, "%zu blank image%s in no group", blank, cli_plural(blank));
    if (inked == 1 && !settings->cut)
        gfit_note(call->context, "there is only one glyph; for a page give --cut, and for a sheet "
                                 "of cells --grid");
    const gfit_cluster_options options = {.size = sizeof options, .groups = settings->groups};
    GFIT_TRY(gfit_cluster(groups->glyphs, &options, call->context, &groups->clustering, error));
    GFIT_TRY(save(call, groups, error));
    const size_t count = groups->clustering->group_count;
    cli_message("put %zu glyph%s in %zu group%s under %s; see %s", inked, cli_plural(inked), count,
                cli_plural(count), folder.text, sheet.text);
    return GFIT_OK;
}

static gfit_status run(const cli_call *call, gfit_error *error) {
    cli_groups groups = {0};
    const gfit_status status = cluster(call, &groups, error);
    gfit_clustering_free(groups.clustering);
    free(groups.pages);
    gfit_glyphs_free(groups.glyphs);
    return status;
}

static const cli_option options[] = {
    CLI_OUTPUT_OPTION(cluster_settings, output, "DIR",
                      "the folder to write in, which is made if need be"),
    {.name = "groups",
     .type = CLI_COUNT,
     .offset = offsetof(cluster_settings, groups),
     .value = "K",
     .least = 1,
     .most = GFIT_MAX_CLASSES,
     .help = "make K groups; otherwise there are rather more than the classes seem to be"},
    {.name = "cut",
     .type = CLI_FLAG,
     .offset = offsetof(cluster_settings, cut),
     .help = "each picture is a page of writing: cut it into glyphs first"},
    CLI_INPUT_OPTIONS(cluster_settings, input),
    {0},
};

const cli_command cli_cluster = {
    .name = "cluster",
    .operands = "DATA...",
    .summary = "sort images that have no labels into groups",
    .description =
        "Groups glyphs by how alike they are once aligned, and ignores any labels. Writes a folder "
        "of pictures for each group under groups/, each glyph's group in groups.csv, and a contact "
        "sheet as sheet.png. To label them all, rename, merge or delete the folders, and train on "
        "groups/.\n" CLI_DATA_HELP,
    .example = "glyphfit cluster page1.jpg page2.jpg --cut -o sorted/",
    .options = options,
    .settings_size = sizeof(cluster_settings),
    .run = run,
};
