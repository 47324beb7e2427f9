/* clpeak 2's JSON. */
#include "import/devices/clpeak.h"
#include "import/devices/foreign_json.h"

static RlFacts *find_device(RlImport *import, const json_t *item, GError **error)
{
    return rl_clpeak_device(import, rl_foreign_json_text(item, "backend"), rl_foreign_json_text(item, "device"), error);
}

static bool read_text(RlImport *import, const char *text, GError **error)
{
    json_auto_t *root = rl_foreign_json_load(import->regexes, text, error);
    size_t i, k;
    json_t *item, *property;
    json_array_foreach(json_object_get(root, "devices"), i, item)
    {
        RlFacts *facts = find_device(import, item, error);
        if (!facts)
            return false;
        json_array_foreach(json_object_get(item, "props"), k, property)
            rl_clpeak_property(facts, rl_foreign_json_text(property, "k"), rl_foreign_json_text(property, "v"));
    }
    json_array_foreach(json_object_get(root, "entries"), i, item)
    {
        RlFacts *facts = find_device(import, item, error);
        if (!facts)
            return false;
        rl_clpeak_result(facts, rl_foreign_json_text(item, "test"), rl_foreign_json_text(item, "metric"),
                         rl_foreign_json_text(item, "unit"), rl_foreign_json_number(json_object_get(item, "value")));
    }
    return root != NULL;
}

const RlDeviceFormat rl_format_clpeak_json = {"clpeak", "\"clpeak_version\"", read_text};
