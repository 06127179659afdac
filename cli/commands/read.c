/* glyphfit read */
#include "base/context.h"
#include "base/string_set.h"
#include "base/text.h"
#include "cli/answers.h"
#include "cli/command.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "cli/pages/overlay.h"
#include "cli/pages/stream.h"
#include "cli/text.h"

#include <string.h>

/* In the order of --format's choices. */
static const cli_page_writer *const WRITERS[] = {
    &cli_text_writer, &cli_csv_writer, &cli_list_writer, &cli_json_writer, &cli_hocr_writer};

static const char OVERLAY_ENDING[] = ".read.png";

typedef struct {
    const char *model, *overlay;
    int format;
    gfit_read_options read;
} read_settings;

typedef struct {
    const cli_call *call;
    const cli_page_writer *writer;
    cli_printed printed;
    size_t unreadable;
    gfit_string_set overlays; /* their names */
} page_printer;

static gfit_status parse_length(const char *text, void *member, gfit_error *error) {
    char first[16] = "";
    const size_t split = strcspn(text, "-");
    if (split < sizeof first) memcpy(first, text, split);
    uint64_t least, most;
    if (!cli_parse_whole(first, &least) ||
        !cli_parse_whole(text[split] ? text + split + 1 : first, &most) || least == 0 ||
        least > most || most > GFIT_MAX_LINE_LENGTH)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "expected a count of glyphs from 1 to %d, or a range such as 2-5",
                         GFIT_MAX_LINE_LENGTH);
    gfit_read_options *options = member;
    options->least_length = (size_t)least;
    options->most_length = (size_t)most;
    return GFIT_OK;
}

/* The file's name, the page's number if it has several, and a count if that name has been used. */
static gfit_status place_overlay(page_printer *printer, const char *folder, const cli_page *page,
                                 cli_path *path, gfit_error *error) {
    enum { LONGEST_STEM = 200 };
    const char *stem = gfit_base_name(page->input);
    const char *dot = strrchr(stem, '.');
    const size_t length = dot && dot > stem ? (size_t)(dot - stem) : strlen(stem);
    char name[LONGEST_STEM + 64];
    int end = snprintf(name, LONGEST_STEM, "%.*s",
                       length < LONGEST_STEM ? (int)length : LONGEST_STEM - 1, stem);
    if (page->count > 1)
        end += snprintf(name + end, sizeof name - (size_t)end, "-%zu", page->number);
    const size_t taken = printer->overlays.count;
    for (size_t copy = 1, number = 0; printer->overlays.count == taken; copy++) {
        char *rest = name + end;
        const size_t room = sizeof name - (size_t)end;
        if (copy == 1)
            snprintf(rest, room, "%s", OVERLAY_ENDING);
        else
            snprintf(rest, room, ".%zu%s", copy, OVERLAY_ENDING);
        if (!gfit_string_set_add(&printer->overlays, name, &number)) return gfit_fail_memory(error);
    }
    GFIT_TRY(cli_picture_in(folder, name, path, error));
    for (size_t i = 0; i < printer->call->operand_count; i++)
        if (strstr(printer->call->operands[i], OVERLAY_ENDING))
            GFIT_TRY(cli_check_distinct(path->text, printer->call->operands[i], error));
    return GFIT_OK;
}

static gfit_status print_page(void *user, const cli_page *page, gfit_error *error) {
    page_printer *printer = user;
    const read_settings *settings = printer->call->settings;
    if (page->problem) {
        printer->unreadable++;
        cli_message("%s", page->problem);
    } else if (!page->page->line_count && !page->page->table_count) {
        gfit_note(printer->call->context, "%s: no writing was found on page %zu", page->input,
                  page->number);
    }
    if (settings->overlay && !page->problem) {
        cli_path path;
        GFIT_TRY(place_overlay(printer, settings->overlay, page, &path, error));
        GFIT_TRY(cli_save_overlay(page->page, path.text, error));
    }
    if (!printer->printed.pages) fputs(printer->writer->opening, stdout);
    GFIT_TRY(printer->writer->put(page, &printer->printed, error));
    printer->printed.pages++;
    return cli_flush(error);
}

