/* The .npz files that hold models and densities: NumPy arrays and a manifest.json in a zip. */
#ifndef GFIT_BASE_IO_ARCHIVE_H
#define GFIT_BASE_IO_ARCHIVE_H

#include <glyphfit/base.h>

#include <jansson.h>

/* What a manifest's "format" may be. */
#define GFIT_MODEL_FORMAT   "glyphfit-model"
#define GFIT_DENSITY_FORMAT "glyphfit-density"

typedef enum { GFIT_U8, GFIT_F32, GFIT_F64 } gfit_element;

enum { GFIT_MAX_RANK = 4 };

/* In row order. {GFIT_U8, 3, {count, 32, 32}} is a stack of glyphs. */
typedef struct {
    gfit_element element;
    int rank;
    size_t extent[GFIT_MAX_RANK];
} gfit_shape;

/* In an expected shape: whatever extent the file has. */
#define GFIT_ANY_EXTENT SIZE_MAX

/* Where an archive goes: to the file at `path`, or if that is null to new memory. */
typedef struct {
    const char *path;
    void **bytes;
    size_t *size;
    bool deflate;
} gfit_archive_target;

/* Where one comes from: the file at `path`, or if that is null, bytes that outlive the archive. */
typedef struct {
    const char *path;
    const void *bytes;
    size_t size;
} gfit_archive_origin;

typedef struct gfit_archive_writer gfit_archive_writer;
typedef struct gfit_archive gfit_archive;

/* As an archive holds it. Free it with free(); it is null if memory runs out. */
char *gfit_manifest_text(const json_t *manifest);

gfit_status gfit_archive_writer_new(gfit_archive_writer **out, gfit_error *error);
/* Adds NAME.npy. Copies the name, and borrows `values` until the writer is freed. */
gfit_status gfit_archive_put(gfit_archive_writer *writer, const char *name, gfit_shape shape,
                             const void *values, gfit_error *error);
/* Fails if a file at `path` holds anything but an archive of this format, of whatever version. */
gfit_status gfit_archive_check_replaceable(const char *path, const char *format, gfit_error *error);
/* Makes that check. A failure leaves the target as it was. Equal contents give equal bytes. The
 * manifest holds at least "format" and "format_version". */
gfit_status gfit_archive_write(gfit_archive_writer *writer, const json_t *manifest,
                               gfit_archive_target target, gfit_error *error);
void gfit_archive_writer_free(gfit_archive_writer *writer);

/* Refuses a file whose manifest has another "format", or a version above `newest_version`. */
gfit_status gfit_archive_open(gfit_archive_origin origin, const char *format, int newest_version,
                              gfit_archive **out, gfit_error *error);
/* What messages call it. */
const char *gfit_archive_path(const gfit_archive *archive);
json_t *gfit_archive_manifest(const gfit_archive *archive);
bool gfit_archive_has(gfit_archive *archive, const char *name);
/* Reads NAME.npy, which must have `shape` and only finite values; extents given as GFIT_ANY_EXTENT
 * are filled in. Returns the values, to be freed with free(), or null after setting *status. Does
 * nothing if *status is already a failure, so that a run of reads needs one check. */
void *gfit_archive_get(gfit_archive *archive, const char *name, gfit_shape *shape,
                       gfit_status *status, gfit_error *error);
void gfit_archive_close(gfit_archive *archive);

#endif
