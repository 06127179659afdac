/* A model's manifest: the JSON part of its file. docs/model-format.md describes the format. */
#ifndef GFIT_CLASSIFY_MODEL_MANIFEST_H
#define GFIT_CLASSIFY_MODEL_MANIFEST_H

#include "base/io/archive.h"
#include "classify/model/model.h"

enum { GFIT_MODEL_VERSION = 2 };

/* What the names of the shared density's arrays, and of a class's density's, start with. */
#define GFIT_SHARED_PREFIX "shared_density_"
typedef struct {
    char text[48];
} gfit_prefix;
gfit_prefix gfit_class_prefix(size_t class_index);

/* Makes the manifest, and puts the arrays of the densities that it describes in `writer`. */
gfit_status gfit_manifest_make(const gfit_model *model, gfit_archive_writer *writer, json_t **out,
                               gfit_error *error);

/* Both return false if a field is missing or invalid. A weight that the manifest lacks, as that of
 * version 1 lacks them all, takes its default. */
bool gfit_manifest_read_recipe(json_t *manifest, gfit_recipe *recipe);
bool gfit_manifest_read_weights(json_t *manifest, gfit_weights *weights);

/* Sets model->manifest to the text of its manifest. */
gfit_status gfit_describe_model(gfit_model *model, gfit_error *error);

#endif
