#include "core/limits.h"
#include "core/names.h"
#include "core/node.h"
#include "data/step.h"

#include <math.h>
#include <string.h>

/* One step's entries, in the order of its kind's keys. */
typedef struct {
    const RlScope *scope;
    const RlKind *kind;
    const RlNode *map;
    const RlNode *entries[RL_MAX_STEP_KEYS];
} Reader;

static const RlNode *entry(const Reader *reader, const char *key)
{
    for (int i = RL_COMMON_END; reader->kind->keys[i]; i++)
        if (reader->entries[i] && strcmp(reader->kind->keys[i], key) == 0)
            return reader->entries[i];
    return NULL;
}

static bool require(const Reader *reader, const char *key, GError **error)
{
    return entry(reader, key) || rl_node_fail(reader->map, error, "%s needs '%s'", reader->kind->name, key);
}

/* Where only a whole number makes sense, "4.096" and "1.000" are thousands, as much of the world writes them. */
static bool check_thousands(const RlNode *node, GError **error)
{
    const char *dot = strchr(node->text, '.');
    if (dot && dot - node->text <= 3 && strlen(dot) == 4 && strspn(node->text, G_CSET_DIGITS ".") == strlen(node->text))
        return rl_node_fail(node, error, "'%s' is ambiguous; write a whole number without a separator", node->text);
    return true;
}

static bool read_amount(const RlScope *scope, const RlNode *node, RlDimension dimension, double most, double *value,
                        GError **error)
{
    if (!node)
        return true;
    if (!rl_node_value(node, scope->params, scope->param_count, dimension, value, error))
        return false;
    if (dimension != RL_NUMBER && !check_thousands(node, error))
        return false;
    if (*value < 1 / RL_MAX_TOTAL)
        *value = 0;
    return *value <= most || rl_node_fail(node, error, "%g is more than the limit of %g", *value, most);
}

bool rl_scope_count(const RlScope *scope, const RlNode *node, double most, double *value, GError **error)
{
    if (!node)
        return true;
    if (!read_amount(scope, node, RL_NUMBER, most, value, error))
        return false;
    if (!check_thousands(node, error))
        return false;
    double whole = round(*value);
    if (whole < 1 || fabs(*value - whole) > 1e-9 * whole)
        return rl_node_fail(node, error, "expected a whole number from 1, not %.10g%s", *value,
                            *value > 1 ? "; ceil() rounds up" : "");
    *value = whole;
    return true;
}

static bool read_count(const Reader *reader, const char *key, double *value, GError **error)
{
    return rl_scope_count(reader->scope, entry(reader, key), RL_MAX_COUNT, value, error);
}

/* Leaves `choice` as it is where the key is absent. */
static bool read_choice(const Reader *reader, const char *key, const char *const *names, int *choice, GError **error)
{
    if (entry(reader, key))
        *choice = rl_node_choice(entry(reader, key), names, error);
    return *choice >= 0;
}

static bool check_total(const Reader *reader, double total, GError **error)
{
    return total <= RL_MAX_TOTAL ||
           rl_node_fail(reader->map, error, "the sizes multiply to %g, more than the limit of %g", total, RL_MAX_TOTAL);
}

/* A number, a list of extents, or extents as in "512x512". */
static bool read_extents(const Reader *reader, const RlNode *length, RlFft *fft, GError **error)
{
    bool is_list = length->kind == RL_NODE_LIST;
    bool crossed = length->kind == RL_NODE_SCALAR && g_ascii_isdigit(*length->text) && strchr(length->text, 'x') &&
                   strspn(length->text, G_CSET_DIGITS "x ") == strlen(length->text);
    g_auto(GStrv) parts = crossed ? g_strsplit(length->text, "x", RL_FFT_MAX_RANK + 1) : NULL;
    guint rank = is_list ? length->count : crossed ? g_strv_length(parts) : 1;
    if (rank < 1 || rank > RL_FFT_MAX_RANK)
        return rl_node_fail(length, error, "expected 1 to %d extents", RL_FFT_MAX_RANK);
    fft->rank = (int)rank;
    for (guint i = 0; i < rank; i++) {
        RlNode extent = is_list ? length->items[i] : *length;
        if (crossed)
            extent.text = parts[i];
        if (!rl_scope_count(reader->scope, &extent, RL_MAX_COUNT, &fft->extents[i], error))
            return false;
    }
    return true;
}

