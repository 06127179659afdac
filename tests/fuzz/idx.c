#include "tests/fuzz/fuzz.h"

#include "data/array/idx.h"

void fuzz_write_seeds(void) {
    const uint8_t labels[] = {0, 0, 0x08, 1, 0, 0, 0, 2};
    const uint8_t bytes[] = {0, 0, 0x08, 3, 0, 0, 0, 2, 0, 0, 0, 5, 0, 0, 0, 6};
    const uint8_t flat_floats[] = {0, 0, 0x0D, 2, 0, 0, 0, 2, 0, 0, 0, 16};
    fuzz_seed(labels, sizeof labels, 2);
    fuzz_seed(bytes, sizeof bytes, 2 * 5 * 6);
    fuzz_seed(flat_floats, sizeof flat_floats, 2 * 16 * sizeof(float));
}

void fuzz_read(const char *path, gfit_head head) {
    if (gfit_is_idx(head)) fuzz_read_as_data(path);
}
