/* Learning classes of glyphs, and classifying by p(glyph | class) = p(latent | class) p(T | class).
 *
 * A model never changes once made, so any number of threads may share it.
 */
#ifndef GLYPHFIT_CLASSIFY_H
#define GLYPHFIT_CLASSIFY_H

#include <glyphfit/congeal.h>
#include <glyphfit/density.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { GFIT_MAX_CLASSES = 10000, GFIT_MAX_EXAMPLES = 1000000, GFIT_MAX_TEMPLATES = 1000 };

/* A template of fewer glyphs than this is taken to give them away. */
enum { GFIT_FEWEST_AVERAGED = 5 };

typedef struct gfit_model gfit_model;

typedef enum {
    GFIT_PICK_RANDOM = 0,
    GFIT_PICK_FIRST = 1,
    GFIT_PICK_REPRESENTATIVE = 2, /* those that best stand for the rest of their class */
} gfit_pick;

typedef enum {
    GFIT_LATENT_EXAMPLES = 0,  /* a class is a mixture of its examples */
    GFIT_LATENT_CONGEALED = 1, /* a class is the means and variances of its congealed stack */
} gfit_latent;

typedef struct {
    size_t size;
    size_t per_class; /* keep at most this many examples a class; 0 keeps all */
    gfit_pick pick;   /* which to keep */
    gfit_latent latent;
    gfit_kernel kernel;
    double bandwidth; /* h of the transform densities; 0 chooses it from the data */
    /* Lends its transforms and some of its glyphs; the new model keeps its own copy. */
    const gfit_model *borrow;
    /* More glyphs, of all the same classes. Their labels, if they have any, are never read. */
    const gfit_glyphs *unlabelled;
    /* If not 0, each class keeps at most this many congealed means of its glyphs, in place of the
     * glyphs. A note says if one of them averages too few. `latent` must be the default. */
    size_t templates;
    /* At any rotation, each class's examples are turned to their common angle, and a glyph is tried
     * at every angle. gfit_affine_angle of a match's transform then tells how it stood. It cannot
     * be had with `unlabelled`, a congealed `latent`, or GFIT_SCORE_TRANSFORM. */
    gfit_rotation rotation;
} gfit_train_options;

/* Every inked glyph needs a label; the others, and exact copies within a class, are skipped with a
 * note. Free *out with gfit_model_free; it is null after a failure. */
GFIT_API gfit_status gfit_train(const gfit_glyphs *glyphs, const gfit_train_options *options,
                                const gfit_context *context, gfit_model **out, gfit_error *error);

/* For more images than memory holds: drops all but `per_class` distinct glyphs of each class, as
 * `pick` and the context's seed say. Call it as often as you like while adding to the list, and
 * once at the end; how often makes no difference. A random pick is as even as gfit_train's, but is
 * another draw. It drops nothing without `per_class`, or for representatives. */
GFIT_API gfit_status gfit_thin_examples(gfit_glyphs *glyphs, const gfit_train_options *options,
                                        const gfit_context *context, gfit_error *error);

/* Makes a model that knows what `model` does and all of `glyphs` too, of old classes or new. */
GFIT_API gfit_status gfit_model_add(const gfit_model *model, const gfit_glyphs *glyphs,
                                    const gfit_context *context, gfit_model **out,
                                    gfit_error *error);

/* Replaces no file but a model or an empty one. A failure leaves what was at `path` whole. */
GFIT_API gfit_status gfit_model_save(const gfit_model *model, const char *path, gfit_error *error);
/* `path` is a file, or this name of a model in the library that reads written and printed digits.
 */
#define GFIT_BUILTIN_DIGITS "builtin:digits"
GFIT_API gfit_status gfit_model_load(const char *path, gfit_model **out, gfit_error *error);
/* The same in memory: the bytes are those of the file. Free *bytes with gfit_bytes_free; it is null
 * after a failure. A loaded model does not need its bytes any longer. */
GFIT_API gfit_status gfit_model_save_bytes(const gfit_model *model, void **bytes, size_t *size,
                                           gfit_error *error);
GFIT_API gfit_status gfit_model_load_bytes(const void *bytes, size_t size, gfit_model **out,
                                           gfit_error *error);
GFIT_API void gfit_model_free(gfit_model *model);

/* Classes are numbered from 0 in the order of their labels, with numbers in numeric order. */
GFIT_API size_t gfit_model_classes(const gfit_model *model);
GFIT_API const char *gfit_model_label(const gfit_model *model, size_t class_index);
/* The `templates` that the model was trained with. If that is not 0, its examples are templates. */
GFIT_API size_t gfit_model_templates(const gfit_model *model);
GFIT_API gfit_rotation gfit_model_rotation(const gfit_model *model);
GFIT_API size_t gfit_model_examples(const gfit_model *model, size_t class_index);
/* How many glyphs the class was learnt from, and how many of them one example is the mean of. */
GFIT_API size_t gfit_model_learnt(const gfit_model *model, size_t class_index);
GFIT_API size_t gfit_model_averaged(const gfit_model *model, size_t class_index, size_t example);
/* GFIT_GLYPH_PIXELS bytes that the model owns: an example, and the mean of the congealed stack. */
GFIT_API const uint8_t *gfit_model_example(const gfit_model *model, size_t class_index,
                                           size_t example);