static bool read_fft(const Reader *reader, RlStep *step, GError **error)
{
    RlFft *fft = &step->fft;
    *fft = (RlFft){.extents = {1, 1, 1}, .batch = 1};
    int transform = RL_TRANSFORM_C2C;
    if (!require(reader, "length", error) || !read_extents(reader, entry(reader, "length"), fft, error) ||
        !read_count(reader, "batch", &fft->batch, error) ||
        !read_choice(reader, "transform", rl_transform_names, &transform, error))
        return false;
    fft->transform = (RlTransform)transform;
    if (step->implementation != RL_IMPLEMENTATION_LIBRARY)
        return rl_node_fail(entry(reader, "implementation"), error, "an fft's implementation is 'library'");
    if (step->precision >= RL_PRECISION_FP8 || step->precision == RL_PRECISION_TF32)
        return rl_node_fail(entry(reader, "precision"), error, "an fft's precision is fp64, fp32, fp16 or bf16");
    return check_total(reader, fft->extents[0] * fft->extents[1] * fft->extents[2] * fft->batch, error);
}

static bool read_matmul(const Reader *reader, RlMatmul *matmul, GError **error)
{
    enum {
        LARGEST_TILE = 32
    };
    *matmul = (RlMatmul){.batch = 1, .tile = 16};
    return require(reader, "m", error) && require(reader, "n", error) && require(reader, "k", error) &&
           read_count(reader, "m", &matmul->m, error) && read_count(reader, "n", &matmul->n, error) &&
           read_count(reader, "k", &matmul->k, error) && read_count(reader, "batch", &matmul->batch, error) &&
           rl_scope_count(reader->scope, entry(reader, "tile"), LARGEST_TILE, &matmul->tile, error) &&
           check_total(reader, matmul->m * matmul->n * matmul->k * matmul->batch, error);
}

static bool read_pipes(const RlScope *scope, const RlNode *map, RlKernel *kernel, GError **error)
{
    const RlNode *entries[RL_PIPE_COUNT];
    double *by_pipe = rl_yaml_allocate(scope->memory, RL_PIPE_COUNT * sizeof *by_pipe);
    if (!rl_node_entries(map, rl_pipe_names, entries, error))
        return false;
    for (RlPipe pipe = 0; pipe < RL_PIPE_COUNT; pipe++) {
        if (!read_amount(scope, entries[pipe], RL_FLOPS, RL_MAX_TOTAL, &by_pipe[pipe], error))
            return false;
        kernel->flops += by_pipe[pipe];
    }
    kernel->by_pipe = by_pipe;
    return true;
}

/* Reads those entries of `map` that are among the first `fields` of a kernel. */
static bool read_fields(const RlScope *scope, const RlNode *map, size_t fields, RlKernel *kernel, GError **error)
{
    for (const RlField *field = rl_kernel_fields; field < rl_kernel_fields + fields; field++) {
        const RlNode *node = rl_node_get(map, field->key);
        double *value = G_STRUCT_MEMBER_P(kernel, field->offset);
        bool read = node && node->kind == RL_NODE_MAP && value == &kernel->flops
                        ? read_pipes(scope, node, kernel, error)
                    : field->is_count ? rl_scope_count(scope, node, RL_MAX_COUNT, value, error)
                                      : read_amount(scope, node, field->dimension, RL_MAX_TOTAL, value, error);
        if (!read)
            return false;
    }
    return true;
}

