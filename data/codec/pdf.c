/* PDF, through poppler's programs: pdfinfo gives each page's size, pdfimages the resolution of the
 * scan on it, if there is one, and pdftoppm draws it, with whatever was written over the scan. */
#include "base/grow.h"
#include "base/text.h"
#include "data/codec/codec.h"
#include "data/codec/poppler.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double POINTS_AN_INCH = 72;
/* Pixels an inch for a page that is not a scan. A fine pen's stroke is then 2 pixels wide. */
static const double DRAWN_RESOLUTION = 200;
/* An image is a scan if it covers this share of its page, unless it is a mere backdrop: one that
 * has both a lower resolution and a shorter side, in pixels, than these. */
static const double SCAN_SHARE = 0.5, LEAST_SCAN_RESOLUTION = 50, LEAST_SCAN_SIDE = 1000;
/* pdftoppm rounds sides up, and pdfinfo rounds sizes to six digits. */
static const double ROUNDING_MARGIN = 2e-5;

typedef struct {
    double width, height;             /* in inches */
    double scan_resolution;           /* 0 if it is not a scan */
    double image_width, image_height; /* of its largest image, in pixels */
    bool lossy;
} page_layout;

typedef struct {
    FILE *copy; /* of the file, for the programs to read */
    page_layout *layouts;
    size_t count, capacity;
} document;

enum { MAX_WORDS = 16 };
typedef struct {
    const char *at[MAX_WORDS]; /* "" past the last */
} row;

/* Mail and web servers leave a line ending or a byte-order mark before it, which viewers allow. */
static bool recognises(gfit_head head) {
    enum { MAX_STRAY_BYTES = 8 };
    for (size_t at = 0; at <= MAX_STRAY_BYTES && at < head.size; at++)
        if (gfit_head_starts_with((gfit_head){head.bytes + at, head.size - at}, "%PDF-", 5))
            return true;
    return false;
}

static double number_in(const row *words, int column) {
    double value;
    return gfit_parse_number(words->at[column], '.', &value) ? value : 0;
}

/* "Page 1 size: 612 x 792 pts". The title comes earlier, and could hold such a line. */
static bool take_size(document *pdf, const row *words) {
    enum { NUMBER = 1, NAME = 2, WIDTH = 3, HEIGHT = 5 };
    if (strcmp(words->at[0], "Pages:") == 0) pdf->count = 0;
    if (strcmp(words->at[0], "Page") != 0 || strcmp(words->at[NAME], "size:") != 0 ||
        number_in(words, NUMBER) != (double)pdf->count + 1)
        return true;
    page_layout *layouts = gfit_grow(pdf->layouts, &pdf->capacity, pdf->count + 1, sizeof *layouts);
    if (!layouts) return false;
    pdf->layouts = layouts;
    layouts[pdf->count++] = (page_layout){.width = number_in(words, WIDTH) / POINTS_AN_INCH,
                                          .height = number_in(words, HEIGHT) / POINTS_AN_INCH};
    return true;
}

/* A row of the table of images. Its resolutions are rounded to whole numbers, so that of an image
 * which spans the page is worked out again. An inline image has one word for its object, not two.
 */
static bool take_image(document *pdf, const row *words) {
    enum { PAGE = 0, WIDTH = 3, HEIGHT = 4, ENCODING = 8, OBJECT = 10, RESOLUTION = 12 };
    const double number = number_in(words, PAGE);
    if (number < 1 || number > (double)pdf->count) return true;
    page_layout *page = &pdf->layouts[(size_t)number - 1];
    const double width = number_in(words, WIDTH), height = number_in(words, HEIGHT);
    if (width * height > page->image_width * page->image_height) {
        page->image_width = width;
        page->image_height = height;
    }
    page->lossy |= gfit_is_one_of(words->at[ENCODING], (const char *const[]){"jpeg", "jpx", NULL});

    const int column = RESOLUTION - (strcmp(words->at[OBJECT], "[inline]") == 0);
    const double across = number_in(words, column), down = number_in(words, column + 1);
    const double listed = fmax(across, down), side = fmax(width, height);
    if (width * height < SCAN_SHARE * page->width * across * page->height * down ||
        (listed < LEAST_SCAN_RESOLUTION && side < LEAST_SCAN_SIDE))
        return true;
    const double spanning = side / fmax(page->width, page->height);
    page->scan_resolution =
        fmax(page->scan_resolution, fabs(spanning - listed) <= 1 ? spanning : listed);
    return true;
}

