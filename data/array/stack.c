#include "data/array/stack.h"

#include "data/image/levels.h"
#include "data/ink/polarity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A run's length depends on the size of the images alone, so how many a caller reads at a time
     * cannot change which of them the stack is judged by. */
    RUN_PIXELS = 1 << 20,
    MIN_FLAT_SIDE = 4, /* a shorter row of numbers is no image */
};

typedef struct {
    size_t count;
    uint8_t *grey;
    float *values; /* null if the supplier gives bytes */
    gfit_labels labels;
} run;

typedef struct {
    gfit_reader reader;
    gfit_stack_supplier supplier;
    const char *input;
    gfit_ink ink;
    size_t pixels, capacity; /* of an image; of a run, in images */
    size_t first;            /* the number of the run's first image */
    run now, next;
    bool ahead, ended, judged; /* `next` has been read; so has the last image; see `prepare` */
    gfit_status status;        /* of reading ahead, which only `advance` can report */
    gfit_error failure;
    gfit_levels levels;
    gfit_ink polarity; /* of most images */
} stack;

bool gfit_unflatten(size_t pixels, const gfit_source_options *options, size_t *height,
                    size_t *width) {
    *width = options->cell_width;
    *height = options->cell_height;
    if (*width && pixels % *width == 0 && pixels / *width == *height) return true;
    *width = *height = (size_t)sqrt((double)pixels);
    return *width >= MIN_FLAT_SIDE && *width * *height == pixels;
}

static const char *name_of(const stack *self) {
    return *self->input ? self->input : "the array";
}

static gfit_image image_at(const stack *self, size_t image) {
    return (gfit_image){self->supplier.width, self->supplier.height,
                        self->now.grey + image * self->pixels};
}

static bool is_uniform(const stack *self, size_t image) {
    const size_t start = image * self->pixels;
    if (!self->now.values)
        return memcmp(self->now.grey + start, self->now.grey + start + 1, self->pixels - 1) == 0;
    for (size_t i = 1; i < self->pixels; i++)
        if (self->now.values[start + i] != self->now.values[start]) return false;
    return true;
}

static void judge_levels(stack *self, size_t first, size_t count, const gfit_context *context) {
    self->levels = gfit_levels_find(self->now.values + first * self->pixels, count * self->pixels);
    if (!self->levels.usual)
        gfit_note(context, "%s: taking %g to %g as the range of the pixels", name_of(self),
                  self->levels.black, self->levels.white);
}

static gfit_status convert(stack *self, size_t first, size_t count, gfit_error *error) {
    const size_t start = first * self->pixels, total = count * self->pixels;
    const size_t done =
        gfit_levels_apply(&self->levels, self->now.values + start, total, self->now.grey + start);
    if (done == total) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: image %zu holds the value %g, where pixels run from 0 to %g",
                     name_of(self), self->first + first + done / self->pixels,
                     self->now.values[start + done], self->levels.white);
}

/* Turns a run into grey levels. The stack is judged from its first image that is not uniform, since
 * those before it say nothing of scale or polarity. A uniform image of any shade is bare paper. */
static gfit_status prepare(stack *self, size_t count, const gfit_context *context,
                           gfit_error *error) {
    size_t first = 0;
    while (first < count && is_uniform(self, first)) first++;
    if (first < count) {
        if (self->now.values && !self->judged) judge_levels(self, first, count - first, context);
        if (self->now.values) GFIT_TRY(convert(self, first, count - first, error));
        const gfit_image leading = image_at(self, first);
        if (!self->judged) self->polarity = gfit_polarity_find(&leading, count - first);
        self->judged = true;
    }
    for (size_t image = 0; image < count; image++)
        if (is_uniform(self, image)) memset(image_at(self, image).pixels, 0, self->pixels);
    return GFIT_OK;
}

static void read_ahead(gfit_reader *reader) {
    stack *self = (stack *)reader;
    run *next = &self->next;
    if (self->ahead) return;
    self->ahead = true;
    next->count = next->labels.count = 0;
    while (!self->ended && next->count < self->capacity) {
        const size_t start = next->count * self->pixels;
        void *pixels = next->values ? (void *)(next->values + start) : next->grey + start;
        self->status = self->supplier.next(self->supplier.handle, pixels, &next->labels,
                                           &self->ended, &self->failure);
        if (self->status != GFIT_OK) return;
        if (!self->ended) next->count++;
    }
}

