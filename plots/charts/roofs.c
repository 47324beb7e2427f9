#include "plots/charts/roofs.h"

#include <math.h>
#include <string.h>

/* Roofs closer than this are drawn as one. */
#define SAME_ROOF 1.06

typedef struct {
    const char *name, *title;
    double value;
    RlKey key;
    bool chosen;
    bool is_ceiling;
    bool is_assumed; /* a cache's bandwidth that no probe or datasheet gave */
} Candidate;

double rl_roof_value(const RlDevice *device, RlKey key)
{
    return key == RL_KEY_DRAM_READ ? rl_device_bandwidth(device) : rl_device_value(device, key);
}

void rl_roofs_add_step(RlRoofs *roofs, const RlStepPrediction *step, bool needs_cache)
{
    roofs->seconds[rl_pipe_key(step->pipe)] += step->busy;
    roofs->seconds[rl_level_key(step->level)] += step->busy;
    roofs->fastest[step->pipe] = fmax(roofs->fastest[step->pipe], step->flops / step->busy);
    roofs->avoidable[step->pipe] = fmax(roofs->avoidable[step->pipe], step->avoidable);
    double dram_roof = step->flops / step->bytes * rl_roof_value(roofs->device, RL_KEY_DRAM_READ);
    roofs->near[rl_pipe_key(step->pipe)] |=
        step->bound == RL_BOUND_COMPUTE || 4 * dram_roof > rl_roof_value(roofs->device, rl_pipe_key(step->pipe));
    roofs->near[rl_level_key(step->level)] |= needs_cache;
}

static bool is_slope(const Candidate *candidate)
{
    return rl_keys[candidate->key].dimension == RL_BYTE_RATE;
}

static RlLevel level_of(const Candidate *slope)
{
    return (RlLevel)(slope->key - rl_level_key(0));
}

static void list_candidates(const RlRoofs *roofs, RlChart *chart, Candidate *candidates)
{
    Candidate *next = candidates;
    for (RlPipe pipe = 0; pipe < RL_PIPE_COUNT; pipe++) {
        const char *name = rl_pipe_names[pipe], *dot = strchr(name, '.');
        *next++ = (Candidate){name, dot ? rl_chart_text(chart, "tensor %s", dot + 1) : name, .key = rl_pipe_key(pipe)};
    }
    *next++ = (Candidate){"fp64.no-fma", "fp64 without FMA", .key = RL_KEY_FP64_NO_FMA};
    *next++ = (Candidate){"fp32.no-fma", "fp32 without FMA", .key = RL_KEY_FP32_NO_FMA};
    for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++)
        *next++ = (Candidate){rl_level_names[level], rl_level_title(level), .key = rl_level_key(level)};
    for (next = candidates; next < candidates + RL_KEYED_ROOFS; next++) {
        next->value = rl_roof_value(roofs->device, next->key);
        double update = rl_device_value(roofs->device, RL_KEY_DRAM_UPDATE);
        if (next->key == RL_KEY_DRAM_READ && fmin(roofs->highest_dram, update) > SAME_ROOF * next->value) {
            next->title = "DRAM, in place";
            next->value = update;
        }
        bool is_marked = is_slope(next) && roofs->marked_levels >> level_of(next) & 1;
        /* The model's assumption, which the points follow. */
        if (next->value == 0 && (roofs->seconds[next->key] > 0 || is_marked))
            next->value = roofs->device->machine.at[next->key];
        next->is_assumed = is_slope(next) && next->key != RL_KEY_DRAM_READ &&
                           roofs->device->figures[next->key].origin <= RL_ORIGIN_ESTIMATED;
    }
}

static Candidate *find(Candidate *candidates, RlKey key)
{
    while (candidates->key != key)
        candidates++;
    return candidates;
}

/* Of the slopes or the peaks whose `chosen` is as given, the one on which the work spends longest; or NULL. */
static Candidate *busiest(const RlRoofs *roofs, Candidate *candidates, bool slope, bool chosen)
{
    Candidate *best = NULL;
    for (Candidate *at = candidates; at < candidates + RL_KEYED_ROOFS; at++)
        if (is_slope(at) == slope && at->chosen == chosen && at->value > 0 && (chosen || roofs->near[at->key]) &&
            roofs->seconds[at->key] > (best ? roofs->seconds[best->key] : 0))
            best = at;
    return best;
}

