#include "plots/charts/names.h"
#include "core/symbol.h"
#include "workload/network.h"

#include <string.h>

/* The "KEY=VALUE ..." of a name such as "fft length=4096 batch=10", or NULL for any other name. */
static const char *keys_in_name(const RlWorkload *workload)
{
    const char *kind = workload->steps[0].kind->name, *rest = workload->name;
    if (workload->step_count != 1 || !g_str_has_prefix(rest, kind) || rest[strlen(kind)] != ' ')
        return NULL;
    rest += strlen(kind) + 1;
    return rest[strcspn(rest, "= ")] == '=' ? rest : NULL;
}

static bool tells_apart(const RlStudy *study, const char *kind, const char *word)
{
    for (size_t i = 0; i < study->workload_count; i++) {
        const RlWorkload *other = study->cases[rl_study_index(study, i, 0, 0)].workload;
        if (!keys_in_name(other) || strcmp(other->steps[0].kind->name, kind) != 0)
            continue;
        g_auto(GStrv) words = g_strsplit(other->name, " ", -1);
        if (!g_strv_contains((const char *const *)words, word))
            return true;
    }
    return false;
}

static bool sets_varied_key(const RlCase *subject, const char *word)
{
    for (const RlSetting *setting = subject->settings; setting && setting->key; setting++)
        if (g_str_has_prefix(word, setting->key) && word[strlen(setting->key)] == '=')
            return true;
    return false;
}

/* Profiles of one program have one name, so among others each goes by its file: "before" for runs/before.yaml. */
static const char *file_name(RlChart *chart, const RlStudy *study, const RlCase *subject)
{
    g_autofree char *name = g_path_get_basename(subject->title);
    for (size_t i = 0; i < study->workload_count; i++) {
        const char *title = study->cases[rl_study_index(study, i, 0, 0)].title;
        g_autofree char *other = g_path_get_basename(title);
        if (g_str_equal(other, name) && !g_str_equal(title, subject->title))
            return rl_chart_text(chart, "%s", subject->title);
    }
    if (g_str_has_suffix(name, ".yaml"))
        *strrchr(name, '.') = '\0';
    return rl_chart_text(chart, "%s", name);
}

static const char *name_without_series(RlChart *chart, const RlStudy *study, size_t workload)
{
    const RlCase *first = &study->cases[rl_study_index(study, workload, 0, 0)];
    const RlWorkload *named = first->workload;
    if (named->profiled_on && first->among_workloads)
        return file_name(chart, study, first);
    if (!keys_in_name(named))
        return rl_chart_text(chart, "%s", named->name);
    g_auto(GStrv) words = g_strsplit(keys_in_name(named), " ", -1);
    g_autoptr(GString) name = g_string_new(named->steps[0].kind->name);
    bool is_shown = true;
    for (char **word = words; *word; word++) {
        const char *value = strchr(*word, '=');
        bool needs_no_key = g_str_has_prefix(*word, "precision=") || g_str_has_prefix(*word, "implementation=");
        if (value) /* a word without one, such as a unit, goes with the word before it */
            is_shown = !sets_varied_key(first, *word) &&
                       (needs_no_key || tells_apart(study, named->steps[0].kind->name, *word));
        if (is_shown)
            g_string_append_printf(name, " %s", needs_no_key ? value + 1 : *word);
    }
    return rl_chart_text(chart, "%s", name->str);
}

const char *rl_plot_workload_name(RlChart *chart, const RlStudy *study, size_t workload)
{
    const RlCase *first = &study->cases[rl_study_index(study, workload, 0, 0)];
    if (!first->series)
        return name_without_series(chart, study, workload);
    return first->among_workloads
               ? rl_chart_text(chart, "%s, %s", name_without_series(chart, study, workload), first->series)
               : rl_chart_text(chart, "%s", first->series);
}

const char *rl_plot_case_name(RlChart *chart, const RlStudy *study, size_t index)
{
    const char *label = study->cases[index].label;
    size_t cases = study->variant_count * study->device_count;
    if (rl_study_named_workloads(study) == 1)
        return rl_chart_text(chart, "%s", label);
    const char *workload = name_without_series(chart, study, index / cases);
    return cases == 1 && !study->cases[index].series ? workload : rl_chart_text(chart, "%s, %s", workload, label);
}

const char *rl_plot_step_name(RlChart *chart, const RlWorkload *workload, const RlStep *step)
{
    if (!workload->profiled_on)
        return rl_chart_text(chart, "%s%s", rl_step_heading(step), rl_step_is_unknown(step) ? " (share unknown)" : "");
    g_autofree char *label = rl_kernel_label(step->name);
    return rl_chart_text(chart, "%s", label);
}

const char *rl_plot_device_name(RlChart *chart, const RlStudy *study, size_t device)
{
    return rl_chart_text(chart, "%s", study->devices[device].device_name);
}

const char *rl_chart_capital(RlChart *chart, const char *words)
{
    return rl_chart_text(chart, "%c%s", g_ascii_toupper(words[0]), words + (words[0] != '\0'));
}
