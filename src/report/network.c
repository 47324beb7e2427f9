#include "report/network.h"

#include "models/explain/fit.h"
#include "models/explain/words.h"
#include "workload/network.h"

#include <math.h>

enum {
    NAME_WIDTH = 48 /* letters, of which the last say most */
};

typedef struct {
    const char *name;
    RlStepPrediction sum;
    double launches;
    bool is_unknown;
} Group;

/* In the order of their first steps. A step outside a network is a group of its own. */
static GArray *sum_groups(const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    const bool is_alone = rl_workload_network(workload) != NULL;
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < workload->step_count; i++) {
        const RlStep *step = &workload->steps[i];
        if (result->steps[i].runs == 0)
            continue;
        bool is_unknown = rl_step_is_unknown(step);
        const char *name = !step->layer             ? step->name
                           : is_alone || is_unknown ? step->layer->group
                                                    : step->layer->network->name;
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, name));
        if (place == 0) {
            place = g_array_append_vals(groups, &(Group){.name = name}, 1)->len;
            g_hash_table_insert(places, (char *)name, GUINT_TO_POINTER(place));
        }
        Group *group = &g_array_index(groups, Group, place - 1);
        rl_step_prediction_add(&group->sum, &result->steps[i]);
        group->launches += result->steps[i].runs * result->steps[i].kernels;
        group->is_unknown |= is_unknown;
    }
    return groups;
}

static RlText format_count(double count)
{
    static const struct {
        double worth;
        const char *word;
    } scales[] = {{1e9, " billion"}, {1e6, " million"}, {1, ""}};
    size_t scale = 0;
    while (scale + 1 < G_N_ELEMENTS(scales) && count < scales[scale].worth)
        scale++;
    RlText text;
    g_snprintf(text.text, sizeof text.text, "%.*g%s", *scales[scale].word ? 4 : 6, count / scales[scale].worth,
               scales[scale].word);
    return text;
}

bool rl_report_network(RlReport *report, const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    const RlNetwork *network = rl_workload_network(workload);
    if (!network)
        return false;
    double items = rl_workload_items(workload);
    g_autofree char *rate = rl_result_fit(result) == RL_FIT_CANNOT_RUN
                                ? g_strdup("")
                                : g_strdup_printf(": %s%s %s a second", network->unknown ? "at most " : "",
                                                  rl_format(items / result->prediction.seconds, RL_NUMBER).text,
                                                  network->is_training ? "samples" : "inferences");
    rl_report_say(report, RL_TONE_PLAIN, "It has %s parameters, and %s takes %s%s. At a batch of %.0f in %s, %s%s.",
                  format_count(network->parameters).text,
                  network->is_training ? "training on a sample" : "an inference", network->unknown ? "at least " : "",
                  rl_format(result->prediction.flops / items, RL_FLOPS).text, network->batch,
                  rl_precision_names[network->precision], network->is_fused ? "fused" : "unfused", rate);
    return true;
}

void rl_report_network_precision(RlReport *report, const RlResult *result)
{
    const RlNetwork *network = rl_workload_network(result->subject->workload);
    if (network && network->precision == RL_PRECISION_FP32 &&
        RL_SHAPE(const RlNetworkKeys, &network->step)->keeps_types)
        rl_report_say(report, RL_TONE_PLAIN,
                      "These are times in fp32, as the file has it. If your runtime may lower that, add "
                      "precision=tf32, fp16 or int8.");
}

static int by_time(const void *left, const void *right)
{
    const Group *a = left, *b = right;
    if (a->is_unknown != b->is_unknown)
        return b->is_unknown - a->is_unknown;
    return (b->sum.seconds > a->sum.seconds) - (b->sum.seconds < a->sum.seconds);
}

void rl_table_time_and_share(RlTable *table, double seconds, const RlResult *result, bool is_unknown)
{
    double share = seconds / result->prediction.seconds;
    if (is_unknown) {
        rl_table_number(table, seconds, RL_SECONDS, "unknown");
        rl_table_number(table, share, RL_NUMBER, "unknown");
    } else {
        rl_table_quantity(table, seconds, RL_SECONDS);
        rl_table_percent(table, share);
    }
}