/* The highest slope, or peak, that is near the work, or NULL. */
static Candidate *highest_near(const RlRoofs *roofs, Candidate *candidates, bool slope)
{
    Candidate *best = NULL;
    for (Candidate *at = candidates; at < candidates + RL_KEYED_ROOFS; at++)
        if (is_slope(at) == slope && roofs->near[at->key] && (!best || at->value > best->value))
            best = at;
    return best;
}

/* The roofs that keep every prediction below them; then others that come near the work, as many as stay legible.
 * False if there is no work. */
static bool choose_used(const RlRoofs *roofs, Candidate *candidates, size_t device_count)
{
    Candidate *peak = highest_near(roofs, candidates, false), *cache = highest_near(roofs, candidates, true);
    RlPipe fastest = 0;
    for (RlPipe pipe = 1; pipe < RL_PIPE_COUNT; pipe++)
        fastest = roofs->fastest[pipe] > roofs->fastest[fastest] ? pipe : fastest;
    if (roofs->fastest[fastest] == 0)
        return false;
    if (!peak || peak->value < roofs->fastest[fastest])
        peak = find(candidates, rl_pipe_key(fastest));
    peak->chosen = find(candidates, RL_KEY_DRAM_READ)->chosen = true;
    if (cache)
        cache->chosen = true;
    for (int slope = 0; slope < 2; slope++) {
        int room = device_count == 1 ? 4 : device_count == 2 && !slope;
        for (Candidate *next; room-- > 0 && (next = busiest(roofs, candidates, slope, false));)
            next->chosen = true;
    }
    return true;
}

/* A device by itself: its caches, and the precisions that are most used. */
static void choose_overview(Candidate *candidates)
{
    static const RlKey keys[] = {RL_KEY_FP64,        RL_KEY_FP32,       RL_KEY_TENSOR_TF32,
                                 RL_KEY_TENSOR_FP16, RL_KEY_TENSOR_FP8, RL_KEY_L1_READ,
                                 RL_KEY_L2_READ,     RL_KEY_L3_READ,    RL_KEY_DRAM_READ};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        find(candidates, keys[i])->chosen = true;
    find(candidates, RL_KEY_SHARED_READ)->chosen = find(candidates, RL_KEY_L1_READ)->value == 0;
}

/* Chooses the first of `keys` that the device has, unless a roof with their unit is chosen already. */
static bool ensure_one(Candidate *candidates, const RlKey *keys, size_t count)
{
    for (Candidate *at = candidates; at < candidates + RL_MAX_ROOFS; at++)
        if (at->chosen && at->value > 0 && rl_keys[at->key].dimension == rl_keys[keys[0]].dimension)
            return true;
    for (size_t i = 0; i < count; i++)
        if (find(candidates, keys[i])->value > 0)
            return find(candidates, keys[i])->chosen = true;
    return false;
}

static int by_value(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    if (first->value != second->value)
        return first->value < second->value ? 1 : -1;
    if (first->is_ceiling != second->is_ceiling)
        return first->is_ceiling - second->is_ceiling;
    return first->key != second->key ? (int)first->key - (int)second->key : g_strcmp0(first->title, second->title);
}

/* Integer pipes count operations, and a roof that merges them with floating-point ones keeps the axis's unit. */
static const char *describe(RlChart *chart, const char *titles, const Candidate *highest, double lowest, bool integer)
{
    RlDimension dimension = rl_keys[highest->key].dimension;
    RlText value = rl_chart_quantity(highest->value, dimension);
    g_autoptr(GString) text = g_string_new(value.text);
    if (dimension == RL_FLOP_RATE && highest->value >= 1e15 && highest->value < 1e16) /* like the peaks below it */
        g_string_printf(text, "%.0f TFLOP/s", highest->value / 1e12);
    if (integer)
        g_string_replace(text, "FLOP", "OP", 1);
    bool exact = strcmp(value.text, rl_chart_quantity(lowest, dimension).text) == 0;
    return rl_chart_text(chart, "%s %s%s", titles, highest->is_assumed ? "≈ " : exact ? "" : "≤ ", text->str);
}

