/* Saving a model, and reading one back. Nothing in the file is trusted. */
#include "base/text.h"
#include "classify/model/manifest.h"
#include "classify/score/calibration.h"
#include "congeal/affine.h"
#include "density/transform_density.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = GFIT_GLYPH_SIDE,
    AFFINE = sizeof(gfit_affine) / sizeof(double),
    MOMENT_FLOATS = sizeof(gfit_transform_moments) / sizeof(float)
};

/* Far above any value that training writes, and far below overflow in single precision. */
#define MAX_MAGNITUDE 1e4

typedef enum {
    EXAMPLES,
    TRANSFORMS,
    TEMPLATES,
    CODEBOOK_MEAN,
    CODEBOOK_BASIS,
    CODES,
    ISOLATION,
    BORROWED_TRANSFORMS,
    BORROWED_GLYPHS,
    CLASS_OFFSETS, /* these two only in a calibrated model */
    SURPLUSES,
    MOMENTS, /* from here on, only if the model has them */
    APPEARANCES,
    BORROWED_VARIATION,
    ARRAY_COUNT,
} array_id;

typedef struct {
    const char *name;
    gfit_shape shape;
    const void *values;
} array;

/* The shapes need only the model's counts. */
static array array_of(const gfit_model *model, array_id id) {
    const gfit_index *g = &model->index;
    const gfit_loan *loan = &model->loan;
    const array arrays[ARRAY_COUNT] = {
        {model->recipe.templates ? "components" : "examples",
         {GFIT_U8, 3, {g->count, SIDE, SIDE}},
         g->glyphs},
        {"transforms", {GFIT_F64, 2, {g->count, AFFINE}}, model->transforms},
        {"templates", {GFIT_U8, 3, {g->class_count, SIDE, SIDE}}, model->templates},
        {"codebook_mean", {GFIT_F32, 1, {GFIT_DESCRIPTOR_SIZE}}, g->codebook.mean},
        {"codebook_basis",
         {GFIT_F32, 2, {GFIT_DESCRIPTOR_SIZE, GFIT_CODE_SIZE}},
         g->codebook.basis},
        {"codes", {GFIT_F32, 2, {g->count, GFIT_CODE_SIZE}}, g->codes},
        {"isolation", {GFIT_F32, 1, {g->count}}, g->isolation},
        {"borrowed_transforms", {GFIT_F64, 3, {loan->transform_count, 2, 2}}, loan->transforms},
        {"borrowed_glyphs", {GFIT_U8, 3, {loan->glyph_count, SIDE, SIDE}}, loan->glyphs},
        {"class_offsets", {GFIT_F32, 1, {g->class_count}}, model->calibration.offsets},
        {"surpluses", {GFIT_F32, 1, {model->calibration.count}}, model->calibration.surpluses},
        {"moments", {GFIT_F32, 2, {gfit_model_moment_count(model), MOMENT_FLOATS}}, model->moments},
        {"appearances",
         {GFIT_F32, 3, {g->class_count, 2, GFIT_DESCRIPTOR_SIZE}},
         model->appearances},
        {"borrowed_variation", {GFIT_F32, 2, {2, GFIT_VARIANCE_LEVELS}}, loan->variation},
    };
    return arrays[id];
}

static gfit_status save(const gfit_model *model, gfit_archive_target target, gfit_error *error) {
    gfit_archive_writer *writer;
    GFIT_TRY(gfit_archive_writer_new(&writer, error));
    target.deflate = model->recipe.templates > 0; /* examples would take too long */
    json_t *manifest = NULL;
    gfit_status status = GFIT_OK;
    for (array_id id = 0; id < ARRAY_COUNT && status == GFIT_OK; id++) {
        const array a = array_of(model, id);
        if (a.values || id < MOMENTS)
            status = gfit_archive_put(writer, a.name, a.shape, a.values, error);
    }
    if (status == GFIT_OK) status = gfit_manifest_make(model, writer, &manifest, error);
    if (status == GFIT_OK) status = gfit_archive_write(writer, manifest, target, error);
    json_decref(manifest);
    gfit_archive_writer_free(writer);
    return status;
}

gfit_status gfit_model_save(const gfit_model *model, const char *path, gfit_error *error) {
    if (gfit_is_builtin(path))
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "%s: a built-in model cannot be changed; give a file's name", path);
    return save(model, (gfit_archive_target){.path = path}, error);
}

gfit_status gfit_model_save_bytes(const gfit_model *model, void **bytes, size_t *size,
                                  gfit_error *error) {
    *bytes = NULL;
    *size = 0;
    return save(model, (gfit_archive_target){.bytes = bytes, .size = size}, error);
}

