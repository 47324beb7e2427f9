#include "backend/cpu/fft/plan.h"

#include "os/allowance.h"
#include "os/memory.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>

enum {
    /* From this length, a vector of whole lines would not fit L1. */
    SPLIT_LENGTH = 512,
    /* Lines too few to fill a vector are split from this length, as their halves have more. */
    LONE_SPLIT_LENGTH = 64,
    /* Up to this many bytes, a plan does not ask the system how much is free. */
    SMALL_PLAN = 64 << 20,
};

/* The system promises more memory than it has, and kills the process that then uses it. */
static bool reserve(RlFftPlan *plan, size_t bytes)
{
    plan->allocated += bytes;
    size_t allowed = plan->allocated > SMALL_PLAN ? rl_os_allowed_memory("/") : 0;
    plan->lacks_memory |= allowed > 0 && plan->allocated > allowed;
    return !plan->lacks_memory;
}

void *rl_fft_plan_allocate(RlFftPlan *plan, size_t bytes)
{
    if (bytes == 0 || !reserve(plan, bytes))
        return NULL;
    void *memory = rl_os_aligned_new(RL_FFT_ALIGNMENT, bytes);
    plan->lacks_memory = !memory;
    g_ptr_array_add(plan->allocations, memory);
    return memory;
}

static size_t point_size(const RlFftPlan *plan)
{
    return 2 * plan->kernels->real_size;
}

static void set_real(const RlFftPlan *plan, void *table, size_t index, double value)
{
    if (plan->kernels->real_size == sizeof(double))
        ((double *)table)[index] = value;
    else
        ((float *)table)[index] = (float)value;
}

static void set_point(const RlFftPlan *plan, void *table, size_t index, double complex value)
{
    set_real(plan, table, 2 * index, creal(value));
    set_real(plan, table, 2 * index + 1, cimag(value));
}

/* Of a forward transform. The angle is at most half a turn, which keeps its rounding small. */
static double complex root_of_unity(size_t power, size_t order)
{
    power %= order;
    return cexp(-2 * G_PI * I * ((double)power - (2 * power > order ? (double)order : 0)) / (double)order);
}

/* False if a prime factor is too large. Two radices of 4 are faster than 8 and 2. */
static bool choose_radices(size_t length, int radices[RL_FFT_MOST_RADICES])
{
    static const int choices[] = {13, 11, 7, 5, 3, 8, 4, 2};
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        for (; length % choices[i] == 0 && !(choices[i] == 8 && length == 16); length /= choices[i])
            radices[count++] = choices[i];
    radices[count] = 0;
    return length == 1;
}

static RlSweep *add_sweep(RlFftPlan *plan, RlSweep sweep)
{
    g_assert(plan->count < RL_MAX_PHASES);
    if (sweep.to >= RL_FFT_WORK)
        plan->bytes[sweep.to] =
            MAX(plan->bytes[sweep.to], sweep.blocks * sweep.length * sweep.width * point_size(plan));
    plan->sweeps[plan->count] = sweep;
    return &plan->sweeps[plan->count++];
}

/* `lines`, here and below, is a sweep with only its arrays, its shape and its direction. */
static RlSweep *add_butterflies(RlFftPlan *plan, RlSweep lines)
{
    RlSweep *sweep = add_sweep(plan, lines);
    size_t length = sweep->length;
    sweep->kind = RL_SWEEP_BUTTERFLIES;
    choose_radices(length, sweep->radices);
    sweep->factors = rl_fft_plan_allocate(plan, length * point_size(plan));
    sweep->places = rl_fft_plan_allocate(plan, length * sizeof *sweep->places);
    plan->scratch_bytes = MAX(plan->scratch_bytes, length * plan->kernels->lanes * point_size(plan));
    for (size_t k = 0; k < length && !plan->lacks_memory; k++) {
        set_point(plan, sweep->factors, k, root_of_unity(k, length));
        size_t place = 0, digits = k;
        for (const int *radix = sweep->radices; *radix; digits /= *radix++)
            place = place * *radix + digits % *radix;
        sweep->places[k] = (unsigned)place;
    }
    return sweep;
}

static void add_turns(RlFftPlan *plan, RlSweep *sweep)
{
    size_t lanes = plan->kernels->lanes, length = sweep->length, order = length * sweep->width;
    size_t vectors = (sweep->width + lanes - 1) / lanes;
    sweep->transposes = true;
    sweep->first_turns = rl_fft_plan_allocate(plan, vectors * length * point_size(plan));
    sweep->lane_turns = rl_fft_plan_allocate(plan, length * lanes * point_size(plan));
    for (size_t k = 0; k < length && !plan->lacks_memory; k++) {
        for (size_t vector = 0; vector < vectors; vector++)
            set_point(plan, sweep->first_turns, vector * length + k, root_of_unity(k * vector * lanes, order));
        for (size_t lane = 0; lane < lanes; lane++) {
            double complex root = root_of_unity(k * lane, order);
            set_real(plan, sweep->lane_turns, 2 * k * lanes + lane, creal(root));
            set_real(plan, sweep->lane_turns, (2 * k + 1) * lanes + lane, cimag(root));
        }
    }
}

