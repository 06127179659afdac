/* Writing a zip file whose bytes depend on its members alone. */
#ifndef GFIT_BASE_ZIP_WRITER_H
#define GFIT_BASE_ZIP_WRITER_H

#include <glyphfit/base.h>

/* A member holds a header and then a body; either may be empty. */
typedef struct {
    const char *name;
    const void *header, *body;
    size_t header_size, body_size;
} gfit_zip_member;

/* Stores the members uncompressed, without copying them. A failure leaves `path` as it was. */
gfit_status gfit_zip_write(const char *path, const gfit_zip_member *members, size_t count,
                           gfit_error *error);

#endif
