/* pdfinfo lists each page's size, and pdfimages the images on it. */
#include "data/codec/pdf/layout.h"

#include "base/grow.h"
#include "base/text.h"
#include "data/codec/codec.h"
#include "data/codec/pdf/poppler.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static const double POINTS_AN_INCH = 72;
/* Pixels an inch for what is drawn, and not scanned. A fine pen's stroke is then 2 pixels wide.
 * Over a scan, strokes need no more pixels along the page than a letter page then has. */
static const double DRAWN_RESOLUTION = 200, AMPLE_SIDE = 2200;
/* An image is a scan if it covers this share of its page, unless it is a mere backdrop: one that
 * has both a lower resolution and a shorter side, in pixels, than these. */
static const double SCAN_SHARE = 0.5, LEAST_SCAN_RESOLUTION = 50, LEAST_SCAN_SIDE = 1000;
/* Any other image that covers this share may hold the writing. The page is drawn as finely as it,
 * up to this resolution and this many pixels. */
static const double LAYER_SHARE = 0.01, MOST_LAYER_RESOLUTION = 600, MOST_LAYER_PIXELS = 40e6;

enum { MAX_WORDS = 16 };
typedef struct {
    const char *at[MAX_WORDS]; /* "" past the last */
} row;

/* The columns of the table of images. An inline image has one word for its object, not two. */
enum {
    PAGE,
    TYPE = 2,
    WIDTH,
    HEIGHT,
    COLOURS = 6,
    BITS,
    ENCODING,
    OBJECT = 10,
    GENERATION,
    RESOLUTION
};

static double number_in(const row *words, int column) {
    double value;
    return gfit_parse_number(words->at[column], '.', &value) ? value : 0;
}

static bool says(const row *words, int column, const char *word) {
    return strcmp(words->at[column], word) == 0;
}

/* "Page 1 size: 612 x 792 pts". The title comes earlier, and could hold such a line. */
static bool take_size(gfit_pdf_layout *layout, const row *words) {
    enum { NUMBER = 1, NAME = 2, ACROSS = 3, DOWN = 5 };
    if (says(words, 0, "Pages:")) layout->page_count = 0;
    if (!says(words, 0, "Page") || !says(words, NAME, "size:") ||
        number_in(words, NUMBER) != (double)layout->page_count + 1)
        return true;
    gfit_pdf_page *pages =
        gfit_grow(layout->pages, &layout->page_capacity, layout->page_count + 1, sizeof *pages);
    if (!pages) return false;
    layout->pages = pages;
    pages[layout->page_count++] =
        (gfit_pdf_page){.width = number_in(words, ACROSS) / POINTS_AN_INCH,
                        .height = number_in(words, DOWN) / POINTS_AN_INCH};
    return true;
}

/* The table rounds resolutions to whole numbers, so that of an image which spans the page is worked
 * out again. */
static void take_resolution(gfit_pdf_page *page, const row *words) {
    const int column = RESOLUTION - says(words, OBJECT, "[inline]");
    const double width = number_in(words, WIDTH), height = number_in(words, HEIGHT);
    const double across = number_in(words, column), down = number_in(words, column + 1);
    const double listed = fmax(across, down), side = fmax(width, height);
    const double spanning = side / fmax(page->width, page->height);
    const double resolution = fabs(spanning - listed) <= 1 ? spanning : listed;
    const double share = width * height / (page->width * across * page->height * down);
    if (share >= LAYER_SHARE) page->finest = fmax(page->finest, resolution);
    if (share >= SCAN_SHARE &&
        (listed >= LEAST_SCAN_RESOLUTION * page->unit || side >= LEAST_SCAN_SIDE))
        page->scan = fmax(page->scan, resolution);
}

/* A mask is listed under its image's object. An image that is drawn again is checked once. */
static bool list_for_checking(gfit_pdf_layout *layout, gfit_pdf_page *page, const row *words) {
    const double row_bits =
        number_in(words, WIDTH) * number_in(words, COLOURS) * number_in(words, BITS);
    const gfit_pdf_image image = {.object = (int)fmin(number_in(words, OBJECT), INT_MAX),
                                  .generation = (int)fmin(number_in(words, GENERATION), INT_MAX),
                                  .key = says(words, TYPE, "smask")  ? "/SMask"
                                         : says(words, TYPE, "mask") ? "/Mask"
                                                                     : NULL,
                                  .jpeg = says(words, ENCODING, "jpeg"),
                                  .bytes =
                                      ceil(row_bits / CHAR_BIT) * (number_in(words, HEIGHT) - 1)};
    page->layers += !image.key;
    page->inline_jpeg |= image.jpeg && image.object <= 0;
    if (image.object <= 0 || !(image.jpeg || says(words, ENCODING, "image"))) return true;
    if (page->image_count == 0) page->first_image = layout->image_count;
    for (size_t i = page->first_image; i < layout->image_count; i++)
        if (layout->images[i].object == image.object && layout->images[i].key == image.key)
            return true;
    gfit_pdf_image *images =
        gfit_grow(layout->images, &layout->image_capacity, layout->image_count + 1, sizeof image);
    if (!images) return false;
    layout->images = images;
    images[layout->image_count++] = image;
    page->image_count++;
    return true;
}

