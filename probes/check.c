#include "probes/check.h"

#include <math.h>

enum {
    ROUNDS = 2,
    WINDOW = 256,
    CLEARED = 7, /* what the words hold before a kernel writes them */
    MOST_VALUES = 1024
};

static bool wrong(const RlProbeTask *task, double got, double expected, GError **error)
{
    return rl_fail(error, RL_ERROR_FAILED, "kernel %s gave %.10g in place of %.10g", task->spec.name, got, expected);
}

/* Zeroes the first `count` out words, runs the task and returns them. The caller frees them. */
static uint32_t *run_for_output(RlBench *bench, const RlProbeTask *task, size_t count, GError **error)
{
    g_autofree uint32_t *words = g_new0(uint32_t, count);
    if (rl_bench_put(bench, bench->out, 0, words, count, error) && rl_bench_run(bench, task, error) &&
        rl_bench_get(bench, bench->out, 0, words, count, error))
        return g_steal_pointer(&words);
    return NULL;
}

/* The timed factor only flips signs; this one makes every step show in the result. */
static bool check_peak(RlBench *bench, RlProbeTask *task, GError **error)
{
    RlType type = rl_kernel_define(&task->spec, "TYPE");
    bool is_integer = rl_type_is_integer(type);
    if (!is_integer)
        task->parameter = rl_float_bits(rl_kernel_define(&task->spec, "FUSED") ? 0x1p-7F : 1 + 0x1p-5F);
    double tolerance = is_integer ? 0 : type == RL_TYPE_FP16 || type == RL_TYPE_BF16 ? 0.02 : 1e-3;
    uint32_t start[64 + MOST_VALUES];
    size_t threads = rl_task_threads(task);
    g_autofree uint32_t *out = run_for_output(bench, task, threads, error);
    if (!out || !rl_bench_get(bench, bench->a, 0, start, G_N_ELEMENTS(start), error))
        return false;
    for (size_t first = 0; first < MIN(threads, 64); first++) {
        double expected = rl_task_peak_result(task, start + first);
        for (size_t thread = first; thread < threads; thread += 64) {
            double got = is_integer ? (double)out[thread] : rl_bits_float(out[thread]);
            if (!(fabs(got - expected) <= tolerance * expected))
                return wrong(task, got, expected, error);
        }
    }
    return true;
}

static bool check_tensor(RlBench *bench, RlProbeTask *task, GError **error)
{
    task->parameter = 0;
    size_t threads = rl_task_threads(task);
    g_autofree uint32_t *out = run_for_output(bench, task, threads, error);
    if (!out)
        return false;
    double kept = rl_kernel_define(&task->spec, "FORM") == RL_FORM_SPARSE ? 0.5 : 1;
    double products = 0, expected = kept * ROUNDS * rl_task_work(task) / 2;
    for (size_t thread = 0; thread < threads; thread++)
        products += rl_bits_float(out[thread]);
    return products == expected || wrong(task, products, expected, error);
}

static bool check_sum(RlBench *bench, const RlProbeTask *task, size_t count, uint32_t expected, GError **error)
{
    g_autofree uint32_t *out = run_for_output(bench, task, count, error);
    if (!out)
        return false;
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += out[i];
    return sum == expected || wrong(task, sum, expected, error);
}

static bool check_quotients(RlBench *bench, RlProbeTask *task, GError **error)
{
    uint64_t sum = 0;
    for (int i = 0; i < ROUNDS * RL_INSTRUCTION_STEPS; i++)
        sum += rl_dividend(i) / task->parameter;
    return check_sum(bench, task, task->grid[0], (uint32_t)sum * task->grid[0], error);
}

static uint32_t sum_of_words(uint64_t bytes)
{
    return rl_hash((uint32_t)(bytes / 4) + RL_SEED_A) - rl_hash(RL_SEED_A);
}

static bool check_read(RlBench *bench, RlProbeTask *task, GError **error)
{
    task->parameter = 1;
    task->rounds = task->size > bench->size / 8 ? 1 : ROUNDS;
    size_t count = bench->info->is_cpu ? task->grid[0] : task->block[0];
    return check_sum(bench, task, count, task->rounds * sum_of_words(task->size), error);
}

static bool check_shared(RlBench *bench, RlProbeTask *task, GError **error)
{
    uint32_t passes = task->grid[0] * ROUNDS * RL_SHARED_STEPS;
    return check_sum(bench, task, rl_task_threads(task), passes * sum_of_words(RL_SHARED_BYTES), error);
}

/* Any out word may hold a count. */
static bool check_counts(RlBench *bench, RlProbeTask *task, GError **error)
{
    return check_sum(bench, task, bench->out_words, (uint32_t)(ROUNDS * rl_task_work(task)), error);
}

