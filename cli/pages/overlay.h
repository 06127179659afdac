/* Pictures of pages with their reading drawn on them. */
#ifndef GFIT_CLI_PAGES_OVERLAY_H
#define GFIT_CLI_PAGES_OVERLAY_H

#include <glyphfit/read.h>

/* Writes a PNG of a page that has kept its picture, turned upright. */
gfit_status cli_save_overlay(const gfit_page *page, const char *path, gfit_error *error);

#endif
