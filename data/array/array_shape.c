#include "data/array/array_shape.h"

#include "data/array/stack.h"

enum {
    COLOURS = 3,
    COLOURS_WITH_ALPHA = 4,
    MAX_ASPECT = 2,       /* of a matrix that is taken for one image without being asked */
    MAX_STACK_ASPECT = 4, /* beyond it, the long last axis of H x H x N counts the images */
    MIN_LIKELY_FLAT = 64, /* few glyphs are stored in fewer pixels than 8 x 8 */
};

static const char NOT_IMAGES[] = "which are not images; reshape them to N x H x W";

static const char *find_in_matrix(size_t rows, size_t columns, const gfit_source_options *options,
                                  gfit_array_shape *shape) {
    shape->count = 1;
    shape->height = rows;
    shape->width = columns;
    if (options->cell_height == rows && options->cell_width == columns) return NULL;
    size_t height, width;
    if (!gfit_unflatten(columns, options, &height, &width)) {
        if (!options->cell_width && rows / MAX_ASPECT <= columns && columns / MAX_ASPECT <= rows)
            return NULL;
        return "whose rows are not square images; give their size with `cell_width x cell_height`";
    }
    if (rows == columns && options->cell_width != width)
        return columns < MIN_LIKELY_FLAT ? NULL
                                         : "which may be one image or one a row; give the size of "
                                           "an image with `cell_width x cell_height`";
    shape->count = rows;
    shape->height = height;
    shape->width = width;
    return NULL;
}

/* Drops the axes that are 1 long, but for the first, and the colours. Returns the rank left. */
static int squeeze(const gfit_array_layout *layout, size_t extent[GFIT_ARRAY_MAX_RANK],
                   gfit_array_shape *shape) {
    int rank = 0;
    for (int axis = 0; axis < layout->rank; axis++)
        if (axis == 0 || layout->extent[axis] != 1) extent[rank++] = layout->extent[axis];
    if (rank >= 3 && extent[rank - 1] == COLOURS && (rank == 4 || extent[1] > COLOURS_WITH_ALPHA)) {
        shape->colours = COLOURS;
        return rank - 1;
    }
    if (rank == 4 && extent[1] == COLOURS) {
        shape->colours = COLOURS;
        shape->planar = true;
        extent[1] = extent[2];
        extent[2] = extent[3];
        return rank - 1;
    }
    return rank;
}

const char *gfit_array_shape_find(const gfit_array_layout *layout,
                                  const gfit_source_options *options, gfit_array_shape *shape) {
    *shape = (gfit_array_shape){.colours = 1};
    if (gfit_value_is_text(layout->type)) return "which are text and not images";
    size_t extent[GFIT_ARRAY_MAX_RANK];
    switch (squeeze(layout, extent, shape)) {
    case 1:
        shape->count = 1;
        if (options->cell_width &&
            gfit_unflatten(extent[0], options, &shape->height, &shape->width))
            return NULL;
        return "as a labels file does; give the images file, or for one flat image `cell_width x "
               "cell_height`";
    case 2:
        return find_in_matrix(extent[0], extent[1], options, shape);
    case 3:
        shape->count = extent[0];
        shape->height = extent[1];
        shape->width = extent[2];
        if (extent[0] == extent[1] && extent[2] / MAX_STACK_ASPECT > extent[1]) return NOT_IMAGES;
        return NULL;
    default:
        return NOT_IMAGES;
    }
}
