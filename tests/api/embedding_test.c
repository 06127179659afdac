/* What docs/api.md promises to a program that embeds the library, through public calls alone. */
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

#include <glyphfit/classify.h>

#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GLYPHS = 60, WIDTH = 4, CALLERS = 4 };

static gfit_glyphs *glyphs;
static gfit_model *model;
static double matrices[GLYPHS * WIDTH];
static gfit_density *density;

static void set_up(void) {
    glyphs = digit_glyphs(0, GLYPHS / 10);
    const gfit_train_options options = {.size = sizeof options, .per_class = 3};
    assert_ok(gfit_train(glyphs, &options, NULL, &model, &error));
    gfit_affine transforms[GLYPHS];
    assert_ok(gfit_congeal(glyphs, NULL, NULL, transforms, &error));
    for (size_t i = 0; i < GLYPHS; i++)
        memcpy(&matrices[i * WIDTH], transforms[i].a, sizeof transforms[i].a);
    assert_ok(gfit_density_fit(matrices, GLYPHS, WIDTH, NULL, NULL, &density, &error));
}

static void tear_down(void) {
    gfit_density_free(density);
    gfit_model_free(model);
}

TestSuite(embedding, .init = set_up, .fini = tear_down);

typedef struct {
    int threads;
    gfit_status classified, scored;
    gfit_match matches[GLYPHS];
    double log_densities[GLYPHS];
} answers;

static void *answer(void *argument) {
    answers *a = argument;
    const gfit_context context = {.size = sizeof context, .threads = a->threads};
    a->classified = gfit_classify(model, glyphs, NULL, &context, a->matches, NULL);
    a->scored = gfit_density_score(density, matrices, GLYPHS, GFIT_MEASURE_HAAR, &context,
                                   a->log_densities, NULL);
    return NULL;
}

Test(embedding, threads_that_share_a_model_get_what_one_alone_would) {
    static answers together[CALLERS], alone = {.threads = 1};
    pthread_t callers[CALLERS];
    for (int i = 0; i < CALLERS; i++) {
        together[i].threads = 1 + i % 2;
        cr_assert_eq(pthread_create(&callers[i], NULL, answer, &together[i]), 0);
    }
    for (int i = 0; i < CALLERS; i++) cr_assert_eq(pthread_join(callers[i], NULL), 0);
    answer(&alone);
    for (int i = 0; i < CALLERS; i++) {
        cr_assert(together[i].classified == GFIT_OK && together[i].scored == GFIT_OK);
        cr_expect_arr_eq(together[i].matches, alone.matches, sizeof alone.matches);
        cr_expect_arr_eq(together[i].log_densities, alone.log_densities,
                         sizeof alone.log_densities);
    }
}

typedef struct {
    pthread_t caller;
    size_t calls, cancel_at; /* 0 never cancels */
    bool misreported;
} watcher;

static bool watch(void *user, const char *stage, size_t done, size_t total) {
    watcher *w = user;
    if (!pthread_equal(pthread_self(), w->caller) || !stage || !*stage || (total && done > total))
        w->misreported = true;
    return ++w->calls != w->cancel_at;
}

/* Each long call, which must make an object if and only if it succeeds. */
typedef gfit_status long_call(const gfit_context *context);

static gfit_status drop_model(gfit_status status, gfit_model **made) {
    cr_expect_eq(*made != NULL, status == GFIT_OK);
    gfit_model_free(*made);
    return status;
}

static gfit_status train(const gfit_context *context) {
    gfit_model *made = model;
    return drop_model(gfit_train(glyphs, NULL, context, &made, NULL), &made);
}

static gfit_status train_on_everything(const gfit_context *context) {
    const gfit_train_options options = {.size = sizeof options,
                                        .per_class = 1,
                                        .pick = GFIT_PICK_REPRESENTATIVE,
                                        .borrow = model,
                                        .unlabelled = glyphs};
    gfit_model *made = model;
    return drop_model(gfit_train(glyphs, &options, context, &made, NULL), &made);
}

static gfit_status add(const gfit_context *context) {
    gfit_model *made = model;
    return drop_model(gfit_model_add(model, glyphs, context, &made, NULL), &made);
}

static gfit_status classify(const gfit_context *context) {
    gfit_match matches[GLYPHS];
    return gfit_classify(model, glyphs, NULL, context, matches, NULL);
}

static gfit_status congeal(const gfit_context *context) {
    gfit_affine transforms[GLYPHS];
    return gfit_congeal(glyphs, NULL, context, transforms, NULL);
}

static gfit_status fit(const gfit_context *context) {
    gfit_density *made = density;
    const gfit_status status =
        gfit_density_fit(matrices, GLYPHS, WIDTH, NULL, context, &made, NULL);
    cr_expect_eq(made != NULL, status == GFIT_OK);
    gfit_density_free(made);
    return status;
}

