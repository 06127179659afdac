/* PDF. Each page is drawn by poppler's pdftoppm, with whatever was written over the scan on it. */
#define _GNU_SOURCE /* for memmem */
#include "data/codec/codec.h"
#include "data/codec/pdf/layout.h"
#include "data/codec/pdf/poppler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* pdftoppm rounds sides up, and pdfinfo rounds sizes to six digits. */
static const double ROUNDING_MARGIN = 2e-5;

typedef struct {
    FILE *copy;
    gfit_pdf_layout layout;
} document;

/* Mail and web servers leave stray bytes before the header, which viewers allow. A zip or a tar
 * that has a PDF near its start is still an archive. */
static bool recognises(gfit_head head) {
    enum { TAR_NAME_AT = 257 };
    const size_t size = gfit_min(head.size, (size_t)GFIT_SIGNATURE_BYTES);
    const uint8_t *header = size ? memmem(head.bytes, size, "%PDF-", 5) : NULL;
    if (!header || gfit_head_starts_with(head, "PK\3\4", 4)) return false;
    return header < head.bytes + TAR_NAME_AT + 5 ||
           memcmp(head.bytes + TAR_NAME_AT, "ustar", 5) != 0;
}

static gfit_status open_pages(gfit_pages *pages, gfit_error *error) {
    const gfit_head file = {pages->bytes, pages->size};
    document *pdf = pages->state = calloc(1, sizeof *pdf);
    if (!pdf) return gfit_fail_memory(error);
    GFIT_TRY(gfit_poppler_copy(file, &pdf->copy, error));
    GFIT_TRY(gfit_pdf_read_layout(file, pdf->copy, &pdf->layout, error));
    pages->count = pdf->layout.page_count;
    return GFIT_OK;
}

static gfit_status check_each_image(qpdf_data pdf, const gfit_pdf_layout *layout, size_t index,
                                    gfit_error *error) {
    const gfit_pdf_page *page = &layout->pages[index];
    for (size_t i = 0; i < page->image_count; i++)
        GFIT_TRY(gfit_pdf_check_image(pdf, &layout->images[page->first_image + i], error));
    if (page->inline_jpeg)
        GFIT_TRY(gfit_pdf_check_inline(pdf, gfit_pdf_page_at(pdf, index), error));
    return page->has_patterns ? gfit_pdf_check_patterns(pdf, gfit_pdf_page_at(pdf, index), error)
                              : GFIT_OK;
}

static gfit_status check_images(const gfit_pages *pages, size_t index, gfit_error *error) {
    const gfit_pdf_layout *layout = &((const document *)pages->state)->layout;
    const gfit_pdf_page *page = &layout->pages[index];
    if (page->image_width > 0)
        GFIT_TRY(gfit_raster_check_sides(page->image_width, page->image_height, error));
    if (!page->image_count && !page->inline_jpeg && !page->has_patterns) return GFIT_OK;
    qpdf_data pdf;
    gfit_status status = gfit_pdf_open((gfit_head){pages->bytes, pages->size}, &pdf, error);
    if (status == GFIT_OK) status = check_each_image(pdf, layout, index, error);
    gfit_pdf_close(pdf);
    return status;
}

static bool mentions(const char *line, const char *const *words) {
    while (*words && !strstr(line, *words)) words++;
    return *words;
}

/* poppler draws what it can of a damaged page, and still exits with 0. The first words are in its
 * complaints of lost pixels; other complaints are about fonts and structure. The second are in
 * those that a JPEG may cause although it has passed its check. */
static gfit_status check_complaints(char *complaints, const gfit_pdf_page *page,
                                    gfit_error *error) {
    static const char *const damage[] = {"JPEG",     "DCT",       "flate stream",  "LZW stream",
                                         "CCITTFax", "JBIG2",     "JPX",           "JP2",
                                         "XObject",  "Bad image", "page contents", NULL};
    static const char *const harmless[] = {"Invalid SOS parameters", "extraneous bytes", NULL};
    char *next;
    for (char *line = strtok_r(complaints, "\n", &next); line; line = strtok_r(NULL, "\n", &next))
        if (mentions(line, damage) && !(page->lossy && mentions(line, harmless)))
            return gfit_fail_corrupt(error, "PDF", line);
    return GFIT_OK;
}

static gfit_status read_drawing(const gfit_printed *drawing, gfit_raster *raster,
                                gfit_error *error) {
    if (drawing->size == 0) return gfit_fail_corrupt(error, "PDF", "the page cannot be drawn");
    gfit_pages ppm = {.bytes = (const uint8_t *)drawing->bytes, .size = drawing->size};
    gfit_status status = gfit_pnm_codec.open(&ppm, error);
    if (status == GFIT_OK) status = gfit_pnm_codec.decode(&ppm, 0, raster, error);
    gfit_pnm_codec.close(ppm.state);
    return status;
}

static gfit_status decode(const gfit_pages *pages, size_t index, gfit_raster *raster,
                          gfit_error *error) {
    const document *pdf = pages->state;
    const gfit_pdf_page *page = &pdf->layout.pages[index];
    const double resolution = (1 - ROUNDING_MARGIN) * page->resolution;
    GFIT_TRY(gfit_raster_check_sides(ceil(page->width * resolution),
                                     ceil(page->height * resolution), error));
    GFIT_TRY(check_images(pages, index, error));

    char number[32], density[64];
    snprintf(number, sizeof number, "%zu", index + 1);
    /* In two parts, since %f would write the locale's decimal mark. */
    snprintf(density, sizeof density, "%.0f.%06.0f", floor(resolution),
             floor(1e6 * fmod(resolution, 1)));
    const char *const arguments[] = {
        "pdftoppm",         "-f", number, "-l", number, "-r", density, "-cropbox",
        GFIT_POPPLER_INPUT, NULL};
    gfit_poppler_result drawing;
    gfit_status status = gfit_poppler_run(arguments, pdf->copy, &drawing, error);
    if (status == GFIT_OK) status = check_complaints(drawing.complaints.bytes, page, error);
    if (status == GFIT_OK) status = read_drawing(&drawing.output, raster, error);
    gfit_poppler_result_free(&drawing);
    raster->lossy = page->lossy;
    gfit_raster_set_density(raster, page->resolution, page->resolution, page->unit);
    return status;
}

static void close_pages(void *state) {
    document *pdf = state;
    if (pdf->copy) fclose(pdf->copy);
    free(pdf->layout.pages);
    free(pdf->layout.images);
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