/* Gives `take`, which fails if memory runs out, each line of a program's output as words. */
static gfit_status read_listing(document *pdf, const char *const *arguments,
                                bool (*take)(document *, const row *), gfit_error *error) {
    gfit_poppler_result result;
    gfit_status status = gfit_poppler_run(arguments, pdf->copy, &result, error);
    char *next_line, *line = status == GFIT_OK ? strtok_r(result.output, "\n", &next_line) : NULL;
    for (; line && status == GFIT_OK; line = strtok_r(NULL, "\n", &next_line)) {
        row words;
        char *next_word;
        for (int i = 0; i < MAX_WORDS; i++) {
            const char *word = strtok_r(i ? NULL : line, " ", &next_word);
            words.at[i] = word ? word : "";
        }
        if (!take(pdf, &words)) status = gfit_fail_memory(error);
    }
    free(result.output);
    free(result.complaints);
    return status;
}

static gfit_status open_pages(gfit_pages *pages, gfit_error *error) {
    static const char *const sizes[] = {"pdfinfo",          "-f", "1", "-l", "2147483647",
                                        GFIT_POPPLER_INPUT, NULL};
    static const char *const images[] = {"pdfimages", "-list", GFIT_POPPLER_INPUT, NULL};
    document *pdf = pages->state = calloc(1, sizeof *pdf);
    if (!pdf) return gfit_fail_memory(error);
    GFIT_TRY(gfit_scratch_file(&pdf->copy, error));
    if (fwrite(pages->bytes, 1, pages->size, pdf->copy) != pages->size || fflush(pdf->copy) != 0)
        return gfit_fail_system(error, P_tmpdir, "write a temporary file", errno);
    GFIT_TRY(read_listing(pdf, sizes, take_size, error));
    if (pdf->count == 0) return gfit_fail_corrupt(error, "PDF", "it holds no page");
    pages->count = pdf->count;
    return read_listing(pdf, images, take_image, error);
}

/* poppler draws what it can of a damaged page, and still exits with 0. These words are in its
 * complaints of lost pixels; the others are about fonts and structure. */
static gfit_status check_complaints(char *complaints, gfit_error *error) {
    static const char *const damage[] = {"flate stream", "LZW stream",    "CCITTFax", "JBIG2",
                                         "JPEG",         "DCT",           "JPX",      "XObject",
                                         "Bad image",    "page contents", NULL};
    char *next;
    for (char *line = strtok_r(complaints, "\n", &next); line; line = strtok_r(NULL, "\n", &next))
        for (const char *const *words = damage; *words; words++)
            if (strstr(line, *words)) return gfit_fail_corrupt(error, "PDF", line);
    return GFIT_OK;
}

static gfit_status read_drawing(const gfit_poppler_result *drawing, gfit_raster *raster,
                                gfit_error *error) {
    GFIT_TRY(check_complaints(drawing->complaints, error));
    gfit_pages ppm = {.bytes = (const uint8_t *)drawing->output, .size = drawing->output_size};
    gfit_status status = gfit_pnm_codec.open(&ppm, error);
    if (status == GFIT_OK)
        status = ppm.count ? gfit_pnm_codec.decode(&ppm, 0, raster, error)
                           : gfit_fail_corrupt(error, "PDF", "the page cannot be drawn");
    gfit_pnm_codec.close(ppm.state);
    return status;
}

static gfit_status decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error) {
    const document *pdf = pages->state;
    const page_layout *layout = &pdf->layouts[page];
    const double resolution =
        (1 - ROUNDING_MARGIN) *
        (layout->scan_resolution > 0 ? layout->scan_resolution : DRAWN_RESOLUTION);
    GFIT_TRY(gfit_raster_check_sides(ceil(layout->width * resolution),
                                     ceil(layout->height * resolution), error));
    if (layout->image_width > 0)
        GFIT_TRY(gfit_raster_check_sides(layout->image_width, layout->image_height, error));

    char number[32], density[64];
    snprintf(number, sizeof number, "%zu", page + 1);
    /* In two parts, since %f would write the locale's decimal mark. */
    snprintf(density, sizeof density, "%.0f.%06.0f", floor(resolution),
             floor(1e6 * fmod(resolution, 1)));
    const char *const arguments[] = {
        "pdftoppm",         "-f", number, "-l", number, "-r", density, "-cropbox",
        GFIT_POPPLER_INPUT, NULL};
    gfit_poppler_result drawing;
    gfit_status status = gfit_poppler_run(arguments, pdf->copy, &drawing, error);
    if (status == GFIT_OK) status = read_drawing(&drawing, raster, error);
    raster->lossy = layout->lossy;
    free(drawing.output);
    free(drawing.complaints);
    return status;
}

static void close_pages(void *state) {
    document *pdf = state;
    if (pdf->copy) fclose(pdf->copy);
    free(pdf->layouts);
    free(pdf);
}

const gfit_codec gfit_pdf_codec = {
    .name = "PDF",
    .endings = (const char *const[]){".pdf", NULL},
    .recognises = recognises,
    .open = open_pages,
    .decode = decode,
    .close = close_pages,
};
