#include "plots/charts/kinds.h"

#include "core/names.h"
#include "models/explain/fit.h"
#include "plots/charts/names.h"

enum {
    MOST_IN_CAPTION = 4, /* workloads or devices; more are only counted */
};

static const RlChartKind *const kinds[] = {
    &rl_chart_roofline, &rl_chart_ratio,    &rl_chart_breakdown, &rl_chart_timeline, &rl_chart_sweep,
    &rl_chart_memory,   &rl_chart_patterns, &rl_chart_accuracy,  &rl_chart_energy,
};

const RlChartKind *rl_chart_kind_find(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(kinds) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        names[i] = kinds[i]->name;
    int index = rl_name_choose("chart", name, names, RL_ERROR_USAGE, error);
    return index < 0 ? NULL : kinds[index];
}

static const char *full_workload_name(RlChart *chart, const RlStudy *study, size_t workload)
{
    return rl_chart_text(chart, "%s", study->cases[rl_study_index(study, workload * study->series_count, 0, 0)].title);
}

/* "a, b and c", or "12 devices". */
static const char *list_names(RlChart *chart, const RlStudy *study, size_t count, const char *plural,
                              const char *(*name)(RlChart *, const RlStudy *, size_t))
{
    if (count > MOST_IN_CAPTION)
        return rl_chart_text(chart, "%zu %s", count, plural);
    const char *list = name(chart, study, 0);
    for (size_t i = 1; i < count; i++)
        list = rl_chart_text(chart, "%s%s%s", list, i + 1 < count ? ", " : " and ", name(chart, study, i));
    return list;
}

static const char *make_caption(RlChart *chart, const RlChartKind *kind, const RlStudy *study)
{
    g_autoptr(GString) caption = g_string_new(kind->caption);
    if (study->workload_count > 0)
        g_string_append_printf(
            caption, " for %s",
            list_names(chart, study, rl_study_named_workloads(study), "workloads", full_workload_name));
    g_string_append_printf(caption, " on %s",
                           list_names(chart, study, study->device_count, "devices", rl_plot_device_name));
    if (study->varied)
        g_string_append_printf(caption, ", as %s varies", study->varied);
    return rl_chart_text(chart, "%s.", caption->str);
}

/* Names the devices whose memory is too small for any case: as the title, or else in the first note. */
static void warn_of_misfits(RlChart *chart, const RlPlot *plot)
{
    const RlStudy *study = plot->study;
    const char *names = NULL;
    size_t devices = 0, cases = 0;
    for (size_t device = 0; device < study->device_count; device++) {
        size_t before = cases;
        for (size_t i = device; i < rl_study_count(study); i += study->device_count)
            cases += rl_result_is_too_large(&plot->results[i]);
        if (cases == before)
            continue;
        const char *name = rl_plot_device_name(chart, study, device);
        names = devices++ == 0 ? name : rl_chart_text(chart, "%s or %s", names, name);
    }
    if (devices == 0)
        return;
    const char *warning =
        rl_chart_text(chart, "%s does not fit on %s",
                      cases * study->device_count < devices * rl_study_count(study) ? "Some of the work" : "The data",
                      devices > MOST_IN_CAPTION ? rl_chart_text(chart, "%zu devices", devices) : names);
    chart->caption = rl_chart_text(chart, "%s. %s", warning, chart->caption);
    if (chart->title)
        rl_chart_add_note(chart, warning);
    else
        chart->title = warning;
}

static bool check_workload(const RlChartKind *kind, const RlStudy *study, GError **error)
{
    if (study->workload_count > 0)
        return kind->workload != RL_WORKLOAD_REFUSED ||
               rl_fail(error, RL_ERROR_USAGE, "a %s chart shows devices alone: leave out the workload", kind->name);
    if (study->varied)
        return rl_fail(error, RL_ERROR_USAGE,
                       "--vary needs a workload; to compare roofs alone, give each -d its what-if");
    return kind->workload != RL_WORKLOAD_NEEDED ||
           rl_fail(error, RL_ERROR_USAGE, "a %s chart needs a workload: a file, or a step such as `fft length=4096`",
                   kind->name);
}

RlChart *rl_plot_chart(const RlPlot *plot, const RlChartKind *kind, const RlCanvas *canvas, GError **error)
{
    if (plot->study && !check_workload(kind, plot->study, error))
        return NULL;
    g_autoptr(RlChart) chart = rl_chart_new(canvas);
    chart->title = plot->title && *plot->title ? rl_chart_text(chart, "%s", plot->title) : NULL;
    chart->caption = plot->study ? make_caption(chart, kind, plot->study) : rl_chart_text(chart, "%s.", kind->caption);
    if (plot->study)
        warn_of_misfits(chart, plot);
    return kind->fill(chart, plot, error) ? g_steal_pointer(&chart) : NULL;
}
