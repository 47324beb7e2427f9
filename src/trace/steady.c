/* Work is told apart by kernel and shape, or by size of copy, and weighed by its time on the device. */
#include "trace/steady.h"

#include <math.h>

/* A start-up does the run's usual work at under this share of the usual pace, */
static const double slow_pace = 0.5;
/* and so loses at least this share of the run. */
static const double least_loss = 0.01;
/* The work after this share may be a program's ending, which says nothing of its pace. */
static const double ending = 0.9;
/* In a steady state, any two thirds have this share of their work in common, and launches repeat. */
static const double least_in_common = 0.6, fewest_launches = 30, fewest_repeats = 5;
/* The largest shares of the run's work that a warm-up holds: in all; in work that never comes again; in one launch
 * shape of that; and in one that is launched so often that it is a phase of the program. */
static const double most_work = 0.25, most_unique = 0.15, most_of_one = 0.05, most_of_phase = 0.02, phase_launches = 20;

/* RlItemSums by work. */
static GArray *sum_by_work(const RlHistory *history, guint first, guint end)
{
    g_auto(RlStretch) stretch = rl_history_sum(history, first, end);
    GArray *by_work = g_array_new(false, true, sizeof(RlItemSums));
    for (guint i = 0; i < stretch.items->len; i++) {
        const RlItemSums *item = &g_array_index(stretch.items, RlItemSums, i);
        if (item->work == 0)
            continue;
        g_array_set_size(by_work, MAX(by_work->len, item->work + 1));
        RlItemSums *sums = &g_array_index(by_work, RlItemSums, item->work);
        sums->count += item->count;
        sums->time += item->time;
        sums->is_upload = item->is_upload;
    }
    return by_work;
}

static RlItemSums sums_of(const GArray *by_work, guint work)
{
    return work < by_work->len ? g_array_index(by_work, RlItemSums, work) : (RlItemSums){0};
}

static const RlStretch *stretch_at(const RlHistory *history, guint index)
{
    return &g_array_index(history->stretches, RlStretch, index);
}

/* Of all items, or only of those whose work is also in `among`. */
static double time_of(const GArray *items, const GArray *among)
{
    double time = 0;
    for (guint i = 0; i < items->len; i++) {
        const RlItemSums *item = &g_array_index(items, RlItemSums, i);
        time += !among || sums_of(among, item->work).count > 0 ? item->time : 0;
    }
    return time;
}

static double busy_time(const RlHistory *history, guint index)
{
    return stretch_at(history, index)->totals.span - stretch_at(history, index)->totals.idle;
}

/* The stretch in which `share` of the busy time from the stretch `first` on is reached. */
static guint stretch_reaching(const RlHistory *history, guint first, double share)
{
    double left = 0;
    for (guint i = first; i < history->stretches->len; i++)
        left += share * busy_time(history, i);
    guint index = first;
    for (; index + 1 < history->stretches->len && busy_time(history, index) < left; index++)
        left -= busy_time(history, index);
    return index;
}

/* The usual work and pace are those of the second half. The start-up ends where the run lags most behind a slow pace.
 */
static guint end_of_start_up(const RlHistory *history)
{
    const guint middle = stretch_reaching(history, 0, 0.5);
    g_autoptr(GArray) usual = sum_by_work(history, middle, history->stretches->len);
    g_auto(RlStretch) paced = rl_history_sum(history, middle, MAX(stretch_reaching(history, 0, ending), middle + 1));
    const double pace = time_of(paced.items, usual) / fmax(paced.totals.span, 1);
    double lag = 0, most_lag = 0, loss = 0, loss_then = 0;
    guint end = 0;
    for (guint i = 0; i < middle && pace > 0; i++) {
        const RlStretch *stretch = stretch_at(history, i);
        const double needed = time_of(stretch->items, usual) / pace;
        lag += stretch->totals.span - needed / slow_pace;
        loss += stretch->totals.span - needed;
        if (lag > most_lag) {
            most_lag = lag;
            loss_then = loss;
            end = i + 1;
        }
    }
    return loss_then >= least_loss * history->closed_span ? end : 0;
}

static double share_in_common(const GArray *a, const GArray *b)
{
    const double all_a = fmax(time_of(a, NULL), 1), all_b = fmax(time_of(b, NULL), 1);
    double common = 0;
    for (guint work = 0; work < a->len; work++)
        common += fmin(sums_of(a, work).time / all_a, sums_of(b, work).time / all_b);
    return common;
}

static bool repeats(const GArray *by_work)
{
    double launches = 0, distinct = 0;
    for (guint work = 0; work < by_work->len; work++) {
        launches += sums_of(by_work, work).count;
        distinct += sums_of(by_work, work).count > 0;
    }
    return launches >= fmax(fewest_launches, fewest_repeats * distinct);
}

static bool thirds_are_alike(const RlHistory *history, guint first)
{
    const guint second = stretch_reaching(history, first, 1.0 / 3), third = stretch_reaching(history, first, 2.0 / 3);
    g_autoptr(GArray) a = sum_by_work(history, first, second);
    g_autoptr(GArray) b = sum_by_work(history, second, third);
    g_autoptr(GArray) c = sum_by_work(history, third, history->stretches->len);
    return fmin(share_in_common(a, c), fmin(share_in_common(a, b), share_in_common(b, c))) >= least_in_common;
}

/* Uploads that never come again load the program's data, and do not count. */
static bool is_little(const GArray *before, const GArray *steady)
{
    const double all = time_of(before, NULL) + time_of(steady, NULL);
    double unique = 0, loading = 0;
    for (guint work = 0; work < before->len; work++) {
        const RlItemSums sums = sums_of(before, work);
        if (sums_of(steady, work).count > 0)
            continue;
        if (sums.is_upload) {
            loading += sums.time;
            continue;
        }
        if (sums.time > all * (sums.count >= phase_launches ? most_of_phase : most_of_one))
            return false;
        unique += sums.time;
    }
    return unique <= most_unique * all && time_of(before, NULL) - loading <= most_work * all;
}

RlSteadyState rl_history_steady_state(const RlHistory *history)
{
    const guint first = end_of_start_up(history);
    g_autoptr(GArray) before = sum_by_work(history, 0, first);
    g_autoptr(GArray) steady = sum_by_work(history, first, history->stretches->len);
    if (first == 0 || !repeats(steady) || !thirds_are_alike(history, first))
        return (RlSteadyState){0};
    return (RlSteadyState){first, is_little(before, steady)};
}
