/* Which pictures a source reads, and where their labels come from. */
#include "data/dataset/source.h"

#include "data/dataset/folder.h"
#include "data/dataset/picture_table.h"

static gfit_status use_found_table(gfit_source *source, const gfit_file_table *table,
                                   const gfit_context *context, gfit_error *error) {
    gfit_picture_list *list = &source->pictures;
    if (list->labels.distinct.count > 1) {
        gfit_note(context,
                  "%s: the labels are its folders' names; for those of %s, give it as `labels`",
                  source->path, table->name);
        return GFIT_OK;
    }
    gfit_note(context, "%s: the labels are taken from %s", source->path, table->name);
    GFIT_TRY(gfit_source_list_file(source, table->name, error));
    if (list->labels.count) { /* then the pictures outside that one class were left out */
        gfit_picture_list_free(list);
        GFIT_TRY(gfit_folder_list(source->path, false, &(gfit_context){0}, list, error));
    }
    return gfit_picture_table_label(table, context, list, error);
}

gfit_status gfit_source_list_folder(gfit_source *source, const gfit_source_options *options,
                                    const gfit_context *context, gfit_error *error) {
    gfit_picture_list *list = &source->pictures;
    GFIT_TRY(gfit_folder_list(source->path, !options->ignore_labels, context, list, error));
    if (options->ignore_labels) return GFIT_OK;
    gfit_file_table table = {0};
    gfit_status status =
        gfit_picture_table_find(source->path, list, options->label_column, context, &table, error);
    if (status == GFIT_BAD_INPUT && list->labels.distinct.count > 1) status = GFIT_OK; /* unused */
    if (status == GFIT_OK && table.count) status = use_found_table(source, &table, context, error);
    gfit_file_table_free(&table);
    return status;
}

gfit_status gfit_source_list_table(gfit_source *source, gfit_stream *stream,
                                   const gfit_source_options *options, const gfit_context *context,
                                   gfit_error *error) {
    const bool labelled = !options->ignore_labels;
    gfit_file_table table = {0};
    gfit_status status =
        gfit_file_table_read(stream, options->labels ? NULL : options->label_column, &table, error);
    if (status == GFIT_OK)
        status = gfit_picture_table_list(&table, labelled, context, &source->pictures, error);
    gfit_file_table_free(&table);
    return status;
}

gfit_status gfit_source_label_by_name(gfit_source *source, const gfit_source_options *options,
                                      const gfit_context *context, gfit_error *error) {
    gfit_stream *stream = source->labels_stream;
    if (!stream) return GFIT_OK;
    const gfit_table_kind kind =
        gfit_table_kind_of(gfit_stream_head(stream), options->label_column);
    /* For one file or for sheets, ids number the pages or the cells. */
    if (!kind.has_files &&
        !(kind.has_ids && source->pictures.count > 1 && !gfit_reads_sheets(options)))
        return GFIT_OK;
    gfit_file_table table = {0};
    gfit_status status = gfit_file_table_read(stream, options->label_column, &table, error);
    if (status == GFIT_OK)
        status = gfit_picture_table_label(&table, context, &source->pictures, error);
    gfit_file_table_free(&table);
    gfit_stream_close(stream);
    source->labels_stream = NULL;
    return status;
}