static bool take_image(gfit_pdf_layout *layout, const row *words) {
    const double number = number_in(words, PAGE);
    if (number < 1 || number > (double)layout->page_count) return true;
    gfit_pdf_page *page = &layout->pages[(size_t)number - 1];
    const double width = number_in(words, WIDTH), height = number_in(words, HEIGHT);
    if (width * height > page->image_width * page->image_height) {
        page->image_width = width;
        page->image_height = height;
    }
    page->lossy |= says(words, ENCODING, "jpeg") || says(words, ENCODING, "jpx");
    take_resolution(page, words);
    return list_for_checking(layout, page, words);
}

/* Gives `take`, which fails if memory runs out, each line of a program's output as words. */
static gfit_status read_listing(FILE *copy, const char *const *arguments,
                                bool (*take)(gfit_pdf_layout *, const row *),
                                gfit_pdf_layout *layout, gfit_error *error) {
    gfit_poppler_result result;
    gfit_status status = gfit_poppler_run(arguments, copy, &result, error);
    char *next_line,
        *line = status == GFIT_OK ? strtok_r(result.output.bytes, "\n", &next_line) : NULL;
    for (; line && status == GFIT_OK; line = strtok_r(NULL, "\n", &next_line)) {
        row words;
        char *next_word;
        for (int i = 0; i < MAX_WORDS; i++) {
            const char *word = strtok_r(i ? NULL : line, " ", &next_word);
            words.at[i] = word ? word : "";
        }
        if (!take(layout, &words)) status = gfit_fail_memory(error);
    }
    gfit_poppler_result_free(&result);
    return status;
}

/* A page that is a scan and nothing else is drawn pixel for pixel. */
static double choose_resolution(const gfit_pdf_page *page, qpdf_data pdf, size_t number) {
    double drawn = DRAWN_RESOLUTION * page->unit;
    if (page->scan > 0) {
        drawn = fmin(drawn, AMPLE_SIDE / fmax(page->width, page->height));
        if (page->layers == 1 && page->scan < drawn &&
            !gfit_pdf_has_marks(pdf, gfit_pdf_page_at(pdf, number)))
            drawn = 0;
    }
    const double most = fmin(MOST_LAYER_RESOLUTION * page->unit,
                             sqrt(MOST_LAYER_PIXELS / (page->width * page->height)));
    return fmax(fmax(page->scan, drawn), fmin(page->finest, most));
}

static gfit_status measure_pages(qpdf_data pdf, FILE *copy, gfit_pdf_layout *layout,
                                 gfit_error *error) {
    static const char *const images[] = {"pdfimages", "-list", GFIT_POPPLER_INPUT, NULL};
    for (size_t i = 0; i < layout->page_count; i++) {
        const qpdf_oh page = gfit_pdf_page_at(pdf, i);
        layout->pages[i].unit = gfit_pdf_user_unit(pdf, page);
        layout->pages[i].has_patterns =
            gfit_qpdf.oh_get_array_n_items(pdf, gfit_pdf_resources(pdf, page, "/Pattern")) > 0;
    }
    GFIT_TRY(read_listing(copy, images, take_image, layout, error));
    for (size_t i = 0; i < layout->page_count; i++)
        layout->pages[i].resolution = choose_resolution(&layout->pages[i], pdf, i);
    return GFIT_OK;
}

gfit_status gfit_pdf_read_layout(gfit_head file, FILE *copy, gfit_pdf_layout *layout,
                                 gfit_error *error) {
    static const char *const sizes[] = {"pdfinfo",          "-f", "1", "-l", "2147483647",
                                        GFIT_POPPLER_INPUT, NULL};
    GFIT_TRY(read_listing(copy, sizes, take_size, layout, error));
    if (layout->page_count == 0) return gfit_fail_corrupt(error, "PDF", "it holds no page");
    qpdf_data pdf;
    gfit_status status = gfit_pdf_open(file, &pdf, error);
    if (status == GFIT_OK) status = measure_pages(pdf, copy, layout, error);
    gfit_pdf_close(pdf);
    return status;
}
