/* The bytes of a file or a pipe, decompressed if they are gzip. */
#ifndef GFIT_BASE_IO_FILE_SUPPLIER_H
#define GFIT_BASE_IO_FILE_SUPPLIER_H

#include "base/io/stream.h"

/* Takes over the descriptor, even on failure. */
gfit_status gfit_file_supplier_new(int descriptor, gfit_stream_supplier *out, gfit_error *error);

#endif
