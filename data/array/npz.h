/* Finding the images and their labels among the arrays of a .npz. */
#ifndef GFIT_DATA_ARRAY_NPZ_H
#define GFIT_DATA_ARRAY_NPZ_H

#include "base/io/array.h"
#include "base/io/zip_reader.h"
#include "data/labels/labels.h"

#include <glyphfit/data.h>

enum { GFIT_NPZ_MAX_ARRAYS = 256 };

typedef struct {
    const char *member;
    char *name;               /* without ".npy" */
    gfit_array_layout layout; /* as much of it as could be read */
    bool readable;
} gfit_npz_array;

typedef struct {
    const char *path;
    zip_t *zip;
    gfit_npz_array *arrays;
    size_t count, capacity;
} gfit_npz;

/* Borrows the path. Fails unless there is an array. Close it whatever happens, after its streams.
 */
gfit_status gfit_npz_open(const char *path, gfit_npz *npz, gfit_error *error);
void gfit_npz_close(gfit_npz *npz);

/* The array that the options name, or the only one that could hold images. */
gfit_status gfit_npz_find_images(const gfit_npz *npz, const gfit_source_options *options,
                                 size_t *array, gfit_error *error);
/* The array named as the labels of array `images`, or else the only one that has the right length.
 */
bool gfit_npz_find_labels(const gfit_npz *npz, size_t images, size_t *array);

gfit_status gfit_npz_open_array(const gfit_npz *npz, size_t array, gfit_stream **out,
                                gfit_error *error);
/* As gfit_labels_read_array does. */
gfit_status gfit_npz_read_labels(const gfit_npz *npz, size_t array, size_t images,
                                 gfit_labels *labels, gfit_error *error);

#endif
