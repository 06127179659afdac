#include "data/ink/threshold.h"

void gfit_threshold_locally(const gfit_plane *contrast, gfit_noise noise, int reach,
                            gfit_plane *mask) {
    gfit_plane_copy(contrast, mask);
    gfit_plane_dilate(mask, reach, reach);
    const float least = gfit_max(gfit_noise_ceiling(noise), noise.median + GFIT_LEAST_CONTRAST / 2);
    const int area = gfit_plane_area(mask);
    for (int i = 0; i < area; i++)
        mask->at[i] = contrast->at[i] - gfit_max(least, (mask->at[i] + noise.median) / 2);
}

void gfit_threshold(const gfit_plane *contrast, float level, gfit_plane *mask) {
    *mask = (gfit_plane){contrast->width, contrast->height, mask->at};
    const int area = gfit_plane_area(mask);
    for (int i = 0; i < area; i++) mask->at[i] = contrast->at[i] - level;
}
