#include "base/io/archive.h"
#include "base/io/npy.h"
#include "base/io/zip_writer.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

static const double TABLE[2][3] = {{1, -2.5, 1e-300}, {4, 5, 6}};

static gfit_status save(const char *path, int version, gfit_error *error) {
    gfit_archive_writer *writer;
    GFIT_TRY(gfit_archive_writer_new(&writer, error));
    GFIT_TRY(gfit_archive_put(writer, "table", (gfit_shape){GFIT_F64, 2, {2, 3}}, TABLE, error));
    GFIT_TRY(gfit_archive_put(writer, "none", (gfit_shape){GFIT_U8, 2, {0, 7}}, NULL, error));
    json_t *manifest = json_pack("{s:s, s:i}", "format", "sample", "format_version", version);
    const gfit_status status =
        gfit_archive_write(writer, manifest, (gfit_archive_target){.path = path}, error);
    json_decref(manifest);
    gfit_archive_writer_free(writer);
    return status;
}

/* Succeeds only with TABLE's own values. */
static gfit_status load_as(const char *path, const char *name, gfit_shape shape,
                           gfit_error *error) {
    gfit_archive *archive;
    gfit_status status =
        gfit_archive_open((gfit_archive_origin){.path = path}, "sample", 1, &archive, error);
    double *values = gfit_archive_get(archive, name, &shape, &status, error);
    cr_assert_eq(values != NULL, status == GFIT_OK);
    if (values) cr_expect_arr_eq(values, TABLE, shape.extent[0] * sizeof *TABLE);
    free(values);
    gfit_archive_close(archive);
    return status;
}

static gfit_status load(const char *path, gfit_error *error) {
    return load_as(path, "table", (gfit_shape){GFIT_F64, 2, {2, 3}}, error);
}

Test(archive, arrays_come_back_with_their_extents) {
    const char *path = temp_path("a.npz");
    assert_ok(save(path, 1, &error));
    assert_ok(load(path, &error));
    gfit_archive *archive;
    gfit_status status =
        gfit_archive_open((gfit_archive_origin){.path = path}, "sample", 2, &archive, NULL);
    gfit_shape shape = {GFIT_U8, 2, {GFIT_ANY_EXTENT, GFIT_ANY_EXTENT}};
    free(gfit_archive_get(archive, "none", &shape, &status, NULL));
    cr_expect(status == GFIT_OK && shape.extent[0] == 0 && shape.extent[1] == 7);
    gfit_archive_close(archive);
}

Test(archive, bytes_do_not_depend_on_the_time_zone) {
    const char *zones[] = {"UTC0", "EAST-14", "WEST12"};
    for (size_t i = 0; i < sizeof zones / sizeof *zones; i++) {
        setenv("TZ", zones[i], 1);
        tzset();
        assert_ok(save(temp_path(zones[i]), 1, &error));
        cr_expect(same_contents(temp_path(zones[i]), temp_path(zones[0])));
    }
}

Test(archive, other_files_are_refused_by_name) {
    const char *path = temp_path("a.npz");
    gfit_archive *archive;
    expect_failure(load(path, &error), GFIT_IO_ERROR, "a.npz: cannot open");
    expect_failure(load(temp_text("b.npz", "hello"), &error), GFIT_BAD_INPUT,
                   "b.npz: not a sample file");
    assert_ok(save(path, 2, &error));
    expect_failure(load(path, &error), GFIT_BAD_INPUT, "a.npz: format version 2 is newer");
    expect_failure(
        gfit_archive_open((gfit_archive_origin){.path = path}, "model", 2, &archive, &error),
        GFIT_BAD_INPUT, "a sample file, where a model file is needed");
}

Test(archive, an_unexpected_array_is_refused) {
    const char *path = temp_path("a.npz");
    assert_ok(save(path, 1, &error));
    const gfit_shape wrong[] = {{GFIT_F32, 2, {2, 3}}, {GFIT_F64, 2, {3, 2}}, {GFIT_F64, 1, {2}}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        expect_failure(load_as(path, "table", wrong[i], &error), GFIT_BAD_INPUT, "2 x 3");
    expect_failure(load_as(path, "other", wrong[0], &error), GFIT_BAD_INPUT, "no other.npy");
}

static gfit_status load_forged(size_t rows, const double row[3], gfit_error *error) {
    const char *path = temp_path("a.npz");
    const char manifest[] = "{\"format\": \"sample\", \"format_version\": 1}";
    uint8_t header[GFIT_NPY_HEADER_BYTES];
    gfit_npy_write_header(&(gfit_array_layout){{GFIT_KIND_FLOAT, 8, false}, false, 2, {rows, 3}},
                          header);
    const gfit_zip_member members[] = {
        {"manifest.json", NULL, manifest, 0, strlen(manifest), false},
        {"table.npy", header, row, sizeof header, 3 * sizeof *row, false}};
    GFIT_TRY(gfit_zip_write(path, members, 2, error));
    return load_as(path, "table", (gfit_shape){GFIT_F64, 2, {GFIT_ANY_EXTENT, 3}}, error);
}

Test(archive, headers_and_values_are_not_trusted) {
    assert_ok(load_forged(1, TABLE[0], &error));
    expect_failure(load_forged(0, TABLE[0], &error), GFIT_BAD_INPUT, "holds more");
    expect_failure(load_forged(40000000, TABLE[0], &error), GFIT_BAD_INPUT, "truncated");
    expect_failure(load_forged(SIZE_MAX / 3, TABLE[0], &error), GFIT_BAD_INPUT, "limit");
    expect_failure(load_forged(1, (double[]){0, NAN, 0}, &error), GFIT_BAD_INPUT, "not finite");
}

Test(archive, damage_never_changes_a_value_silently) {
    assert_ok(save(temp_path("a.npz"), 1, &error));
    size_t size, refused = 0;
    char *bytes = file_contents(temp_path("a.npz"), &size);
    for (size_t i = 0; i < size; i++) {
        cr_expect_neq(load(temp_file("cut.npz", bytes, i), NULL), GFIT_OK);
        bytes[i] ^= 4;
        refused += load(temp_file("flipped.npz", bytes, size), NULL) != GFIT_OK;
        bytes[i] ^= 4;
    }
    cr_expect_geq(refused, GFIT_NPY_HEADER_BYTES + sizeof TABLE);
}

Test(archive, a_full_disk_leaves_the_old_file) {
    const char *path = temp_path("a.npz");
    assert_ok(save(path, 1, &error));
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){300, usual.rlim_max});
    expect_failure(save(path, 2, &error), GFIT_IO_ERROR, "a.npz: cannot write: File too large");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_ok(load(path, &error));
    cr_expect_eq(count_entries(temp_path("")), 1);
}