/* The factor near the root with which the fewest lanes stay empty. */
static size_t choose_split(size_t length, size_t lanes)
{
    size_t root = (size_t)sqrt((double)length), best = 0, least = SIZE_MAX;
    for (size_t down = root; !best || 2 * down > root; down--) {
        if (length % down)
            continue;
        size_t across = length / down, work = (across + lanes - 1) / lanes * down + (down + lanes - 1) / lanes * across;
        if (work < least) {
            least = work;
            best = down;
        }
    }
    return best;
}

/* A long contiguous line is taken as a matrix, whose columns fill the lanes and the threads. It needs two arrays. */
static void add_smooth_lines(RlFftPlan *plan, RlSweep lines, size_t batch)
{
    size_t length = lines.length;
    bool is_lone = lines.blocks * batch < plan->kernels->lanes / 2;
    if (lines.width > 1 || lines.from == lines.to || length < (is_lone ? LONE_SPLIT_LENGTH : SPLIT_LENGTH)) {
        add_butterflies(plan, lines);
        return;
    }
    size_t down = choose_split(length, plan->kernels->lanes);
    lines.length = down;
    lines.width = length / down;
    add_turns(plan, add_butterflies(plan, lines));
    lines.from = lines.to;
    lines.length = length / down;
    lines.width = down;
    add_butterflies(plan, lines);
}

static size_t padded_length(size_t least)
{
    size_t best = SIZE_MAX;
    for (size_t odd = 1; odd <= 9; odd += 2) {
        size_t length = odd;
        while (length < least)
            length *= 2;
        best = MIN(best, length);
    }
    return best;
}

/* One forward transform of a smooth length, on the calling thread. */
static void transform_table(RlFftPlan *plan, void *from, void *to, size_t length)
{
    RlFftPlan own = {.kernels = plan->kernels, .allocations = g_ptr_array_new_with_free_func(rl_os_memory_free)};
    add_smooth_lines(&own, (RlSweep){.to = RL_FFT_OUTPUT, .blocks = 1, .length = length, .width = 1}, 1);
    void *scratch = rl_fft_plan_allocate(&own, own.scratch_bytes);
    for (int i = 0; i < own.count && !own.lacks_memory; i++)
        own.kernels->run(&own.sweeps[i], &(RlSweepPart){i ? to : from, to, 1, 0, 1, scratch});
    plan->lacks_memory |= own.lacks_memory;
    rl_fft_plan_clear(&own);
}

/* A sweep of the same blocks and width as `lines`. */
static void add_pointwise(RlFftPlan *plan, RlSweepKind kind, RlSweep lines, RlFftArray from, size_t from_length,
                          RlFftArray to, size_t length, void *factors)
{
    add_sweep(plan, (RlSweep){kind, from, to, lines.blocks, from_length, length, lines.width, lines.is_inverse,
                              .factors = factors});
}

/* Bluestein's algorithm: a convolution with a chirp, by two transforms of a smooth length. */
static void add_convolution(RlFftPlan *plan, RlSweep lines, size_t batch)
{
    size_t length = lines.length, padded = padded_length(2 * length - 1);
    void *chirp = rl_fft_plan_allocate(plan, length * point_size(plan));
    void *filter = rl_fft_plan_allocate(plan, padded * point_size(plan));
    g_autofree void *taps = reserve(plan, padded * point_size(plan)) ? g_try_malloc0_n(padded, point_size(plan)) : NULL;
    plan->lacks_memory |= !taps || padded > G_MAXUINT;
    if (plan->lacks_memory)
        return;
    for (size_t j = 0; j < length; j++) {
        double complex root = root_of_unity(j * j, 2 * length), turn = lines.is_inverse ? conj(root) : root;
        set_point(plan, chirp, j, turn);
        set_point(plan, taps, j, conj(turn) / (double)padded);
        set_point(plan, taps, (padded - j) % padded, conj(turn) / (double)padded);
    }
    transform_table(plan, taps, filter, padded);

    RlFftArray signal = RL_FFT_WORK + 2, spectrum = RL_FFT_WORK + 3;
    RlSweep inner = {.from = signal, .to = spectrum, .blocks = lines.blocks, .length = padded, .width = lines.width};
    add_pointwise(plan, RL_SWEEP_SCALE, lines, lines.from, length, signal, padded, chirp);
    add_smooth_lines(plan, inner, batch);
    add_pointwise(plan, RL_SWEEP_SCALE, lines, spectrum, padded, signal, padded, filter);
    inner.is_inverse = true;
    add_smooth_lines(plan, inner, batch);
    add_pointwise(plan, RL_SWEEP_SCALE, lines, spectrum, padded, lines.to, length, chirp);
}

static void add_lines(RlFftPlan *plan, RlSweep lines, size_t batch)
{
    int radices[RL_FFT_MOST_RADICES];
    (choose_radices(lines.length, radices) ? add_smooth_lines : add_convolution)(plan, lines, batch);
}

