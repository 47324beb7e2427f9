#include "workload/measured.h"

#include "core/file.h"
#include "core/limits.h"
#include "core/names.h"
#include "core/node.h"
#include "device/catalogue.h"
#include "device/load.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool add_figure(RlMeasured *measured, RlQuantity figure, GError **error)
{
    RlDimension dimension = figure.dimension;
    if (dimension != RL_SECONDS && dimension != RL_BYTE_RATE && dimension != RL_FLOP_RATE && dimension != RL_HERTZ)
        return rl_fail(error, RL_ERROR_INPUT, "%s %s; expected a time or a rate, such as 3.1 ms, 63 GB/s or 27/s",
                       rl_format(figure.value, dimension).text,
                       dimension == RL_NUMBER ? "has no unit" : "is an amount");
    if (figure.value < 1 / RL_MAX_TOTAL || figure.value > RL_MAX_TOTAL)
        return rl_fail(error, RL_ERROR_INPUT, "a measured figure must be more than 0, and of a real size");
    if (measured->repeats++ == 0) {
        measured->dimension = dimension;
        measured->fastest = measured->slowest = figure.value;
    }
    if (dimension != measured->dimension)
        return rl_fail(error, RL_ERROR_INPUT, "repeats must be all times or all rates of one kind");
    double low = fmin(figure.value, fmin(measured->fastest, measured->slowest));
    double high = fmax(figure.value, fmax(measured->fastest, measured->slowest));
    measured->fastest = dimension == RL_SECONDS ? low : high;
    measured->slowest = dimension == RL_SECONDS ? high : low;
    return true;
}

static bool read_figures(const RlScope *scope, const RlNode *node, RlMeasured *measured, GError **error)
{
    bool is_list = node->kind == RL_NODE_LIST;
    if (rl_node_is_empty(node))
        return rl_node_check_key(node, error) &&
               rl_node_fail(node, error, "'%s' has no figure; inside braces, a device with what-ifs needs quotes",
                            node->key);
    measured->node = node;
    for (guint32 i = 0; i < (is_list ? node->count : 1); i++) {
        const RlNode *item = is_list ? &node->items[i] : node;
        RlQuantity figure;
        if (!rl_node_quantity(item, scope->params, scope->param_count, &figure, error))
            return false;
        if (!add_figure(measured, figure, error))
            return rl_node_locate(item, error);
    }
    return true;
}

bool rl_measured_parse(const char *text, RlMeasured *measured, GError **error)
{
    *measured = (RlMeasured){0};
    g_autoptr(RlYaml) list = *text == '[' ? rl_yaml_parse(text, strlen(text), RL_SOURCE_COMMAND_LINE, error) : NULL;
    if (*text == '[' && !list)
        return false;
    RlNode node = list ? *rl_yaml_document(list, 0) : (RlNode){.source = RL_SOURCE_COMMAND_LINE, .text = text};
    node.key = "--measured";
    bool read = read_figures(&(RlScope){0}, &node, measured, error);
    measured->node = NULL;
    return read;
}

