/* glyphfit cluster */
#include "base/context.h"
#include "base/io/atomic_file.h"
#include "cli/command.h"
#include "cli/groups/groups.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "cli/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *output;
    size_t groups;
    bool cut;
    gfit_source_options input;
} cluster_settings;

typedef struct {
    cli_path table, sheet, folder;
} output_paths;

/* The folders of an earlier run may hold a person's labelling, so they are never replaced. */
static gfit_status find_paths(const char *output, output_paths *paths, gfit_error *error) {
    GFIT_TRY(cli_output_in(output, "groups.csv", &paths->table, error));
    GFIT_TRY(cli_output_in(output, "sheet.png", &paths->sheet, error));
    paths->folder = paths->table;
    *strrchr(paths->folder.text, '.') = '\0';
    if (rmdir(paths->folder.text) == 0 || errno == ENOENT) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: exists already, and may hold your labelling; remove it, or give another "
                     "--output",
                     paths->folder.text);
}

static gfit_status draw_sheets(const cli_groups *groups, const char *output, cli_path path,
                               gfit_error *error) {
    for (size_t first = 0; first < groups->clustering->group_count; first += CLI_GROUPS_A_SHEET) {
        char name[48];
        snprintf(name, sizeof name, "sheet-%zu.png", first / CLI_GROUPS_A_SHEET + 1);
        if (first > 0) GFIT_TRY(cli_output_in(output, name, &path, error));
        GFIT_TRY(cli_draw_contact_sheet(groups, first, path.text, error));
    }
    return GFIT_OK;
}

static gfit_status save(const cli_call *call, const cli_groups *groups, const output_paths *paths,
                        gfit_error *error) {
    const cluster_settings *settings = call->settings;
    if (mkdir(paths->folder.text, S_IRWXU | S_IRWXG | S_IRWXO) != 0)
        return gfit_fail_system(error, paths->folder.text, "make the folder", errno);
    GFIT_TRY(cli_write_group_folders(groups, paths->folder.text, call->context, error));
    GFIT_TRY(draw_sheets(groups, settings->output, paths->sheet, error));
    gfit_atomic_file table;
    GFIT_TRY(gfit_atomic_file_open(&table, paths->table.text, error));
    cli_write_group_table(table.stream, groups);
    return gfit_atomic_file_close(&table, GFIT_OK, error);
}

static gfit_status cluster(const cli_call *call, cli_groups *groups, gfit_error *error) {
    const cluster_settings *settings = call->settings;
    output_paths paths;
    GFIT_TRY(find_paths(settings->output, &paths, error));
    cli_data data = {.paths = call->operands,
                     .count = call->operand_count,
                     .options = settings->input,
                     .outputs = (const char *[]){paths.table.text, paths.sheet.text, NULL}};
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
    GFIT_TRY(save(call, groups, &paths, error));
    const size_t count = groups->clustering->group_count;
    cli_message("put %zu glyph%s in %zu group%s under %s; see %s", inked, cli_plural(inked), count,
                cli_plural(count), paths.folder.text, paths.sheet.text);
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
