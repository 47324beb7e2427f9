#include "profile/cpu/totals.h"

#include <math.h>

/* A row that ran natively for more of its time than this is marked as uncounted. */
static const double most_native_share = 0.25;
/* A thread with less than this share of the busiest one's time does not take part. */
static const double least_thread_share = 0.05;
/* The most that the module's instructions can cost, in seconds: about a cycle for a count, and four for a far branch.
 */
static const double most_exit_cost = 0.25e-9, most_far_branch_cost = 1e-9;

static void add_site(RlRowTotals *totals, const RlCpuSite *site, double scale)
{
    const RlInstruction *instruction = &site->instruction;
    RlLoop *loop = &totals->loop;
    const double executions = site->executions * scale, enabled = fdim(executions, site->masked_off * scale);
    const double flops = enabled * instruction->flops;
    *(instruction->pipe < RL_LOOP_PIPES ? &loop->flops[instruction->pipe][instruction->width] : &totals->tile_flops) +=
        flops;
    loop->fused += instruction->is_fused ? flops : 0;
    loop->divides += instruction->is_divide ? flops : 0;
    loop->instructions += executions;
    const double moves = instruction->is_repeated && site->repeats > 0 ? site->repeats * scale
                         : instruction->masks_memory                   ? enabled
                                                                       : executions;
    loop->loaded += moves * instruction->loaded;
    loop->stored += moves * instruction->stored;
    /* A string instruction moves whole lines. */
    loop->accesses += instruction->is_repeated ? moves * (instruction->loaded + instruction->stored) / RL_CACHE_LINE
                                               : executions * instruction->accesses;
}

static void add_time(RlCpuTime *sum, const RlCpuTime *time)
{
    *sum = (RlCpuTime){sum->counted + time->counted, sum->native + time->native, sum->added + time->added};
}

/* For each row, the RlCpuTime of each worker. */
static RlCpuTime *sum_times(const RlCpuRows *rows, const GPtrArray *workers, RlRowTotals *totals)
{
    RlCpuTime *times = g_new0(RlCpuTime, (size_t)rows->rows->len * workers->len + 1);
    for (guint w = 0; w < workers->len; w++) {
        const GPtrArray *threads = workers->pdata[w];
        for (guint t = 0; t < threads->len; t++) {
            GHashTableIter each;
            void *site, *value;
            g_hash_table_iter_init(&each, ((RlCpuThread *)threads->pdata[t])->times);
            while (g_hash_table_iter_next(&each, &site, &value)) {
                const guint row = rows->row_of_site[((const RlCpuSite *)site)->index];
                add_time(&times[(size_t)row * workers->len + w], value);
                add_time(&totals[row].time, value);
            }
        }
    }
    return times;
}

/* The wait for a mispredicted branch is sampled at its target, where the module counts. So time there that is more
 * than the counting can have cost is the program's own. */
static void give_back_waits(const RlCpuProgram *program, const RlCpuRows *rows, guint workers, RlCpuTime *times,
                            RlRowTotals *totals)
{
    g_autofree double *most_costs = g_new0(double, rows->rows->len);
    for (guint i = 0; i < program->sites->len; i++) {
        const RlCpuSite *site = program->sites->pdata[i];
        most_costs[rows->row_of_site[i]] +=
            site->instruction.is_far_branch ? site->executions * most_far_branch_cost : site->exits * most_exit_cost;
    }
    for (size_t row = 0; row < rows->rows->len; row++) {
        const double waits = fdim(totals[row].time.added, most_costs[row]);
        totals[row].time.counted += waits;
        for (RlCpuTime *time = times + row * workers; waits > 0 && time < times + (row + 1) * workers; time++)
            time->counted += waits * time->added / totals[row].time.added;
    }
}

/* Returns, for each row, what makes up for the work in windows, whose time says nothing. */
static double *sum_work(const RlCpuProgram *program, const RlCpuRows *rows, RlRowTotals *totals)
{
    const guint count = rows->rows->len;
    g_autofree double *executions = g_new0(double, count), *scales = g_new(double, count);
    const double window_seconds = rl_cpu_program_seconds(program, RL_CPU_IN_WINDOW);
    double in_windows = 0;
    for (guint i = 0; i < program->sites->len; i++) {
        const RlCpuSite *site = program->sites->pdata[i];
        RlRowTotals *row = &totals[rows->row_of_site[i]];
        executions[row - totals] += site->executions;
        row->in_windows += site->in_windows;
        in_windows += site->in_windows;
        for (RlServer server = 0; server < RL_SERVER_COUNT; server++)
            row->fetched[server] += site->fetched[server];
    }
    double *stretches = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        const double outside = executions[i] - totals[i].in_windows;
        stretches[i] = 1;
        /* A row that ran mostly in windows has no pace to go by, but it was no faster there. */
        if (outside > 0 && totals[i].in_windows > 0 && totals[i].time.counted > 0)
            stretches[i] += fmin(totals[i].in_windows / outside,
                                 (totals[i].in_windows < outside ? 1 : totals[i].in_windows / in_windows) *
                                     window_seconds / totals[i].time.counted);
        const double counted = totals[i].time.counted * stretches[i], native = totals[i].time.native;
        totals[i].is_counted = executions[i] > 0 && native <= most_native_share * (counted + native);
        scales[i] = totals[i].is_counted && counted > 0 ? 1 + native / counted : 1;
    }
    for (guint i = 0; i < program->sites->len; i++)
        add_site(&totals[rows->row_of_site[i]], program->sites->pdata[i], scales[rows->row_of_site[i]]);
    return stretches;
}

