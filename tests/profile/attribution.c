/* Plants work in kernels, fills samples with what the hardware would have counted, and looks for that work again. */
#include "profile/sampling/attribution.h"
#include "core/file.h"
#include "profile/event.h"
#include "tests/support/support.h"

#include <malloc.h>

enum {
    MICROSECOND = 1000,
    INTERVAL = 50 * MICROSECOND,
    ORIGIN = 1000000000,
};

static const double cycles_a_nanosecond = 1.66;
static const char first[] = "first", second[] = "second";

typedef struct {
    RlActivity activity;
    double bytes, tensor_load; /* planted */
    uint32_t task;
} Launch;

typedef struct {
    GArray *launches; /* in the order of their starts */
    GArray *samples;
    RlAttribution *attribution;
} Run;

static Run new_run(void)
{
    return (Run){g_array_new(false, false, sizeof(Launch)), g_array_new(false, false, sizeof(RlSample)),
                 rl_attribution_new()};
}

static void clear_run(Run *run)
{
    g_array_unref(run->launches);
    g_array_unref(run->samples);
    rl_attribution_free(run->attribution);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static Launch *launch_at(const Run *run, guint index)
{
    return &g_array_index(run->launches, Launch, index);
}

static void add_launch(Run *run, const char *name, uint64_t start, uint64_t nanoseconds, double bytes)
{
    const Launch launch = {{.name = name, .start = ORIGIN + start, .end = ORIGIN + start + nanoseconds},
                           .bytes = bytes};
    g_array_append_val(run->launches, launch);
}

static void sample_until(Run *run, uint64_t end)
{
    for (uint64_t start = ORIGIN - INTERVAL; start < ORIGIN + end; start += INTERVAL)
        g_array_append_vals(run->samples, &(RlSample){.start = start, .end = start + INTERVAL}, 1);
}

/* The samples' clock is `offset` behind, and each count is off by up to `noise`. */
static void fill_samples(const Run *run, int64_t offset, double noise)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (guint s = 0, from = 0; s < run->samples->len; s++) {
        RlSample *sample = &g_array_index(run->samples, RlSample, s);
        const double length = (double)(sample->end - sample->start);
        double busy = 0;
        while (from < run->launches->len && launch_at(run, from)->activity.end + 1000000 < sample->start)
            from++;
        for (guint i = from; i < run->launches->len && launch_at(run, i)->activity.start < sample->end + offset; i++) {
            const Launch *launch = launch_at(run, i);
            const double overlap = fdim((double)MIN(launch->activity.end, sample->end + offset),
                                        (double)MAX(launch->activity.start, sample->start + offset));
            const double part = overlap / (double)(launch->activity.end - launch->activity.start) *
                                (1 + noise * g_rand_double_range(random, -1, 1));
            sample->values[RL_CHANNEL_DRAM_READ] += (float)(part * launch->bytes);
            sample->values[RL_CHANNEL_TENSOR] += (float)(part * launch->tensor_load);
            busy += overlap;
        }
        sample->values[RL_CHANNEL_CYCLES] = (float)(length * cycles_a_nanosecond);
        sample->values[RL_CHANNEL_BUSY] = (float)(fmin(busy, length) * cycles_a_nanosecond);
    }
}

static void add_samples(const Run *run)
{
    for (guint i = 0; i < run->samples->len; i++)
        rl_attribution_add_sample(run->attribution, &g_array_index(run->samples, RlSample, i));
}

/* All samples come first, as they may. */
static void attribute(const Run *run)
{
    add_samples(run);
    for (guint i = 0; i < run->launches->len; i++)
        launch_at(run, i)->task = rl_attribution_add_activity(run->attribution, &launch_at(run, i)->activity);
    rl_attribution_finish(run->attribution);
}

static const RlSampledWork *work_of(const Run *run, guint launch)
{
    return &g_array_index(rl_attribution_tasks(run->attribution), RlTask, launch_at(run, launch)->task).work;
}

static double bytes_of(const Run *run, guint launch)
{
    return work_of(run, launch)->values[RL_CHANNEL_DRAM_READ];
}

