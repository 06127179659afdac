/* glyphfit classify */
#include "base/arithmetic.h"
#include "cli/answers.h"
#include "cli/command.h"
#include "cli/messages.h"
#include "cli/text.h"

#include <math.h>

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } output_format;

typedef struct {
    gfit_score score;
    size_t top;
    bool align_all;
    double reject, unknown;
    output_format format;
    gfit_source_options input;
} classify_settings;

typedef struct {
    const classify_settings *settings;
    const gfit_model *model;
    size_t top;
    size_t rows; /* printed so far */
    int input_columns, label_columns;
} answer_printer;

static bool shows_angle(const answer_printer *printer) {
    return gfit_model_rotation(printer->model) == GFIT_ROTATION_ANY;
}

/* One image's result. */
typedef struct {
    const gfit_glyph *glyph;
    const gfit_match *matches;
    size_t match_count; /* 0 if it has no ink */
    double familiarity;
    const char *label; /* null unless `status` is "ok" */
    const char *status;
} answer;

/* One long name should not push every row's label off the screen. */
enum { MAX_PADDED_COLUMNS = 48 };

static const char *label_of(const answer_printer *printer, const gfit_match *match) {
    return gfit_model_label(printer->model, match->class_index);
}

static answer answer_for(const answer_printer *printer, const gfit_glyph *glyph,
                         const gfit_match *matches, double familiarity) {
    answer row = {.glyph = glyph, .matches = matches, .familiarity = familiarity, .status = "ok"};
    row.match_count = cli_count_matches(matches, printer->top);
    if (glyph->state == GFIT_GLYPH_UNREADABLE)
        row.status = "unreadable";
    else if (row.match_count == 0)
        row.status = "blank";
    else if (familiarity < printer->settings->unknown)
        row.status = "unknown";
    else if (matches[0].probability < printer->settings->reject)
        row.status = "rejected";
    else
        row.label = label_of(printer, &matches[0]);
    return row;
}

static void widen(int *columns, const char *text) {
    const int needed = cli_put_text(NULL, text);
    if (needed > *columns && needed <= MAX_PADDED_COLUMNS) *columns = needed;
}

/* The columns are sized on the first batch, as the later ones are not known yet. */
static void print_table_header(answer_printer *printer, const gfit_glyphs *batch) {
    widen(&printer->input_columns, "input");
    for (size_t i = 0; i < gfit_glyphs_count(batch); i++)
        widen(&printer->input_columns, gfit_glyphs_at(batch, i)->input);
    widen(&printer->label_columns, "label");
    for (size_t i = 0; i < gfit_model_classes(printer->model); i++)
        widen(&printer->label_columns, gfit_model_label(printer->model, i));
    printf("%-*s   index  %-*s  probability%s%s%s\n", printer->input_columns, "input",
           printer->label_columns, "label", printer->settings->unknown > 0 ? "  familiarity" : "",
           shows_angle(printer) ? "  angle" : "", printer->top > 1 ? "  others" : "");
}

static double angle_of(const answer *row) {
    return gfit_affine_angle(&row->matches[0].transform);
}

static void print_table_number(const answer *row, double number) {
    if (row->match_count > 0)
        printf("  %11.4f", number);
    else
        printf("  %11s", "");
}

static void print_table_row(const answer_printer *printer, const answer *row) {
    cli_put_padded(stdout, row->glyph->input, printer->input_columns);
    printf("  %6zu  ", row->glyph->index);
    cli_put_padded(stdout, row->label ? row->label : "", printer->label_columns);
    print_table_number(row, row->matches[0].probability);
    if (printer->settings->unknown > 0) print_table_number(row, row->familiarity);
    if (shows_angle(printer) && row->match_count > 0) printf("  %5ld", lround(angle_of(row)));
    if (!row->label) printf("  (%s)", row->status);
    for (size_t rank = 1; rank < row->match_count; rank++) {
        fputs(rank == 1 ? "  " : ", ", stdout);
        cli_put_text(stdout, label_of(printer, &row->matches[rank]));
        printf(" %.4f", row->matches[rank].probability);
    }
    putchar('\n');
}

static void print_csv_header(const answer_printer *printer) {
    fputs("input,index,label,probability,status", stdout);
    for (size_t rank = 2; rank <= printer->top; rank++)
        printf(",label%zu,probability%zu", rank, rank);
    puts(shows_angle(printer) ? ",familiarity,angle" : ",familiarity");
}

static void print_csv_row(const answer_printer *printer, const answer *row) {
    cli_put_csv(stdout, row->glyph->input);
    printf(",%zu", row->glyph->index);
    for (size_t rank = 0; rank < printer->top; rank++) {
        const gfit_match *match = rank < row->match_count ? &row->matches[rank] : NULL;
        putchar(',');
        if (match && (rank > 0 || row->label)) cli_put_csv(stdout, label_of(printer, match));
        putchar(',');
        if (match) printf("%.9g", match->probability);
        if (rank == 0) printf(",%s", row->status);
    }
    putchar(',');
    if (row->match_count > 0) printf("%.9g", row->familiarity);
    if (shows_angle(printer)) putchar(',');
    if (shows_angle(printer) && row->match_count > 0) printf("%.1f", angle_of(row));
    putchar('\n');
}

