/* Every importer: the seeds choose which. What it writes must load, and be fit to predict. */
#include "import/import.h"
#include "fuzz.h"
#include "workload/workloads.h"

static void check_devices(RlImport *import)
{
    GError *error = NULL;
    g_autoptr(GPtrArray) devices = rl_import_devices(import, "input", NULL, NULL, &error);
    if (!fuzz_outcome(devices != NULL, &error) || !devices)
        return;
    for (guint i = 0; i < devices->len; i++)
        fuzz_check_device(devices->pdata[i]);
}

static void check_workloads(RlImport *import)
{
    GError *error = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    if (!fuzz_outcome(rl_import_append_workloads(import, NULL, text, &error), &error))
        return;
    g_autoptr(RlWorkloads) workloads = rl_workloads_new(fuzz_context());
    rl_workloads_add_text(workloads, text->str, text->len, "imported", NULL, &error);
    g_assert_no_error(error);
    fuzz_check_workloads(workloads);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GError *error = NULL;
    g_autoptr(RlImport) import = rl_import_new(fuzz_context());
    if (!fuzz_outcome(rl_import_read(import, fuzz_file(data, size), &error), &error))
        return 0;
    if (rl_import_has_devices(import))
        check_devices(import);
    else
        check_workloads(import);
    return 0;
}
