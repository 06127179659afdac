/* Reading the members of a zip file as streams. */
#ifndef GFIT_BASE_IO_ZIP_READER_H
#define GFIT_BASE_IO_ZIP_READER_H

#include "base/io/stream.h"

#include <zip.h>

bool gfit_is_zip(gfit_head head);

/* Close *out with zip_discard, after its streams. */
gfit_status gfit_zip_open(const char *path, zip_t **out, gfit_error *error);
/* The same for bytes, which are borrowed until then. `name` is for messages. */
gfit_status gfit_zip_open_bytes(const void *bytes, size_t size, const char *name, zip_t **out,
                                gfit_error *error);

/* The stream is named "PATH: MEMBER", and checks the member's CRC when read to the end. */
gfit_status gfit_zip_open_member(zip_t *zip, const char *path, const char *member,
                                 gfit_stream **out, gfit_error *error);

#endif