static json_t *json_match(const answer_printer *printer, const gfit_match *match) {
    json_t *object = json_object();
    cli_json_set(&object, "label", cli_json_text(label_of(printer, match)));
    cli_json_set(&object, "probability", cli_json_number(match->probability));
    cli_json_set(&object, "score", cli_json_number(match->score));
    cli_json_set(&object, "log_latent", cli_json_number(match->log_latent));
    cli_json_set(&object, "log_transform", cli_json_number(match->log_transform));
    cli_json_set(&object, "estimated", json_boolean(match->flags & GFIT_MATCH_ESTIMATED));
    return object;
}

static gfit_status print_json_row(const answer_printer *printer, const answer *row,
                                  gfit_error *error) {
    json_t *classes = json_array(), *object = json_object();
    for (size_t rank = 0; rank < row->match_count; rank++)
        cli_json_append(&classes, json_match(printer, &row->matches[rank]));
    cli_json_set(&object, "input", cli_json_text(row->glyph->input));
    cli_json_set(&object, "index", cli_json_count(row->glyph->index));
    cli_json_set(&object, "label", cli_json_text(row->label ? row->label : ""));
    cli_json_set(&object, "probability",
                 row->match_count > 0 ? cli_json_number(row->matches[0].probability) : json_null());
    cli_json_set(&object, "status", json_string(row->status));
    cli_json_set(&object, "classes", classes);
    cli_json_set(&object, "familiarity", cli_json_number(row->familiarity));
    if (shows_angle(printer))
        cli_json_set(&object, "angle",
                     row->match_count > 0 ? cli_json_number(angle_of(row)) : json_null());
    fputs(printer->rows == 0 ? "[\n" : ",\n", stdout);
    return cli_put_json(stdout, object, error);
}

static gfit_status print_batch(void *user, const gfit_glyphs *batch, const gfit_match *matches,
                               const double *familiarities, gfit_error *error) {
    answer_printer *printer = user;
    const output_format format = printer->settings->format;
    cli_hide_progress();
    if (printer->rows == 0 && format == FORMAT_TABLE) print_table_header(printer, batch);
    if (printer->rows == 0 && format == FORMAT_CSV) print_csv_header(printer);
    for (size_t i = 0; i < gfit_glyphs_count(batch); i++, printer->rows++) {
        const answer row = answer_for(printer, gfit_glyphs_at(batch, i), matches + i * printer->top,
                                      familiarities[i]);
        if (format == FORMAT_TABLE) print_table_row(printer, &row);
        if (format == FORMAT_CSV) print_csv_row(printer, &row);
        if (format == FORMAT_JSON) GFIT_TRY(print_json_row(printer, &row, error));
    }
    return cli_flush(error);
}

static gfit_status print_end(void *user, gfit_error *error) {
    const answer_printer *printer = user;
    if (printer->settings->format == FORMAT_JSON) puts("\n]");
    return cli_flush(error);
}

static gfit_status run(const cli_call *call, gfit_error *error) {
    const classify_settings *settings = call->settings;
    cli_data data = {
        .paths = call->operands + 1, .count = call->operand_count - 1, .options = settings->input};
    cli_data_without_labels(&data);
    gfit_model *model;
    GFIT_TRY(gfit_model_load(call->operands[0], &model, error));
    const size_t classes = gfit_model_classes(model);
    answer_printer printer = {
        .settings = settings,
        .model = model,
        .top = gfit_min(settings->top, classes),
    };
    const cli_answer_job job = {
        .model = model,
        .score = settings->score,
        .align_all = settings->align_all,
        .top = printer.top,
        .consume = print_batch,
        .finish = print_end,
        .user = &printer,
    };
    const gfit_status status = cli_answer(&job, &data, call->context, error);
    gfit_model_free(model);
    return status;
}

static const cli_option options[] = {
    CLI_SCORE_OPTION(classify_settings, score),
    {.name = "top",
     .type = CLI_COUNT,
     .offset = offsetof(classify_settings, top),
     .value = "K",
     .least = 1,
     .preset = "1",
     .help = "list the K likeliest classes of each image"},
    {.name = "align-all",
     .type = CLI_FLAG,
     .offset = offsetof(classify_settings, align_all),
     .help = "align every class, rather than estimate the scores of those far off"},
    {.name = "reject",
     .type = CLI_REAL,
     .offset = offsetof(classify_settings, reject),
     .value = "P",
     .most = 1,
     .preset = "0",
     .help = "leave the label empty if its probability is below P"},
    CLI_UNKNOWN_OPTION(classify_settings, unknown),
    {.name = "format",
     .type = CLI_CHOICE,
     .offset = offsetof(classify_settings, format),
     .value = "table|csv|json",
     .preset = "table",
     .help = "json also gives both log-likelihood terms of each class listed"},
    CLI_INPUT_OPTIONS(classify_settings, input),
    {0},
};

const cli_command cli_classify = {
    .name = "classify",
    .operands = "MODEL DATA...",
    .summary = "label images",
    .description = "Prints each image's likeliest label and its probability, one row an image, in "
                   "input order. A blank image keeps its row, with an empty label. So does a "
                   "picture that cannot be read: it is reported, the rest are classified, and the "
                   "exit status is 1.\n" CLI_DATA_HELP,
    .example = "glyphfit classify builtin:digits photo.jpg --top 3\n"
               "glyphfit classify model.npz scans/ --unknown 0.02 --format csv > labels.csv",
    .options = options,
    .settings_size = sizeof(classify_settings),
    .run = run,
};
