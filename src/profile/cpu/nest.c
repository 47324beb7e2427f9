#include "profile/cpu/nest.h"

enum {
    LEAST_EXECUTIONS = 8, /* a rarer backward jump is more likely the return from an unlikely branch */
    LONGEST_SPIN = 128,   /* bytes */
};

static int by_size(const void *left, const void *right)
{
    const RlCodeLoop *a = left, *b = right;
    return (a->end - a->start > b->end - b->start) - (a->end - a->start < b->end - b->start);
}

static RlCodeLoop *first_holding(const GArray *loops, guint from, uint64_t start, uint64_t end)
{
    for (guint i = from; i < loops->len; i++) {
        RlCodeLoop *loop = &g_array_index(loops, RlCodeLoop, i);
        if (loop->start <= end && start <= loop->end)
            return loop;
    }
    return NULL;
}

RlCodeLoop *rl_nest_innermost(const GArray *loops, uint64_t offset)
{
    return first_holding(loops, 0, offset, offset);
}

RlCodeLoop *rl_nest_outer_in_source(const RlCodeLoop *loop)
{
    return loop->outer && g_strcmp0(loop->outer->line.function, loop->line.function) == 0 ? loop->outer : NULL;
}

GArray *rl_nest_find(const RlCpuProgram *program, RlCpuSite *const *sites, size_t count, const double *seconds)
{
    GArray *loops = g_array_new(false, false, sizeof(RlCodeLoop));
    RlElf *elf = rl_cpu_binary_elf(program, sites[0]->binary);
    for (size_t i = 0; i < count; i++) {
        RlCodeLoop loop = {.start = sites[i]->offset + sites[i]->instruction.jump, .end = sites[i]->offset};
        if (!sites[i]->jumps_back || sites[i]->executions < LEAST_EXECUTIONS || loop.start < sites[0]->offset)
            continue;
        if (elf && !program->elf_reader->find_line(elf, loop.end, loop.start, &loop.line))
            loop.line = (RlElfLine){0};
        g_array_append_val(loops, loop);
    }
    g_array_sort(loops, by_size);
    /* Compilers rotate loops, so an outer one may only overlap the inner. */
    for (guint i = 0; i < loops->len; i++) {
        RlCodeLoop *loop = &g_array_index(loops, RlCodeLoop, i);
        loop->outer = first_holding(loops, i + 1, loop->start, loop->end);
    }
    for (size_t i = 0; i < count; i++) {
        RlCodeLoop *loop = rl_nest_innermost(loops, sites[i]->offset);
        if (!loop)
            continue;
        loop->spins |= sites[i]->instruction.is_pause && loop->end - loop->start < LONGEST_SPIN;
        loop->own_seconds += seconds[sites[i]->index];
        for (; loop; loop = rl_nest_outer_in_source(loop))
            loop->seconds += seconds[sites[i]->index];
    }
    return loops;
}
