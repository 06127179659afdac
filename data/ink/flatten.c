#include "data/ink/flatten.h"

/* Whether to close with the window hanging over `side`, where 0 is neither side of the axis. */
static bool is_needed(unsigned side, unsigned allowed) {
    return side ? side & allowed : !allowed;
}

/* The paper is the lowest of the closings, one for each corner that the window may overhang. */
void gfit_flatten(const gfit_plane *grey, gfit_window window, gfit_plane *paper,
                  gfit_plane *contrast) {
    static const unsigned across[] = {0, GFIT_LEFT, GFIT_RIGHT},
                          down[] = {0, GFIT_TOP, GFIT_BOTTOM};
    const int area = gfit_plane_area(grey);
    gfit_plane *closed = paper;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) {
            if (!is_needed(across[i], window.overhang & (GFIT_LEFT | GFIT_RIGHT)) ||
                !is_needed(down[j], window.overhang & (GFIT_TOP | GFIT_BOTTOM)))
                continue;
            gfit_plane_copy(grey, closed);
            gfit_plane_close(closed,
                             (gfit_window){window.width, window.height, across[i] | down[j]});
            for (int at = 0; at < area && closed != paper; at++)
                paper->at[at] = gfit_min(paper->at[at], closed->at[at]);
            closed = contrast;
        }
    gfit_plane_copy(paper, contrast);
    for (int at = 0; at < area; at++) contrast->at[at] -= grey->at[at];
}
