#include "tests/fuzz/fuzz.h"

#include "base/io/npy.h"
#include "base/io/zip_reader.h"
#include "base/io/zip_writer.h"

static const gfit_array_layout LAYOUTS[] = {
    {{GFIT_KIND_UNSIGNED, 1, false}, false, 3, {2, 5, 6}},
    {{GFIT_KIND_SIGNED, 8, false}, false, 1, {2}},
    {{GFIT_KIND_FLOAT, 4, true}, true, 2, {2, 16}},
    {{GFIT_KIND_FLOAT, 2, false}, false, 4, {2, 3, 4, 5}},
    {{GFIT_KIND_BYTES, 4, false}, false, 1, {2}},
};

enum { LAYOUT_COUNT = sizeof LAYOUTS / sizeof *LAYOUTS };

void fuzz_write_seeds(void) {
    uint8_t headers[LAYOUT_COUNT][GFIT_NPY_HEADER_BYTES];
    for (size_t i = 0; i < LAYOUT_COUNT; i++) {
        gfit_npy_write_header(&LAYOUTS[i], headers[i]);
        fuzz_seed(headers[i], sizeof headers[i], gfit_array_bytes(&LAYOUTS[i]));
    }
    const uint8_t images[2][5][6] = {{{0}, {0, 200, 90}}};
    const int64_t labels[2] = {3, 7};
    const gfit_zip_member members[] = {
        {"x.npy", headers[0], images, sizeof headers[0], sizeof images, false},
        {"y.npy", headers[1], labels, sizeof headers[1], sizeof labels, true}};
    fuzz_require(gfit_zip_write(fuzz_scratch_path(), members, 2, NULL) == GFIT_OK);
    fuzz_seed_from_zip();
}

void fuzz_read(const char *path, gfit_head head) {
    if (gfit_is_npy(head) || gfit_is_zip(head)) fuzz_read_as_data(path);
}
