#include "trace/bursts.h"

#include <math.h>

enum {
    LONGEST_LAUNCH = 100000, /* nanoseconds that a host takes to issue a launch, even through an interpreter */
    CLOCK_SKEW = 2000,       /* between the host's times and the device's */
};

/* 0 if `to` is not later. */
static double time_between(uint64_t from, uint64_t to)
{
    return to > from ? (double)(to - from) : 0;
}

static double busy_time(const RlBursts *bursts)
{
    double busy = 0;
    for (int i = 0; i < bursts->count; i++)
        busy += bursts->held[i].exclusive;
    return busy;
}

static void release(RlBursts *bursts, RlOperationSink *sink, void *data)
{
    const double busy = busy_time(bursts);
    for (RlPlacedOperation *placed = bursts->held; placed < bursts->held + bursts->count; placed++) {
        placed->critical = fmin(placed->exclusive, bursts->waited);
        placed->slack = busy > 0 ? placed->exclusive * fmin(bursts->waited / busy, 1) : 0;
        sink(data, placed);
    }
    bursts->count = bursts->last_to_end = 0;
    bursts->waited = 0;
    bursts->has_wait = false;
    bursts->start = bursts->end;
}

static void hold(RlBursts *bursts, const RlPlacedOperation *placed, RlOperationSink *sink, void *data)
{
    bursts->held[bursts->count++] = *placed;
    if (bursts->count < RL_QUEUE_DEPTH)
        return;
    const double length = time_between(bursts->start, bursts->end);
    if (rl_is_device_bound(busy_time(bursts), length))
        bursts->waited = length;
    release(bursts, sink, data);
}

/* The length of the latest wait, if it ended after the work so far and before `time`. */
static double wait_returned_by(const RlBursts *bursts, uint64_t time)
{
    const bool has_returned = bursts->wait_end + CLOCK_SKEW > bursts->end && bursts->wait_end <= time;
    return has_returned ? time_between(bursts->wait_start, bursts->wait_end) : 0;
}

static void add_wait(RlBursts *bursts, const RlOperation *wait)
{
    if (wait->end <= bursts->wait_end)
        return;
    bursts->waited += time_between(MAX(wait->start, bursts->wait_end), MIN(wait->end, bursts->end));
    bursts->has_wait = true;
    bursts->returned += wait_returned_by(bursts, wait->start);
    if (wait->start >= bursts->wait_end)
        bursts->wait_start = wait->start;
    bursts->wait_end = wait->end;
}

static void add_allocation(RlBursts *bursts, const RlOperation *call)
{
    bursts->allocating += time_between(MAX(MAX(call->start, bursts->end), bursts->allocation_end), call->end);
    bursts->allocation_end = MAX(bursts->allocation_end, call->end);
}

/* Whether the host was waiting for `next` all through the gap before it, so that it had been issued already. */
static bool was_queued(const RlBursts *bursts, const RlOperation *next)
{
    return bursts->wait_start <= bursts->end && bursts->wait_end >= next->end;
}

/* A collector sees no wait in a synchronous copy, nor in a runtime that polls or takes a callback, as XLA does. The
 * sign of those is a host that falls silent, and is back soon after a far longer burst ends. */
static bool ends_in_unseen_wait(const RlBursts *bursts, double gap)
{
    const double length = time_between(bursts->start, bursts->end);
    if (!bursts->has_wait && gap >= LONGEST_LAUNCH && rl_is_device_bound(length, length + gap))
        return true;
    const RlOperation *last = bursts->last_to_end ? &bursts->held[bursts->last_to_end - 1].operation : NULL;
    return last && (last->blocks_host || (last->is_download && !bursts->has_wait));
}

/* For the part of a gap that neither an allocation nor a wait explains. */
static RlGap cause_of_gap(const RlOperation *next, double gap, bool follows_wait, bool is_queued)
{
    if (follows_wait || gap >= LONGEST_LAUNCH || next->kind == RL_OPERATION_PAUSE)
        return RL_GAP_HOST;
    if (next->blocks_host)
        return RL_GAP_SYNC;
    if (!next->in_graph)
        return RL_GAP_LAUNCH;
    return is_queued || gap < RL_SHORTEST_GAP ? RL_GAP_GRAPH : RL_GAP_HOST;
}

