#include "api/cases.h"
#include "api/runtimes.h"
#include "api/values.h"
#include "api/variants.h"
#include "core/limits.h"
#include "device/settings.h"
#include "models/engine/prediction.h"
#include "os/allowance.h"
#include "workload/measured.h"
#include "workload/workloads.h"

#include <math.h>
#include <string.h>

#define MOST_OF_MEMORY 0.75 /* the rest is for the report */
enum {
    ALWAYS_KEPT_BYTES = 16 << 20, /* below which the system is not asked */
    NODES_A_STEP = 6,             /* of the document that a variant copies, roughly */
};

/* A case for each device, from which the others are copied. Devices that share a name go by their labels. */
static RlCase *describe_devices(RlRequest *request)
{
    guint count = request->devices->len;
    RlCase *cases = g_new(RlCase, count);
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < count; i++) {
        const RlDevice *device = request->devices->pdata[i];
        const char *name =
            rl_request_keep(request, device->what_ifs ? g_strdup_printf("%s (%s)", device->name, device->what_ifs)
                                                      : g_strdup(device->name));
        cases[i] = (RlCase){.device = device, .device_name = name, .sweep = NAN};
        cases[i].device_label = rl_request_keep(request, rl_device_label(device));
        g_hash_table_insert(uses, (char *)name, GINT_TO_POINTER(g_hash_table_contains(uses, name)));
    }
    for (guint i = 0; i < count; i++) {
        if (g_hash_table_lookup(uses, cases[i].device_name))
            cases[i].device_name = cases[i].device_label;
        cases[i].label = cases[i].device_name;
    }
    return cases;
}

static bool apply_what_ifs(RlRequest *request, RlCase *subject, const char *what_ifs, GError **error)
{
    RlDevice *device = rl_device_copy(subject->device);
    g_ptr_array_add(request->variant_devices, device);
    if (!rl_device_apply_what_ifs(device, what_ifs, error))
        return false;
    subject->device = device;
    subject->device_label = rl_request_keep(request, rl_device_label(device));
    return true;
}

static bool is_changed(const RlRequest *request, const RlSetting *settings, const RlWorkload *original,
                       bool of_workload)
{
    g_auto(GStrv) words = rl_request_variant_words(request, settings, original, of_workload);
    return *words != NULL;
}

/* Within a series, the swept key changes either the workload or the devices, and all rows share the other. Comparisons
 * tell by that what differs. `first` is the series' first row. */
static bool apply_variant(RlRequest *request, RlCase *row, const RlCase *first, GError **error)
{
    const RlSetting swept[] = {{request->study.varied, row->value, row->sweep}, {0}};
    bool sweeps_workload = is_changed(request, swept, row->workload, true);
    g_auto(GStrv) words = rl_request_variant_words(request, row->settings, row->workload, false);
    g_autofree char *what_ifs = g_strjoinv(",", words);
    const RlWorkload *workload = row->workload;
    if (request->unkept_bytes == 0)
        workload = row != first && !sweeps_workload ? first->workload
                                                    : rl_request_vary_workload(request, request->workloads, row, error);
    for (size_t device = 0; workload && device < request->study.device_count; device++) {
        row[device].workload = workload;
        if (row != first && sweeps_workload) {
            row[device].device = first[device].device;
            row[device].device_label = first[device].device_label;
        } else if (*what_ifs && !apply_what_ifs(request, &row[device], what_ifs, error)) {
            return false;
        }
    }
    return workload != NULL;
}

static bool exceeds_memory(double bytes)
{
    double allowed = bytes < ALWAYS_KEPT_BYTES ? 0 : (double)rl_os_allowed_memory("/");
    return allowed > 0 && bytes > MOST_OF_MEMORY * allowed;
}

/* Sets `unkept_bytes`. Fails where even the varied devices are too many to keep. */
static bool plan_memory(RlRequest *request, GError **error)
{
    const RlStudy *study = &request->study;
    const RlSetting *settings = study->varied ? (const RlSetting *)request->settings->data : NULL;
    double rows = (double)(study->series_count * study->variant_count), steps = 0, devices = 0;
    for (size_t i = 0; i < rl_study_named_workloads(study); i++) {
        const RlWorkload *workload = rl_workloads_get(request->workloads, i);
        bool is_copied = settings && is_changed(request, settings, workload, true);
        size_t step_bytes = is_copied * (sizeof(RlStep) + NODES_A_STEP * sizeof(RlNode)) +
                            study->device_count * sizeof(RlStepPrediction);
        steps += (double)workload->step_count * rows * (double)step_bytes;
        devices += settings && is_changed(request, settings, workload, false) ? rows * (double)study->device_count : 0;
    }
    request->unkept_bytes = exceeds_memory(steps) ? steps : 0;
    return !exceeds_memory(devices * sizeof(RlDevice)) ||
           rl_fail(error, RL_ERROR_UNSUPPORTED,
                   "%.0f varied devices would take about %s, more memory than there is to spare", devices,
                   rl_format(devices * sizeof(RlDevice), RL_BYTES).text);
}

/* A figure was measured on one device. So one that names none serves only a study of one device, and one that names no
 * what-ifs serves a device that has some only if that is the study's one form of it. */
