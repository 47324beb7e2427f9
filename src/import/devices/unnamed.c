/* Reports that do not name their device, as STREAM, or that cut its name short, as nvidia-smi's table. */
#include "device/catalogue.h"
#include "import/devices/facts.h"

#include <string.h>

/* ECC and the driver keep up to this share of a card's memory, and datasheets may mean 10^9 bytes by a GB. */
static const double least_memory_share = 0.86, most_memory_share = 1.08;

/* Its letters and digits, without the words that drivers put before some names and not others. */
static char *model_of(RlRegexes *regexes, const char *name)
{
    char *letters = g_regex_replace_literal(rl_regex(regexes, "NVIDIA|[^a-z0-9]"), name, -1, 0, "", 0, NULL);
    for (char *at = letters; *at; at++)
        *at = g_ascii_tolower(*at);
    return letters;
}

static bool completes(const RlFacts *cut, const char *name, double memory)
{
    g_autofree char *start = model_of(cut->regexes, cut->name), *whole = model_of(cut->regexes, name);
    const double reported = cut->figures[RL_KEY_MEMORY].value;
    const bool has_its_memory = reported == 0 || memory == 0 ||
                                (reported > least_memory_share * memory && reported < most_memory_share * memory);
    return has_its_memory && g_str_has_prefix(whole, start) && strlen(whole) > strlen(start);
}

static bool may_describe(const RlFacts *unnamed, const RlFacts *other)
{
    if (other->naming != RL_NAMING_WHOLE && (unnamed->naming != RL_NAMING_NONE || other == unnamed))
        return false;
    if (unnamed->naming == RL_NAMING_CUT)
        return !other->is_cpu && completes(unnamed, other->name, other->figures[RL_KEY_MEMORY].value);
    return unnamed->naming == RL_NAMING_NONE || other->is_cpu;
}

void rl_import_merge_unnamed(RlImport *import)
{
    GPtrArray *all = import->facts;
    for (RlNaming naming = RL_NAMING_CUT; naming <= RL_NAMING_NONE; naming++) {
        for (guint i = all->len; i-- > 0;) {
            const RlFacts *unnamed = all->pdata[i];
            RlFacts *found = NULL;
            guint count = 0;
            for (guint k = 0; unnamed->naming == naming && count < 2 && k < all->len; k++) {
                if (may_describe(unnamed, all->pdata[k])) {
                    found = all->pdata[k];
                    count++;
                }
            }
            if (count == 1) {
                rl_facts_merge(found, unnamed);
                g_ptr_array_remove_index(all, i);
            }
        }
    }
}

const RlDevice *rl_facts_complete_name(const RlContext *context, const RlFacts *facts, GError **error)
{
    g_autoptr(GPtrArray) devices = rl_catalogue_shipped(context, "");
    g_autoptr(GString) ids = g_string_new(NULL);
    const RlDevice *found = NULL;
    guint count = 0;
    for (guint i = 0; i < devices->len; i++) {
        const RlDevice *device = devices->pdata[i];
        if (device->is_cpu || !completes(facts, device->name, rl_device_value(device, RL_KEY_MEMORY)))
            continue;
        found = device;
        if (++count <= 6)
            g_string_append_printf(ids, "%s%s", count == 1 ? ", which may be " : " or ",
                                   count < 6 ? device->id : "others");
    }
    if (count == 1)
        return found;
    rl_fail(error, RL_ERROR_INPUT,
            "nvidia-smi's table cuts the name '%s' short%s; use the output of `nvidia-smi -q`, or name the GPU with "
            "`roofline import FILE -d DEVICE`",
            facts->name, ids->str);
    return NULL;
}
