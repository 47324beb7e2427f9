/* Loops of any size, for accuracy.py to check a profile against:
 *
 *     shapes NAME SIZE PARAMETER REPEATS
 *
 * It prints the loop's flops and its CPU time. Built with -DSIMULATE, it computes nothing of use: it runs every load
 * and store through caches of the sizes in $CACHES, and prints the bytes that L2, L3 and DRAM moved. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    LINE = 64,
    LEVELS = 3,
};

static uint64_t scramble(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
    value = (value ^ value >> 27) * 0x94D049BB133111EB;
    return value ^ value >> 31;
}

#ifdef SIMULATE
/* Least recently used, write-allocate and write-back. A tag is a line, and a low bit that says it is dirty. */
static struct {
    uint64_t sets, ways, *tags;
    double moved;
} caches[LEVELS];

/* Pages lie at random in physical memory, and L3 hashes whole addresses. */
static void touch(int level, uint64_t line, bool is_write, bool needs_data)
{
    const uint64_t page_lines = 4096 / LINE, ways = caches[level].ways;
    const uint64_t place = level == LEVELS - 1 ? scramble(line)
                           : level             ? scramble(line / page_lines) * page_lines + line % page_lines
                                               : line;
    uint64_t *tags = caches[level].tags + place % caches[level].sets * ways, way = 0;
    while (way + 1 < ways && tags[way] >> 1 != line)
        way++;
    const uint64_t old = tags[way];
    const bool is_hit = old >> 1 == line, writes_back = !is_hit && old & 1;
    for (; way > 0; way--)
        tags[way] = tags[way - 1];
    tags[0] = line << 1 | is_write | (is_hit && old & 1);
    caches[level].moved += LINE * ((!is_hit && needs_data) + writes_back);
    if (level + 1 < LEVELS && !is_hit && needs_data)
        touch(level + 1, line, false, true);
    if (level + 1 < LEVELS && writes_back)
        touch(level + 1, old >> 1, true, false);
}

static void make_caches(void)
{
    char *text = getenv("CACHES"); /* the size and the ways of each level */
    for (int level = 0; level < LEVELS; level++) {
        const uint64_t size = strtoull(text, &text, 10);
        caches[level].ways = strtoull(text, &text, 10);
        caches[level].sets = size / LINE / caches[level].ways;
        caches[level].tags = calloc(size / LINE, sizeof(uint64_t));
    }
}

#define LOAD(place) (touch(0, (uintptr_t)(&(place)) / LINE, false, true), (place))
#define STORE(place, value) ((place) = (value), touch(0, (uintptr_t)(&(place)) / LINE, true, true))
#define STEP (LINE / (long)sizeof(double)) /* of a loop whose other elements lie in the same lines */
#else
#define LOAD(place) (place)
#define STORE(place, value) ((place) = (value))
#define STEP 1
#endif

typedef struct {
    long n, parameter;
    double *a, *b, *c;
    int *starts, *columns;
} Data;

/* Each returns its flops. */
#define KERNEL(name) __attribute__((noinline)) static double name(Data d)

KERNEL(triad)
{
    for (long i = 0; i < d.n; i += STEP)
        STORE(d.a[i], LOAD(d.b[i]) + 3 * LOAD(d.c[i]));
    return 2.0 * (double)d.n;
}

KERNEL(axpy)
{
    for (long i = 0; i < d.n; i += STEP)
        STORE(d.a[i], LOAD(d.a[i]) + 1e-3 * LOAD(d.b[i]));
    return 2.0 * (double)d.n;
}

/* The parameter of both stencils is the length of a row. */
KERNEL(stencil5)
{
    const long row = d.parameter;
    for (long i = row; i < d.n - row; i += STEP)
        STORE(d.a[i], 0.25 * (LOAD(d.b[i - row]) + LOAD(d.b[i - 1]) + LOAD(d.b[i + 1]) + LOAD(d.b[i + row])));
    return 4.0 * (double)(d.n - 2 * row);
}

