#include "profile/opencl/replay/strata.h"

#include <math.h>

enum {
    MOST_BANDS = 4, /* in one dimension */
    FLOPS = 0,
    BYTES,
    MEASURE_COUNT,
};

/* Of the work of one work-item in each sample. */
typedef struct {
    double count, sum, squares;
} Spread;

typedef struct {
    uint64_t first[3], extent[3]; /* in cells */
    double cells, items_a_cell;
    uint64_t taken;
    bool is_corner; /* it has the range's first cell or its last, which show how far the accesses reach */
    double sums[RL_WORK_COUNT];
    Spread spreads[MEASURE_COUNT];
} Stratum;

struct RlStrata {
    uint64_t global[3], cell[3];
    GArray *all; /* Stratum, the largest first */
    Stratum *chosen;
    Spread pooled[MEASURE_COUNT];
};

double rl_box_volume(const RlBox *box)
{
    return (double)box->size[0] * box->size[1] * box->size[2];
}

static RlBox cell_at(const RlStrata *strata, const uint64_t index[3])
{
    RlBox box;
    for (int d = 0; d < 3; d++) {
        box.start[d] = index[d] * strata->cell[d];
        box.size[d] = MIN(strata->cell[d], strata->global[d] - box.start[d]);
    }
    return box;
}

static double items_of(const Stratum *stratum)
{
    return stratum->cells * stratum->items_a_cell;
}

static int largest_first(const void *a, const void *b)
{
    return (items_of(a) < items_of(b)) - (items_of(a) > items_of(b));
}

/* The bands of a dimension: the first cell, the middle, the last work-group but for its last cell, and that cell. */
static void cut(uint64_t global, uint64_t local, uint64_t cell, uint64_t cuts[MOST_BANDS + 1])
{
    const uint64_t cells = (global - 1) / cell + 1, last_group = (global - 1) / local * local / cell;
    cuts[0] = 0;
    cuts[1] = 1;
    cuts[2] = MAX(last_group, 1);
    cuts[3] = MAX(cells - 1, 1);
    cuts[4] = cells;
}

RlStrata *rl_strata_new(const RlNdRange *range, bool by_items)
{
    RlStrata *strata = g_new0(RlStrata, 1);
    strata->all = g_array_new(false, false, sizeof(Stratum));
    uint64_t cuts[3][MOST_BANDS + 1];
    for (int d = 0; d < 3; d++) {
        strata->global[d] = range->global[d];
        strata->cell[d] = by_items ? 1 : range->local[d];
        cut(range->global[d], range->local[d], strata->cell[d], cuts[d]);
    }
    for (int i = 0; i < MOST_BANDS * MOST_BANDS * MOST_BANDS; i++) {
        Stratum stratum = {.cells = 1};
        bool is_first = true, is_last = true;
        for (int d = 0, bands = i; d < 3; d++, bands /= MOST_BANDS) {
            const uint64_t *band = &cuts[d][bands % MOST_BANDS];
            stratum.first[d] = band[0];
            stratum.extent[d] = band[1] - band[0];
            stratum.cells *= stratum.extent[d];
            is_first &= band[0] == 0;
            is_last &= band[1] == cuts[d][MOST_BANDS];
        }
        const RlBox first = cell_at(strata, stratum.first);
        stratum.items_a_cell = rl_box_volume(&first);
        stratum.is_corner = is_first || is_last;
        if (stratum.cells > 0)
            g_array_append_val(strata->all, stratum);
    }
    g_array_sort(strata->all, largest_first);
    return strata;
}

void rl_strata_free(RlStrata *strata)
{
    g_array_unref(strata->all);
    g_free(strata);
}

/* Its multiples visit each of `count` places once, and are spread evenly at every stage. */
static uint64_t golden_stride(uint64_t count)
{
    for (uint64_t stride = (uint64_t)(count * (sqrt(5) - 1) / 2) + 1;; stride++) {
        uint64_t a = stride, b = count;
        for (uint64_t rest; b; a = b, b = rest)
            rest = a % b;
        if (a == 1)
            return stride;
    }
}

