/* Tables that name pictures, matched to a list of paths. */
#include "tests/fuzz/fuzz.h"

#include "data/dataset/picture_table.h"

#include <string.h>

void fuzz_write_seeds(void) {
    const char *seeds[] = {
        "file,label\np/a/1.png,7\np\\b\\1.png,\"x,y\"\n2.JPG,e\xCC\x81\n",
        "\xEF\xBB\xBFTitle\r\n;Label;ImageId\r\n0;3,0;2\r\n1;4;3\r\n",
        "ImageId\tdigit\n7\t1\n8\t2\n9\t3\n10\t4\n",
        "a/1.png 7\n\xC3\xA9.tif 8\n",
    };
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        fuzz_seed(seeds[i], strlen(seeds[i]), 0);
}

static void label_pictures(const gfit_file_table *table) {
    static const char *const paths[] = {"p/a/1.png", "p/b/1.png", "p/2.jpg", "p/e\xCC\x81.tif"};
    enum { PICTURES = sizeof paths / sizeof *paths };
    gfit_picture_list list = {0};
    for (size_t i = 0; i < PICTURES; i++)
        fuzz_require(gfit_picture_list_add(&list, paths[i], NULL) == GFIT_OK);
    if (gfit_picture_table_label(table, &FUZZ_CONTEXT, &list, NULL) == GFIT_OK)
        fuzz_require(list.count > 0 && list.count <= PICTURES && list.labels.count == list.count);
    gfit_picture_list_free(&list);
}

/* A row that leads out of the fuzzer's folder would make a run depend on the machine's files. */
static bool stays_inside(const gfit_file_table *table) {
    for (size_t i = 0; i < table->count; i++)
        if (*table->rows[i].file == '/' || strstr(table->rows[i].file, "..")) return false;
    return true;
}

void fuzz_read(const char *path, gfit_head head) {
    const char *const headings[] = {NULL, "text", "last"};
    gfit_stream *stream;
    if (gfit_stream_open(path, &stream, NULL) != GFIT_OK) return;
    gfit_file_table table = {0};
    if (gfit_file_table_read(stream, headings[head.size % 3], &table, NULL) == GFIT_OK &&
        stays_inside(&table))
        label_pictures(&table);
    gfit_file_table_free(&table);
    gfit_stream_close(stream);
}