static int by_start(const void *a, const void *b)
{
    return ((const Launch *)a)->activity.start < ((const Launch *)b)->activity.start ? -1 : 1;
}

/* Keeps the recorded times alone. A kernel gets a rate of its own, and every third one loads the tensor cores. */
static Run read_transformer(void)
{
    const Run run = new_run();
    g_autoptr(GString) text =
        rl_file_read(test_source("tests/profile/traces/sampled-transformer.events"), 1 << 20, NULL);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    static const char names[256];
    RlEvent event;
    const uint64_t *numbers = event.numbers;
    for (char **line = lines; **line; line++) {
        if (rl_event_read(*line, "1 sample", 3, &event))
            g_array_append_vals(run.samples, &(RlSample){.start = numbers[1], .end = numbers[2]}, 1);
        if (!rl_event_read(*line, "1 kernel", 8, &event))
            continue;
        const double nanoseconds = (double)(numbers[3] - numbers[2]);
        const Launch launch = {
            {.name = names + numbers[4], .start = numbers[2], .end = numbers[3], .shape.grid = {numbers[5]}},
            .bytes = nanoseconds * (double)(500 + numbers[4] * 977 % 2500),
            .tensor_load = numbers[4] % 3 ? 0 : nanoseconds};
        g_array_append_val(run.launches, launch);
    }
    g_array_sort(run.launches, by_start);
    return run;
}

static void planted_work_is_found(const void *data)
{
    const int64_t offset = GPOINTER_TO_INT(data);
    g_auto(Run) run = read_transformer();
    fill_samples(&run, offset, 0.03);
    attribute(&run);
    assert_between((double)(rl_attribution_summary(run.attribution).offset - offset), -500, 500);
    const GArray *tasks = rl_attribution_tasks(run.attribution);
    g_autofree Launch *means = g_new0(Launch, tasks->len);
    for (guint i = 0; i < run.launches->len; i++) {
        const Launch *launch = launch_at(&run, i);
        means[launch->task].bytes += launch->bytes / g_array_index(tasks, RlTask, launch->task).count;
        means[launch->task].tensor_load += launch->tensor_load / g_array_index(tasks, RlTask, launch->task).count;
    }
    int checked = 0, seen = 0, within_errors = 0;
    for (guint i = 0; i < tasks->len; i++) {
        const RlTask *task = &g_array_index(tasks, RlTask, i);
        const double bytes = task->work.values[RL_CHANNEL_DRAM_READ], nanoseconds = task->seconds * 1e9;
        seen += task->work.is_seen;
        within_errors +=
            task->work.is_seen && fabs(bytes - means[i].bytes) < 2 * task->work.errors[RL_CHANNEL_DRAM_READ];
        if (task->seconds < 20e-6 || task->count < 10)
            continue;
        assert_near(bytes, means[i].bytes, 0.05);
        assert_between((task->work.values[RL_CHANNEL_TENSOR] - means[i].tensor_load) / nanoseconds, -0.03, 0.03);
        checked++;
    }
    g_assert_cmpint(checked, >=, 20);
    g_assert_cmpint(within_errors, >, seen * 9 / 10);
}

static void short_kernels_are_told_apart(void)
{
    g_auto(Run) run = new_run();
    const uint64_t period = 31013, rounds = 3000;
    for (uint64_t i = 0; i < rounds; i++) {
        add_launch(&run, first, i * period, 6000, 12e6);
        add_launch(&run, second, i * period + 7000, 9000, 3e6);
    }
    sample_until(&run, rounds * period);
    fill_samples(&run, 0, 0.03);
    attribute(&run);
    assert_near(bytes_of(&run, 0), 12e6, 0.03);
    assert_near(bytes_of(&run, 1), 3e6, 0.1);
}

/* The second kernel starts `delay` after the first, on another stream. */
static Run overlapping(uint64_t delay)
{
    Run run = new_run();
    const uint64_t period = 330017, rounds = 200;
    for (uint64_t i = 0; i < rounds; i++) {
        add_launch(&run, first, i * period, 200000, 300e6);
        add_launch(&run, second, i * period + delay, 200000, 50e6);
    }
    sample_until(&run, rounds * period);
    fill_samples(&run, 0, 0.03);
    attribute(&run);
    return run;
}

