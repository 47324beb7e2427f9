#include "api/request.h"

#include "api/candidates.h"
#include "api/cases.h"
#include "api/devices.h"
#include "api/untied.h"
#include "api/values.h"
#include "api/variants.h"
#include "core/names.h"
#include "device/load.h"
#include "import/import.h"
#include "workload/kinds.h"
#include "workload/network.h"
#include "workload/workloads.h"

#include <glib/gstdio.h>
#include <string.h>

/* A larger file among the words is taken for a workload without being read. */
enum {
    LARGEST_DEVICE_WORD = 256 << 10
};

/* Whether the word stands for one step: a kind, or a network. */
static bool is_inline_step(const RlContext *context, const char *word)
{
    g_autoptr(GPtrArray) names = rl_kind_names(context);
    rl_path_add_yaml_names(&context->paths, "networks", names);
    return g_ptr_array_find_with_equal_func(names, word, g_str_equal, NULL) || rl_network_is_named(context, word);
}

/* An inline step may leave a key that it needs to --vary. The first value then stands in until the sweep sets it, and
 * is kept out of the workload's name. */
static void add_stand_in(const RlRequest *request, GPtrArray *group, const RlSetting *first)
{
    const char *head = group->pdata[0];
    g_autofree char *prefix = g_strconcat(first->key, "=", NULL);
    g_autoptr(GString) name = g_string_new(head);
    bool is_named = false;
    for (guint i = 1; i < group->len; i++) {
        const char *word = group->pdata[i];
        if (g_str_has_prefix(word, prefix))
            return;
        is_named |= g_str_has_prefix(word, "name=");
        g_string_append(g_string_append_c(name, ' '), word);
    }
    if (rl_word_is_yaml(head) || rl_request_is_device_key(first->key) ||
        !(rl_workloads_has_step(request->workloads, head) || is_inline_step(request->context, head)))
        return;
    if (!is_named && !rl_name_equal(first->key, "name"))
        g_ptr_array_add(group, g_strconcat("name=", name->str, NULL));
    g_ptr_array_add(group, g_strconcat(prefix, first->value, NULL));
}

/* Whether it is a workload with its settings, "fft length=4096", as against one setting or a file. */
static bool is_phrase(const char *word)
{
    const char *space = word + strcspn(word, " =");
    return *space == ' ' && strchr(space, '=') && !g_file_test(word, G_FILE_TEST_EXISTS);
}

static bool take_as_device(RlRequest *request, const char *word)
{
    GStatBuf file;
    bool small_file = g_stat(word, &file) == 0 && S_ISREG(file.st_mode) && file.st_size <= LARGEST_DEVICE_WORD;
    g_autoptr(RlDevice) device = small_file ? rl_device_load(request->context, word, NULL) : NULL;
    if (!device || (rl_device_value(device, RL_KEY_FP32) <= 0 && rl_device_value(device, RL_KEY_DRAM_READ) <= 0))
        return false;
    g_ptr_array_add(request->devices, g_steal_pointer(&device));
    return true;
}

/* Adds one workload, or a file of them: the first word, with the settings that are the others. Empties `group`. */
static bool add_group(RlRequest *request, GPtrArray *group, GError **error)
{
    if (group->len == 0)
        return true;
    for (size_t i = 0; i < request->varied_count; i++)
        add_stand_in(request, group, &g_array_index(request->settings, RlSetting, i));
    g_ptr_array_add(group, NULL);
    const char *const *words = (const char *const *)group->pdata;
    bool is_added;
    if (rl_word_is_yaml(*words)) {
        char source[32];
        g_snprintf(source, sizeof source, "workload %zu", rl_workloads_count(request->workloads) + 1);
        is_added = rl_workloads_add_text(request->workloads, *words, strlen(*words), source, words + 1, error);
    } else if (rl_workloads_has_step(request->workloads, *words)) {
        is_added = rl_workloads_add_step(request->workloads, *words, words + 1, error);
    } else {
        is_added = rl_import_add_workloads(request->workloads, words, error);
    }
    g_ptr_array_set_size(group, 0);
    return is_added;
}

/* A setting joins the group; any other word starts the next. */
static bool add_to_group(RlRequest *request, GPtrArray *group, const char *word, bool is_setting, GError **error)
{
    if (!is_setting && !add_group(request, group, error))
        return false;
    g_ptr_array_add(group, g_strdup(word));
    return true;
}

static bool add_phrase(RlRequest *request, GPtrArray *group, const char *phrase, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    rl_values_split(phrase, ' ', words);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (*word && !add_to_group(request, group, word, strchr(word, '='), error))
            return false;
    }
    return true;
}