static gfit_status corrupt(const gfit_archive *archive, const char *part, gfit_error *error) {
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: corrupt: the model's %s",
                     gfit_archive_path(archive), part);
}

static bool read_count(json_t *object, const char *field, size_t *count) {
    const json_t *value = json_object_get(object, field);
    *count = (size_t)json_integer_value(value);
    return json_is_integer(value) && json_integer_value(value) >= 0 && *count <= INT32_MAX;
}

static gfit_status read_density(gfit_archive *archive, const char *prefix, json_t *description,
                                gfit_density **out, gfit_error *error) {
    const char *space = json_string_value(json_object_get(description, "space"));
    if (!space || strcmp(space, "matrix") != 0 ||
        json_integer_value(json_object_get(description, "width")) != 4)
        return corrupt(archive, "densities are not all on 2x2 matrices", error);
    return gfit_density_restore(archive, prefix, description, out, error);
}

static gfit_status read_class(gfit_archive *archive, json_t *entry, size_t c, gfit_model *model,
                              gfit_error *error) {
    const json_t *label = json_object_get(entry, "label");
    const char *text = json_string_value(label);
    if (!text || gfit_label_fault(text, json_string_length(label)) ||
        (c > 0 && gfit_label_compare(model->labels[c - 1], text) >= 0))
        return corrupt(archive, "labels are invalid or out of order", error);
    model->labels[c] = strdup(text);
    if (!model->labels[c]) return gfit_fail_memory(error);

    size_t *start = model->index.class_start, size;
    if (!read_count(entry, "examples", &size) || size == 0 || size > model->index.count - start[c])
        return corrupt(archive, "counts of examples disagree", error);
    start[c + 1] = start[c] + size;
    json_t *density = json_object_get(entry, "density");
    if (json_is_null(density)) return GFIT_OK;
    return read_density(archive, gfit_class_prefix(c).text, density, &model->densities[c], error);
}

static gfit_status read_manifest(gfit_archive *archive, gfit_model *model, gfit_error *error) {
    json_t *manifest = gfit_archive_manifest(archive), *list = json_object_get(manifest, "classes");
    gfit_index *index = &model->index;
    const size_t classes = json_array_size(list);
    if (!gfit_manifest_read_recipe(manifest, &model->recipe) ||
        !gfit_manifest_read_weights(manifest, &index->weights) ||
        !read_count(manifest, "examples", &index->count) ||
        !read_count(manifest, "borrowed_transforms", &model->loan.transform_count) ||
        !read_count(manifest, "borrowed_glyphs", &model->loan.glyph_count) || classes == 0 ||
        classes > GFIT_MAX_CLASSES)
        return corrupt(archive, "manifest has a missing or invalid field", error);

    index->class_count = classes;
    index->class_start = calloc(classes + 1, sizeof *index->class_start);
    model->labels = calloc(classes, sizeof *model->labels);
    model->densities = calloc(classes, sizeof(gfit_density *));
    if (!index->class_start || !model->labels || !model->densities) return gfit_fail_memory(error);
    for (size_t c = 0; c < classes; c++)
        GFIT_TRY(read_class(archive, json_array_get(list, c), c, model, error));
    if (index->class_start[classes] != index->count)
        return corrupt(archive, "counts of examples disagree", error);
    return read_density(archive, GFIT_SHARED_PREFIX, json_object_get(manifest, "shared_density"),
                        &model->shared_density, error);
}

static bool read_calibration(json_t *entry, gfit_calibration *calibration) {
    const json_t *confusion = json_object_get(entry, "confusion");
    calibration->confusion = json_number_value(confusion);
    return read_count(entry, "probes", &calibration->count) && json_is_number(confusion) &&
           calibration->confusion >= 0 && calibration->confusion <= 1;
}

static gfit_status read_arrays(gfit_archive *archive, bool calibrated, gfit_model *model,
                               gfit_error *error) {
    gfit_status status = GFIT_OK;
    void *values[ARRAY_COUNT] = {0};
    for (array_id id = 0; id < ARRAY_COUNT; id++) {
        array a = array_of(model, id);
        const bool needed = id < CLASS_OFFSETS || (id < MOMENTS && calibrated) ||
                            (id == MOMENTS && model->recipe.templates);
        if (needed || (id >= MOMENTS && gfit_archive_has(archive, a.name)))
            values[id] = gfit_archive_get(archive, a.name, &a.shape, &status, error);
    }
    model->index.glyphs = values[EXAMPLES];
    model->transforms = values[TRANSFORMS];
    model->templates = values[TEMPLATES];
    model->index.codebook.mean = values[CODEBOOK_MEAN];
    model->index.codebook.basis = values[CODEBOOK_BASIS];
    model->index.codes = values[CODES];
    model->index.isolation = values[ISOLATION];
    model->loan.transforms = values[BORROWED_TRANSFORMS];
    model->loan.glyphs = values[BORROWED_GLYPHS];
    model->calibration.offsets = values[CLASS_OFFSETS];
    model->calibration.surpluses = values[SURPLUSES];
    model->moments = values[MOMENTS];
    model->appearances = values[APPEARANCES];
    model->loan.variation = values[BORROWED_VARIATION];
    return status;
}

