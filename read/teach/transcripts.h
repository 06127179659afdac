/* What a list of transcripts holds. */
#ifndef GFIT_READ_TEACH_TRANSCRIPTS_H
#define GFIT_READ_TEACH_TRANSCRIPTS_H

#include "base/context.h"
#include "base/string_set.h"
#include "data/image/raster.h"

#include <glyphfit/read.h>

/* It owns all that its entries point to. Their rows' labels are spelt as a model's are. */
struct gfit_transcripts {
    gfit_transcript *at;
    size_t count, capacity;
    gfit_string_set strings;
    bool tokens;
};

/* For messages. */
static inline const char *gfit_transcript_name(const gfit_transcript *transcript) {
    return transcript->path ? transcript->path : "a picture in memory";
}

/* Is given a transcript's picture on any thread, and how its ink is to be taken. */
typedef gfit_status gfit_transcript_visitor(void *shared, size_t item, const gfit_raster *raster,
                                            gfit_ink ink, gfit_error *error);

/* Fails if there are no transcripts, and otherwise as the first one that fails does. */
gfit_status gfit_visit_transcripts(const gfit_transcripts *transcripts,
                                   gfit_transcript_visitor *visit, void *shared,
                                   const gfit_context *context, gfit_error *error);

#endif