static void concurrent_kernels_are_told_apart(void)
{
    g_auto(Run) run = overlapping(40000);
    assert_near(bytes_of(&run, 0), 300e6, 0.02);
    assert_near(bytes_of(&run, 1), 50e6, 0.05);
}

static void inseparable_kernels_have_large_errors(void)
{
    g_auto(Run) run = overlapping(0);
    assert_near(bytes_of(&run, 0) + bytes_of(&run, 1), 350e6, 0.01);
    for (guint i = 0; i < 2; i++)
        g_assert_cmpfloat(work_of(&run, i)->errors[RL_CHANNEL_DRAM_READ], >, 0.25 * bytes_of(&run, i));
}

/* The second kernel's record comes seconds late, when the samples that hold its work have been passed on. */
static void a_late_kernel_is_not_blamed_on_others(void)
{
    g_auto(Run) run = new_run();
    const uint64_t period = 500000, rounds = 4000;
    add_launch(&run, second, 0, 200 * period, 1e11);
    for (uint64_t i = 0; i < rounds; i++)
        add_launch(&run, first, i * period, 100000, 1e7);
    sample_until(&run, rounds * period);
    fill_samples(&run, 0, 0);
    const Launch late = *launch_at(&run, 0);
    g_array_append_val(g_array_remove_index(run.launches, 0), late);
    attribute(&run);
    assert_near(bytes_of(&run, 0), 1e7, 0.01);
}

static void work_while_ours_rests_is_noticed(void)
{
    g_auto(Run) run = new_run();
    add_launch(&run, first, 0, 1000000, 1e9);
    add_launch(&run, second, 2000000, 900000, 1e9);
    sample_until(&run, 3000000);
    fill_samples(&run, 0, 0);
    g_array_set_size(run.launches, 1);
    attribute(&run);
    assert_near(bytes_of(&run, 0), 1e9, 0.01);
    assert_near(rl_attribution_summary(run.attribution).foreign, 900e-6, 0.01);
}

static size_t bytes_in_use(void)
{
    const struct mallinfo2 now = mallinfo2();
    return now.uordblks + now.hblkhd;
}

/* Half a minute of kernels whose shapes never repeat; the samples stop halfway. */
static void memory_is_bounded(void)
{
    g_auto(Run) run = new_run();
    const uint64_t launches = 1200000;
    const size_t before = bytes_in_use();
    for (uint64_t i = 0; i < launches; i++) {
        const uint64_t start = ORIGIN + i * INTERVAL / 2;
        const RlActivity launch = {
            .name = first, .start = start, .end = start + 9000 + i % 7 * 2000, .shape.grid = {i}};
        rl_attribution_add_activity(run.attribution, &launch);
        if (i % 2 == 0 && i < launches / 2)
            rl_attribution_add_sample(run.attribution, &(RlSample){start, start + INTERVAL, {[RL_CHANNEL_CYCLES] = 1}});
    }
    g_assert_cmpuint(rl_attribution_tasks(run.attribution)->len, <=, 30000);
    g_assert_cmpfloat(rl_attribution_summary(run.attribution).used, >, 14);
    g_assert_cmpuint(bytes_in_use(), <, before + (50 << 20));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/attribution/planted/same-clock", GINT_TO_POINTER(0), planted_work_is_found);
    g_test_add_data_func("/attribution/planted/clock-behind", GINT_TO_POINTER(13300), planted_work_is_found);
    g_test_add_data_func("/attribution/planted/clock-ahead", GINT_TO_POINTER(-121000), planted_work_is_found);
    g_test_add_func("/attribution/short", short_kernels_are_told_apart);
    g_test_add_func("/attribution/concurrent", concurrent_kernels_are_told_apart);
    g_test_add_func("/attribution/inseparable", inseparable_kernels_have_large_errors);
    g_test_add_func("/attribution/late", a_late_kernel_is_not_blamed_on_others);
    g_test_add_func("/attribution/foreign", work_while_ours_rests_is_noticed);
    g_test_add_func("/attribution/bounded", memory_is_bounded);
    return g_test_run();
}
