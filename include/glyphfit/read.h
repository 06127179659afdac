/* Reading whole pages with any model, and teaching a model from lines that are not cut up.
 *
 *     gfit_page_reader_new(model, NULL, NULL, &reader, &error);
 *     gfit_document_open("marks.pdf", &document, &error);
 *     for (size_t i = 0; i < gfit_document_pages(document); i++) {
 *         gfit_read_page(reader, document, i, NULL, &page, &error);
 *         ...
 *         gfit_page_free(page);
 *     }
 */
#ifndef GLYPHFIT_READ_H
#define GLYPHFIT_READ_H

#include <glyphfit/classify.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A model, ready to read pages. Any number of threads may share one. */
typedef struct gfit_page_reader gfit_page_reader;
/* A picture file, whose pages are decoded one at a time. Any number of threads may share one. */
typedef struct gfit_document gfit_document;
/* Lines of writing, each with its text. */
typedef struct gfit_transcripts gfit_transcripts;

/* What a text shows for writing that is plainly of no known class: U+FFFD. */
#define GFIT_UNKNOWN_TEXT "\xEF\xBF\xBD"

typedef struct {
    const char *label; /* its likeliest class or sign, even if it is unknown */
    gfit_rectangle box;
    double probability; /* that this ink is one glyph, with this label */
    double familiarity; /* the share of the class's members that are expected to match worse */
    bool unknown;
    bool after_space; /* the text has a space before it */
} gfit_line_glyph;

/* A line of writing, or a table's cell. */
typedef struct {
    const char *text; /* UTF-8; "" for an empty cell */
    gfit_rectangle box;
    double probability; /* that the whole text is right, spaces apart */
    const gfit_line_glyph *glyphs;
    size_t glyph_count;
} gfit_line;

typedef struct {
    gfit_rectangle box;
    size_t rows, columns;
    const gfit_line *cells; /* row by row; cells that are merged have their text in the first */
} gfit_page_table;

/* It owns all that it points to. Members may be added at the end. */
typedef struct {
    size_t width, height;   /* of the picture, in whose pixels the boxes are */
    int quarter_turns;      /* clockwise, from 0 to 3, that brought its writing upright */
    const gfit_line *lines; /* from top to bottom, without what is in a table */
    size_t line_count;
    const gfit_page_table *tables;
    size_t table_count;
    gfit_picture picture; /* its pixels are null unless `keep_picture` is set */
    double resolution;    /* pixels an inch; 0 if the file does not say */
} gfit_page;

typedef enum {
    GFIT_LAYOUT_AUTO = 0,  /* ruling makes a table, and all else is lines */
    GFIT_LAYOUT_LINE = 1,  /* the whole picture is one upright line */
    GFIT_LAYOUT_LINES = 2, /* there is no table, and ruling is ignored */
    GFIT_LAYOUT_TABLE = 3, /* there is a table, ruled or not */
} gfit_layout;

enum { GFIT_MAX_LINE_LENGTH = 1000 };

typedef struct {
    size_t size;
    gfit_layout layout;
    gfit_ink ink;
    /* The only labels to read, written as a text of the model's is; null allows all. */
    const char *only;
    /* How many glyphs each line, or cell that is not empty, has; 0 sets no limit. */
    size_t least_length, most_length;
    /* A glyph whose familiarity is below this is unknown too. */
    double unknown;
    bool keep_picture;
} gfit_read_options;

/* Borrows the model. One that has the ten digits also reads . , - and / by their size and place.
 * Free *out with gfit_page_reader_free; it is null after a failure. */
GFIT_API gfit_status gfit_page_reader_new(const gfit_model *model, const gfit_read_options *options,
                                          const gfit_context *context, gfit_page_reader **out,
                                          gfit_error *error);
GFIT_API void gfit_page_reader_free(gfit_page_reader *reader);

/* Close *out with gfit_document_close; it is null after a failure. */
GFIT_API gfit_status gfit_document_open(const char *path, gfit_document **out, gfit_error *error);
/* The same for a file in memory, which it borrows. `name` stands for it in messages. */
GFIT_API gfit_status gfit_document_open_bytes(const void *bytes, size_t size, const char *name,
                                              gfit_document **out, gfit_error *error);
GFIT_API size_t gfit_document_pages(const gfit_document *document);
GFIT_API void gfit_document_close(gfit_document *document);