static void set_loosest_matches(RlStudy *study)
{
    RlCase *end = study->cases + rl_study_count(study);
    g_autoptr(GHashTable) first_labels = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) in_several_forms = g_hash_table_new(g_str_hash, g_str_equal);
    for (const RlCase *subject = study->cases; subject < end; subject++) {
        const char *first = g_hash_table_lookup(first_labels, subject->device->id);
        if (!first)
            g_hash_table_insert(first_labels, subject->device->id, (char *)subject->device_label);
        else if (strcmp(first, subject->device_label) != 0)
            g_hash_table_add(in_several_forms, subject->device->id);
    }
    bool has_one_device = g_hash_table_size(first_labels) == 1 && g_hash_table_size(in_several_forms) == 0;
    for (RlCase *subject = study->cases; subject < end; subject++) {
        bool is_one_of_several =
            subject->device->what_ifs && g_hash_table_contains(in_several_forms, subject->device->id);
        subject->loosest_match = has_one_device      ? RL_MATCH_ANY_DEVICE
                                 : is_one_of_several ? RL_MATCH_EXACT
                                                     : RL_MATCH_MODEL;
    }
}

static bool names_no_device(RlMeasuredList list)
{
    return list.count > 0 && !list.items->device;
}

static bool has_figure_for_no_device(const RlWorkload *workload)
{
    bool found = names_no_device(workload->measured);
    for (size_t i = 0; i < workload->step_count && !found; i++)
        found = names_no_device(workload->steps[i].measured);
    return found;
}

static void describe_row(const RlStudy *study, const RlWorkload *workload, RlCase *row)
{
    bool among_workloads = rl_study_named_workloads(study) > 1;
    for (size_t device = 0; device < study->device_count; device++) {
        row[device] = study->devices[device];
        row[device].workload = workload;
        row[device].among_workloads = among_workloads;
        row[device].title = workload->profiled_on && among_workloads && workload->document ? workload->document->source
                                                                                           : workload->name;
    }
    if (among_workloads && rl_study_count(study) == study->workload_count)
        row->label = row->title;
}

bool rl_request_make_cases(RlRequest *request, GError **error)
{
    RlStudy *study = &request->study;
    study->workload_count = rl_workloads_count(request->workloads) * study->series_count;
    study->device_count = request->devices->len;
    if (rl_study_count(study) > RL_MAX_WORKLOADS)
        return rl_fail(error, RL_ERROR_INPUT, "workloads, variants and devices make %zu cases; the limit is %d",
                       rl_study_count(study), RL_MAX_WORKLOADS);
    if (!plan_memory(request, error))
        return false;
    study->devices = describe_devices(request);
    study->cases = g_new(RlCase, rl_study_count(study));
    size_t combinations = study->series_count * study->variant_count;
    for (size_t i = 0; i < study->workload_count * study->variant_count; i++) {
        RlCase *row = &study->cases[i * study->device_count];
        describe_row(study, rl_workloads_get(request->workloads, i / combinations), row);
        if (!study->varied)
            continue;
        rl_request_name_variant(request, row, i % combinations);
        if (!apply_variant(request, row, row - i % study->variant_count * study->device_count, error)) {
            g_prefix_error(error, "--vary %s: ", row->variant);
            return false;
        }
    }
    if (request->unkept_bytes == 0)
        rl_request_suit_runtimes(request, request->workloads, study->cases, rl_study_count(study));
    set_loosest_matches(study);
    return true;
}

static bool attach_typed(RlRequest *request, const char *const *typed, GError **error)
{
    g_autoptr(GPtrArray) figures = g_ptr_array_new_with_free_func(g_free);
    for (; *typed; typed++)
        rl_values_split(*typed, ',', figures);
    size_t count = rl_study_count(&request->study);
    if (figures->len != count)
        return rl_fail(error, RL_ERROR_USAGE,
                       "--measured has %u figure%s for %zu case%s: give one for each device or variant, in order; "
                       "'-' leaves one out, and repeats go in brackets, as in [10ms,50ms]",
                       figures->len, figures->len == 1 ? "" : "s", count, count == 1 ? "" : "s");
    g_array_set_size(request->measured, count);
    for (size_t i = 0; i < count; i++) {
        const char *text = figures->pdata[i];
        RlMeasured *measured = &g_array_index(request->measured, RlMeasured, i);
        if (!*text || strcmp(text, "-") == 0)
            continue;
        if (!rl_measured_parse(text, measured, error)) {
            g_prefix_error(error, "--measured: ");
            return false;
        }
        request->study.cases[i].measured = measured;
    }
    return true;
}

bool rl_request_attach_measured(RlRequest *request, const char *const *typed, GError **error)
{
    if (typed)
        return attach_typed(request, typed, error);
    const RlCase *unassigned = NULL;
    for (size_t i = 0; i < rl_study_count(&request->study); i++) {
        RlCase *subject = &request->study.cases[i];
        if (!rl_measured_find(subject->workload->measured, subject->device, subject->loosest_match, &subject->measured,
                              error))
            return false;
        if (!unassigned && subject->loosest_match > RL_MATCH_ANY_DEVICE && has_figure_for_no_device(subject->workload))
            unassigned = subject;
    }
    if (unassigned)
        rl_context_warn(request->context,
                        "%s: a measured figure that names no device is left out, as there are several; write it as "
                        "measured: {DEVICE: FIGURE}",
                        unassigned->title);
    return true;
}
