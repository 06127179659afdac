/* A source's state, shared by the code that opens it and the code that reads it. */
#ifndef GFIT_DATA_DATASET_SOURCE_H
#define GFIT_DATA_DATASET_SOURCE_H

#include "data/array/npz.h"
#include "data/dataset/picture_list.h"
#include "data/glyph/glyphs.h"
#include "data/glyph/reader.h"
#include "data/labels/emnist.h"

struct gfit_source {
    char *path;
    gfit_reader *reader;
    gfit_npz npz; /* these two are what a reader may borrow */
    gfit_picture_list pictures;
    gfit_string_set files; /* all that it reads, but for the pictures */
    bool transpose;
    bool repeatable; /* it is no pipe */

    gfit_label only_label;      /* empty unless one label serves every image */
    gfit_labels labels;         /* those kept apart from the images */
    char *labels_name;          /* where they are from; null if there are none */
    gfit_stream *labels_stream; /* that of the option `labels`, until they are read */
    gfit_emnist_mapping mapping;

    size_t position;     /* of the next image */
    size_t delivered;    /* all before it, less those whose label is a gap */
    gfit_status failure; /* after one, the reader is in no state to go on */
};

static inline bool gfit_reads_sheets(const gfit_source_options *options) {
    return options->cell_width || options->find_cells;
}

/* Notes a file that the source reads. */
gfit_status gfit_source_list_file(gfit_source *source, const char *path, gfit_error *error);

/* These fill source->pictures: from the folder at source->path, or from a table that names them. */
gfit_status gfit_source_list_folder(gfit_source *source, const gfit_source_options *options,
                                    const gfit_context *context, gfit_error *error);
gfit_status gfit_source_list_table(gfit_source *source, gfit_stream *stream,
                                   const gfit_source_options *options, const gfit_context *context,
                                   gfit_error *error);
/* If source->labels_stream gives labels by file name, gives them to the pictures and closes it. */
gfit_status gfit_source_label_by_name(gfit_source *source, const gfit_source_options *options,
                                      const gfit_context *context, gfit_error *error);

#endif
