#define _GNU_SOURCE /* for memmem */
#include "tests/fuzz/fuzz.h"

#include "base/io/zip_reader.h"
#include "base/io/zip_writer.h"
#include "data/labels/label_file.h"
#include "data/labels/names.h"

#include <glyphfit/data.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const char MARKER[] = "<<member>>";
enum {
    MARKER_SIZE = sizeof MARKER - 1,
    MAX_MEMBERS = 64,
    NAME_ROOM = 64,
    IMAGES_A_READ = 7,
    MUTATED_BYTES = 4096,
};

const gfit_context FUZZ_CONTEXT = {.size = sizeof FUZZ_CONTEXT, .threads = 1};

static const char *seed_folder;
static gfit_name scratch;

void fuzz_require(bool condition) {
    if (!condition) abort();
}

const char *fuzz_scratch_path(void) {
    return scratch.text;
}

static FILE *new_seed(void) {
    static int count;
    gfit_name path;
    snprintf(path.text, sizeof path.text, "%s/seed-%d", seed_folder, count++);
    FILE *seed = fopen(path.text, "wb");
    fuzz_require(seed);
    return seed;
}

void fuzz_seed(const void *header, size_t size, size_t values) {
    FILE *seed = new_seed();
    fwrite(header, 1, size, seed);
    for (size_t i = 0; i < values; i++) fputc(i % 3 ? 0 : (int)(i % 64), seed);
    fuzz_require(fclose(seed) == 0);
}

void fuzz_seed_from_zip(void) {
    zip_t *zip;
    fuzz_require(gfit_zip_open(scratch.text, &zip, NULL) == GFIT_OK);
    FILE *seed = new_seed();
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        const char *name = zip_get_name(zip, (zip_uint64_t)i, 0);
        gfit_stream *stream;
        uint8_t *bytes;
        size_t size;
        fuzz_require(gfit_zip_open_member(zip, scratch.text, name, &stream, NULL) == GFIT_OK);
        fuzz_require(gfit_stream_read_all(stream, INT32_MAX, &bytes, &size, NULL) == GFIT_OK);
        fprintf(seed, "%s%s\n", MARKER, name);
        fwrite(bytes, 1, size, seed);
        free(bytes);
        gfit_stream_close(stream);
    }
    zip_discard(zip);
    fuzz_require(fclose(seed) == 0);
}

static bool write_zip(const uint8_t *bytes, const uint8_t *end) {
    gfit_zip_member members[MAX_MEMBERS];
    char names[MAX_MEMBERS][NAME_ROOM];
    size_t count = 0;
    for (; bytes < end && count < MAX_MEMBERS; count++) {
        const uint8_t *name = bytes + MARKER_SIZE, *name_end = memchr(name, '\n', end - name);
        if (!name_end) return false;
        const uint8_t *body = name_end + 1, *next = memmem(body, end - body, MARKER, MARKER_SIZE);
        bytes = next ? next : end;
        snprintf(names[count], NAME_ROOM, "%.*s", (int)(name_end - name), (const char *)name);
        members[count] =
            (gfit_zip_member){.name = names[count], .body = body, .body_size = bytes - body};
    }
    return gfit_zip_write(scratch.text, members, count, NULL) == GFIT_OK;
}

static bool write_plain(const uint8_t *bytes, size_t size) {
    FILE *file = fopen(scratch.text, "wb");
    fuzz_require(file && fwrite(bytes, 1, size, file) == size);
    return fclose(file) == 0;
}

static void read_images(const char *path, const gfit_source_options *options) {
    gfit_error error = {""};
    gfit_source *source;
    gfit_glyphs *glyphs = gfit_glyphs_new();
    gfit_status status = gfit_source_open(path, options, &FUZZ_CONTEXT, &source, &error);
    for (size_t count = IMAGES_A_READ; status == GFIT_OK && count == IMAGES_A_READ;) {
        gfit_glyphs_clear(glyphs);
        status = gfit_source_read(source, IMAGES_A_READ, &FUZZ_CONTEXT, glyphs, &error);
        count = gfit_glyphs_count(glyphs);
        for (size_t i = 0; i < count; i++) {
            const char *label = gfit_glyphs_at(glyphs, i)->label;
            fuzz_require(!label || !gfit_label_fault(label, strlen(label)));
        }
    }
    fuzz_require(status == GFIT_OK || (status != GFIT_NO_MEMORY && *error.message));
    gfit_source_close(source);
    gfit_glyphs_free(glyphs);
}

void fuzz_read_as_data(const char *path) {
    read_images(path, NULL);
    read_images(path, &(gfit_source_options){.size = sizeof(gfit_source_options),
                                             .cell_width = 3,
                                             .cell_height = 2,
                                             .transpose = GFIT_YES,
                                             .array = "x",
                                             .label_column = "last"});
    gfit_labels labels = {0};
    gfit_stream *stream;
    fuzz_require(gfit_stream_open(path, &stream, NULL) == GFIT_OK);
    gfit_labels_read_file(stream, NULL, 2, &labels, NULL);
    gfit_stream_close(stream);
    gfit_labels_free(&labels);
}

static void remove_scratch(void) {
    unlink(scratch.text);
}

/* With "--seeds=FOLDER" first, a flag that libFuzzer leaves alone, the seeds are written there. */
int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    static const char flag[] = "--seeds=";
    const char *folder = getenv("TMPDIR");
    snprintf(scratch.text, sizeof scratch.text, "%s/glyphfit-fuzz-%ld", folder ? folder : "/tmp",
             (long)getpid());
    atexit(remove_scratch);
    if (*argc > 1 && strncmp((*argv)[1], flag, strlen(flag)) == 0) {
        seed_folder = (*argv)[1] + strlen(flag);
        fuzz_write_seeds();
    }
    return 0;
}

/* Mutates the start of one member, and half the time of the first, the manifest. Left to itself,
 * libFuzzer would spend nearly every run on the values of the largest array. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    uint8_t *starts[MAX_MEMBERS + 1], *end = bytes + size;
    size_t count = 0;
    for (uint8_t *at = bytes;
         count < MAX_MEMBERS && (at = memmem(at, end - at, MARKER, MARKER_SIZE)); at++)
        starts[count++] = at;
    if (!count || size > room) return LLVMFuzzerMutate(bytes, size, room);
    starts[count] = end;

    const size_t member = seed % 2 ? 0 : seed / 2 % count;
    uint8_t *start = starts[member], part[2 * MUTATED_BYTES];
    const size_t length = MIN(starts[member + 1] - start, MUTATED_BYTES);
    memcpy(part, start, length);
    const size_t new_length =
        LLVMFuzzerMutate(part, length, MIN(sizeof part, length + room - size));
    memmove(start + new_length, start + length, end - (start + length));
    memcpy(start, part, new_length);
    return size - length + new_length;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const bool as_zip = gfit_head_starts_with((gfit_head){bytes, size}, MARKER, MARKER_SIZE);
    gfit_stream *stream;
    if ((as_zip ? write_zip(bytes, bytes + size) : write_plain(bytes, size)) &&
        gfit_stream_open(scratch.text, &stream, NULL) == GFIT_OK) {
        fuzz_read(scratch.text, gfit_stream_head(stream));
        gfit_stream_close(stream);
    }
    return 0;
}