/* Counts through the stratum with a stride in each dimension, which is shifted by the place in those before it. */
static RlBox next_cell(const RlStrata *strata, const Stratum *stratum)
{
    const double shears[] = {0, G_SQRT2, sqrt(3)};
    uint64_t index[3], rest = stratum->taken, before = 0, period = 1;
    for (int d = 0; d < 3; d++) {
        const uint64_t extent = stratum->extent[d], digit = rest % extent;
        const uint64_t shift = (uint64_t)(fmod(0.5 + before * shears[d], 1) * extent);
        index[d] = stratum->first[d] + (digit * golden_stride(extent) + shift) % extent;
        before += digit * period;
        period *= extent;
        rest /= extent;
    }
    return cell_at(strata, index);
}

/* One cell of the largest, of the corners and of each other; then in proportion to their sizes. */
static double urgency(const Stratum *stratum, bool is_largest)
{
    if (stratum->taken >= stratum->cells)
        return 0;
    if (stratum->taken == 0)
        return 1 + stratum->is_corner + 2 * is_largest;
    return 1 / (1 + (stratum->taken + 0.5) / items_of(stratum));
}

bool rl_strata_next(RlStrata *strata, RlBox *cell)
{
    double most = 0;
    for (guint i = 0; i < strata->all->len; i++) {
        Stratum *stratum = &g_array_index(strata->all, Stratum, i);
        if (urgency(stratum, i == 0) > most) {
            most = urgency(stratum, i == 0);
            strata->chosen = stratum;
        }
    }
    if (most > 0)
        *cell = next_cell(strata, strata->chosen);
    return most > 0;
}

static void spread_add(Spread *spread, double value)
{
    *spread = (Spread){spread->count + 1, spread->sum + value, spread->squares + value * value};
}

static double variance(const Spread *spread)
{
    return fdim(spread->squares, spread->sum * spread->sum / spread->count) / (spread->count - 1);
}

void rl_strata_add(RlStrata *strata, const RlWork *work)
{
    Stratum *stratum = strata->chosen;
    const double *parts = work->parts;
    const double measures[MEASURE_COUNT] = {
        [FLOPS] = parts[RL_WORK_FP64] + parts[RL_WORK_FP32], [BYTES] = parts[RL_WORK_GLOBAL_BYTES]};
    stratum->taken++;
    for (int i = 0; i < RL_WORK_COUNT; i++)
        stratum->sums[i] += parts[i];
    for (int i = 0; i < MEASURE_COUNT; i++) {
        spread_add(&stratum->spreads[i], measures[i] / stratum->items_a_cell);
        spread_add(&strata->pooled[i], measures[i] / stratum->items_a_cell);
    }
}

/* A stratum without a sample is taken to be like the largest. */
static const Stratum *stand_in(const RlStrata *strata, const Stratum *stratum)
{
    return stratum->taken > 0 ? stratum : &g_array_index(strata->all, Stratum, 0);
}

void rl_strata_total(const RlStrata *strata, double parts[RL_WORK_COUNT])
{
    for (int i = 0; i < RL_WORK_COUNT; i++)
        parts[i] = 0;
    for (guint s = 0; s < strata->all->len; s++) {
        const Stratum *stratum = &g_array_index(strata->all, Stratum, s), *sampled = stand_in(strata, stratum);
        for (int i = 0; i < RL_WORK_COUNT; i++)
            parts[i] += sampled->sums[i] * items_of(stratum) / (sampled->taken * sampled->items_a_cell);
    }
}

static double relative_error(const RlStrata *strata, int measure)
{
    double total = 0, total_variance = 0;
    for (guint s = 0; s < strata->all->len; s++) {
        const Stratum *stratum = &g_array_index(strata->all, Stratum, s);
        const Spread *own = &stand_in(strata, stratum)->spreads[measure];
        const Spread *spread = stratum->taken >= 2 ? own : &strata->pooled[measure];
        const double items = items_of(stratum), not_run = 1 - stratum->taken / stratum->cells;
        if (not_run > 0 && spread->count < 2)
            return INFINITY;
        total += items * own->sum / own->count;
        total_variance += not_run > 0 ? items * items * not_run * variance(spread) / MAX(stratum->taken, 1) : 0;
    }
    return total > 0 ? sqrt(total_variance) / total : 0;
}

double rl_strata_error(const RlStrata *strata)
{
    return fmax(relative_error(strata, FLOPS), relative_error(strata, BYTES));
}
