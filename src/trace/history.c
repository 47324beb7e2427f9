#include "trace/history.h"

#include <math.h>

enum {
    MOST_STRETCHES = 128,
    MOST_SUMS = 300000,         /* in all the closed stretches */
    SHORTEST_STRETCH = 1000000, /* nanoseconds */
    CONTRAST_WEIGHT = 8, /* an idle stretch and a busy one merge as late as two alike of this many times their length */
};

void rl_stretch_clear(RlStretch *stretch)
{
    g_clear_pointer(&stretch->items, g_array_unref);
}

static void clear_stretch(void *stretch)
{
    rl_stretch_clear(stretch);
}

RlHistory rl_history_new(void)
{
    const RlHistory history = {.stretches = g_array_new(false, false, sizeof(RlStretch)),
                               .items = g_array_new(false, true, sizeof(RlItemSums))};
    g_array_set_clear_func(history.stretches, clear_stretch);
    return history;
}

RlHistory rl_history_copy(const RlHistory *history)
{
    RlHistory copy = rl_history_new();
    copy.closed_span = history->closed_span;
    copy.totals = history->totals;
    g_array_append_vals(copy.items, history->items->data, history->items->len);
    g_array_append_vals(copy.stretches, history->stretches->data, history->stretches->len);
    for (guint i = 0; i < copy.stretches->len; i++)
        g_array_ref(g_array_index(copy.stretches, RlStretch, i).items);
    return copy;
}

void rl_history_clear(RlHistory *history)
{
    g_array_unref(history->stretches);
    g_array_unref(history->items);
}

static void add_sums(RlItemSums *sums, const RlItemSums *more)
{
    sums->item = more->item;
    sums->work = more->work;
    sums->is_upload = more->is_upload;
    sums->count += more->count;
    sums->time += more->time;
    sums->size += more->size;
    sums->exclusive += more->exclusive;
    sums->critical += more->critical;
}

static void add_by_number(GArray *items, const RlItemSums *sums)
{
    if (sums->item >= items->len)
        g_array_set_size(items, sums->item + 1);
    add_sums(&g_array_index(items, RlItemSums, sums->item), sums);
}

/* Leaves out the items that nothing was added to. */
static GArray *pack(const GArray *by_number)
{
    GArray *items = g_array_new(false, false, sizeof(RlItemSums));
    for (guint i = 0; i < by_number->len; i++)
        if (g_array_index(by_number, RlItemSums, i).count > 0)
            g_array_append_val(items, g_array_index(by_number, RlItemSums, i));
    return items;
}

void rl_history_add(RlHistory *history, const RlItemSums *sums)
{
    add_by_number(history->items, sums);
}

static void add_totals(RlRecording *totals, const RlRecording *more)
{
    const double longest_gap = fmax(totals->longest_gap, more->longest_gap);
    for (const RlRecordingKey *key = rl_recording_keys; key->name; key++)
        if (!key->is_text)
            G_STRUCT_MEMBER(double, totals, key->offset) += G_STRUCT_MEMBER(double, more, key->offset);
    totals->longest_gap = longest_gap;
}

RlStretch rl_history_sum(const RlHistory *history, guint first, guint end)
{
    RlStretch sum = {0};
    g_autoptr(GArray) by_number = g_array_new(false, true, sizeof(RlItemSums));
    for (guint i = first; i < end; i++) {
        const RlStretch *stretch = &g_array_index(history->stretches, RlStretch, i);
        add_totals(&sum.totals, &stretch->totals);
        for (guint j = 0; j < stretch->items->len; j++)
            add_by_number(by_number, &g_array_index(stretch->items, RlItemSums, j));
    }
    sum.items = pack(by_number);
    return sum;
}

static double cost_of_merging(const RlRecording *a, const RlRecording *b)
{
    const double busy_a = 1 - a->idle / fmax(a->span, 1), busy_b = 1 - b->idle / fmax(b->span, 1);
    const double contrast = busy_a == busy_b ? 0 : fabs(busy_a - busy_b) / fmax(busy_a, busy_b);
    return (a->span + b->span) * (1 + CONTRAST_WEIGHT * contrast);
}

static void merge_cheapest(RlHistory *history)
{
    RlStretch *stretches = (RlStretch *)history->stretches->data;
    guint best = 0;
    for (guint i = 1; i + 1 < history->stretches->len; i++)
        if (cost_of_merging(&stretches[i].totals, &stretches[i + 1].totals) <
            cost_of_merging(&stretches[best].totals, &stretches[best + 1].totals))
            best = i;
    const RlStretch merged = rl_history_sum(history, best, best + 2);
    rl_stretch_clear(&stretches[best]);
    stretches[best] = merged;
    g_array_remove_index(history->stretches, best + 1);
}

static bool is_too_large(const RlHistory *history)
{
    size_t sums = 0;
    for (guint i = 0; i < history->stretches->len; i++)
        sums += g_array_index(history->stretches, RlStretch, i).items->len;
    return history->stretches->len > MOST_STRETCHES || (history->stretches->len > 2 && sums > MOST_SUMS);
}

void rl_history_close(RlHistory *history)
{
    const RlStretch closed = {history->totals, pack(history->items)};
    g_array_append_val(history->stretches, closed);
    history->closed_span += history->totals.span;
    history->totals = (RlRecording){0};
    g_array_set_size(history->items, 0);
    while (is_too_large(history))
        merge_cheapest(history);
}

void rl_history_close_if_due(RlHistory *history)
{
    if (history->totals.span >= fmax(SHORTEST_STRETCH, history->closed_span / MOST_STRETCHES))
        rl_history_close(history);
}
