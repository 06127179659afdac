#include "density/bandwidth/bandwidth.h"

#include "density/bandwidth/leave_one_out.h"
#include "density/bandwidth/plugin.h"

/* The search for h ends within this factor of a limit that binds. */
static const double AT_LIMIT = 1.01;

gfit_status gfit_bandwidth_choose(const gfit_pairs *pairs, gfit_bandwidth_rule rule,
                                  const gfit_context *context, double *h, gfit_error *error) {
    GFIT_TRY(rule == GFIT_BANDWIDTH_PLUGIN ? gfit_bandwidth_by_plugin(pairs, context, h, error)
                                           : gfit_bandwidth_by_cv(pairs, context, h, error));
    if (*h < GFIT_BANDWIDTH_FLOOR * AT_LIMIT) {
        *h = GFIT_BANDWIDTH_FLOOR;
        gfit_note(context, "the samples nearly coincide, so the bandwidth is at its floor");
    } else if (!(*h < pairs->ceiling / AT_LIMIT)) {
        *h = pairs->ceiling;
        gfit_note(context, "the samples are far apart, so the bandwidth is at its ceiling");
    }
    return GFIT_OK;
}
