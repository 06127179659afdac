/* The library in a process that has made arrangements of its own. */
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

#include <glyphfit/classify.h>

#include <jansson.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

Test(host, a_child_works_though_its_parent_used_openmp) {
    int threads = 0;
#pragma omp parallel num_threads(2) reduction(+ : threads)
    threads++;
    cr_assert_geq(threads, 1);
    const pid_t child = fork();
    if (child == 0) {
        alarm(60); /* so that a hang is a failure */
        static const uint8_t images[4][8][8] = {[0][3][3] = 255};
        const gfit_context context = {.size = sizeof context, .threads = 2};
        _exit(gfit_glyphs_add(gfit_glyphs_new(), (const uint8_t *)images, 4, 8, 8, NULL,
                              GFIT_INK_AUTO, &context, NULL));
    }
    int status = -1;
    cr_expect(waitpid(child, &status, 0) == child && status == 0, "status %d", status);
}

/* An allocator whose blocks free() cannot take. */
static void *offset_malloc(size_t size) {
    max_align_t *block = calloc(1, sizeof *block + size);
    return block ? block + 1 : NULL;
}

static void offset_free(void *block) {
    if (block) free((max_align_t *)block - 1);
}

Test(host, jansson_may_have_another_allocator) {
    json_set_alloc_funcs(offset_malloc, offset_free);
    gfit_model *model, *loaded;
    void *bytes;
    size_t size;
    assert_ok(gfit_train(digit_glyphs(0, 1), NULL, NULL, &model, &error));
    assert_ok(gfit_model_save_bytes(model, &bytes, &size, &error));
    assert_ok(gfit_model_load_bytes(bytes, size, &loaded, &error));
    cr_expect_eq(gfit_model_classes(loaded), 10);
    gfit_bytes_free(bytes);
    gfit_model_free(loaded);
    gfit_model_free(model);
}