/* Without a wait, the host would have come back to its launches earlier by that wait's length. */
static void explain_gap(const RlBursts *bursts, RlPlacedOperation *placed)
{
    const RlOperation *next = &placed->operation;
    const bool is_queued = was_queued(bursts, next);
    const double unseen = ends_in_unseen_wait(bursts, placed->gap) ? time_between(bursts->start, bursts->end) : 0;
    const double waited = is_queued ? 0 : fmax(bursts->returned + wait_returned_by(bursts, next->end), unseen);
    double *idle_by = placed->idle_by;
    idle_by[RL_GAP_ALLOC] =
        fmin(placed->gap, fdim(bursts->allocating, time_between(next->start, bursts->allocation_end)));
    const double rest = placed->gap - idle_by[RL_GAP_ALLOC];
    idle_by[RL_GAP_SYNC] = fmin(rest, waited);
    idle_by[cause_of_gap(next, rest, waited > 0, is_queued)] += rest - idle_by[RL_GAP_SYNC];
}

static bool starts_burst(const RlBursts *bursts, const RlPlacedOperation *placed)
{
    const RlOperation *next = &placed->operation;
    /* A driver may set a synchronous copy up only when the work before it is done. */
    const double longest = next->blocks_host || next->is_download ? LONGEST_LAUNCH : RL_SHORTEST_GAP;
    return bursts->end == 0 || next->kind == RL_OPERATION_PAUSE ||
           (placed->gap >= longest && !was_queued(bursts, next));
}

/* Two kernels, or two copies, share the time that they overlap. Of a kernel and a copy, the first keeps it. */
static void share_overlap(RlBursts *bursts, RlPlacedOperation *placed)
{
    const RlOperation *next = &placed->operation;
    RlPlacedOperation *last = bursts->last_to_end ? &bursts->held[bursts->last_to_end - 1] : NULL;
    if (!last || last->operation.kind != next->kind)
        return;
    const double half = fmin(time_between(next->start, MIN(next->end, bursts->end)) / 2, last->exclusive);
    last->exclusive -= half;
    placed->exclusive += half;
}

static void add_to_device(RlBursts *bursts, RlPlacedOperation *placed, RlOperationSink *sink, void *data)
{
    const RlOperation *next = &placed->operation;
    placed->gap = bursts->end ? time_between(bursts->end, next->start) : 0;
    explain_gap(bursts, placed);
    const bool starts = starts_burst(bursts, placed);
    if ((starts || placed->gap > 0) && ends_in_unseen_wait(bursts, placed->gap))
        bursts->waited = time_between(bursts->start, bursts->end);
    if (starts) {
        release(bursts, sink, data);
        bursts->start = next->start;
    }
    const uint64_t from = MAX(next->start, bursts->end);
    if (rl_operation_is_work(next)) {
        placed->exclusive = time_between(from, next->end);
        bursts->elapsed += placed->exclusive;
        bursts->waited += time_between(from, MIN(next->end, bursts->wait_end));
        bursts->has_wait |= bursts->wait_end > from;
        share_overlap(bursts, placed);
    }
    bursts->elapsed += placed->gap;
    if (next->end <= bursts->end)
        return;
    bursts->end = next->end;
    bursts->last_to_end = bursts->count + 1;
    bursts->returned = 0;
    bursts->allocating = time_between(bursts->end, bursts->allocation_end);
}

void rl_bursts_add(RlBursts *bursts, const RlOperation *operation, RlOperationSink *sink, void *data)
{
    bursts->has_untimed |= operation->kind == RL_OPERATION_UNTIMED;
    if (operation->kind == RL_OPERATION_PAUSE && bursts->end == 0 && !bursts->has_untimed)
        return; /* the recording has not begun */
    const double after_end = bursts->end ? time_between(bursts->end, operation->start) : 0;
    RlPlacedOperation placed = {
        .operation = *operation,
        .elapsed = fdim(bursts->elapsed + after_end, time_between(operation->start, bursts->end)),
    };
    if (operation->kind == RL_OPERATION_WAIT)
        add_wait(bursts, operation);
    else if (operation->kind == RL_OPERATION_ALLOCATION)
        add_allocation(bursts, operation);
    else if (operation->kind != RL_OPERATION_UNTIMED)
        add_to_device(bursts, &placed, sink, data);
    hold(bursts, &placed, sink, data);
}

void rl_bursts_finish(RlBursts *bursts, RlOperationSink *sink, void *data)
{
    /* The recording ends with this work, whoever waits for it. */
    if (!bursts->has_wait || ends_in_unseen_wait(bursts, 0))
        bursts->waited = time_between(bursts->start, bursts->end);
    release(bursts, sink, data);
}