/* Adds to the titles of roofs that are drawn as one: "tensor fp16/bf16, fp32", or "fp64 AVX2 or one core". */
static void append_title(GString *titles, const Candidate *roof)
{
    size_t first_word = strcspn(roof->title, " ") + 1;
    bool starts_alike = roof->title[first_word - 1] && strncmp(titles->str, roof->title, first_word - 1) == 0;
    bool tensor_again = starts_alike && g_str_has_prefix(roof->title, "tensor ") && !strchr(titles->str, ',');
    const char *joint = tensor_again ? "/" : roof->is_ceiling ? " or " : ", ";
    bool shares_word = tensor_again || (starts_alike && roof->is_ceiling && g_str_has_prefix(roof->title, roof->name));
    g_string_append_printf(titles, "%s%s", titles->len > 0 ? joint : "", roof->title + (shares_word ? first_word : 0));
}

static int collect(RlChart *chart, const Candidate *sorted, bool slope, RlRoof *roofs)
{
    int count = 0;
    g_autoptr(GString) titles = g_string_new(NULL);
    const Candidate *highest = NULL;
    bool integer = true;
    for (const Candidate *at = sorted; at < sorted + RL_MAX_ROOFS; at++) {
        if (!at->chosen || at->value == 0 || is_slope(at) != slope)
            continue;
        if (!highest || highest->value > at->value * SAME_ROOF) {
            highest = at;
            integer = true;
            g_string_truncate(titles, 0);
            count++;
        }
        append_title(titles, at);
        integer &= strstr(at->name, "int") != NULL;
        roofs[count - 1] =
            (RlRoof){describe(chart, titles->str, highest, at->value, integer), highest->value,
                     slope ? MAX(level_of(at), level_of(highest)) : 0, at->is_ceiling && highest->is_ceiling};
    }
    return count;
}

/* A convolution's flops count multiplies that Winograd's algorithm avoids. Where that lifts a point above every
 * peak, it gets the roof that holds for it. */
static void add_fewer_multiplies(RlRoofs *roofs, RlChart *chart)
{
    RlRoof best = {.value = roofs->peaks[0].value};
    for (RlPipe pipe = 0; pipe < RL_PIPE_COUNT && roofs->highest > roofs->peaks[0].value; pipe++) {
        double value = rl_roof_value(roofs->device, rl_pipe_key(pipe)) / (1 - roofs->avoidable[pipe]);
        if (roofs->avoidable[pipe] > 0 && isfinite(value) && value > best.value * SAME_ROOF)
            best = (RlRoof){rl_chart_text(chart, "%s with fewer multiplies %s", rl_pipe_names[pipe],
                                          rl_chart_quantity(value, RL_FLOP_RATE).text),
                            .value = value};
    }
    if (!best.text)
        return;
    memmove(roofs->peaks + 1, roofs->peaks, roofs->peak_count++ * sizeof best);
    roofs->peaks[0] = best;
}

/* What `choice` names replaces the usual peaks, or the usual slopes. A hierarchy has the slopes of its marks. */
static void choose(const RlRoofs *roofs, RlChart *chart, const RlRoofChoice *choice, size_t device_count,
                   Candidate *candidates)
{
    if (!choose_used(roofs, candidates, device_count) && device_count == 1 && !choice->has_peak && !choice->levels)
        choose_overview(candidates);
    for (Candidate *at = candidates; at < candidates + RL_KEYED_ROOFS; at++) {
        if (is_slope(at) ? choice->levels > 0 : choice->has_peak)
            at->chosen = choice->keys[at->key];
        else if (is_slope(at) && roofs->marked_levels)
            at->chosen = roofs->marked_levels >> level_of(at) & 1 || at->key == RL_KEY_DRAM_READ ||
                         (at->chosen && roofs->marked_levels == 1U << RL_LEVEL_DRAM);
        if (choice->keys[at->key] && !choice->is_all && at->value == 0)
            rl_chart_add_note(chart, rl_chart_text(chart, "%s has no %s figure", roofs->name, at->title));
    }
}

static bool has_ceiling(const RlDevice *device, RlCeiling ceiling)
{
    bool is_arm = device->vendor == RL_VENDOR_ARM || device->vendor == RL_VENDOR_APPLE;
    bool has_avx2 = !is_arm && device->machine.at[RL_KEY_WARP] * 32 >= RL_VECTOR_AVX2; /* a warp is its fp32 lanes */
    return device->is_cpu && (ceiling.vector_bits != RL_VECTOR_AVX2 || has_avx2);
}

