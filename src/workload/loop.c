#include "workload/loop.h"

#include "core/limits.h"
#include "core/node.h"
#include "core/yaml_write.h"

#include <math.h>

const char *const rl_width_names[] = {"scalar", "128", "256", "512", NULL};

#define KEY(name, member, type, unit)                                           \
    {                                                                           \
        name, RL_VALUE_##type, offsetof(RlLoop, member), .dimension = RL_##unit \
    }
#define PIPE_KEYS(name, pipe)                                         \
    KEY(name ".scalar", flops[pipe][RL_WIDTH_SCALAR], AMOUNT, FLOPS), \
        KEY(name ".128", flops[pipe][RL_WIDTH_128], AMOUNT, FLOPS),   \
        KEY(name ".256", flops[pipe][RL_WIDTH_256], AMOUNT, FLOPS),   \
        KEY(name ".512", flops[pipe][RL_WIDTH_512], AMOUNT, FLOPS)

const RlStepKey rl_loop_keys[] = {
    KEY("file", file, TEXT, NUMBER),
    KEY("line", line, COUNT, NUMBER),
    KEY("binary", binary, TEXT, NUMBER),
    KEY("threads", threads, COUNT, NUMBER),
    KEY("cpu-time", cpu_seconds, AMOUNT, SECONDS),
    KEY("imbalance", imbalance, AMOUNT, NUMBER),
    PIPE_KEYS("fp64", RL_PIPE_FP64),
    PIPE_KEYS("fp32", RL_PIPE_FP32),
    PIPE_KEYS("fp16", RL_PIPE_FP16),
    PIPE_KEYS("bf16", RL_PIPE_BF16),
    KEY("fused", fused, AMOUNT, FLOPS),
    KEY("divides", divides, AMOUNT, FLOPS),
    KEY("instructions", instructions, AMOUNT, NUMBER),
    KEY("loaded", loaded, AMOUNT, BYTES),
    KEY("stored", stored, AMOUNT, BYTES),
    KEY("accesses", accesses, AMOUNT, NUMBER),
    {0},
};

static bool read_key(const RlScope *scope, const RlStepKey *key, const RlNode *node, RlLoop *loop, GError **error)
{
    void *member = G_STRUCT_MEMBER_P(loop, key->offset);
    if (key->type == RL_VALUE_TEXT)
        return (*(const char **)member = rl_node_text(node, error)) != NULL;
    if (key->type == RL_VALUE_COUNT)
        return rl_scope_count(scope, node, RL_MAX_COUNT, member, error);
    return rl_scope_amount(scope, node, key->dimension, RL_MAX_TOTAL, member, error);
}

const RlLoop *rl_loop_read(const RlScope *scope, const RlNode *map, GError **error)
{
    const char *names[G_N_ELEMENTS(rl_loop_keys)];
    const RlNode *entries[G_N_ELEMENTS(rl_loop_keys)];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        names[i] = rl_loop_keys[i].name;
    if (!rl_node_entries(map, names, entries, error))
        return NULL;
    RlLoop *loop = rl_yaml_allocate(scope->memory, sizeof *loop);
    for (size_t i = 0; names[i]; i++)
        if (entries[i] && !read_key(scope, &rl_loop_keys[i], entries[i], loop, error))
            return NULL;
    return loop;
}

char *rl_loop_format(const RlLoop *loop)
{
    GString *out = g_string_new("{");
    for (const RlStepKey *key = rl_loop_keys; key->name; key++) {
        const void *member = (const char *)loop + key->offset;
        const bool is_text = key->type == RL_VALUE_TEXT;
        if (is_text ? !*(const char *const *)member : *(const double *)member == 0)
            continue;
        g_string_append_printf(out, "%s%s: ", out->len > 1 ? ", " : "", key->name);
        const RlDimension shown = key->dimension == RL_SECONDS ? RL_SECONDS : RL_NUMBER;
        if (is_text)
            rl_yaml_append_text(out, *(const char *const *)member);
        else
            g_string_append(out, rl_format_exact(*(const double *)member, shown).text);
    }
    return g_string_free(g_string_append_c(out, '}'), FALSE);
}

const RlLoop *rl_step_loop(const RlStep *step)
{
    return rl_step_totals(step) ? step->kernel.loop : NULL;
}

bool rl_loop_is_too_short(const RlStep *step)
{
    return step->profiled * fmax(step->kernel.loop->threads, 1) < RL_LOOP_LEAST_SECONDS;
}

double rl_loop_flops_at(const RlLoop *loop, RlWidth width)
{
    double flops = 0;
    for (int pipe = 0; pipe < RL_LOOP_PIPES; pipe++)
        flops += loop->flops[pipe][width];
    return flops;
}

double rl_loop_flops(const RlLoop *loop)
{
    double flops = 0;
    for (RlWidth width = 0; width < RL_WIDTH_COUNT; width++)
        flops += rl_loop_flops_at(loop, width);
    return flops;
}

/* A file leaves out a 0. That is known only where nothing passed the level on its way from further out. */
double rl_loop_traffic(const RlStep *step, RlLevel level)
{
    const RlKernel *kernel = &step->kernel;
    const double dram = kernel->read + kernel->written, beyond = level == RL_LEVEL_L2 ? kernel->l3 + dram : dram;
    const double bytes = level == RL_LEVEL_L2 ? kernel->l2 : level == RL_LEVEL_L3 ? kernel->l3 : dram;
    return bytes > 0 || (kernel->counted && beyond == 0) ? bytes : NAN;
}

char *rl_loop_place(const RlLoop *loop)
{
    if (loop->file && loop->line > 0)
        return g_strdup_printf("%s:%.0f", loop->file, loop->line);
    return g_strdup(loop->file ? loop->file : loop->binary ? loop->binary : "");
}
