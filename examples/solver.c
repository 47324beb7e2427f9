/* Four kinds of loop for `roofline profile`: heat that spreads through a cube, and particles that attract each other.
 *
 *     cc -O3 -march=native -ffast-math -fopenmp -g solver.c -o solver -lm
 *     roofline profile -o solver.yaml -- ./solver [STEPS]
 *     roofline plot solver.yaml -o solver.pdf
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 256,
    PLANE = SIDE * SIDE,
    CELLS = SIDE * PLANE,
    PARTICLES = 4096,
    MODES = 256,
};

/* A seven-point stencil: its neighbours come from the caches, and each cell once from DRAM. */
static void diffuse(double *restrict next, const double *restrict heat)
{
#pragma omp parallel for
    for (long i = PLANE; i < CELLS - PLANE; i++)
        next[i] = 0.4 * heat[i] + 0.1 * (heat[i - 1] + heat[i + 1] + heat[i - SIDE] + heat[i + SIDE] + heat[i - PLANE] +
                                         heat[i + PLANE]);
}

/* A stream, on one thread. */
static double residual(const double *next, const double *heat)
{
    double sum = 0;
    for (long i = 0; i < CELLS; i++)
        sum += (next[i] - heat[i]) * (next[i] - heat[i]);
    return sqrt(sum);
}

/* Much arithmetic on little data. */
static void attract(double *restrict force, const double *restrict x, const double *restrict y)
{
#pragma omp parallel for
    for (int i = 0; i < PARTICLES; i++) {
        double sum = 0;
        for (int j = 0; j < PARTICLES; j++) {
            const double dx = x[j] - x[i], dy = y[j] - y[i], squared = dx * dx + dy * dy + 1e-3;
            sum += dx / (squared * sqrt(squared));
        }
        force[i] = sum;
    }
}

/* A product of matrices that fit in L2 or L3. */
static void project(double *restrict modes, const double *restrict basis, const double *restrict plane)
{
#pragma omp parallel for
    for (int i = 0; i < MODES; i++)
        for (int k = 0; k < SIDE; k++)
            for (int j = 0; j < SIDE; j++)
                modes[i * SIDE + j] += basis[i * SIDE + k] * plane[k * SIDE + j];
}

static double *make_array(long count, int period)
{
    double *array = aligned_alloc(64, count * sizeof *array);
    if (!array)
        abort();
    for (long i = 0; i < count; i++)
        array[i] = (double)(i % period);
    return array;
}

int main(int argc, char **argv)
{
    const long steps = argc > 1 ? strtol(argv[1], NULL, 10) : 100;
    double *heat[] = {make_array(CELLS, 101), make_array(CELLS, 101)};
    double *x = make_array(PARTICLES, 67), *y = make_array(PARTICLES, 71), *force = make_array(PARTICLES, 1);
    double *basis = make_array((long)MODES * SIDE, 13), *modes = make_array((long)MODES * SIDE, 1), change = 0;
    for (long step = 0; step < steps; step++) {
        double *now = heat[step % 2], *next = heat[1 - step % 2];
        diffuse(next, now);
        change = residual(next, now);
        attract(force, x, y);
        for (long plane = 1; plane <= 4; plane++)
            project(modes, basis, next + plane * PLANE);
    }
    printf("residual %.6g, force %.6g, mode %.6g\n", change, force[0], modes[0]);
    double *const arrays[] = {heat[0], heat[1], x, y, force, basis, modes};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    return 0;
}