static void share_among_workers(RlRowTotals *totals, const RlCpuTime *times, guint count, double stretch, guint cpus)
{
    RlLoop *loop = &totals->loop;
    double busiest = 0;
    for (guint i = 0; i < count; i++) {
        busiest = fmax(busiest, times[i].counted * stretch + times[i].native);
        loop->cpu_seconds += times[i].counted * stretch + times[i].native;
    }
    for (guint i = 0; i < count; i++)
        loop->threads += times[i].counted * stretch + times[i].native > least_thread_share * busiest;
    loop->threads = fmax(loop->threads, 1);
    totals->seconds = fmax(busiest, loop->cpu_seconds / cpus);
}

static double balanced_seconds(const RlRowTotals *totals, guint cpus)
{
    return fmin(totals->loop.cpu_seconds / fmin(totals->loop.threads, cpus), totals->seconds);
}

/* Where a thread that is done early goes on with other work, no time is lost. That shows as a sum past the wall time.
 */
static void set_imbalances(RlRowTotals *totals, guint count, guint cpus, double wall)
{
    double balanced = 0, excess = 0;
    for (guint i = RL_ROW_OTHERS; i < count; i++) {
        balanced += balanced_seconds(&totals[i], cpus);
        excess += totals[i].seconds - balanced_seconds(&totals[i], cpus);
    }
    const double lost_share = excess > 0 ? fmin(fdim(wall, balanced) / excess, 1) : 0;
    for (guint i = RL_ROW_OTHERS; i < count; i++) {
        const double least = balanced_seconds(&totals[i], cpus);
        totals[i].seconds = least + (totals[i].seconds - least) * lost_share;
        totals[i].loop.imbalance = least > 0 && totals[i].loop.threads > 1 ? totals[i].seconds / least - 1 : 0;
    }
}

/* All but the CPU time and the spinning. Returns the CPU time with the counting's. */
static double describe_run(const GPtrArray *workers, RlRecording *recording)
{
    g_autoptr(GHashTable) pids = g_hash_table_new(NULL, NULL);
    double start = INFINITY, end = 0, all = 0;
    for (guint w = 0; w < workers->len; w++) {
        const GPtrArray *threads = workers->pdata[w];
        for (guint t = 0; t < threads->len; t++) {
            const RlCpuThread *thread = threads->pdata[t];
            g_hash_table_add(pids, GINT_TO_POINTER(thread->process->pid));
            start = fmin(start, thread->start);
            end = fmax(end, thread->end);
            all += rl_cpu_thread_seconds(thread);
        }
    }
    *recording = (RlRecording){.span = fdim(end, start), .threads = workers->len, .processes = g_hash_table_size(pids)};
    return all;
}

RlRowTotals *rl_cpu_totals(const RlCpuProgram *program, const RlCpuRows *rows, const GPtrArray *workers, guint cpus,
                           RlRecording *recording)
{
    const guint count = rows->rows->len;
    RlRowTotals *totals = g_new0(RlRowTotals, count);
    g_autofree RlCpuTime *times = sum_times(rows, workers, totals);
    give_back_waits(program, rows, workers->len, times, totals);
    g_autofree double *stretches = sum_work(program, rows, totals);
    const double with_counting = describe_run(workers, recording);
    for (guint i = 0; i < count; i++) {
        share_among_workers(&totals[i], times + (size_t)i * workers->len, workers->len, stretches[i], cpus);
        recording->cpu_seconds += totals[i].loop.cpu_seconds;
    }
    recording->spinning = totals[RL_ROW_WAITING].loop.cpu_seconds;
    recording->overhead = fdim(with_counting, recording->cpu_seconds);
    /* The counting held the run up by as much as it did each of the threads that were busy, on average. */
    const double busy_threads = recording->span > 0 ? fmax(with_counting / recording->span, 1) : 1;
    recording->span = fmax(recording->span - recording->overhead / busy_threads, recording->cpu_seconds / cpus);
    set_imbalances(totals, count, cpus, recording->span);
    return totals;
}
