/* Some drivers name only the chip, as in "gfx942:sramecc+:xnack-", where others name the product. */
#include "device/identify_entry.h"
#include "import/devices/facts.h"

#include <math.h>

/* Two drivers measure the same GPU to within this factor. */
static const double tolerance = 1.3;

static bool names_only_its_chip(const RlFacts *facts)
{
    return !facts->is_cpu && *facts->architecture && g_str_has_prefix(facts->name, facts->architecture);
}

static bool agree(const RlFacts *a, const RlFacts *b, RlKey key)
{
    const double first = a->figures[key].value, second = b->figures[key].value;
    return first == 0 || second == 0 || fmax(first, second) <= tolerance * fmin(first, second);
}

/* Whether nothing that is known of the two speaks against their being one GPU. */
static bool may_be_same(const RlFacts *chip, const RlIdentity *identity, const RlFacts *product, const RlDevice *entry)
{
    const double units = identity->specifications[RL_KEY_UNITS].value;
    return rl_device_has_architecture(entry, identity->entry) &&
           (units == 0 || units == rl_device_value(entry, RL_KEY_UNITS)) && agree(chip, product, RL_KEY_FP32) &&
           agree(chip, product, RL_KEY_DRAM_READ);
}

/* The one product that the chip may be, or NULL. */
static RlFacts *find_product(const RlImport *import, const RlFacts *chip, const RlDevice *const *entries)
{
    g_auto(RlIdentity) identity = rl_facts_identify(import->context, chip, NULL);
    RlFacts *found = NULL;
    for (guint i = 0; identity.entry && i < import->facts->len; i++) {
        if (!entries[i] || !may_be_same(chip, &identity, import->facts->pdata[i], entries[i]))
            continue;
        if (found)
            return NULL;
        found = import->facts->pdata[i];
    }
    return found;
}

/* NULL unless the facts name a GPU of the catalogue. */
static const RlDevice *product_entry(const RlContext *context, const RlFacts *facts)
{
    if (facts->is_cpu || names_only_its_chip(facts))
        return NULL;
    g_auto(RlIdentity) identity = rl_facts_identify(context, facts, NULL);
    return identity.entry && !identity.entry->is_architecture ? identity.entry : NULL;
}

void rl_import_merge_chips(RlImport *import)
{
    GPtrArray *all = import->facts;
    g_autofree const RlDevice **entries = NULL;
    g_autoptr(GPtrArray) merged = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        if (!names_only_its_chip(all->pdata[i]))
            continue;
        if (!entries) {
            entries = g_new(const RlDevice *, all->len);
            for (guint k = 0; k < all->len; k++)
                entries[k] = product_entry(import->context, all->pdata[k]);
        }
        RlFacts *product = find_product(import, all->pdata[i], entries);
        if (product) {
            rl_facts_merge(product, all->pdata[i]);
            g_ptr_array_add(merged, all->pdata[i]);
        }
    }
    for (guint i = 0; i < merged->len; i++)
        g_ptr_array_remove(all, merged->pdata[i]);
}
