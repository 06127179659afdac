#include "read/line/line_image.h"

#include "base/error.h"
#include "read/line/line_measures.h"

#include <math.h>
#include <stdlib.h>

/* A usual glyph is drawn this many pixels high, a little more than framing keeps. */
static const float HEIGHT = 30, MOST_ENLARGEMENT = 4;
enum { MARGIN = 2 };

/* As shares of a stroke's contrast: where paper ends, and where ink is full. */
static const float BARE = 0.38F, FULL = 0.9F;
/* The faintest stroke that is brought to full ink, as a share of the line's usual contrast. */
static const float FAINTEST = 0.65F;

/* The share of its outline that ink keeps when the threshold rises by a tenth of a stroke. */
static const float STEADY = 0.9F;

static void on_page(const gfit_line_image *image, float x, float y, float at[2]) {
    at[0] = image->origin[0] + x * image->step[0] - y * image->step[1];
    at[1] = image->origin[1] + x * image->step[1] + y * image->step[0];
}

float gfit_line_image_scale(const gfit_line_image *image) {
    return hypotf(image->step[0], image->step[1]);
}

gfit_box gfit_line_image_source(const gfit_line_image *image, int x, int y) {
    float at[2];
    on_page(image, (float)x, (float)y, at);
    const int column = (int)gfit_clamp(at[0] + 0.5F, 0, (float)image->page.right - 1);
    const int row = (int)gfit_clamp(at[1] + 0.5F, 0, (float)image->page.bottom - 1);
    return (gfit_box){column, row, column + 1, row + 1};
}

/* Sets the image's place on the page, and returns its size. */
static gfit_raster place(const gfit_ink_workspace *page, const gfit_text_line *line,
                         gfit_line_image *image) {
    const float c = cosf(line->angle), s = sinf(line->angle);
    const float step = gfit_max(line->height / HEIGHT, 1 / MOST_ENLARGEMENT);
    gfit_range along = {INFINITY, -INFINITY}, down = along;
    for (size_t i = 0; i < line->count; i++) {
        const gfit_box box = page->components[line->components[i]].box;
        for (int corner = 0; corner < 4; corner++) {
            const float x = (float)(corner & 1 ? box.right : box.left - 1);
            const float y = (float)(corner & 2 ? box.bottom : box.top - 1);
            along = (gfit_range){gfit_min(along.lowest, c * x + s * y),
                                 gfit_max(along.highest, c * x + s * y)};
            down = (gfit_range){gfit_min(down.lowest, c * y - s * x),
                                gfit_max(down.highest, c * y - s * x)};
        }
    }
    const float left = along.lowest - MARGIN * step, top = down.lowest - MARGIN * step;
    *image = (gfit_line_image){.origin = {c * left - s * top, s * left + c * top},
                               .step = {c * step, s * step},
                               .page = gfit_plane_box(&page->contrast),
                               .unit = line->height / step};
    return (gfit_raster){.width = (int)((along.highest - left) / step) + MARGIN + 1,
                         .height = (int)((down.highest - top) / step) + MARGIN + 1};
}

/* The contrast between four pixels, of which only those with an `included` label count. */
static float interpolate(const gfit_page_ink *page, const bool *included, const float at[2]) {
    const gfit_plane *contrast = &page->work->contrast;
    const int left = (int)(at[0] + 1) - 1, top = (int)(at[1] + 1) - 1;
    float sum = 0;
    for (int y = gfit_max(top, 0); y <= top + 1 && y < contrast->height; y++)
        for (int x = gfit_max(left, 0); x <= left + 1 && x < contrast->width; x++) {
            const int i = y * contrast->width + x;
            if (!included[page->work->labels[i]]) continue;
            sum += (1 - fabsf(at[0] - (float)x)) * (1 - fabsf(at[1] - (float)y)) *
                   (contrast->at[i] - page->noise.median);
        }
    return gfit_max(sum, 0);
}

