/* No command replaces what it did not write, or leaves half of its results. */
#include "cli/results/results.h"

#include "tests/cli/inputs.h"
#include "tests/support/outcomes.h"

#include <png.h>
#include <sys/wait.h>
#include <unistd.h>

static const char MINE[] = "someone's work\n";

static bool is_mine(const char *path) {
    return strcmp(file_contents(path, NULL), MINE) == 0;
}

Test(cli_results, a_model_or_a_density_replaces_only_its_own_kind) {
    const char *photo = digit_picture("photo.png", 4, 0), *copy = digit_picture("copy.png", 4, 0);
    const char *other = digit_picture("other.png", 4, 1), *model = digits_model(1);
    const char *samples = temp_text("samples.csv", "1,0,0,1\n2,0,0,1\n1,1,0,2\n");
    const char *density = temp_text("density.npz", "");
    for (int run = 0; run < 2; run++) {
        program_output(GLYPHFIT("density", "fit", samples, "-o", density));
        program_output(GLYPHFIT("train", other, "--label", "4", "-o", model));
    }
    const char *const kept[] = {photo, density, temp_text("notes.npz", MINE)};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        const char *refusal = "is no readable glyphfit-model file";
        expect_refusal(GLYPHFIT("train", "-o", kept[i], other, "--label", "4"), 2, refusal);
        expect_refusal(GLYPHFIT("train", "-o", kept[i], other, "--rows", "4"), 2, refusal);
        expect_refusal(GLYPHFIT("add", model, "-o", kept[i], other, "--label", "4"), 2, refusal);
    }
    expect_refusal(GLYPHFIT("density", "fit", samples, "-o", model), 2, "glyphfit-density");
    expect_refusal(GLYPHFIT("density", "update", density, samples, "-o", photo), 2, "photo.png");
    cr_expect(same_contents(photo, copy) && is_mine(kept[2]));
    program_output(GLYPHFIT("density", "score", density, samples));
    program_output(GLYPHFIT("info", model));
}

Test(cli_results, each_command_replaces_its_own_files_and_no_others) {
    const char *data = digits_idx("data", 0, 3), *model = digits_model(1), *out = temp_path("out");
    const char *page = digit_picture("page.png", 4, 0), *picture = temp_path("out/a.png");
    const struct {
        const char *words[12], *files[4];
    } commands[] = {
        {{"congeal", data, "-o", out}, {"sheet.png", "transforms.csv", "latent-images-idx3-ubyte"}},
        {{"congeal", data, "--aligned", "npy", "-o", out}, {"latent-images.npy"}},
        {{"cluster", data, "-o", out}, {"sheet.png", "groups.csv"}},
        {{"eval", model, data, "--report", out}, {"confusion.png", "mistakes.png"}},
        {{"read", page, "--overlay", out}, {"page.read.png"}},
        {{"explain", model, page, "-o", picture}, {"a.png"}},
        {{"info", model, "-o", picture}, {"a.png"}},
        {{"experiment", "few-shot", data, digits_idx("test", 9, 1), "--per-class", "1", "--draws",
          "1", "-o", out},
         {"few-shot.csv", "few-shot.png"}},
    };
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        for (const char *const *name = commands[i].files; *name; name++) {
            cli_empty_folder(out);
            const char *mine = temp_text(text_of("out/%s", *name), MINE);
            expect_refusal(program_run(PROGRAM_CAPTURED, commands[i].words), 2, mine);
            cr_expect(is_mine(mine) && count_entries(out) == 1, "%s", mine);
        }
        cli_empty_folder(out);
        program_output(program_run(PROGRAM_CAPTURED, commands[i].words));
        cli_empty_folder(temp_path("out/groups"));
        program_output(program_run(PROGRAM_CAPTURED, commands[i].words));
    }
}