static void add_row(RlTable *table, const Group *group, const RlResult *result)
{
    const RlStepPrediction *sum = &group->sum;
    bool is_known = !group->is_unknown && sum->busy > 0;
    RlBound bound = 0;
    for (RlBound other = 1; other < RL_BOUND_COUNT; other++)
        bound = sum->by_bound[other] > sum->by_bound[bound] ? other : bound;
    glong excess = g_utf8_strlen(group->name, -1) - NAME_WIDTH;
    rl_table_text(table, "%s%s", excess > 0 ? "..." : "", g_utf8_offset_to_pointer(group->name, MAX(excess, 0)));
    rl_table_count(table, group->launches > 0 ? group->launches : NAN);
    rl_table_time_and_share(table, sum->seconds, result, group->is_unknown);
    rl_table_known(table, is_known ? sum->flops / sum->busy : 0, RL_FLOP_RATE);
    rl_table_known(table, is_known ? sum->bytes / sum->busy : 0, RL_BYTE_RATE);
    rl_table_text(table, "%s", group->is_unknown ? "" : rl_bound_label(bound));
}

static void link_layers(RlTable *table, const RlWorkload *workload, const char *group)
{
    for (const RlStep *step = workload->steps; step < workload->steps + workload->step_count; step++)
        if (g_str_equal(rl_step_heading(step), group))
            rl_table_link(table, step);
}

void rl_report_layer_groups(RlReport *report, const RlResult *result, size_t limit)
{
    g_autoptr(GArray) groups = sum_groups(result);
    limit = rl_report_shows_all(report) ? G_MAXUINT : limit;
    g_autofree char *title =
        groups->len > limit ? g_strdup_printf("The %zu longest of %u groups of layers", limit, groups->len) : NULL;
    if (title)
        g_array_sort(groups, by_time);
    RlTable *table = rl_report_table(report, title ? title : "Where the time goes");
    rl_table_columns(table, "layers", "kernels", "time", "share", "compute", "bandwidth", "limited by", NULL);
    for (guint i = 0; i < MIN(groups->len, limit); i++) {
        add_row(table, &g_array_index(groups, Group, i), result);
        if (rl_report_shows_all(report))
            link_layers(table, result->subject->workload, g_array_index(groups, Group, i).name);
    }
}

void rl_json_network(RlJson *json, const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    const RlNetwork *network = rl_workload_network(workload);
    if (!network)
        return;
    rl_json_object(json, "network");
    rl_json_number(json, "parameters", network->parameters);
    rl_json_number(json, "batch", network->batch);
    rl_json_text(json, "precision", rl_precision_names[network->precision]);
    rl_json_number(json, "per_second", rl_workload_items(workload) / result->prediction.seconds);
    if (network->unknown)
        rl_json_text(json, "unknown", network->unknown);
    g_autoptr(GArray) groups = sum_groups(result);
    rl_json_array(json, "groups");
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        rl_json_object(json, NULL);
        rl_json_text(json, "name", group->name);
        rl_json_number(json, "kernels", group->launches);
        rl_json_number(json, "seconds", group->is_unknown ? NAN : group->sum.seconds);
        rl_json_number(json, "flops", group->is_unknown ? NAN : group->sum.flops);
        rl_json_number(json, "bytes", group->is_unknown ? NAN : group->sum.bytes);
        rl_json_end(json);
    }
    rl_json_end(json);
    rl_json_end(json);
}

RlStepPrediction rl_step_as_stated(const RlStep *step, const RlStepPrediction *predicted)
{
    RlStepPrediction stated = *predicted;
    if (rl_step_is_unknown(step))
        stated.seconds = stated.busy = stated.floor = stated.flops = stated.bytes = NAN;
    if (predicted->flags & RL_FLAG_UNCOUNTED) {
        stated.flops = stated.flops > 0 ? stated.flops : NAN;
        stated.bytes = stated.bytes > 0 || step->kernel.counted ? stated.bytes : NAN;
        stated.floor = stated.floor > 0 ? stated.floor : NAN;
    }
    return stated;
}

bool rl_study_has_unknown(const RlStudy *study)
{
    for (size_t i = 0; i < rl_study_count(study); i += study->device_count)
        if (rl_workload_unknown(study->cases[i].workload))
            return true;
    return false;
}

void rl_table_unknown(RlTable *table, const RlResult *result)
{
    const char *unknown = rl_workload_unknown(result->subject->workload);
    rl_table_text(table, "%s", unknown ? unknown : "");
}
