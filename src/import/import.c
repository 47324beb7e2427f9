#include "device/catalogue.h"
#include "import/devices/facts.h"
#include "import/profiles/run.h"

#include <string.h>

RlImport *rl_import_new(const RlContext *context)
{
    RlImport *import = g_new0(RlImport, 1);
    import->context = context;
    import->regexes = rl_regexes_new();
    import->facts = g_ptr_array_new_with_free_func((GDestroyNotify)rl_facts_free);
    import->runs = g_ptr_array_new_with_free_func((GDestroyNotify)rl_profiled_run_free);
    import->notes = g_ptr_array_new_with_free_func(g_free);
    return import;
}

void rl_import_free(RlImport *import)
{
    g_ptr_array_unref(import->facts);
    g_ptr_array_unref(import->runs);
    g_ptr_array_unref(import->notes);
    g_clear_pointer(&import->operators, rl_workloads_free);
    rl_regexes_free(import->regexes);
    g_free(import);
}

bool rl_import_read(RlImport *import, const char *path, GError **error)
{
    g_autoptr(RlSource) source = rl_source_open(import->context, path, error);
    return source && rl_import_read_source(import, source, error);
}

bool rl_import_has_devices(const RlImport *import)
{
    return import->facts->len > 0;
}

bool rl_import_has_workloads(const RlImport *import)
{
    return import->runs->len > 0;
}

void rl_import_note(RlImport *import, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(import->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

const GPtrArray *rl_import_notes(const RlImport *import)
{
    return import->notes;
}

static char *letters_of(const char *name)
{
    GString *letters = g_string_new(NULL);
    for (; *name; name++)
        if (g_ascii_isalnum(*name))
            g_string_append_c(letters, g_ascii_tolower(*name));
    return g_string_free(letters, FALSE);
}

int rl_import_pick(const char *id, const char *pick, const GPtrArray *names, GError **error)
{
    guint64 number;
    if (g_ascii_string_to_unsigned(pick, 10, 0, names->len - 1, &number, NULL))
        return (int)number;
    g_autofree char *wanted = letters_of(pick);
    g_autoptr(GString) list = g_string_new(NULL);
    /* A lone digit is a device's number, and no part of a name. */
    const bool is_name = strlen(wanted) > 2 || strspn(wanted, G_CSET_DIGITS) < strlen(wanted);
    int found = -1;
    bool ambiguous = false;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *letters = letters_of(names->pdata[i]);
        g_string_append_printf(list, "\n  %s:%u  %s", id, i, (const char *)names->pdata[i]);
        if (!is_name || !strstr(letters, wanted))
            continue;
        ambiguous |= found >= 0 && strcmp(names->pdata[found], names->pdata[i]) != 0;
        found = found < 0 ? (int)i : found;
    }
    if (found >= 0 && !ambiguous)
        return found;
    rl_fail(error, RL_ERROR_INPUT, "'%s' is %s of the devices in %s:%s", pick, ambiguous ? "several" : "none", id,
            list->str);
    return -1;
}

static bool repeats_an_earlier(const GPtrArray *all, guint index)
{
    const RlFacts *facts = all->pdata[index];
    for (guint i = 0; i < index; i++) {
        const RlFacts *other = all->pdata[i];
        bool same = strcmp(other->name, facts->name) == 0 && other->ecc == facts->ecc &&
                    other->sockets == facts->sockets && other->cores == facts->cores;
        /* Cards of one model differ in how much memory the driver keeps. */
        for (RlKey key = 0; same && key < RL_KEY_COUNT; key++)
            same = key == RL_KEY_MEMORY || other->figures[key].value == facts->figures[key].value;
        if (same)
            return true;
    }
    return false;
}

static RlDevice *make_device(RlImport *import, guint index, const char *id, const RlDevice *given, GError **error)
{
    const RlFacts *facts = import->facts->pdata[index];
    g_autofree char *own_id = import->facts->len > 1 ? g_strdup_printf("%s:%u", id, index) : g_strdup(id);
    RlDevice *device = rl_facts_device(import->context, facts, given, own_id, error);
    for (guint i = 0; device && i < device->notes->len; i++)
        rl_import_note(import, "%s: %s", device->name, g_array_index(device->notes, RlNote, i).text);
    return device;
}

GPtrArray *rl_import_devices(RlImport *import, const char *id, const char *pick, const char *parent, GError **error)
{
    rl_import_merge_unnamed(import);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < import->facts->len; i++)
        g_ptr_array_add(names, ((RlFacts *)import->facts->pdata[i])->name);
    const int picked = pick ? rl_import_pick(id, pick, names, error) : 0;
    g_autoptr(RlDevice) given =
        parent && picked >= 0 ? rl_catalogue_find_datasheet(import->context, parent, error) : NULL;
    if (picked < 0 || (parent && !given))
        return NULL;
    g_autoptr(GPtrArray) devices = g_ptr_array_new_with_free_func((GDestroyNotify)rl_device_free);
    g_autoptr(GError) failure = NULL;
    for (guint i = 0; i < import->facts->len; i++) {
        if (pick ? i != (guint)picked : repeats_an_earlier(import->facts, i))
            continue;
        g_clear_error(&failure);
        RlDevice *device = make_device(import, i, id, given, &failure);
        if (device)
            g_ptr_array_add(devices, device);
        else
            rl_import_note(import, "a device is left out: %s", failure->message);
    }
    if (devices->len == 0) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    return g_steal_pointer(&devices);
}

char *rl_import_missing(const RlDevice *device)
{
    const bool computes = rl_device_value(device, RL_KEY_FP32) > 0 || rl_device_value(device, RL_KEY_FP64) > 0;
    const bool has_lanes = rl_device_value(device, RL_KEY_LANES_FP32) > 0;
    const bool has_units = rl_device_value(device, RL_KEY_UNITS) > 0;
    GString *missing = g_string_new(NULL);
    if (!computes && (!has_lanes || !has_units))
        g_string_append(missing, ",fp32=...GFLOP/s");
    else if (!computes)
        g_string_append(missing, ",clock=...MHz");
    if (rl_device_value(device, RL_KEY_DRAM_READ) == 0)
        g_string_append(missing, ",memory.bandwidth=...GB/s");
    return g_string_free(missing, missing->len == 0);
}
