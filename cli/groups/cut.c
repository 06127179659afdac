#include "cli/groups/groups.h"
#include "cli/output.h"

#include "base/context.h"

#include <glyphfit/read.h>

#include <stdlib.h>
#include <sys/stat.h>

static gfit_status cut_page(const gfit_document *document, size_t page, gfit_ink ink,
                            const gfit_context *context, cli_groups *groups, gfit_error *error) {
    const size_t first = gfit_glyphs_count(groups->glyphs);
    GFIT_TRY(gfit_cut_page(document, page, ink, context, groups->glyphs, error));
    const size_t count = gfit_glyphs_count(groups->glyphs);
    size_t *pages = realloc(groups->pages, (count + 1) * sizeof *pages);
    if (!pages) return gfit_fail_memory(error);
    groups->pages = pages;
    for (size_t i = first; i < count; i++) pages[i] = page;
    return GFIT_OK;
}

static gfit_status cut_file(const cli_data *data, const char *path, const gfit_context *context,
                            cli_groups *groups, gfit_error *error) {
    for (const char *const *output = data->outputs; *output; output++)
        GFIT_TRY(cli_check_distinct(*output, path, error));
    const size_t before = gfit_glyphs_count(groups->glyphs);
    gfit_document *document;
    GFIT_TRY(gfit_document_open(path, &document, error));
    gfit_status status = GFIT_OK;
    for (size_t page = 0; status == GFIT_OK && page < gfit_document_pages(document); page++)
        status = cut_page(document, page, data->options.ink, context, groups, error);
    gfit_document_close(document);
    if (status == GFIT_OK && gfit_glyphs_count(groups->glyphs) == before)
        gfit_note(context, "%s: found no writing", path);
    return status;
}

static gfit_status cut_operand(const cli_data *data, size_t which, const gfit_context *context,
                               cli_groups *groups, gfit_error *error) {
    struct stat facts;
    if (stat(data->paths[which], &facts) != 0 || !S_ISDIR(facts.st_mode))
        return cut_file(data, data->paths[which], context, groups, error);
    gfit_source *folder;
    GFIT_TRY(cli_data_open(data, which, context, &folder, error));
    gfit_status status = GFIT_OK;
    for (size_t i = 0; status == GFIT_OK && gfit_source_file(folder, i); i++)
        status = cut_file(data, gfit_source_file(folder, i), context, groups, error);
    gfit_source_close(folder);
    return status;
}

gfit_status cli_cut_pages(const cli_data *data, const gfit_context *context, cli_groups *groups,
                          gfit_error *error) {
    if (cli_has_grid(&data->options))
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "give --cut or --grid, not both");
    groups->glyphs = gfit_glyphs_new();
    if (!groups->glyphs) return gfit_fail_memory(error);
    for (size_t i = 0; i < data->count; i++) GFIT_TRY(cut_operand(data, i, context, groups, error));
    return GFIT_OK;
}