static gfit_status print_pages(page_printer *printer, const gfit_page_reader *reader,
                               gfit_error *error) {
    const cli_call *call = printer->call;
    const cli_page_job job = {reader, call->operands, call->operand_count, print_page, printer};
    GFIT_TRY(cli_read_pages(&job, call->context, error));
    fputs(printer->writer->closing, stdout);
    GFIT_TRY(cli_flush(error));
    const size_t left_out = printer->printed.left_out;
    if (left_out)
        gfit_note(call->context,
                  "the CSV leaves out %zu line%s outside the tables; --format csv-list has all",
                  left_out, cli_plural(left_out));
    if (!printer->unreadable) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%zu page%s could not be read", printer->unreadable,
                     cli_plural(printer->unreadable));
}

static gfit_status run(const cli_call *call, gfit_error *error) {
    const read_settings *settings = call->settings;
    gfit_read_options options = settings->read;
    options.size = sizeof options;
    options.keep_picture = settings->overlay != NULL;
    gfit_model *model;
    GFIT_TRY(gfit_model_load(settings->model, &model, error));
    gfit_page_reader *reader;
    page_printer printer = {.call = call, .writer = WRITERS[settings->format]};
    gfit_status status = gfit_page_reader_new(model, &options, call->context, &reader, error);
    if (status == GFIT_OK) status = print_pages(&printer, reader, error);
    gfit_string_set_clear(&printer.overlays);
    gfit_page_reader_free(reader);
    gfit_model_free(model);
    return status;
}

static const cli_option options[] = {
    {.name = "model",
     .type = CLI_PATH,
     .offset = offsetof(read_settings, model),
     .value = "MODEL",
     .preset = "builtin:digits",
     .help = "the model whose classes are read"},
    {.name = "layout",
     .type = CLI_CHOICE,
     .offset = offsetof(read_settings, read.layout),
     .value = "auto|line|lines|table",
     .preset = "auto",
     .help =
         "line: the whole picture is one; lines: ignore ruling; table: even if it is not ruled"},
    {.name = "only",
     .type = CLI_TEXT,
     .offset = offsetof(read_settings, read.only),
     .value = "CHARS",
     .help = "read no other labels than these"},
    {.name = "length",
     .in_library = "least_length to most_length",
     .type = CLI_CUSTOM,
     .offset = offsetof(read_settings, read),
     .parse = parse_length,
     .value = "N[-M]",
     .help = "each line, and each cell that is not empty, has this many glyphs"},
    CLI_UNKNOWN_OPTION(read_settings, read.unknown),
    {.name = "ink",
     .type = CLI_CHOICE,
     .offset = offsetof(read_settings, read.ink),
     .value = "auto|dark|light",
     .preset = "auto",
     .help = "whether the ink is darker or lighter than the paper"},
    {.name = "format",
     .type = CLI_CHOICE,
     .offset = offsetof(read_settings, format),
     .value = "text|csv|csv-list|json|hocr",
     .preset = "text",
     .help = "csv is laid out as the page is; the last three give boxes and probabilities"},
    {.name = "overlay",
     .type = CLI_PATH,
     .offset = offsetof(read_settings, overlay),
     .value = "DIR",
     .help = "draw the reading on each page, with what is doubtful in orange"},
    {0},
};

const cli_command cli_read = {
    .name = "read",
    .operands = "PAGE...",
    .summary = "read the numbers, lines and tables on a page",
    .description =
        "Prints what is written in each picture or PDF: one line for each line, tabs between a "
        "table's cells, and a form feed between pages. Writing of no known class, such as a "
        "form's printed words, is shown as U+FFFD. A page that cannot be read is reported, the "
        "rest are read, and the exit status is 1.",
    .example = "glyphfit read photo.jpg\n"
               "glyphfit read marks.pdf --format csv --overlay checked/ > marks.csv",
    .options = options,
    .settings_size = sizeof(read_settings),
    .run = run,
};
