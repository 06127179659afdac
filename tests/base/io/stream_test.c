#include "base/io/stream.h"
#include "base/random.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <stdlib.h>

enum { SIZE = 150000 }; /* more than a stream's head, and than its buffer */

static uint8_t plain[SIZE];
static const char *zipped;
static size_t zipped_size;

static void make_member(void) {
    gfit_rng rng = gfit_rng_stream(0, 0);
    for (size_t i = 0; i < SIZE; i++) plain[i] = (uint8_t)gfit_rng_below(&rng, 64);
    zipped = file_contents(temp_gzip("member", plain, SIZE), &zipped_size);
}

/* Expects the file, if it can be read, to hold `plain` so many times. */
static gfit_status read_copies(const char *path, size_t copies, gfit_error *error) {
    gfit_stream *stream;
    GFIT_TRY(gfit_stream_open(path, &stream, error));
    uint8_t *bytes;
    size_t size;
    const gfit_status status = gfit_stream_read_all(stream, 10 * SIZE, &bytes, &size, error);
    gfit_stream_close(stream);
    GFIT_TRY(status);
    cr_assert_eq(size, copies * SIZE);
    for (size_t i = 0; i < copies; i++) cr_expect_arr_eq(bytes + i * SIZE, plain, SIZE);
    free(bytes);
    return GFIT_OK;
}

static const char *followed_by(const void *bytes, size_t size) {
    return temp_joined("joined", zipped, zipped_size, bytes, size);
}

Test(stream, every_member_is_read_and_padding_is_not, .init = make_member) {
    assert_ok(read_copies(temp_file("plain", plain, SIZE), 1, &error));
    assert_ok(read_copies(followed_by(zipped, zipped_size), 2, &error));
    assert_ok(read_copies(followed_by(temp_memory(SIZE), SIZE), 1, &error));
}

Test(stream, data_after_a_member_is_refused, .init = make_member) {
    expect_failure(read_copies(followed_by("1,2\n", 4), 1, &error), GFIT_BAD_INPUT,
                   "followed by other data");
    expect_failure(read_copies(followed_by("\x1F\x8C\x08", 3), 1, &error), GFIT_BAD_INPUT,
                   "corrupt");
    expect_failure(read_copies(followed_by(zipped, 1), 1, &error), GFIT_BAD_INPUT, "truncated");
}

Test(stream, a_truncation_or_a_wrong_checksum_is_refused, .init = make_member) {
    const size_t cuts[] = {2, 100, 1 << 16, zipped_size - 8, zipped_size - 1};
    for (size_t i = 0; i < sizeof cuts / sizeof *cuts; i++)
        expect_failure(read_copies(temp_file("cut", zipped, cuts[i]), 1, &error), GFIT_BAD_INPUT,
                       "cut: the gzip data is truncated");
    expect_failure(
        read_copies(temp_joined("sum", zipped, zipped_size - 8, "12345678", 8), 1, &error),
        GFIT_BAD_INPUT, "corrupt");
}
