/* Writing a zip file whose bytes depend on its members alone. */
#ifndef GFIT_BASE_IO_ZIP_WRITER_H
#define GFIT_BASE_IO_ZIP_WRITER_H

#include <glyphfit/base.h>

/* A member holds a header and then a body; either may be empty. */
typedef struct {
    const char *name;
    const void *header, *body;
    size_t header_size, body_size;
    bool deflate;
} gfit_zip_member;

/* Writes the members without copying them. A failure leaves `path` as it was. */
gfit_status gfit_zip_write(const char *path, const gfit_zip_member *members, size_t count,
                           gfit_error *error);
/* The same into new memory, to be freed with free(). A failure sets nothing. */
gfit_status gfit_zip_write_bytes(const gfit_zip_member *members, size_t count, void **bytes,
                                 size_t *size, gfit_error *error);

#endif