/* An even number of reals is transformed as half as many complex numbers. */
static void add_paired_rows(RlFftPlan *plan, RlSweep rows, size_t batch)
{
    size_t length = rows.length, half = length / 2;
    void *factors = rl_fft_plan_allocate(plan, (half + 1) * point_size(plan));
    for (size_t k = 0; k <= half && !plan->lacks_memory; k++) {
        double complex factor = -I * root_of_unity(k, length);
        set_point(plan, factors, k, rows.is_inverse ? conj(factor) : factor);
    }
    rows.length = half;
    *(rows.is_inverse ? &rows.from : &rows.to) = RL_FFT_WORK;
    if (rows.is_inverse)
        add_pointwise(plan, RL_SWEEP_UNTANGLE, rows, RL_FFT_INPUT, half + 1, RL_FFT_WORK, half, factors);
    add_lines(plan, rows, batch);
    if (!rows.is_inverse)
        add_pointwise(plan, RL_SWEEP_UNTANGLE, rows, RL_FFT_WORK, half, RL_FFT_OUTPUT, half + 1, factors);
}

/* An odd number of reals is transformed as so many complex numbers. */
static void add_widened_rows(RlFftPlan *plan, RlSweep rows, size_t batch)
{
    size_t length = rows.length, kept = length / 2 + 1;
    bool is_inverse = rows.is_inverse;
    rows.from = RL_FFT_WORK;
    rows.to = RL_FFT_WORK + 1;
    add_pointwise(plan, is_inverse ? RL_SWEEP_MIRROR : RL_SWEEP_WIDEN, rows, RL_FFT_INPUT, is_inverse ? kept : length,
                  rows.from, length, NULL);
    add_lines(plan, rows, batch);
    add_pointwise(plan, is_inverse ? RL_SWEEP_NARROW : RL_SWEEP_SCALE, rows, rows.to, length, RL_FFT_OUTPUT,
                  is_inverse ? length : kept, NULL);
}

/* Long columns that are too few to fill over half a vector become rows, which can be split. The rows of such a plane
 * are short, so these further sweeps still fit RL_MAX_PHASES. */
static void add_narrow_columns(RlFftPlan *plan, RlSweep columns, size_t batch)
{
    RlSweep rows = {RL_SWEEP_BUTTERFLIES,
                    RL_FFT_WORK,
                    RL_FFT_WORK + 1,
                    .blocks = columns.blocks * columns.width,
                    .length = columns.length,
                    .width = 1,
                    .is_inverse = columns.is_inverse};
    add_pointwise(plan, RL_SWEEP_TO_ROWS, columns, columns.from, rows.length, rows.from, rows.length, NULL);
    add_lines(plan, rows, batch);
    add_pointwise(plan, RL_SWEEP_TO_COLUMNS, columns, rows.to, rows.length, columns.to, rows.length, NULL);
}

/* The other axes are transformed in place, in the spectrum of `points` points, whose rows have `row` of them. */
static void add_columns(RlFftPlan *plan, const RlLibraryTask *task, size_t points, size_t row)
{
    RlFftArray spectrum = task->real_output ? RL_FFT_INPUT : RL_FFT_OUTPUT;
    RlSweep columns = {.from = spectrum, .to = spectrum, .width = row, .is_inverse = task->real_output};
    for (int axis = task->rank - 2; axis >= 0; columns.width *= task->extents[axis--]) {
        columns.length = task->extents[axis];
        columns.blocks = points / columns.length / columns.width;
        if (columns.length >= SPLIT_LENGTH && columns.width <= plan->kernels->lanes / 2)
            add_narrow_columns(plan, columns, task->batch);
        else if (columns.length > 1)
            add_lines(plan, columns, task->batch);
    }
}

void rl_fft_plan_init(RlFftPlan *plan, const RlFftKernels *kernels, const RlLibraryTask *task)
{
    *plan = (RlFftPlan){.kernels = kernels, .allocations = g_ptr_array_new_with_free_func(rl_os_memory_free)};
    RlSweep rows = {
        .from = RL_FFT_INPUT, .to = RL_FFT_OUTPUT, .blocks = 1, .width = 1, .is_inverse = task->real_output};
    rows.length = task->extents[task->rank - 1];
    for (int axis = 0; axis < task->rank - 1; axis++)
        rows.blocks *= task->extents[axis];
    bool is_real = task->real_input || task->real_output;
    size_t row = is_real ? rows.length / 2 + 1 : rows.length, points = rows.blocks * row;
    size_t spectrum = points * point_size(plan);
    size_t signal = is_real ? rows.blocks * rows.length * kernels->real_size : spectrum;
    plan->bytes[RL_FFT_INPUT] = task->real_output ? spectrum : signal;
    plan->bytes[RL_FFT_OUTPUT] = task->real_output ? signal : spectrum;
    if (task->real_output)
        add_columns(plan, task, points, row);
    (!is_real ? add_lines : rows.length % 2 ? add_widened_rows : add_paired_rows)(plan, rows, task->batch);
    if (!task->real_output)
        add_columns(plan, task, points, row);
}

void rl_fft_plan_clear(RlFftPlan *plan)
{
    g_clear_pointer(&plan->allocations, g_ptr_array_unref);
}