static uint32_t expected_word(const RlProbeTask *task, size_t index)
{
    uint32_t i = (uint32_t)index;
    if (g_str_equal(task->spec.name, "write"))
        return rl_word(i % 64, task->parameter);
    if (g_str_equal(task->spec.name, "update"))
        return 3 * CLEARED + task->parameter;
    if (g_str_equal(task->spec.name, "triad"))
        return rl_word(i, RL_SEED_A) + 3 * rl_word(i, RL_SEED_C);
    return rl_word(g_str_equal(task->spec.name, "gather") ? i * task->parameter : i, RL_SEED_A);
}

/* Clears `b`, runs the task, and checks windows spread from its first word to its last. */
static bool check_written(RlBench *bench, RlProbeTask *task, GError **error)
{
    enum {
        WINDOWS = 4
    };
    task->rounds = 1;
    size_t count = task->size / 4 / (g_str_equal(task->spec.name, "gather") ? task->parameter : 1);
    size_t firsts[WINDOWS];
    uint32_t words[WINDOW];
    for (size_t i = 0; i < WINDOW; i++)
        words[i] = CLEARED;
    for (size_t w = 0; w < WINDOWS; w++) {
        firsts[w] = (count - WINDOW) * w / (WINDOWS - 1);
        if (!rl_bench_put(bench, bench->b, firsts[w], words, WINDOW, error))
            return false;
    }
    if (!rl_bench_run(bench, task, error))
        return false;
    for (size_t w = 0; w < WINDOWS; w++) {
        if (!rl_bench_get(bench, bench->b, firsts[w], words, WINDOW, error))
            return false;
        for (size_t i = 0; i < WINDOW; i++)
            if (words[i] != expected_word(task, firsts[w] + i))
                return wrong(task, words[i], expected_word(task, firsts[w] + i), error);
    }
    return true;
}

uint32_t rl_check_line(const RlBench *bench)
{
    return bench->info->is_cpu ? (uint32_t)fmax(64, rl_device_value(bench->device, RL_KEY_SECTOR)) : 128;
}

/* Concurrent chases start at scattered lines, so that none hits on lines that another has just loaded. */
static bool check_walks(RlBench *bench, RlProbeTask *task, GError **error)
{
    uint32_t line_words = rl_check_line(bench) / 4, lines = (uint32_t)(task->size / 4 / line_words);
    size_t walks = rl_task_threads(task) * MAX(rl_kernel_define(&task->spec, "CHAINS"), 1);
    g_autofree uint32_t *places = g_new(uint32_t, walks);
    for (size_t walk = 0; walk < walks; walk++)
        places[walk] = rl_hash((uint32_t)walk) % lines * line_words;
    if (!rl_bench_put(bench, bench->out, 0, places, walks, error) || !rl_bench_run(bench, task, error) ||
        !rl_bench_get(bench, bench->out, 0, places, walks, error))
        return false;
    for (size_t walk = 0; walk < walks; walk++) {
        uint32_t line = rl_hash((uint32_t)walk) % lines;
        for (int step = 0; step < ROUNDS * RL_CHASE_STEPS; step++)
            line = rl_next_line(line, lines);
        if (places[walk] != line * line_words)
            return wrong(task, places[walk], (double)line * line_words, error);
    }
    return true;
}

/* The first thread and the last. */
static bool check_random(RlBench *bench, RlProbeTask *task, GError **error)
{
    size_t threads = rl_task_threads(task);
    g_autofree uint32_t *out = run_for_output(bench, task, threads, error);
    for (int end = 0; out && end < 2; end++) {
        uint32_t thread = end ? (uint32_t)threads - 1 : 0, expected = 0;
        for (uint32_t step = 0; step < ROUNDS * RL_RANDOM_STEPS; step++)
            expected += rl_word(rl_random_place(0, thread, step, (uint32_t)(task->size / 4)), RL_SEED_A);
        if (out[thread] != expected)
            return wrong(task, out[thread], expected, error);
    }
    return out != NULL;
}

bool rl_check_task(RlBench *bench, const RlProbeTask *task, GError **error)
{
    static const struct {
        const char *name;
        bool (*check)(RlBench *bench, RlProbeTask *task, GError **error);
    } checks[] = {
        {"peak", check_peak},           {"tensor", check_tensor},
        {"read", check_read},           {"write", check_written},
        {"copy", check_written},        {"triad", check_written},
        {"gather", check_written},      {"pattern", check_written},
        {"shared_read", check_shared},  {"shared_conflicts", check_shared},
        {"chase", check_walks},         {"shared_chase", check_walks},
        {"flight", check_walks},        {"special", check_peak},
        {"count_shared", check_counts}, {"count_global", check_counts},
        {"random_reads", check_random}, {"divider", check_peak},
        {"quotients", check_quotients}, {"update", check_written},
    };
    RlProbeTask brief = *task;
    brief.rounds = ROUNDS;
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++)
        if (g_str_equal(checks[i].name, task->spec.name))
            return checks[i].check(bench, &brief, error);
    return true; /* clock_load, whose only result is its time */
}
