/* The folders of pictures, and the table that says where each glyph went. */
#include "base/context.h"
#include "base/text.h"
#include "cli/groups/groups.h"
#include "cli/text.h"

#include <string.h>

/* With this margin, no stroke can be taken for the edge of a box when the picture is read. */
enum { MARGIN = 8, SIDE = GFIT_GLYPH_SIDE + 2 * MARGIN };
enum { MAX_STEM = 40 };

typedef struct {
    char text[MAX_STEM + 32];
} file_name;

static int digits_of(size_t number) {
    return snprintf(NULL, 0, "%zu", number);
}

cli_group_name cli_name_group(const cli_groups *groups, size_t group) {
    cli_group_name name;
    snprintf(name.text, sizeof name.text, "group-%0*u", digits_of(groups->clustering->group_count),
             (unsigned)group + 1);
    return name;
}

/* The glyph's row in the table makes it unique. The start of its input's name, as far as that is
 * plain, keeps it apart from the pictures of a run on other inputs. */
static file_name name_file(const cli_groups *groups, size_t position) {
    const char *stem = gfit_base_name(gfit_glyphs_at(groups->glyphs, position)->input);
    const size_t plain =
        strspn(stem, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_");
    file_name name;
    snprintf(name.text, sizeof name.text, "%0*zu%s%.*s.png",
             digits_of(groups->clustering->glyph_count - 1), position, plain ? "-" : "",
             plain < MAX_STEM ? (int)plain : MAX_STEM, stem);
    return name;
}

static gfit_status write_picture(const cli_groups *groups, size_t group, size_t position,
                                 cli_results *results, gfit_error *error) {
    const uint8_t *glyph = gfit_glyphs_at(groups->glyphs, position)->pixels;
    uint8_t paper[SIDE][SIDE];
    memset(paper, UINT8_MAX, sizeof paper);
    for (int p = 0; p < GFIT_GLYPH_PIXELS; p++)
        paper[MARGIN + p / GFIT_GLYPH_SIDE][MARGIN + p % GFIT_GLYPH_SIDE] -= glyph[p];
    cli_path name;
    GFIT_TRY(cli_join(cli_name_group(groups, group).text, name_file(groups, position).text, &name,
                      error));
    return cli_results_add_grey(results, name.text, (const uint8_t *)paper, SIDE, SIDE, error);
}

gfit_status cli_write_group_folders(const cli_groups *groups, cli_results *results,
                                    const gfit_context *context, gfit_error *error) {
    const gfit_clustering *clustering = groups->clustering;
    for (size_t g = 0; g < clustering->group_count; g++) {
        const gfit_glyph_group *group = &clustering->groups[g];
        for (size_t k = 0; k < group->member_count; k++)
            GFIT_TRY(write_picture(groups, g, group->members[k], results, error));
        GFIT_TRY(gfit_progress(context, "writing", g + 1, clustering->group_count, error));
    }
    return GFIT_OK;
}

void cli_write_group_table(FILE *stream, const cli_groups *groups) {
    fprintf(stream, "input,index,group,file,rank,support%s\n",
            groups->pages ? ",page,x,y,width,height" : "");
    for (size_t i = 0; i < groups->clustering->glyph_count; i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(groups->glyphs, i);
        const gfit_membership *own = &groups->clustering->memberships[i];
        cli_put_csv(stream, glyph->input);
        fprintf(stream, ",%zu,", glyph->index);
        if (own->group == GFIT_NONE)
            fputs(",,,", stream);
        else
            fprintf(stream, "%s,%s,%zu,%.3f", cli_name_group(groups, own->group).text,
                    name_file(groups, i).text, own->rank, own->support);
        if (groups->pages)
            fprintf(stream, ",%zu,%d,%d,%d,%d", groups->pages[i] + 1, glyph->box.x, glyph->box.y,
                    glyph->box.width, glyph->box.height);
        fputc('\n', stream);
    }
}