bool rl_measured_read(const RlScope *scope, const RlNode *node, RlMeasuredList *list, GError **error)
{
    if (!node || rl_node_is_empty(node))
        return true;
    bool by_device = node->kind == RL_NODE_MAP;
    size_t count = by_device ? node->count : 1;
    RlMeasured *items = rl_yaml_allocate(scope->memory, count * sizeof *items);
    *list = (RlMeasuredList){items, count};
    /* Last first, so that the rest of a value cut at its comma is reported rather than the stump. */
    for (size_t i = count; i-- > 0;) {
        const char *profiled = scope->profiled_on ? scope->profiled_on->name : NULL;
        items[i].device = by_device ? node->items[i].key : profiled;
        items[i].of_profiled = profiled && strcmp(items[i].device, profiled) == 0;
        if (!read_figures(scope, by_device ? &node->items[i] : node, &items[i], error))
            return false;
    }
    return true;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* What-ifs in one spelling and order, so that "clock=72 MHz,ecc=off" equals "ECC=off,clock=0.072GHz". */
static char *normalise_what_ifs(const char *what_ifs)
{
    g_autofree char *lower = g_ascii_strdown(what_ifs, -1);
    g_auto(GStrv) items = g_strsplit(lower, ",", -1);
    for (char **item = items; *item; item++) {
        g_auto(GStrv) sides = g_strsplit(*item, "=", 2);
        RlQuantity quantity;
        if (!sides[0] || !sides[1])
            continue;
        bool is_number = rl_formula_evaluate(sides[1], NULL, 0, &quantity, NULL);
        RlText number = rl_format_exact(is_number ? quantity.value : 0, RL_NUMBER);
        g_free(*item);
        *item = g_strconcat(g_strstrip(sides[0]), "=", is_number ? number.text : g_strstrip(sides[1]), NULL);
    }
    qsort(items, g_strv_length(items), sizeof *items, by_text);
    return g_strjoinv(",", items);
}

/* What a key names. */
typedef struct {
    char *id;             /* NULL where the catalogue does not know it */
    const char *what_ifs; /* as typed, or NULL */
} Target;

static void clear_target(Target *target)
{
    g_free(target->id);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, clear_target)

static char *canonical_id(const char *name)
{
    return rl_file_looks_like_path(name) ? g_canonicalize_filename(name, NULL) : g_ascii_strdown(name, -1);
}

static Target resolve(const RlContext *context, const char *spec)
{
    Target target;
    g_autofree char *name = rl_device_spec_split(spec, &target.what_ifs);
    bool is_id = rl_device_is_attached_id(name) || rl_file_looks_like_path(name);
    const char *id = is_id ? name : rl_catalogue_id(context, name);
    target.id = id || rl_file_is_named(name) ? canonical_id(id ? id : name) : NULL;
    return target;
}

static bool same_what_ifs(const char *a, const char *b)
{
    if (!a || !b)
        return a == b;
    g_autofree char *plain_a = normalise_what_ifs(a), *plain_b = normalise_what_ifs(b);
    return strcmp(plain_a, plain_b) == 0;
}

static RlMatch match(const Target *key, const Target *wanted, const RlDevice *device)
{
    if (strcmp(key->id, wanted->id) == 0)
        return same_what_ifs(key->what_ifs, wanted->what_ifs) ? RL_MATCH_EXACT
               : key->what_ifs                                ? RL_MATCH_NONE
                                                              : RL_MATCH_BASE;
    return device->identity && !key->what_ifs && g_strcmp0(key->id, device->extends) == 0 ? RL_MATCH_MODEL
                                                                                          : RL_MATCH_NONE;
}

static bool fail_unknown(const RlContext *context, const RlMeasured *measured, GError **error)
{
    const char *what_ifs;
    g_autofree char *name = rl_device_spec_split(measured->device, &what_ifs);
    rl_device_free(rl_catalogue_find(context, name, error));
    return rl_node_locate(measured->node, error);
}

bool rl_measured_find(RlMeasuredList list, const RlDevice *device, RlMatch loosest, const RlMeasured **found,
                      GError **error)
{
    *found = NULL;
    if (list.count == 0)
        return true;
    g_auto(Target) wanted = {canonical_id(device->id), device->what_ifs};
    RlMatch best = RL_MATCH_NONE;
    for (const RlMeasured *item = list.items; item && item < list.items + list.count; item++) {
        g_auto(Target) key = item->device ? resolve(device->context, item->device) : (Target){0};
        RlMatch how = !item->device ? RL_MATCH_ANY_DEVICE : key.id ? match(&key, &wanted, device) : RL_MATCH_NONE;
        if (item->device && how == RL_MATCH_NONE && rl_name_equal(item->device, device->name))
            how = RL_MATCH_MODEL;
        else if (item->device && !key.id && !item->of_profiled)
            return fail_unknown(device->context, item, error);
        if (how < loosest)
            continue;
        if (how == best && how >= RL_MATCH_BASE)
            return rl_node_fail(item->node, error, "'%s' and '%s' are the same device; list repeats as [10 ms, 12 ms]",
                                (*found)->device, item->device);
        if (how > best) {
            best = how;
            *found = item;
        }
    }
    return true;
}

double rl_measured_seconds(const RlMeasured *measured, double value, double flops, double bytes, double items)
{
    if (measured->dimension == RL_SECONDS)
        return value;
    return (measured->dimension == RL_BYTE_RATE ? bytes : measured->dimension == RL_FLOP_RATE ? flops : items) / value;
}

double rl_measured_unkeyed_seconds(RlMeasuredList list)
{
    return list.count > 0 && !list.items->device && list.items->dimension == RL_SECONDS ? list.items->fastest : 0;
}