static bool read_kernel(const Reader *reader, RlKernel *kernel, GError **error)
{
    const RlNode *uncounted = entry(reader, "uncounted"), *estimated = entry(reader, "estimated");
    const RlNode *replayed = entry(reader, "replayed");
    return read_fields(reader->scope, reader->map, RL_KERNEL_FIELDS, kernel, error) &&
           (!replayed || rl_node_switch(replayed, &kernel->replayed, error)) &&
           (!uncounted || rl_node_switch(uncounted, &kernel->uncounted, error)) &&
           (!estimated || rl_node_switch(estimated, &kernel->estimated, error));
}

/* A key without a default is a size, and so a whole number from 1. */
static bool read_argument(const Reader *reader, const RlScope *kind_scope, const RlNode *fallback, double *value,
                          GError **error)
{
    const RlNode *given = entry(reader, fallback->key);
    if (fallback->kind == RL_NODE_SCALAR && rl_name_equal(fallback->text, "required"))
        return require(reader, fallback->key, error) &&
               rl_scope_count(reader->scope, given, RL_MAX_COUNT, value, error);
    return read_amount(given ? reader->scope : kind_scope, given ? given : fallback, RL_NUMBER, RL_MAX_COUNT, value,
                       error);
}

static bool read_formulas(const Reader *reader, RlStep *step, GError **error)
{
    enum {
        GIVEN = 2
    };
    const RlKind *kind = reader->kind;
    RlVariable *variables =
        rl_yaml_allocate(reader->scope->memory, (GIVEN + kind->defaults->count) * sizeof *variables);
    variables[0] = (RlVariable){"size", {rl_precision_size(step->precision), RL_NUMBER}};
    variables[1] = (RlVariable){"tuned", {step->implementation != RL_IMPLEMENTATION_NAIVE, RL_NUMBER}};
    RlScope scope = {.memory = reader->scope->memory, .params = variables, .param_count = GIVEN};
    for (guint32 i = 0; i < kind->defaults->count; i++, scope.param_count++) {
        variables[GIVEN + i].name = kind->defaults->items[i].key;
        if (!read_argument(reader, &scope, &kind->defaults->items[i], &variables[GIVEN + i].quantity.value, error))
            return false;
    }
    step->arguments = variables + GIVEN;
    step->argument_count = kind->defaults->count;
    const RlNode *known[RL_MAX_STEP_KEYS];
    if (!rl_node_entries(kind->kernel, rl_kind_find("kernel", NULL)->keys, known, error) ||
        !read_fields(&scope, kind->kernel, RL_KERNEL_FIELDS, &step->kernel, error))
        return rl_node_locate(reader->map, error);
    return read_fields(reader->scope, reader->map, RL_KERNEL_LAUNCH_FIELDS, &step->kernel, error);
}

static bool read_transfer(const Reader *reader, RlTransfer *transfer, GError **error)
{
    static const char *const hosts[] = {"pageable", "pinned", NULL};
    int host = 0;
    if (!require(reader, "bytes", error) || !read_choice(reader, "host", hosts, &host, error) ||
        !read_amount(reader->scope, entry(reader, "bytes"), RL_BYTES, RL_MAX_TOTAL, &transfer->bytes, error))
        return false;
    transfer->pinned = host == 1;
    if (transfer->bytes != floor(transfer->bytes) && transfer->bytes < 1000)
        return rl_node_fail(entry(reader, "bytes"), error, "expected a whole number of bytes, not %g", transfer->bytes);
    transfer->bytes = round(transfer->bytes);
    return true;
}

