/* The formats in which `read` prints pages to standard output, each as soon as it is read. */
#ifndef GFIT_CLI_PAGES_WRITER_H
#define GFIT_CLI_PAGES_WRITER_H

#include "base/error.h"

#include <glyphfit/read.h>

typedef struct {
    const char *input;
    size_t number, count;  /* of this page, from 1, and of all the pages in its file */
    const gfit_page *page; /* with nothing on it, if it could not be read */
    const char *problem;   /* why it could not; otherwise null */
} cli_page;

/* What has been printed so far. */
typedef struct {
    size_t pages;
    size_t rows;      /* of CSV */
    bool after_table; /* the last of those rows is a table's */
    size_t left_out;  /* lines with known glyphs that CSV had no place for */
} cli_printed;

typedef struct {
    const char *opening, *closing;
    gfit_status (*put)(const cli_page *page, cli_printed *printed, gfit_error *error);
} cli_page_writer;

extern const cli_page_writer cli_text_writer, cli_csv_writer, cli_list_writer, cli_json_writer,
    cli_hocr_writer;

/* A walk over a page's lines and tables from top to bottom. Start it as {.page = page}. */
typedef struct {
    const gfit_page *page;
    size_t lines, tables;         /* how many have been met */
    const gfit_line *line;        /* the latest, of which */
    const gfit_page_table *table; /* one is null */
} cli_page_walk;

/* Returns false at the end. */
bool cli_page_next(cli_page_walk *walk);

/* Where a box is once the page's writing has been turned upright. */
gfit_rectangle cli_page_upright(const gfit_page *page, gfit_rectangle box);

/* The glyphs between two spaces. */
typedef struct {
    const gfit_line_glyph *glyphs;
    size_t count;
    gfit_rectangle box;
    double probability; /* of its least likely glyph */
} cli_word;

/* Moves on from the last word, or from all zeros to the first. Returns false at the end. */
bool cli_next_word(const gfit_line *line, cli_word *word);

/* The glyph as a text shows it. */
const char *cli_glyph_text(const gfit_line_glyph *glyph);

#endif
