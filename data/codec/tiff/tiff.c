/* TIFF, through libtiff. Each directory that is not a thumbnail or a mask is a page. */
#include "base/grow.h"
#include "data/codec/codec.h"
#include "data/codec/tiff/pixels.h"

#include <math.h>
#include <stdlib.h>

/* A thumbnail that has lost its mark is at most so long, and its page at least so many times that.
 */
enum { LONGEST_THUMBNAIL = 320, LEAST_REDUCTION = 4 };
/* On a grid of so many cells a side, their grey levels have at least this correlation. */
enum { GRID = 32, CELLS = GRID * GRID };
static const double LEAST_LIKENESS = 0.95;

typedef struct {
    toff_t offset;
    double width, height;
} directory;

/* Either byte order, with offsets of 32 bits or of 64. */
static bool recognises(gfit_head head) {
    return gfit_head_starts_with(head, "II*\0", 4) || gfit_head_starts_with(head, "MM\0*", 4) ||
           gfit_head_starts_with(head, "II+\0", 4) || gfit_head_starts_with(head, "MM\0+", 4);
}

static gfit_status read_image(gfit_tiff_file *file, const directory *image, gfit_raster *raster,
                              gfit_error *error) {
    if (image->offset != TIFFCurrentDirOffset(file->tiff) &&
        !TIFFSetSubDirectory(file->tiff, image->offset))
        return gfit_tiff_fail(file, error);
    *file->fault = '\0';
    file->cut_short = false;
    const uint32_t width = gfit_tiff_long(file, TIFFTAG_IMAGEWIDTH);
    const uint32_t height = gfit_tiff_long(file, TIFFTAG_IMAGELENGTH);
    const uint16_t compression = gfit_tiff_short(file, TIFFTAG_COMPRESSION);
    GFIT_TRY(gfit_raster_check_sides(width, height, error));
    *raster =
        (gfit_raster){.width = (int)width,
                      .height = (int)height,
                      .lossy = compression == COMPRESSION_JPEG || compression == COMPRESSION_OJPEG};
    GFIT_TRY(gfit_tiff_read_pixels(file, raster, error));
    if (*file->fault) return gfit_tiff_fail(file, error);

    float across = 0, down = 0;
    TIFFGetField(file->tiff, TIFFTAG_XRESOLUTION, &across);
    TIFFGetField(file->tiff, TIFFTAG_YRESOLUTION, &down);
    gfit_raster_set_density(raster, across, down,
                            gfit_inches_of_unit(gfit_tiff_short(file, TIFFTAG_RESOLUTIONUNIT)));
    gfit_raster_turn(raster, gfit_tiff_short(file, TIFFTAG_ORIENTATION));
    return GFIT_OK;
}

static gfit_status decode_image(const gfit_pages *pages, const directory *image,
                                gfit_raster *raster, gfit_error *error) {
    gfit_tiff_file file;
    GFIT_TRY(gfit_tiff_open(pages, &file, error));
    const gfit_status status = read_image(&file, image, raster, error);
    TIFFClose(file.tiff);
    return status;
}

static gfit_status decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error) {
    return decode_image(pages, (const directory *)pages->state + page, raster, error);
}

static int cell_of(int pixel, int side) {
    return (int)((pixel + 0.5) * GRID / side);
}

/* The mean grey of each cell of the grid, less the mean of those. Zeros if it cannot be decoded. */
static void sketch(const gfit_pages *pages, const directory *image, double cells[CELLS]) {
    gfit_raster raster = {0};
    double counts[CELLS] = {0}, mean = 0;
    const bool decoded = decode_image(pages, image, &raster, NULL) == GFIT_OK;
    for (int y = 0; decoded && y < raster.height; y++)
        for (int x = 0; x < raster.width; x++) {
            const int cell = cell_of(y, raster.height) * GRID + cell_of(x, raster.width);
            cells[cell] += gfit_raster_at(&raster, x, y)[raster.colours > 1];
            counts[cell]++;
        }
    free(raster.storage);
    for (int i = 0; i < CELLS; i++) {
        cells[i] /= fmax(counts[i], 1);
        mean += cells[i] / CELLS;
    }
    for (int i = 0; i < CELLS; i++) cells[i] -= mean;
}

/* libtiff, and so each program that saves with it, drops the older of the two fields that mark a
 * thumbnail. One without a mark is known by showing the same as its page. */
static bool is_small_copy(const gfit_pages *pages, const directory *image, const directory *page) {
    const double side = fmax(image->width, image->height);
    const double scale = side / fmax(page->width, page->height);
    if (side > LONGEST_THUMBNAIL || !(scale <= 1.0 / LEAST_REDUCTION) ||
        fabs(image->width - scale * page->width) + fabs(image->height - scale * page->height) > 1)
        return false;
    double a[CELLS] = {0}, b[CELLS] = {0}, ab = 0, aa = 0, bb = 0;
    sketch(pages, image, a);
    sketch(pages, page, b);
    for (int i = 0; i < CELLS; i++) {
        ab += a[i] * b[i];
        aa += a[i] * a[i];
        bb += b[i] * b[i];
    }
    return ab > LEAST_LIKENESS * sqrt(aa * bb);
}

static bool is_marked_as_no_page(const gfit_tiff_file *file) {
    return gfit_tiff_long(file, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK) ||
           gfit_tiff_stored_field(file, TIFFTAG_OSUBFILETYPE) == OFILETYPE_REDUCEDIMAGE;
}

static gfit_status list_pages(gfit_tiff_file *file, gfit_pages *pages, gfit_error *error) {
    size_t capacity = 0;
    for (pages->count = 0;;) {
        directory *images = gfit_grow(pages->state, &capacity, pages->count + 1, sizeof *images);
        if (!images) return gfit_fail_memory(error);
        pages->state = images;
        directory *next = &images[pages->count];
        *next =
            (directory){TIFFCurrentDirOffset(file->tiff), gfit_tiff_long(file, TIFFTAG_IMAGEWIDTH),
                        gfit_tiff_long(file, TIFFTAG_IMAGELENGTH)};
        if (!is_marked_as_no_page(file) &&
            !(pages->count > 0 && is_small_copy(pages, next, next - 1)))
            pages->count++;
        *file->fault = '\0'; /* that was about a tag, which libtiff has done without */
        if (TIFFLastDirectory(file->tiff)) break;
        if (!TIFFReadDirectory(file->tiff)) return gfit_tiff_fail(file, error);
    }
    if (pages->count > 0) return GFIT_OK;
    return gfit_fail_corrupt(error, "TIFF",
                             "it shows only a thumbnail, as a camera's raw file does");
}

/* The state is each page's directory. */
static gfit_status open_pages(gfit_pages *pages, gfit_error *error) {
    gfit_tiff_file file;
    GFIT_TRY(gfit_tiff_open(pages, &file, error));
    const gfit_status status = list_pages(&file, pages, error);
    TIFFClose(file.tiff);
    return status;
}

const gfit_codec gfit_tiff_codec = {
    .name = "TIFF",
    .endings = (const char *const[]){".tif", ".tiff", NULL},
    .recognises = recognises,
    .open = open_pages,
    .decode = decode,
    .close = free,
};
