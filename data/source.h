/* A source's state, shared by the code that opens it and the code that reads it. */
#ifndef GFIT_DATA_SOURCE_H
#define GFIT_DATA_SOURCE_H

#include "data/emnist.h"
#include "data/folder.h"
#include "data/glyphs.h"
#include "data/npz.h"
#include "data/reader.h"

struct gfit_source {
    char *path;
    gfit_reader *reader;
    gfit_npz npz; /* these two are what a reader may borrow */
    gfit_picture_list pictures;
    bool transpose;

    gfit_label only_label; /* empty unless one label serves every image */
    gfit_labels labels;    /* those kept apart from the images */
    char *labels_name;     /* where they are from; null if there are none */
    gfit_emnist_mapping mapping;

    size_t position;     /* of the next image */
    size_t delivered;    /* all before it, less those whose label is a gap */
    gfit_status failure; /* after one, the reader is in no state to go on */
};

#endif