/* A shell turns `-d node*.yaml` into one option and many words, so a device file among the words is a device. */
static bool add_word(RlRequest *request, GPtrArray *group, const char *word, GError **error)
{
    if (rl_word_is_yaml(word))
        return add_to_group(request, group, word, false, error);
    if (is_phrase(word))
        return add_phrase(request, group, word, error);
    bool is_setting = rl_workloads_is_override(word);
    return (!is_setting && take_as_device(request, word)) || add_to_group(request, group, word, is_setting, error);
}

static bool add_words(RlRequest *request, const char *const *words, GError **error)
{
    g_autoptr(GPtrArray) group = g_ptr_array_new_with_free_func(g_free);
    for (; words && *words; words++)
        if (!add_word(request, group, *words, error))
            return false;
    return add_group(request, group, error);
}

/* The devices that the workloads were profiled or measured on, each once. */
static bool add_default_devices(RlRequest *request, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < rl_workloads_count(request->workloads); i++) {
        const RlWorkload *workload = rl_workloads_get(request->workloads, i);
        if (workload->profiled_on) {
            if (g_hash_table_add(seen, workload->profiled_on->name))
                g_ptr_array_add(request->devices, rl_device_copy(workload->profiled_on));
            continue;
        }
        for (size_t entry = 0; entry < workload->measured.count; entry++) {
            const char *spec = workload->measured.items[entry].device;
            if (spec && g_hash_table_add(seen, (char *)spec) &&
                !rl_devices_add(request->context, request->devices, spec, error))
                return false;
        }
    }
    return request->devices->len > 0 ||
           rl_fail(error, RL_ERROR_USAGE,
                   "name a device with -d, such as -d gtx-680, -d cuda:0 or -d cpu; `roofline devices` lists them");
}

bool rl_request_fail_no_workload(const RlContext *context, GError **error)
{
    g_autoptr(GPtrArray) shipped = rl_workload_shipped_names(context);
    g_ptr_array_add(shipped, NULL);
    g_autofree char *names = g_strjoinv(", ", (char **)shipped->pdata);
    return rl_fail(error, RL_ERROR_USAGE,
                   "name a workload: a file, a step such as `fft length=4096 batch=1000`, or one of %s", names);
}

static bool add_devices(RlRequest *request, const RlRequestParams *params, GError **error)
{
    if (params->takes_patterns)
        return rl_request_add_candidates(request, params->devices, error);
    for (const char *const *spec = params->devices; spec && *spec; spec++)
        if (!rl_devices_add(request->context, request->devices, *spec, error))
            return false;
    return true;
}

static bool load(RlRequest *request, const RlRequestParams *params, GError **error)
{
    /* Workloads come first: a mistake in one should not wait for the probe of an attached device. */
    if (!add_words(request, params->words, error))
        return false;
    if (rl_workloads_count(request->workloads) == 0 && !params->workload_is_optional)
        return rl_request_fail_no_workload(request->context, error);
    g_autoptr(GPtrArray) from_words = g_steal_pointer(&request->devices);
    request->devices = rl_device_array_new();
    if ((params->devices || from_words->len == 0) && !add_devices(request, params, error))
        return false;
    g_ptr_array_extend_and_steal(request->devices, g_steal_pointer(&from_words));
    return request->devices->len > 0 || add_default_devices(request, error);
}

RlRequest *rl_request_new(const RlContext *context, const RlRequestParams *params, GError **error)
{
    g_autoptr(RlRequest) request = g_new(RlRequest, 1);
    *request = (RlRequest){
        .context = context,
        .devices = rl_device_array_new(),
        .ranks_devices = params->takes_patterns,
        .workloads = rl_workloads_new(context),
        .variant_devices = rl_device_array_new(),
        .settings = g_array_new(FALSE, FALSE, sizeof(RlSetting)),
        .refusals = g_array_new(FALSE, FALSE, sizeof(RlRefusal)),
        .strings = g_string_chunk_new(1024),
        .measured = g_array_new(FALSE, TRUE, sizeof(RlMeasured)),
    };
    if (!rl_request_read_variants(request, params->vary, error) || !load(request, params, error) ||
        !rl_request_tie_profiles(request, error) || !rl_request_make_cases(request, error) ||
        (!params->ignores_measured && !rl_request_attach_measured(request, params->measured, error)))
        return NULL;
    return g_steal_pointer(&request);
}

void rl_request_free(RlRequest *request)
{
    g_free(request->study.cases);
    g_free(request->study.devices);
    g_ptr_array_unref(request->devices);
    rl_workloads_free(request->workloads);
    g_ptr_array_unref(request->variant_devices);
    g_array_unref(request->settings);
    g_array_unref(request->refusals);
    g_string_chunk_free(request->strings);
    g_array_unref(request->measured);
    g_free(request->summaries);
    g_free(request);
}