static gfit_status advance(gfit_reader *reader, const gfit_context *context, gfit_error *error) {
    stack *self = (stack *)reader;
    read_ahead(reader);
    if (self->status != GFIT_OK) return gfit_fail(error, self->status, "%s", self->failure.message);
    const run spent = self->now;
    self->now = self->next;
    self->next = spent;
    self->ahead = false;
    self->first = reader->ready;
    reader->ready += self->now.count;
    GFIT_TRY(gfit_labels_check_present(&self->now.labels, name_of(self), self->first, error));
    return prepare(self, self->now.count, context, error);
}

static void describe(const gfit_reader *reader, size_t image, gfit_glyph *glyph) {
    const stack *self = (const stack *)reader;
    glyph->input = self->input;
    glyph->index = image;
    glyph->label = gfit_labels_at(&self->now.labels, image - self->first);
}

static gfit_status find_ink(const gfit_reader *reader, size_t image, gfit_raster *input,
                            gfit_image *ink, gfit_error *error) {
    const stack *self = (const stack *)reader;
    const gfit_image grey = image_at(self, image - self->first);
    *input = gfit_raster_of_image(&grey);
    if (!ink) return GFIT_OK;
    GFIT_TRY(gfit_image_copy(grey.pixels, grey.width, grey.height, ink, error));
    return gfit_remove_paper(
        ink, self->ink == GFIT_INK_AUTO ? gfit_polarity_of(ink, self->polarity) : self->ink, error);
}

static void free_run(run *r) {
    gfit_labels_free(&r->labels);
    free(r->grey);
    free(r->values);
}

static void close_stack(gfit_reader *reader) {
    stack *self = (stack *)reader;
    if (self->supplier.close) self->supplier.close(self->supplier.handle);
    free_run(&self->now);
    free_run(&self->next);
    free(self);
}

static gfit_status check_limits(const gfit_stack_supplier *supplier, const char *name,
                                gfit_error *error) {
    if (!supplier->width || !supplier->height)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: the images have no pixels", name);
    if (supplier->height > GFIT_MAX_STACK_PIXELS / supplier->width)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: images of %zu x %zu are larger than the limit of %d pixels", name,
                         supplier->height, supplier->width, GFIT_MAX_STACK_PIXELS);
    if (supplier->count > GFIT_MAX_IMAGES)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: %zu images are more than the limit of %d",
                         name, supplier->count, GFIT_MAX_IMAGES);
    return GFIT_OK;
}

static bool allocate_run(const stack *self, run *r) {
    r->grey = malloc(self->capacity * self->pixels);
    if (!self->supplier.in_bytes)
        r->values = malloc(self->capacity * self->pixels * sizeof *r->values);
    return r->grey && (self->supplier.in_bytes || r->values);
}

static gfit_status allocate_runs(stack *self, gfit_error *error) {
    GFIT_TRY(check_limits(&self->supplier, name_of(self), error));
    self->pixels = self->supplier.height * self->supplier.width;
    self->capacity = 1 + RUN_PIXELS / self->pixels;
    if (self->supplier.count && self->supplier.count < self->capacity)
        self->capacity = self->supplier.count;
    return allocate_run(self, &self->now) && allocate_run(self, &self->next)
               ? GFIT_OK
               : gfit_fail_memory(error);
}

gfit_status gfit_stack_open(gfit_stack_supplier supplier, const char *input, gfit_ink ink,
                            gfit_reader **out, gfit_error *error) {
    stack *self = malloc(sizeof *self);
    if (!self) {
        if (supplier.close) supplier.close(supplier.handle);
        return gfit_fail_memory(error);
    }
    *self = (stack){.reader = {.count = supplier.count,
                               .advance = advance,
                               .read_ahead = read_ahead,
                               .describe = describe,
                               .ink = find_ink,
                               .close = close_stack},
                    .supplier = supplier,
                    .input = input,
                    .ink = ink,
                    .polarity = GFIT_INK_LIGHT};
    const gfit_status status = allocate_runs(self, error);
    if (status == GFIT_OK)
        *out = &self->reader;
    else
        close_stack(&self->reader);
    return status;
}
