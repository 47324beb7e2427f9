#include "page/page.h"

#include "core/escape.h"
#include "page/charts.h"

enum {
    MOST_NAMED = 3, /* devices in a title */
};

static void append_devices(GString *title, const RlStudy *study)
{
    if (study->device_count > MOST_NAMED)
        g_string_append_printf(title, "%zu devices", study->device_count);
    for (size_t i = 0; study->device_count <= MOST_NAMED && i < study->device_count; i++)
        g_string_append_printf(title, "%s%s",
                               i == 0                        ? ""
                               : i + 1 < study->device_count ? ", "
                                                             : " and ",
                               study->devices[i].device_name);
}

/* A workload goes by its own name, not by its file's path, since the page may be passed on. */
static GString *title_of(const RlTopic *topic)
{
    GString *title = g_string_new(NULL);
    if (topic->kind == RL_TOPIC_DEVICES) {
        bool is_one = topic->devices && topic->devices->len == 1;
        g_string_append(title, is_one ? ((const RlDevice *)topic->devices->pdata[0])->name : "Devices");
    } else if (topic->kind == RL_TOPIC_RANKING) {
        const RlResult *best = topic->standings->rows->len > 0 ? rl_standings_at(topic->standings, 0)->result : NULL;
        g_string_append_printf(title, "Devices for %s", best ? best->subject->title : "a workload");
    } else {
        size_t workloads = rl_study_named_workloads(topic->study);
        if (workloads == 1)
            g_string_append_printf(title, "%s on ", topic->study->cases[0].title);
        else if (workloads > 1)
            g_string_append_printf(title, "%zu workloads on ", workloads);
        append_devices(title, topic->study);
    }
    return title;
}

void rl_page_render(const RlReport *report, RlStyle style, GString *out)
{
    const RlTopic *topic = rl_report_topic(report);
    if (style.format != RL_FORMAT_HTML || !topic) {
        rl_report_render(report, style, out);
        return;
    }
    g_autoptr(RlReport) charts = rl_report_new();
    rl_page_add_charts(charts, topic);
    g_auto(RlReportView) figures = rl_report_view(charts, RL_VIEW_BROWSER);
    g_auto(RlReportView) page = rl_report_view(report, RL_VIEW_BROWSER);
    g_array_insert_vals(page.blocks, rl_blocks_answer((const RlBlock *)page.blocks->data, page.blocks->len),
                        figures.blocks->data, figures.blocks->len);
    g_autoptr(GString) title = title_of(topic);
    g_autofree char *visible = rl_escape_controls(title->str, "");
    g_array_prepend_vals(page.blocks, (&(RlBlock){RL_BLOCK_TITLE, .text = visible}), 1);
    rl_renderer_html.render((const RlBlock *)page.blocks->data, page.blocks->len, style, out);
}