static bool all_within(const float *values, size_t count, float limit) {
    unsigned outside = 0;
    for (size_t i = 0; i < count; i++) outside |= fabsf(values[i]) > limit;
    return !outside;
}

static bool is_transform(const double *a) {
    for (int i = 0; i < 4; i++)
        if (fabs(a[i]) > MAX_MAGNITUDE) return false;
    return gfit_mat2_det(gfit_mat2_read(a)) > 1 / MAX_MAGNITUDE;
}

static gfit_status check_values(const gfit_archive *archive, const gfit_model *model,
                                gfit_error *error) {
    const gfit_index *g = &model->index;
    const float unit = 1.001F; /* with room for rounding */
    if (!all_within(g->codebook.mean, GFIT_DESCRIPTOR_SIZE, unit) ||
        !all_within(g->codebook.basis, GFIT_DESCRIPTOR_SIZE * GFIT_CODE_SIZE, unit) ||
        !all_within(g->codes, g->count * GFIT_CODE_SIZE, GFIT_CODE_SCALE) ||
        !all_within(g->isolation, g->count, MAX_MAGNITUDE))
        return corrupt(archive, "index holds values out of range", error);
    for (size_t c = 0; model->appearances && c < g->class_count; c++)
        if (!gfit_are_moments(model->appearances[c].mean, model->appearances[c].variance,
                              GFIT_DESCRIPTOR_SIZE))
            return corrupt(archive, "appearances are out of range", error);
    const gfit_variation *lent = model->loan.variation;
    if (lent && !gfit_are_moments(lent->bias, lent->variance, GFIT_VARIANCE_LEVELS))
        return corrupt(archive, "borrowed variation is out of range", error);
    bool valid = true;
    for (size_t i = 0; i < g->count; i++) valid &= is_transform((double *)model->transforms[i].a);
    for (size_t i = 0; i < model->loan.transform_count; i++)
        valid &= is_transform(model->loan.transforms + 4 * i);
    return valid ? GFIT_OK : corrupt(archive, "transforms are not all invertible", error);
}

static gfit_status read_model(gfit_archive *archive, gfit_model *model, gfit_error *error) {
    GFIT_TRY(read_manifest(archive, model, error));
    json_t *calibration = json_object_get(gfit_archive_manifest(archive), "calibration");
    if (calibration && !read_calibration(calibration, &model->calibration))
        return corrupt(archive, "calibration is invalid", error);
    GFIT_TRY(read_arrays(archive, calibration, model, error));
    GFIT_TRY(check_values(archive, model, error));
    GFIT_TRY(gfit_metrics_restore(archive, model, error));
    const gfit_status status = model->moments ? gfit_model_make_gaussians(model, error) : GFIT_OK;
    GFIT_TRY(status == GFIT_BAD_INPUT ? corrupt(archive, "moments are impossible", error) : status);
    GFIT_TRY(gfit_index_prepare(&model->index, error));
    if (!calibration) GFIT_TRY(gfit_calibrate(model, &(gfit_context){.threads = 1}, error));
    return gfit_describe_model(model, error);
}

static gfit_status load(gfit_archive_origin origin, gfit_model **out, gfit_error *error) {
    *out = NULL;
    gfit_archive *archive;
    GFIT_TRY(gfit_archive_open(origin, GFIT_MODEL_FORMAT, GFIT_MODEL_VERSION, &archive, error));
    gfit_model *model = calloc(1, sizeof *model);
    const gfit_status status = model ? read_model(archive, model, error) : gfit_fail_memory(error);
    gfit_archive_close(archive);
    if (status == GFIT_OK)
        *out = model;
    else
        gfit_model_free(model);
    return status;
}

gfit_status gfit_model_load_file(const char *path, gfit_model **out, gfit_error *error) {
    return load((gfit_archive_origin){.path = path}, out, error);
}

gfit_status gfit_model_load_bytes(const void *bytes, size_t size, gfit_model **out,
                                  gfit_error *error) {
    return load((gfit_archive_origin){.bytes = bytes, .size = size}, out, error);
}
