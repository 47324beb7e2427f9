#include "data/measured.h"

#include "core/file.h"
#include "core/limits.h"
#include "core/names.h"
#include "core/node.h"
#include "data/catalogue.h"
#include "data/step.h"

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
        items[i].device = by_device ? node->items[i].key : NULL;
        items[i].of_profiled =
            by_device && scope->profiled_on && strcmp(items[i].device, scope->profiled_on->name) == 0;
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
    g_autofree char *lower = g_ascii_strdown(what_ifs ? what_ifs : "", -1);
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
    char *id; /* NULL where the catalogue does not know it */
    char *what_ifs;
} Target;

static char *canonical_id(const char *name)
{
    return rl_file_is_named(name) ? g_canonicalize_filename(name, NULL) : g_ascii_strdown(name, -1);
}

/* Remembered, since many workloads share a few keys. */
static const Target *resolve(const char *spec, bool is_id)
{
    static GMutex lock;
    static GHashTable *targets[2];
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (!targets[is_id])
        targets[is_id] = g_hash_table_new(g_str_hash, g_str_equal);
    Target *target = g_hash_table_lookup(targets[is_id], spec);
    if (target)
        return target;
    const char *what_ifs;
    g_autofree char *name = rl_device_spec_split(spec, &what_ifs);
    target = g_new0(Target, 1);
    target->what_ifs = normalise_what_ifs(what_ifs);
    if (is_id || rl_device_is_attached_id(name) || rl_file_is_named(name)) {
        target->id = canonical_id(name);
    } else {
        g_autoptr(RlDevice) device = rl_catalogue_find(name, NULL);
        target->id = device ? g_ascii_strdown(device->id, -1) : NULL;
    }
    g_hash_table_insert(targets[is_id], g_strdup(spec), target);
    return target;
}

typedef enum {
    FIT_NONE,
    FIT_ANY_DEVICE,
    FIT_MODEL, /* the catalogue entry of a probed device */
    FIT_BASE,
    FIT_EXACT,
} Fit;

static Fit fit(const Target *key, const Target *wanted, const RlDevice *device)
{
    if (strcmp(key->id, wanted->id) == 0)
        return strcmp(key->what_ifs, wanted->what_ifs) == 0 ? FIT_EXACT : *key->what_ifs ? FIT_NONE : FIT_BASE;
    return device->identity && !*key->what_ifs && g_strcmp0(key->id, device->extends) == 0 ? FIT_MODEL : FIT_NONE;
}

static bool fail_unknown(const RlMeasured *measured, GError **error)
{
    const char *what_ifs;
    g_autofree char *name = rl_device_spec_split(measured->device, &what_ifs);
    rl_device_free(rl_catalogue_find(name, error));
    return rl_node_locate(measured->node, error);
}

bool rl_measured_find(RlMeasuredList list, const RlDevice *device, const RlMeasured **found, GError **error)
{
    *found = NULL;
    if (list.count == 0)
        return true;
    g_autofree char *label = rl_device_label(device);
    const Target *wanted = resolve(label, true);
    Fit best = FIT_NONE;
    for (const RlMeasured *item = list.items; item < list.items + list.count; item++) {
        const Target *key = item->device ? resolve(item->device, false) : NULL;
        Fit how = !key ? FIT_ANY_DEVICE : key->id ? fit(key, wanted, device) : FIT_NONE;
        if (key && how == FIT_NONE && rl_name_equal(item->device, device->name))
            how = FIT_MODEL;
        else if (key && !key->id && !item->of_profiled)
            return fail_unknown(item, error);
        if (how == best && how >= FIT_BASE)
            return rl_node_fail(item->node, error, "'%s' and '%s' are the same device; list repeats as [10 ms, 12 ms]",
                                (*found)->device, item->device);
        if (how > best) {
            best = how;
            *found = item;
        }
    }
    return true;
}

double rl_measured_seconds(const RlMeasured *measured, double value, double flops, double bytes)
{
    if (measured->dimension == RL_SECONDS)
        return value;
    return (measured->dimension == RL_BYTE_RATE ? bytes : measured->dimension == RL_FLOP_RATE ? flops : 1) / value;
}
