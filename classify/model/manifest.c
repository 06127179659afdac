#include "classify/model/manifest.h"

#include "base/text.h"
#include "density/density_file.h"
#include "density/transform_density.h"

#include <stdio.h>
#include <stdlib.h>

/* Indexed by their enums. */
static const char *const latent_words[] = {"examples", "congealed", NULL};
static const char *const rotation_words[] = {"upright", "any", NULL};
static const char *const pick_words[] = {"random", "first", "representative", NULL};

gfit_prefix gfit_class_prefix(size_t class_index) {
    gfit_prefix prefix;
    snprintf(prefix.text, sizeof prefix.text, "class_%zu_density_", class_index);
    return prefix;
}

static gfit_status list_classes(const gfit_model *model, gfit_archive_writer *writer, json_t *list,
                                gfit_error *error) {
    for (size_t c = 0; c < model->index.class_count; c++) {
        json_t *density = json_null();
        if (model->densities[c])
            GFIT_TRY(gfit_density_store(model->densities[c], gfit_class_prefix(c).text, writer,
                                        &density, error));
        json_t *entry = json_pack("{ss sI so}", "label", model->labels[c], "examples",
                                  (json_int_t)gfit_model_examples(model, c), "density", density);
        if (json_array_append_new(list, entry) != 0) return gfit_fail_memory(error);
    }
    return GFIT_OK;
}

static json_t *list_weights(const gfit_weights *weights) {
    json_t *object = json_object();
    for (size_t i = 0; i < GFIT_WEIGHT_COUNT; i++) {
        const gfit_weight_field *field = &gfit_weight_fields[i];
        if (json_object_set_new(object, field->name, json_real(gfit_weight_get(weights, field))) ==
            0)
            continue;
        json_decref(object);
        return NULL;
    }
    return object;
}

gfit_status gfit_manifest_make(const gfit_model *model, gfit_archive_writer *writer, json_t **out,
                               gfit_error *error) {
    const gfit_recipe *recipe = &model->recipe;
    json_t *shared;
    *out = NULL;
    GFIT_TRY(gfit_density_store(model->shared_density, GFIT_SHARED_PREFIX, writer, &shared, error));
    /* clang-format off */
    *out = json_pack("{ss si ss ss so ss so so ss sI sI sI sI sI s{sI sf} so so s[]}",
        "format", GFIT_MODEL_FORMAT,
        "format_version", GFIT_MODEL_VERSION,
        "latent", latent_words[recipe->latent],
        "rotation", rotation_words[recipe->rotation],
        "templates", recipe->templates ? json_integer((json_int_t)recipe->templates) : json_null(),
        "kernel", gfit_kernel_words[recipe->kernel],
        "bandwidth", recipe->bandwidth > 0 ? json_real(recipe->bandwidth) : json_null(),
        "per_class", recipe->per_class ? json_integer((json_int_t)recipe->per_class) : json_null(),
        "pick", pick_words[recipe->pick],
        "seed", (json_int_t)recipe->seed,
        "examples", (json_int_t)model->index.count,
        "self_labelled", (json_int_t)recipe->self_labelled,
        "borrowed_transforms", (json_int_t)model->loan.transform_count,
        "borrowed_glyphs", (json_int_t)model->loan.glyph_count,
        "calibration", "probes", (json_int_t)model->calibration.count,
                       "confusion", model->calibration.confusion,
        "weights", list_weights(&model->index.weights),
        "shared_density", shared,
        "classes");
    /* clang-format on */
    if (!*out) return gfit_fail_memory(error);
    GFIT_TRY(gfit_metrics_store(model, writer, *out, error));
    return list_classes(model, writer, json_object_get(*out, "classes"), error);
}

bool gfit_manifest_read_recipe(json_t *manifest, gfit_recipe *recipe) {
    const char *latent, *kernel, *pick;
    json_t *bandwidth, *per_class;
    json_int_t seed, self_labelled;
    if (json_unpack(manifest, "{ss ss ss so so sI sI}", "latent", &latent, "kernel", &kernel,
                    "pick", &pick, "bandwidth", &bandwidth, "per_class", &per_class, "seed", &seed,
                    "self_labelled", &self_labelled) != 0)
        return false;
    const int latent_number = gfit_word_position(latent, latent_words);
    const int kernel_number = gfit_word_position(kernel, gfit_kernel_words);
    const int pick_number = gfit_word_position(pick, pick_words);
    const json_int_t templates = json_integer_value(json_object_get(manifest, "templates"));
    const char *rotation = json_string_value(json_object_get(manifest, "rotation"));
    const int rotation_number = rotation ? gfit_word_position(rotation, rotation_words) : 0;
    *recipe = (gfit_recipe){
        .rotation = (gfit_rotation)rotation_number,
        .latent = (gfit_latent)latent_number,
        .kernel = (gfit_kernel)kernel_number,
        .bandwidth = json_number_value(bandwidth),
        .templates = (size_t)templates,
        .per_class = (size_t)json_integer_value(per_class),
        .pick = (gfit_pick)pick_number,
        .seed = (uint64_t)seed,
        .self_labelled = (size_t)self_labelled,
    };
    return latent_number >= 0 && kernel_number > GFIT_KERNEL_DEFAULT && pick_number >= 0 &&
           rotation_number >= 0 &&
           recipe->templates <= (latent_number == GFIT_LATENT_EXAMPLES ? GFIT_MAX_TEMPLATES : 0) &&
           self_labelled >= 0 && (json_is_null(bandwidth) || recipe->bandwidth > 0) &&
           (json_is_null(per_class) || json_is_integer(per_class));
}

bool gfit_manifest_read_weights(json_t *manifest, gfit_weights *weights) {
    const json_t *object = json_object_get(manifest, "weights");
    *weights = gfit_default_weights;
    for (size_t i = 0; i < GFIT_WEIGHT_COUNT; i++) {
        const gfit_weight_field *field = &gfit_weight_fields[i];
        const json_t *stored = json_object_get(object, field->name);
        if (!stored) continue;
        const double value = json_number_value(stored);
        if (!json_is_number(stored) || value < field->least || value > field->most) return false;
        gfit_weight_set(weights, field, value);
    }
    return !object || json_is_object(object);
}

gfit_status gfit_describe_model(gfit_model *model, gfit_error *error) {
    gfit_archive_writer *unused;
    json_t *manifest;
    GFIT_TRY(gfit_archive_writer_new(&unused, error));
    gfit_status status = gfit_manifest_make(model, unused, &manifest, error);
    if (status == GFIT_OK) {
        free(model->manifest);
        model->manifest = gfit_manifest_text(manifest);
        if (!model->manifest) status = gfit_fail_memory(error);
    }
    json_decref(manifest);
    gfit_archive_writer_free(unused);
    return status;
}