KERNEL(stencil7)
{
    const long row = d.parameter, plane = row * row;
    for (long i = plane; i < d.n - plane; i += STEP)
        STORE(d.a[i], 0.125 * (LOAD(d.b[i - plane]) + LOAD(d.b[i - row]) + LOAD(d.b[i - 1]) + LOAD(d.b[i]) +
                               LOAD(d.b[i + 1]) + LOAD(d.b[i + row]) + LOAD(d.b[i + plane])));
    return 7.0 * (double)(d.n - 2 * plane);
}

/* The parameter is the width of the band in which its columns lie at random. */
KERNEL(spmv)
{
    for (long row = 0; row < d.n; row++) {
        double sum = 0;
        for (int k = LOAD(d.starts[row]), end = LOAD(d.starts[row + 1]); k < end; k++) {
            const int column = LOAD(d.columns[k]);
            sum += LOAD(d.c[k]) * LOAD(d.b[column]);
        }
        STORE(d.a[row], sum);
    }
    return 2.0 * d.starts[d.n];
}

/* The parameter is the side of a block, which divides the size. */
KERNEL(matmul)
{
    const long n = d.n, side = d.parameter;
    for (long rows = 0; rows < n; rows += side)
        for (long depth = 0; depth < n; depth += side)
            for (long columns = 0; columns < n; columns += side)
                for (long i = rows; i < rows + side; i++)
                    for (long k = depth; k < depth + side; k++) {
                        const double factor = LOAD(d.b[i * n + k]);
                        for (long j = columns; j < columns + side; j += STEP)
                            STORE(d.a[i * n + j], LOAD(d.a[i * n + j]) + factor * LOAD(d.c[k * n + j]));
                    }
    return 2.0 * (double)(n * n * n);
}

static double *make_vector(long count)
{
    double *vector = aligned_alloc(LINE, (count / LINE + 1) * LINE * sizeof *vector);
    for (long i = 0; i < count; i++)
        STORE(vector[i], 1.0 + (double)(i % 7));
    return vector;
}

/* Returns its nonzeros. */
static long make_matrix(Data *d)
{
    const int longest_row = 32;
    int count = 0;
    d->starts = calloc(d->n + 1, sizeof(int));
    d->columns = calloc(d->n * longest_row, sizeof(int));
    for (long row = 0; row < d->n; row++) {
        for (uint64_t more = 1 + scramble(~row) % longest_row; more > 0; more--, count++)
            STORE(d->columns[count], (int)((row + scramble(count) % d->parameter) % d->n));
        STORE(d->starts[row + 1], count);
    }
    return count;
}

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        double (*run)(Data d);
    } kernels[] = {{"triad", triad},       {"axpy", axpy}, {"stencil5", stencil5},
                   {"stencil7", stencil7}, {"spmv", spmv}, {"matmul", matmul}};
    double (*run)(Data d) = NULL;
    for (size_t i = 0; argc == 5 && i < sizeof kernels / sizeof *kernels; i++)
        run = strcmp(argv[1], kernels[i].name) == 0 ? kernels[i].run : run;
    if (!run)
        return 2;
#ifdef SIMULATE
    make_caches();
#endif
    static Data d;
    d = (Data){.n = strtol(argv[2], NULL, 10), .parameter = strtol(argv[3], NULL, 10)};
    const long count = run == matmul ? d.n * d.n : d.n;
    d.a = make_vector(count);
    d.b = make_vector(count);
    d.c = make_vector(run == spmv ? make_matrix(&d) : count);
#ifdef SIMULATE
    for (int level = 0; level < LEVELS; level++)
        caches[level].moved = 0;
#endif
    double flops = 0;
    const double start = cpu_seconds();
    for (long left = strtol(argv[4], NULL, 10); left > 0; left--)
        flops += run(d);
    printf("%.0f %.6f", flops, cpu_seconds() - start);
#ifdef SIMULATE
    for (int level = 0; level < LEVELS; level++)
        printf(" %.0f", caches[level].moved);
#endif
    printf("\n");
    return 0;
}
