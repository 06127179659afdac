/* How the values of an array lie in a file, whichever format's header said so. */
#ifndef GFIT_BASE_IO_ARRAY_H
#define GFIT_BASE_IO_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each is NumPy's letter for the kind. */
typedef enum {
    GFIT_KIND_BOOLEAN = 'b',
    GFIT_KIND_SIGNED = 'i',
    GFIT_KIND_UNSIGNED = 'u',
    GFIT_KIND_FLOAT = 'f',   /* IEEE 754, of 2, 4 or 8 bytes */
    GFIT_KIND_BYTES = 'S',   /* text, padded with zeros */
    GFIT_KIND_UNICODE = 'U', /* UTF-32 text, padded with zeros */
} gfit_kind;

typedef struct {
    gfit_kind kind;
    size_t size; /* in bytes */
    bool big_endian;
} gfit_value_type;

enum { GFIT_ARRAY_MAX_RANK = 4 };

/* The most that is ever held in memory for one array. */
#define GFIT_ARRAY_MAX_BYTES ((size_t)1 << 30)

typedef struct {
    gfit_value_type type;
    bool column_order; /* the first index varies fastest, as in Fortran */
    int rank;
    size_t extent[GFIT_ARRAY_MAX_RANK];
} gfit_array_layout;

/* The size of all the values; SIZE_MAX if that is too large to count. */
size_t gfit_array_bytes(const gfit_array_layout *layout);

/* For messages: "60000 x 28 x 28". */
typedef struct {
    char text[GFIT_ARRAY_MAX_RANK * sizeof "18446744073709551615 x "];
} gfit_shape_text;
gfit_shape_text gfit_array_shape_text(const gfit_array_layout *layout);

bool gfit_value_is_text(gfit_value_type type);
/* A value of up to 8 bytes as an unsigned number, with a signed one extended to 64 bits. */
uint64_t gfit_value_bits(gfit_value_type type, const uint8_t *value);
/* A value that is not text. */
double gfit_value_number(gfit_value_type type, const uint8_t *value);

#endif