Test(cli_results, what_a_person_has_edited_is_theirs) {
    const char *data = digits_idx("data", 0, 2), *out = temp_path("out");
    const char *table = temp_path("out/transforms.csv"), *sheet = temp_path("out/sheet.png");
    const char *const formats[] = {"idx", "npy", "idx", "npy"};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        program_output(GLYPHFIT("congeal", data, "--aligned", formats[i], "-o", out));
    const char *text = file_contents(table, NULL);
    temp_text("out/transforms.csv", text_of("%s%s", text, MINE));
    expect_refusal(GLYPHFIT("congeal", data, "-o", out), 2, table);

    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&image, sheet));
    void *pixels = temp_memory(PNG_IMAGE_SIZE(image));
    cr_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    cr_assert(png_image_write_to_file(&image, sheet, 0, pixels, 0, NULL));
    cr_assert_eq(remove(table), 0);
    expect_refusal(GLYPHFIT("congeal", data, "--aligned", "png", "-o", out), 2, sheet);
}

Test(cli_results, a_later_sheet_replaces_no_input) {
    const char *data = digits_idx("data", 0, 12), *out = temp_path("out");
    const char *sheet = digit_picture("out/sheet-2.png", 3, 50);
    expect_refusal(GLYPHFIT("cluster", data, sheet, "--groups", "101", "-o", out), 2, sheet);
    cr_expect(count_entries(out) == 1 && same_contents(sheet, digit_picture("copy.png", 3, 50)));

    cr_assert_eq(remove(sheet), 0);
    program_output(GLYPHFIT("cluster", data, "--groups", "101", "-o", out));
    cli_empty_folder(temp_path("out/groups"));
    expect_refusal(GLYPHFIT("cluster", data, sheet, "--groups", "101", "-o", out), 2,
                   "would replace an input");
}

Test(cli_results, a_failed_cluster_leaves_nothing) {
    const char *data = digits_idx("in/data", 0, 2), *out = text_of("%snew/out", temp_path("in/"));
    const size_t before = count_entries(temp_path("in"));
    expect_refusal(GLYPHFIT_WITH(PROGRAM_FULL_DISK, "cluster", data, "-o", out), 1, "cannot write");
    cr_expect_eq(count_entries(temp_path("in")), before);
    program_output(GLYPHFIT("cluster", data, "-o", out));
    cr_expect_eq(count_entries(out), 3);
}

/* Writes as `cluster` does, and gets a signal between two pictures. Returns how that ended. */
static int interrupt_writing(const char *folder, int number, void (*handler)(int)) {
    const pid_t child = fork();
    if (child == 0) {
        signal(number, handler);
        cli_results results;
        gfit_status status = cli_results_open(&results, folder, "sheet.png", NULL);
        if (!status) status = cli_results_add_file(&results, "groups.csv", &(FILE *){NULL}, NULL);
        if (!status) status = cli_results_add_subfolder(&results, "groups", NULL);
        if (!status) status = cli_results_add_grey(&results, "a/1.png", &(uint8_t){0}, 1, 1, NULL);
        raise(number);
        if (!status) status = cli_results_add_grey(&results, "a/2.png", &(uint8_t){0}, 1, 1, NULL);
        _exit(cli_results_close(&results, status, NULL));
    }
    int ending;
    cr_assert_eq(waitpid(child, &ending, 0), child);
    return WIFSIGNALED(ending) ? WTERMSIG(ending) : -WEXITSTATUS(ending);
}

Test(cli_results, an_interrupt_leaves_nothing_and_a_kill_stops_no_later_run) {
    const char *out = text_of("%snew/out", temp_path("in/"));
    cr_expect_eq(interrupt_writing(out, SIGINT, SIG_DFL), SIGINT);
    cr_expect_eq(count_entries(temp_path("in")), 0);

    cr_expect_eq(interrupt_writing(out, SIGKILL, SIG_DFL), SIGKILL);
    program_output(GLYPHFIT("cluster", digits_idx("data", 0, 2), "--groups", "2", "-o", out));
    cr_expect(count_entries(out) == 3 && count_entries(text_of("%s/groups", out)) == 2);

    cr_expect_eq(interrupt_writing(temp_path("nohup"), SIGHUP, SIG_IGN), 0);
    cr_expect_eq(count_entries(temp_path("nohup/groups/a")), 2);
}