/* Each pixel is the mean of enough samples to miss none of the page's. */
static void sample(const gfit_page_ink *page, const bool *included, gfit_line_image *image) {
    const gfit_plane *out = &image->work->contrast;
    const int samples = (int)(gfit_line_image_scale(image) + 0.8F);
    const float spacing = 1 / (float)samples, first = (spacing - 1) / 2;
    for (int y = 0; y < out->height; y++)
        for (int x = 0; x < out->width; x++) {
            float sum = 0, at[2];
            for (int down = 0; down < samples; down++)
                for (int across = 0; across < samples; across++) {
                    on_page(image, (float)x + first + (float)across * spacing,
                            (float)y + first + (float)down * spacing, at);
                    sum += interpolate(page, included, at);
                }
            gfit_plane_row(out, y)[x] = sum * spacing * spacing;
        }
}

/* The contrast above which the paper's pattern, if it has one, is gone. The outline of the ink
 * shortens quickly as a rising threshold clears a pattern away, and then slowly as it thins the
 * strokes. */
static float pattern_level(const gfit_plane *contrast, float level) {
    enum { STEPS = 20, FIRST = 5, LAST = 13, SPAN = 2 };
    int outline[STEPS + 2] = {0};
    for (int i = contrast->width; i < gfit_plane_area(contrast); i++) {
        const int here = (int)gfit_min(STEPS * contrast->at[i] / level, STEPS);
        for (int side = 0; side < 2; side++) {
            const float other = contrast->at[i - (side ? contrast->width : 1)];
            const int there = (int)gfit_min(STEPS * other / level, STEPS);
            outline[gfit_min(here, there) + 1]++;
            outline[gfit_max(here, there) + 1]--;
        }
    }
    for (int step = 1; step <= STEPS; step++) outline[step] += outline[step - 1];
    int best = FIRST;
    float most_kept = 0;
    for (int step = FIRST; step <= LAST && most_kept < STEADY; step++) {
        const float kept = (float)outline[step + SPAN] / (float)(outline[step] + 1);
        if (kept <= most_kept) continue;
        most_kept = kept;
        best = step;
    }
    return (float)best * level / STEPS;
}

/* Grey levels tell only of noise and of the pen's pressure, so they are stretched until paper is 0
 * and every stroke is full. */
static void stretch(gfit_line_image *image) {
    gfit_ink_workspace *work = image->work;
    image->level = gfit_stroke_contrast(&work->contrast, (gfit_noise){0});
    gfit_plane_copy(&work->contrast, &work->mask);
    gfit_plane_dilate(&work->mask, 2, 2);
    const int area = gfit_plane_area(&work->mask);
    const float pattern = pattern_level(&work->contrast, image->level);
    for (int i = 0; i < area; i++) {
        const float peak = gfit_clamp(work->mask.at[i], FAINTEST * image->level, image->level);
        const float paper = gfit_max(BARE * peak, pattern);
        const float ink = gfit_max(FULL * peak, paper + image->level / 4);
        work->mask.at[i] = gfit_clamp((work->contrast.at[i] - paper) / (ink - paper), 0, 1);
    }
}

gfit_status gfit_line_image_make(const gfit_page_ink *page, const gfit_text_line *line,
                                 gfit_line_image *image, gfit_error *error) {
    const gfit_raster size = place(page->work, line, image);
    gfit_ink_workspace *work = image->work = gfit_ink_workspace_new(&size, INT_MAX);
    image->middle = malloc((size_t)size.width * sizeof *image->middle);
    bool *included = calloc((size_t)page->work->component_count + 1, sizeof *included);
    const bool allocated = work && image->middle && included;
    if (allocated) {
        for (size_t i = 0; i < line->count; i++) included[line->components[i] + 1] = true;
        work->contrast = (gfit_plane){size.width, size.height, work->contrast.at};
        sample(page, included, image);
        stretch(image);
        gfit_plane_copy(&work->contrast, &work->grey);
        gfit_plane_negate(&work->grey);
        gfit_find_components(work, &work->mask);
    }
    free(included);
    return allocated && gfit_measure_line(image) ? GFIT_OK : gfit_fail_memory(error);
}

void gfit_line_image_free(gfit_line_image *image) {
    gfit_ink_workspace_free(image->work);
    free(image->middle);
    *image = (gfit_line_image){0};
}