GFIT_API const uint8_t *gfit_model_template(const gfit_model *model, size_t class_index);
/* The transform that aligns an example to its class's template. */
GFIT_API const gfit_affine *gfit_model_transform(const gfit_model *model, size_t class_index,
                                                 size_t example);
/* How the model was made, as the JSON text of its file's manifest. The model owns it. */
GFIT_API const char *gfit_model_manifest(const gfit_model *model);

typedef enum {
    GFIT_SCORE_FACTORED = 0,  /* both terms */
    GFIT_SCORE_TRANSFORM = 1, /* log p(T | class) alone, T against the class's template */
    GFIT_SCORE_LATENT = 2,    /* log p(latent image | class) alone */
} gfit_score;

typedef struct {
    size_t size;
    gfit_score score;
    size_t top;     /* how many classes to list for each glyph; default 1 */
    bool align_all; /* align every class, however far off: slower, but no match is estimated */
} gfit_classify_options;

#define GFIT_NONE SIZE_MAX

/* The class was too far off to be worth aligning: its transform is from the moments of the two
 * glyphs, and its log_latent is an estimate. */
enum { GFIT_MATCH_ESTIMATED = 1 };

/* How well one class explains one glyph. */
typedef struct {
    size_t class_index; /* GFIT_NONE if the glyph has no ink, or the classes have run out */
    size_t example;     /* the example that explains it best; GFIT_NONE for the template */
    double probability;
    double score;          /* what classes are ranked by: a weighted sum of the next two */
    double log_latent;     /* log p(latent image | class), up to a constant */
    double log_transform;  /* log p(T | class) */
    gfit_affine transform; /* from the glyph to that example or template */
    uint64_t flags;        /* GFIT_MATCH_ bits; ignore those that you do not know */
} gfit_match;

/* Writes `top` matches a glyph, best first. No glyph's result depends on another glyph. Under
 * the default score, one that matches poorly is also tried with other parts of its ink, at a price
 * that comes off `log_latent`. */
GFIT_API gfit_status gfit_classify(const gfit_model *model, const gfit_glyphs *glyphs,
                                   const gfit_classify_options *options,
                                   const gfit_context *context, gfit_match *matches,
                                   gfit_error *error);

/* The same, and writes each glyph's familiarity too: from 0 to 1, the share of its likeliest
 * class's true members that are expected to match worse than it does. Turning away the glyphs below
 * 0.05 thus loses about 5% of those that the model does know. It is NaN for a glyph without ink,
 * and is always from the factored score against the examples, whichever score ranks the classes. */
GFIT_API gfit_status gfit_recognise(const gfit_model *model, const gfit_glyphs *glyphs,
                                    const gfit_classify_options *options,
                                    const gfit_context *context, gfit_match *matches,
                                    double *familiarities, gfit_error *error);

/* Classifies one entry as gfit_classify does, and then makes its glyph, and its ink if that is
 * kept, the part of the ink that its likeliest class matched. The transforms are from that glyph.
 */
GFIT_API gfit_status gfit_explain(const gfit_model *model, gfit_glyphs *glyphs, size_t position,
                                  const gfit_classify_options *options, const gfit_context *context,
                                  gfit_match *matches, gfit_error *error);

enum { GFIT_DESCRIPTOR_SIZE = 512 };

/* Writes the GFIT_DESCRIPTOR_SIZE numbers by which a glyph's nearest examples are found: how much
 * edge faces each of 8 directions in each of 8 x 8 cells, once its slant is removed. They have unit
 * norm, or are zeros for a blank glyph, and suit any method that works on vectors. */
GFIT_API void gfit_describe(const uint8_t *glyph, float *descriptor);

/* How unlike two glyphs still are after being aligned and bent toward each other. It is symmetric,
 * and 0 for equal glyphs, but need not obey the triangle inequality. */
GFIT_API double gfit_distance(const uint8_t *a, const uint8_t *b);
/* Writes the distance from each glyph of `rows` to each of `columns`, row by row. Giving one list
 * as both halves the work. */
GFIT_API gfit_status gfit_distances(const gfit_glyphs *rows, const gfit_glyphs *columns,
                                    const gfit_context *context, double *distances,
                                    gfit_error *error);

#ifdef __cplusplus
}
#endif
#endif
