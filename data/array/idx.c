/* Two zero bytes, a type code, the number of axes, and each axis's extent in four bytes. All
 * numbers are big-endian. */
#include "data/array/idx.h"

#include "base/error.h"

enum { TYPE_AT = 2, RANK_AT = 3, MAGIC_BYTES = 4 };

static const gfit_value_type TYPES[] = {
    [0x08] = {GFIT_KIND_UNSIGNED, 1, true}, [0x09] = {GFIT_KIND_SIGNED, 1, true},
    [0x0B] = {GFIT_KIND_SIGNED, 2, true},   [0x0C] = {GFIT_KIND_SIGNED, 4, true},
    [0x0D] = {GFIT_KIND_FLOAT, 4, true},    [0x0E] = {GFIT_KIND_FLOAT, 8, true},
};

bool gfit_is_idx(gfit_head head) {
    return gfit_head_starts_with(head, "\0\0", TYPE_AT) &&
           head.bytes[TYPE_AT] < sizeof TYPES / sizeof *TYPES && TYPES[head.bytes[TYPE_AT]].size;
}

gfit_status gfit_idx_read_header(gfit_stream *stream, gfit_array_layout *layout,
                                 gfit_error *error) {
    uint8_t magic[MAGIC_BYTES];
    GFIT_TRY(gfit_stream_read(stream, magic, sizeof magic, error));
    if (magic[RANK_AT] == 0 || magic[RANK_AT] > GFIT_ARRAY_MAX_RANK)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: corrupt: the IDX header gives %d axes",
                         gfit_stream_name(stream), magic[RANK_AT]);
    *layout = (gfit_array_layout){.type = TYPES[magic[TYPE_AT]], .rank = magic[RANK_AT]};
    for (int axis = 0; axis < layout->rank; axis++) {
        uint8_t extent[sizeof(uint32_t)];
        GFIT_TRY(gfit_stream_read(stream, extent, sizeof extent, error));
        layout->extent[axis] =
            gfit_value_bits((gfit_value_type){GFIT_KIND_UNSIGNED, sizeof extent, true}, extent);
    }
    return GFIT_OK;
}
