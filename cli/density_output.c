#include "cli/density_output.h"

#include "cli/messages.h"
#include "cli/output.h"
#include "cli/text.h"

gfit_status cli_density_check_output(const char *output, const char *samples, gfit_error *error) {
    GFIT_TRY(cli_check_distinct(output, samples, error));
    return cli_check_archive(output, GFIT_DENSITY_FORMAT, error);
}

gfit_status cli_density_save(const gfit_density *density, const char *path, gfit_error *error) {
    GFIT_TRY(gfit_density_save(density, path, error));
    const size_t components = gfit_density_components(density);
    char length[32] = "";
    if (gfit_density_length(density) > 0)
        snprintf(length, sizeof length, ", length %.6g", gfit_density_length(density));
    cli_message("wrote %s: %zu component%s, bandwidth %.6g%s", path, components,
                cli_plural(components), gfit_density_bandwidth(density), length);
    return GFIT_OK;
}

gfit_status cli_print_rows(const double *values, size_t count, size_t width, gfit_error *error) {
    cli_hide_progress();
    for (size_t i = 0; i < count * width; i++)
        printf("%.17g%c", values[i], (i + 1) % width == 0 ? '\n' : ',');
    return cli_flush(error);
}