static bool has_several_peaks(const Candidate *candidates)
{
    int peaks = 0;
    for (const Candidate *at = candidates; at < candidates + RL_KEYED_ROOFS; at++)
        peaks += at->chosen && at->value > 0 && !is_slope(at);
    return peaks > 1;
}

/* Ceilings stand under the busiest of fp64 and fp32, or under each of the two that the user named. */
static void add_ceilings(const RlRoofs *roofs, RlChart *chart, const RlRoofChoice *choice, Candidate *candidates)
{
    const RlDevice *device = roofs->device;
    RlPipe busier = roofs->seconds[RL_KEY_FP32] > roofs->seconds[RL_KEY_FP64] ? RL_PIPE_FP32 : RL_PIPE_FP64;
    bool names_pipe = !choice->is_all && (choice->keys[RL_KEY_FP64] || choice->keys[RL_KEY_FP32]);
    Candidate *next = candidates + RL_KEYED_ROOFS, *one_core = candidates + RL_MAX_ROOFS - 1;
    for (const RlNamedCeiling *at = choice->ceilings; at < choice->ceilings + choice->ceiling_count; at++) {
        if (!has_ceiling(device, at->limits)) {
            rl_chart_add_note(chart, rl_chart_text(chart, "%s has no such ceiling: %s", roofs->name, at->title));
            continue;
        }
        for (RlPipe pipe = RL_PIPE_FP64; pipe <= RL_PIPE_FP32; pipe++) {
            if (names_pipe ? !choice->keys[rl_pipe_key(pipe)] : pipe != busier)
                continue;
            Candidate *peak = find(candidates, rl_pipe_key(pipe));
            /* The engine's peak, which a ceiling is a share of, may be below the datasheet's that is drawn. */
            double share = rl_cpu_ceiling(&device->machine, pipe, at->limits) / device->machine.at[peak->key];
            peak->chosen = true;
            *next++ = (Candidate){peak->name,
                                  has_several_peaks(candidates) ? rl_chart_text(chart, "%s %s", peak->title, at->title)
                                                                : at->title,
                                  peak->value > 0 ? share * peak->value : 0,
                                  peak->key,
                                  true,
                                  .is_ceiling = true};
        }
        if (at->limits.cores > 0)
            *one_core = (Candidate){
                "dram", "DRAM one core",   rl_device_value(device, RL_KEY_DRAM_READ_ONE_CORE), RL_KEY_DRAM_READ,
                true,   .is_ceiling = true};
    }
}

bool rl_roofs_choose(RlRoofs *roofs, RlChart *chart, const RlRoofChoice *choice, size_t device_count, GError **error)
{
    static const RlKey usual_peaks[] = {RL_KEY_FP32,        RL_KEY_FP64,        RL_KEY_FP16,
                                        RL_KEY_TENSOR_FP16, RL_KEY_TENSOR_BF16, RL_KEY_INT32};
    Candidate candidates[RL_MAX_ROOFS] = {0};
    list_candidates(roofs, chart, candidates);
    choose(roofs, chart, choice, device_count, candidates);
    add_ceilings(roofs, chart, choice, candidates);
    bool has_peak = ensure_one(candidates, usual_peaks, G_N_ELEMENTS(usual_peaks));
    if (!has_peak || !ensure_one(candidates, (RlKey[]){RL_KEY_DRAM_READ}, 1))
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "%s has no figure for %s, which a roofline needs", roofs->name,
                       has_peak ? "dram.read" : "fp32 or fp64");

    const Candidate *main = busiest(roofs, candidates, false, true);
    main = main ? main : find(candidates, RL_KEY_FP32);
    double main_peak = main->chosen && main->value > 0 ? main->value : INFINITY;
    qsort(candidates, RL_MAX_ROOFS, sizeof(Candidate), by_value);
    roofs->peak_count = collect(chart, candidates, false, roofs->peaks);
    roofs->slope_count = collect(chart, candidates, true, roofs->slopes);
    roofs->ridge.y = roofs->peaks[0].value;
    for (int i = 1; i < roofs->peak_count && roofs->peaks[i].value >= main_peak; i++)
        roofs->ridge.y = roofs->peaks[i].value;
    int slowest = roofs->slope_count - 1;
    slowest -= slowest > 0 && roofs->slopes[slowest].is_ceiling;
    roofs->ridge.x = roofs->ridge.y / roofs->slopes[slowest].value;
    add_fewer_multiplies(roofs, chart);
    return true;
}
