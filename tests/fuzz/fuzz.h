/* libFuzzer targets, which scripts/fuzz builds and runs. Each is linked with fuzz.c, which hands it
 * the fuzzer's bytes as a file.
 *
 * So that no checksum stands in the fuzzer's way, a zip is written as its members, each of them a
 * marker, a name, a line feed and the contents, and the zip is built around those. */
#ifndef GFIT_TESTS_FUZZ_FUZZ_H
#define GFIT_TESTS_FUZZ_FUZZ_H

#include "base/io/stream.h"

/* Each target defines these two. */
void fuzz_write_seeds(void);
void fuzz_read(const char *path, gfit_head head);

/* One thread, no callbacks. */
extern const gfit_context FUZZ_CONTEXT;

/* Aborts unless the condition holds. */
void fuzz_require(bool condition);

/* For fuzz_write_seeds: a seed is `header` and then `values` bytes of a pattern. */
void fuzz_seed(const void *header, size_t size, size_t values);
/* The same, with the members of the zip that was last saved at fuzz_scratch_path. */
void fuzz_seed_from_zip(void);
const char *fuzz_scratch_path(void);

/* Reads the file as images, under several options, and as labels. */
void fuzz_read_as_data(const char *path);

#endif
