#include "report/breakdown_records.h"

#include "models/explain/savings.h"

#include <math.h>

static void write_sets(RlJson *json, const char *key, const GPtrArray *sets)
{
    rl_json_array(json, key);
    for (guint i = 0; i < sets->len; i++) {
        const RlStepSet *set = sets->pdata[i];
        rl_json_object(json, NULL);
        rl_json_text(json, "name", set->name);
        rl_json_number(json, "count", set->calls);
        rl_json_number(json, "seconds", set->seconds);
        rl_json_number(json, "of_roof", rl_step_set_of_roof(set));
        if (rl_step_set_is_estimated(set))
            rl_json_bool(json, "estimated", true);
        rl_json_end(json);
    }
    rl_json_end(json);
}

static void write_part_of_run(RlJson *json, const RlRecording *recording)
{
    if (recording->range)
        rl_json_text(json, "range", recording->range);
    rl_json_known(json, "steady_from", recording->steady_from);
    if (recording->warm_up + recording->after <= 0)
        return;
    rl_json_object(json, "left_out");
    rl_json_text(json, "reason", recording->warm_up > 0 ? "warm-up" : "after");
    rl_json_number(json, "seconds", recording->warm_up + recording->after);
    rl_json_number(json, "busy", recording->left_out);
    rl_json_number(json, "count", recording->left_out_launches);
    rl_json_text(json, "largest", recording->left_out_largest);
    rl_json_end(json);
}

void rl_json_breakdown(RlJson *json, const RlResult *result)
{
    if (!rl_result_has_breakdown(result))
        return;
    g_auto(RlBreakdown) breakdown = rl_breakdown_new(result);
    g_autoptr(GPtrArray) steps = rl_breakdown_steps(&breakdown);
    g_autoptr(GPtrArray) families = rl_steps_by_family(steps);
    g_autoptr(GPtrArray) ranges = rl_steps_by_range(steps);
    RlRunPart parts[RL_RUN_PARTS];
    rl_breakdown_parts(&breakdown, parts);
    rl_json_object(json, "profile");
    rl_json_number(json, "span", breakdown.has_timeline ? breakdown.run.span : NAN);
    rl_json_number(json, "idle", breakdown.has_timeline ? breakdown.run.idle : NAN);
    rl_json_number(json, "slack", breakdown.has_gap_causes ? breakdown.run.slack : NAN);
    rl_json_object(json, "time");
    for (int part = 0; part < RL_RUN_PARTS; part++)
        rl_json_known(json, parts[part].key, parts[part].seconds);
    rl_json_end(json);
    write_part_of_run(json, &result->subject->workload->recording);
    write_sets(json, "families", families);
    write_sets(json, "ranges", ranges);
    rl_json_end(json);
}

void rl_table_breakdown_columns(RlTable *table)
{
    rl_table_columns(table, "span", "kernels", "copies", "idle", "left out", NULL);
    for (int i = 1; i <= RL_TOP_SAVINGS; i++) {
        g_autofree char *change = g_strdup_printf("change %d", i), *saves = g_strdup_printf("saving %d", i);
        g_autofree char *at_most = g_strdup_printf("at most %d", i);
        rl_table_columns(table, change, saves, at_most, NULL);
    }
}

void rl_table_breakdown(RlTable *table, const RlResult *result)
{
    const bool has_one = rl_result_has_breakdown(result);
    g_auto(RlBreakdown) breakdown = has_one ? rl_breakdown_new(result) : (RlBreakdown){0};
    g_autoptr(GArray) savings = has_one ? rl_savings(&breakdown) : rl_findings_new();
    const RlRecording *run = &breakdown.run;
    const double times[] = {run->span, run->kernels, run->copies, run->idle, run->warm_up + run->after};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        rl_table_quantity(table, breakdown.has_timeline ? times[i] : NAN, RL_SECONDS);
    for (guint i = 0; i < RL_TOP_SAVINGS; i++) {
        const RlFinding *change = i < savings->len ? &g_array_index(savings, RlFinding, i) : NULL;
        rl_table_text(table, "%s", change ? change->text : "");
        rl_table_quantity(table, change ? change->saved : NAN, RL_SECONDS);
        rl_table_text(table, "%s", !change ? "" : change->is_upper_bound ? "yes" : "no");
    }
}
