/* From a line's best path to its glyphs, its spaces, and how sure each is. */
#ifndef GFIT_READ_SEARCH_TRANSCRIPTION_H
#define GFIT_READ_SEARCH_TRANSCRIPTION_H

#include "read/search/search.h"

typedef struct {
    int symbol;               /* the likeliest class or sign */
    gfit_box source, upright; /* as in gfit_ink_summary */
    float probability, familiarity;
    float strangeness; /* the probability that it is of no known class, judged by itself */
    bool unknown, plainly_unknown, after_space;
} gfit_mark;

typedef struct {
    gfit_mark *marks;
    size_t count;
    double probability; /* of the text, whatever signs or flourishes follow it */
    double log_total;   /* of the readings that it was chosen from */
} gfit_transcription;

/* Changes the arcs' posteriors. Returns false if memory runs out. Free *out in any case. */
bool gfit_transcribe(const gfit_search_request *request, gfit_readings *readings,
                     gfit_transcription *out);
void gfit_transcription_free(gfit_transcription *transcription);

#endif