static gfit_status score(const gfit_context *context) {
    double logs[GLYPHS];
    return gfit_density_score(density, matrices, GLYPHS, GFIT_MEASURE_HAAR, context, logs, NULL);
}

static long_call *const long_calls[] = {train, train_on_everything, add, classify, congeal, fit,
                                        score};
enum { LONG_CALLS = sizeof long_calls / sizeof *long_calls };

static gfit_status call_watched(long_call *call, int threads, watcher *w) {
    w->caller = pthread_self();
    return call(&(gfit_context){
        .size = sizeof(gfit_context), .threads = threads, .progress = watch, .user = w});
}

Test(embedding, long_calls_report_progress_on_the_calling_thread) {
    for (size_t i = 0; i < LONG_CALLS; i++) {
        watcher w = {0};
        cr_expect_eq(call_watched(long_calls[i], 3, &w), GFIT_OK, "call %zu", i);
        cr_expect(w.calls > 0 && !w.misreported, "call %zu", i);
    }
}

/* One thread makes the number of reports repeatable. The sanitizers check what is freed. */
Test(embedding, long_calls_stop_wherever_they_are_cancelled) {
    enum { PLACES = 6 };
    for (size_t i = 0; i < LONG_CALLS; i++) {
        watcher whole = {0};
        cr_assert_eq(call_watched(long_calls[i], 1, &whole), GFIT_OK);
        for (size_t place = 0; place < PLACES; place++) {
            watcher w = {.cancel_at = 1 + (whole.calls - 1) * place / (PLACES - 1)};
            cr_expect_eq(call_watched(long_calls[i], 1, &w), GFIT_CANCELLED, "call %zu", i);
            cr_expect_eq(w.calls, w.cancel_at, "call %zu went on after it was cancelled", i);
        }
    }
}

static size_t examples_kept(const void *options) {
    gfit_model *made;
    assert_ok(gfit_train(glyphs, options, NULL, &made, &error));
    const size_t examples = gfit_model_examples(made, 0);
    gfit_model_free(made);
    return examples;
}

Test(embedding, a_forked_child_does_not_wait_for_its_parents_threads) {
    const gfit_context context = {.size = sizeof context, .threads = 2};
    gfit_match matches[GLYPHS];
    assert_ok(gfit_classify(model, glyphs, NULL, &context, matches, &error));
    const pid_t child = fork();
    if (child == 0) {
        alarm(60); /* so that a hang is a failure */
        _exit(gfit_classify(model, glyphs, NULL, &context, matches, NULL));
    }
    int status = -1;
    cr_expect(waitpid(child, &status, 0) == child && status == 0, "status %d", status);
}

Test(embedding, an_older_struct_gets_defaults_for_what_it_lacks) {
    gfit_train_options options;
    memset(&options, 0xff, sizeof options); /* whatever follows the shorter struct in memory */
    options.size = offsetof(gfit_train_options, pick);
    options.per_class = 2;
    cr_expect_eq(examples_kept(&options), 2);
    options.size = offsetof(gfit_train_options, per_class);
    cr_expect_eq(examples_kept(&options), GLYPHS / gfit_model_classes(model));
}

/* A struct from a later release, which has its members at zero or has set the new one. */
static const void *newer(size_t present_size, bool set) {
    static size_t words[32];
    memset(words, 0, sizeof words);
    words[0] = present_size + sizeof *words;
    words[present_size / sizeof *words] = set;
    return words;
}

Test(embedding, a_newer_struct_is_refused_only_if_it_sets_what_is_unknown) {
    for (int set = 0; set <= 1; set++) {
        const gfit_status wanted = set ? GFIT_BAD_ARGUMENT : GFIT_OK;
        for (size_t i = 0; i < LONG_CALLS; i++)
            cr_expect_eq(long_calls[i](newer(sizeof(gfit_context), set)), wanted, "call %zu", i);

        gfit_model *made;
        const void *options = newer(sizeof(gfit_train_options), set);
        cr_expect_eq(drop_model(gfit_train(glyphs, options, NULL, &made, NULL), &made), wanted);
        gfit_match matches[GLYPHS];
        options = newer(sizeof(gfit_classify_options), set);
        cr_expect_eq(gfit_classify(model, glyphs, options, NULL, matches, NULL), wanted);
        gfit_affine transforms[GLYPHS];
        options = newer(sizeof(gfit_congeal_options), set);
        cr_expect_eq(gfit_congeal(glyphs, options, NULL, transforms, NULL), wanted);
        gfit_density *fitted;
        options = newer(sizeof(gfit_density_options), set);
        cr_expect_eq(gfit_density_fit(matrices, GLYPHS, WIDTH, options, NULL, &fitted, NULL),
                     wanted);
        gfit_density_free(fitted);
    }
}

Test(embedding, a_struct_without_its_size_is_refused) {
    const gfit_train_options options = {.per_class = 1};
    gfit_model *made;
    expect_failure(gfit_train(glyphs, &options, NULL, &made, &error), GFIT_BAD_ARGUMENT, "sizeof");
}
