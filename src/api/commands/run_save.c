#include "api/commands/run_save.h"

#include "core/output.h"
#include "workload/override.h"
#include "workload/workload_save.h"

static void append_document(const RlContext *context, const RlResult *results, const RlOutcome *outcomes,
                            size_t devices, const char *folder, GString *out)
{
    g_autoptr(RlYaml) memory = rl_yaml_new();
    RlNode document = rl_document_moved(context, memory, results->subject->workload->document, folder);
    for (size_t i = 0; i < devices; i++)
        if (!outcomes[i].failure && results[i].measured)
            document =
                rl_document_with_measured(memory, &document, results[i].subject->device_label, results[i].measured);
    rl_document_append_yaml(&document, out);
}

bool rl_run_save(const RlContext *context, const RlStudy *study, const RlResult *results, const RlOutcome *outcomes,
                 const char *path, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *folder = rl_output_is_stream(path) ? NULL : g_path_get_dirname(path);
    for (size_t i = 0; i < rl_study_count(study); i += study->device_count)
        append_document(context, results + i, outcomes + i, study->device_count, folder, out);
    return rl_output_write(context, path, out, error);
}