static bool read_common(const Reader *reader, RlStep *step, GError **error)
{
    const RlScope *scope = reader->scope;
    const RlNode *const *entries = reader->entries;
    int precision = (int)reader->kind->precision;
    int implementation = reader->kind->kernel ? RL_IMPLEMENTATION_NAIVE : RL_IMPLEMENTATION_LIBRARY;
    double stream = -1;
    if ((entries[RL_COMMON_NAME] && !rl_node_text(entries[RL_COMMON_NAME], error)) ||
        !rl_scope_count(scope, entries[RL_COMMON_COUNT], RL_MAX_COUNT, &step->count, error) ||
        !read_amount(scope, entries[RL_COMMON_STREAM], RL_NUMBER, RL_MAX_STREAMS - 1, &stream, error) ||
        !read_amount(scope, entries[RL_COMMON_PROFILED], RL_SECONDS, RL_MAX_COUNT, &step->profiled, error) ||
        !rl_measured_read(scope, entries[RL_COMMON_MEASURED], &step->measured, error) ||
        !read_choice(reader, "precision", rl_precision_names, &precision, error) ||
        !read_choice(reader, "implementation", rl_implementation_names, &implementation, error))
        return false;
    if (stream != floor(stream))
        return rl_node_fail(entries[RL_COMMON_STREAM], error, "expected a stream's number, from 0");
    if (entries[RL_COMMON_PROFILED] && !scope->profiled_on)
        return rl_node_fail(entries[RL_COMMON_PROFILED], error, "'profiled' needs the workload's 'profiled-on'");
    const RlNode *name = entries[RL_COMMON_NAME];
    step->name = name && *name->text ? name->text : step->kind;
    step->stream = (int)stream;
    step->precision = (RlPrecision)precision;
    step->implementation = (RlImplementation)implementation;
    return true;
}

static bool fail_kind(const RlNode *item, GError **error)
{
    if (item->kind != RL_NODE_MAP || item->count == 0)
        return rl_node_fail(item, error, "expected a step, such as 'fft: {length: 4096}'");
    g_autoptr(GPtrArray) names = rl_step_kind_names();
    g_ptr_array_add(names, NULL);
    return rl_node_fail_key(&item->items[0], "step", (const char *const *)names->pdata, error);
}

const RlKind *rl_step_open(RlYaml *memory, const RlNode *item, RlNode *keys, GError **error)
{
    for (guint32 i = 0; item->kind == RL_NODE_MAP && i < item->count; i++) {
        GError *broken = NULL;
        const RlKind *kind = rl_kind_find(item->items[i].key, &broken);
        if (broken) {
            g_propagate_error(error, broken);
            return NULL;
        }
        if (!kind)
            continue;
        if (!rl_node_expect(&item->items[i], RL_NODE_MAP, error))
            return NULL;
        *keys = item->items[i];
        keys->kind = RL_NODE_MAP;
        for (guint32 j = 0; j < item->count; j++) {
            const RlNode *beside = &item->items[j];
            if (j != i && (rl_node_get(keys, beside->key) || rl_kind_find(beside->key, NULL))) {
                rl_node_fail(beside, error, "'%s' is repeated, or lacks the '- ' that starts a step", beside->key);
                return NULL;
            }
            if (j != i)
                *keys = rl_node_with(memory, keys, beside);
        }
        return kind;
    }
    fail_kind(item, error);
    return NULL;
}

bool rl_step_read(const RlScope *scope, const RlNode *item, RlStep *step, GError **error)
{
    RlNode map;
    Reader reader = {.scope = scope, .kind = rl_step_open(scope->memory, item, &map, error), .map = &map};
    if (!reader.kind || !rl_node_entries(&map, reader.kind->keys, reader.entries, error))
        return false;
    step->type = reader.kind->type;
    step->kind = reader.kind->name;
    step->count = 1;
    if (!read_common(&reader, step, error))
        return false;
    switch (step->type) {
    case RL_STEP_FFT:
        return read_fft(&reader, step, error);
    case RL_STEP_MATMUL:
        return read_matmul(&reader, &step->matmul, error);
    case RL_STEP_KERNEL:
        return reader.kind->kernel ? read_formulas(&reader, step, error) : read_kernel(&reader, &step->kernel, error);
    default:
        return read_transfer(&reader, &step->transfer, error);
    }
}