/* Reads one page, numbered from 0. If it is damaged, the others can still be read. Free *out with
 * gfit_page_free; it is null after a failure. Its labels last as long as the model. */
GFIT_API gfit_status gfit_read_page(const gfit_page_reader *reader, const gfit_document *document,
                                    size_t page, const gfit_context *context, gfit_page **out,
                                    gfit_error *error);
/* The same for pixels in memory. */
GFIT_API gfit_status gfit_read_picture(const gfit_page_reader *reader, const gfit_picture *picture,
                                       const gfit_context *context, gfit_page **out,
                                       gfit_error *error);
GFIT_API void gfit_page_free(gfit_page *page);

/* A picture of one line with its text, or of a sheet with the labels of its rows. */
typedef struct {
    size_t size;
    const char *path;     /* a picture file, which is read when it is needed; or null */
    gfit_picture picture; /* if there is no path */
    gfit_ink ink;
    /* UTF-8, in which each character is a label. It may leave out the line's punctuation. */
    const char *text;
    /* Instead: a label for each row of writing, from the top, however many glyphs the row has. */
    const char *const *rows;
    size_t row_count;
} gfit_transcript;

/* With `tokens`, or for a model that was taught so, spaces separate the labels of a text. Returns
 * null if memory runs out. */
GFIT_API gfit_transcripts *gfit_transcripts_new(bool tokens);
GFIT_API void gfit_transcripts_free(gfit_transcripts *transcripts);
/* Copies all that the transcript points to. */
GFIT_API gfit_status gfit_transcripts_add(gfit_transcripts *transcripts,
                                          const gfit_transcript *transcript, gfit_error *error);
/* Adds the rows of a CSV file with the columns `file` and `text`. Paths start from its folder. */
GFIT_API gfit_status gfit_transcripts_load(gfit_transcripts *transcripts, const char *path,
                                           gfit_ink ink, gfit_error *error);
/* The picture files that it names, numbered from 0: "" for one in memory, and null past the last.
 */
GFIT_API const char *gfit_transcripts_file(const gfit_transcripts *transcripts, size_t number);

typedef struct {
    size_t size;
    const gfit_model *model;         /* to add to; null starts from nothing */
    const gfit_glyphs *glyphs;       /* labelled examples to learn as well, or null */
    const gfit_train_options *train; /* only if there is no `model` */
} gfit_teach_options;

/* Finds the glyphs that the texts spell, and makes a model that knows them and their sizes and
 * places. Notes say how many each row has, and which lines do not fit their texts and are left out.
 * Free *out with gfit_model_free; it is null after a failure. */
GFIT_API gfit_status gfit_teach(const gfit_transcripts *transcripts,
                                const gfit_teach_options *options, const gfit_context *context,
                                gfit_model **out, gfit_error *error);

/* Members may be added at the end. */
typedef struct {
    size_t size;
    size_t lines, lines_right;
    size_t symbols, errors; /* in the texts; and the labels put in, left out or changed */
    /* The mean gap between lines' probabilities and the share that are right, in ten bins. */
    double calibration_error;
} gfit_text_figures;

/* Reads each line and compares it with its text, spaces apart. A sign that the text lacks is no
 * error, and nor is a mark of unknown writing beyond the text's labels. Set figures->size first. */
GFIT_API gfit_status gfit_evaluate_transcripts(const gfit_page_reader *reader,
                                               const gfit_transcripts *transcripts,
                                               const gfit_context *context,
                                               gfit_text_figures *figures, gfit_error *error);

/* Cuts an upright page into glyphs with no model, by their sizes and gaps, and appends them without
 * labels: those in tables first, and then line by line. Each has its box on the page, and no
 * placement. Their indices go on from the list's last entry if that is from the same input. A
 * failure appends nothing. */
GFIT_API gfit_status gfit_cut_page(const gfit_document *document, size_t page, gfit_ink ink,
                                   const gfit_context *context, gfit_glyphs *glyphs,
                                   gfit_error *error);
/* The same for pixels in memory. */
GFIT_API gfit_status gfit_cut_picture(const gfit_picture *picture, gfit_ink ink,
                                      const gfit_context *context, gfit_glyphs *glyphs,
                                      gfit_error *error);

#ifdef __cplusplus
}
#endif
#endif
