#include "density/group/rotation.h"

#include "density/group/gln.h"
#include "density/numeric/dense.h"

#include <lapacke.h>
#include <math.h>
#include <string.h>

enum { WORK_SIZE = 8 * GFIT_MAX_ORDER, MAX_PLANES = GFIT_MAX_ORDER / 2 };

/* A half turn's own logarithm may come out this much longer than pi. */
static const double ANGLE_ROUNDING = 1e-12;

double gfit_rotation_scale(const double *a, size_t n) {
    return sqrt(gfit_dot(a, a, n * n) / (double)n);
}

/* The entries of R give 4 q q'. Its row with the largest diagonal entry is the surest multiple of
 * q (Shepperd, 1978). */
void gfit_rotation_quaternion(const double *a, size_t n, double quaternion[4]) {
    const double scale = gfit_rotation_scale(a, n);
    double r[3][3] = {[2][2] = 1};
    for (size_t k = 0; k < n * n; k++) r[k / n][k % n] = a[k] / scale;
    double outer[4][4] = {{1 + r[0][0] + r[1][1] + r[2][2]}};
    size_t best = 0;
    for (size_t i = 0; i < 3; i++) {
        const size_t j = (i + 1) % 3, k = (i + 2) % 3;
        outer[i + 1][i + 1] = 1 + r[i][i] - r[j][j] - r[k][k];
        outer[0][i + 1] = outer[i + 1][0] = r[k][j] - r[j][k];
        outer[j + 1][k + 1] = outer[k + 1][j + 1] = r[k][j] + r[j][k];
        if (outer[i + 1][i + 1] > outer[best][best]) best = i + 1;
    }
    const double norm = sqrt(gfit_dot(outer[best], outer[best], 4));
    for (size_t i = 0; i < 4; i++) quaternion[i] = outer[best][i] / norm;
}

/* The plane from one basis vector to another, and the angle through which it turns. */
typedef struct {
    size_t from, to;
    double angle;
} plane;

/* The real Schur form of a rotation has a 2x2 block for each plane, but for half turns, which are
 * pairs of -1 on its diagonal. Returns the number of planes. `basis`, a vector a row, may be null.
 */
static size_t find_planes(const double *r, size_t n, double *basis, plane *planes) {
    const lapack_int order = (lapack_int)n;
    double form[GFIT_MAX_ENTRIES], re[GFIT_MAX_ORDER], im[GFIT_MAX_ORDER], work[WORK_SIZE];
    memcpy(form, r, n * n * sizeof *r);
    lapack_int selected;
    LAPACKE_dgees_work(LAPACK_COL_MAJOR, basis ? 'V' : 'N', 'N', NULL, order, form, order,
                       &selected, re, im, basis, order, work, WORK_SIZE, NULL);
    size_t count = 0, unpaired = n;
    for (size_t k = 0; k < n; k++) {
        if (im[k] > 0) {
            const double sine = (form[(k + 1) * n + k] - form[k * n + k + 1]) / 2;
            planes[count++] = (plane){k, k + 1, atan2(sine, re[k])};
        } else if (im[k] == 0 && re[k] < 0) {
            if (unpaired < n) planes[count++] = (plane){unpaired, k, M_PI};
            unpaired = unpaired < n ? n : k;
        }
    }
    return count;
}

double gfit_rotation_log_norm2(const double *r, size_t n) {
    plane planes[MAX_PLANES];
    double sum = 0;
    for (size_t p = find_planes(r, n, NULL, planes); p-- > 0;)
        sum += planes[p].angle * planes[p].angle;
    return 2 * sum;
}

void gfit_rotation_log(const double *r, size_t n, double *x) {
    double basis[GFIT_MAX_ENTRIES];
    plane planes[MAX_PLANES];
    memset(x, 0, gfit_rotation_dimension(n) * sizeof *x);
    for (size_t p = find_planes(r, n, basis, planes); p-- > 0;) {
        const double *u = basis + planes[p].from * n, *v = basis + planes[p].to * n;
        for (size_t i = 0, k = 0; i < n; i++)
            for (size_t j = 0; j < i; j++)
                x[k++] += M_SQRT2 * planes[p].angle * (v[i] * u[j] - u[i] * v[j]);
    }
}

static void skew_matrix(const double *x, size_t n, double *skew) {
    for (size_t i = 0; i < n; i++) {
        skew[i * n + i] = 0;
        for (size_t j = 0; j < i; j++) {
            skew[i * n + j] = M_SQRT1_2 * *x++;
            skew[j * n + i] = -skew[i * n + j];
        }
    }
}

void gfit_rotation_exp(const double *x, size_t n, double *r) {
    double skew[GFIT_MAX_ENTRIES] = {0};
    skew_matrix(x, n, skew);
    gfit_gln_exp(skew, n, r);
}

/* Largest first. The square of log R has each of their negated squares twice as an eigenvalue. */
static void find_angles(const double *x, size_t n, double *angles) {
    if (n / 2 == 1) {
        angles[0] = sqrt(gfit_dot(x, x, gfit_rotation_dimension(n)) / 2);
        return;
    }
    double skew[GFIT_MAX_ENTRIES] = {0}, square[GFIT_MAX_ENTRIES], values[GFIT_MAX_ORDER],
           work[WORK_SIZE];
    skew_matrix(x, n, skew);
    gfit_dense_multiply(skew, skew, n, square);
    const lapack_int order = (lapack_int)n;
    LAPACKE_dsyev_work(LAPACK_COL_MAJOR, 'N', 'L', order, square, order, values, work, WORK_SIZE);
    for (size_t p = 0; p < n / 2; p++) angles[p] = sqrt(fabs(values[2 * p]));
}

static double half_sinc(double angle) {
    return angle == 0 ? 1 : sin(angle / 2) / (angle / 2);
}

/* The product of sinc^2(a / 2), over the sums and differences a of two angles and, if n is odd,
 * the angles themselves. */
double gfit_rotation_log_jacobian(const double *x, size_t n) {
    double angles[MAX_PLANES] = {0}, root = 1;
    find_angles(x, n, angles);
    if (!(angles[0] <= M_PI + ANGLE_ROUNDING)) return -INFINITY;
    for (size_t p = 0; p < n / 2; p++) {
        if (n % 2) root *= half_sinc(angles[p]);
        for (size_t q = 0; q < p; q++)
            root *= half_sinc(angles[q] - angles[p]) * half_sinc(angles[q] + angles[p]);
    }
    return log(root * root) - gfit_rotation_log_volume(n);
}

/* Each column in turn ranges over a smaller sphere, and a turn by a has the length sqrt 2 a. */
double gfit_rotation_log_volume(size_t n) {
    static const double sphere[GFIT_MAX_ORDER] = {
        2, 2 * M_PI, 4 * M_PI, 2 * M_PI * M_PI, 8 * M_PI * M_PI / 3, M_PI * M_PI * M_PI};
    double volume = 1;
    for (size_t k = 1; k < n; k++) volume *= sphere[k];
    return log(volume) + (double)gfit_rotation_dimension(n) * M_LN2 / 2;
}
