/* What the kinds of chart share. */
#pragma once

#include "plots/plot.h"

enum {
    RL_MAX_ROWS = 60,
    RL_MAX_PANELS = 8,
};

/* Of a measured mark against a predicted one, so that a good prediction rings its measurement. */
#define RL_MEASURED_SIZE 0.75

/* Each fills an empty chart. */
bool rl_chart_roofline(RlChart *chart, const RlPlot *plot, GError **error);
bool rl_chart_ratio(RlChart *chart, const RlPlot *plot, GError **error);
bool rl_chart_breakdown(RlChart *chart, const RlPlot *plot, GError **error);
bool rl_chart_timeline(RlChart *chart, const RlPlot *plot, GError **error);
bool rl_chart_sweep(RlChart *chart, const RlPlot *plot, GError **error);
bool rl_chart_memory(RlChart *chart, const RlPlot *plot, GError **error);
bool rl_chart_patterns(RlChart *chart, const RlPlot *plot, GError **error);
bool rl_chart_accuracy(RlChart *chart, const RlPlot *plot, GError **error);

/* Replaces the ends of a panel's ranges that the user gave. */
bool rl_plot_apply_ranges(const RlPlot *plot, RlPanel *panel, GError **error);

/* Fails where `count` `things` are more than a chart can tell apart. */
bool rl_plot_check_count(size_t count, size_t limit, const char *things, GError **error);

/* Says that a device lacks `what`, which a probe with those `options` gives. */
bool rl_plot_fail_unprobed(const RlCase *subject, const char *what, const char *options, GError **error);

/* A workload's name. One that was made from its keys keeps those that tell it from the study's others of its kind. */
const char *rl_plot_workload_name(RlChart *chart, const RlStudy *study, size_t workload);

/* What tells a case from the study's others: its workload, device and variant, where there are several. */
const char *rl_plot_case_name(RlChart *chart, const RlStudy *study, size_t index);

/* A profiled kernel goes by a short form of its C++ name. */
const char *rl_plot_step_name(RlChart *chart, const RlWorkload *workload, const RlStep *step);

const char *rl_plot_device_name(RlChart *chart, const RlStudy *study, size_t device);

/* With its first letter in upper case. */
const char *rl_chart_capital(RlChart *chart, const char *words);

typedef struct {
    bool predicted, measured;
    bool spread; /* a line from the fastest repeat to the slowest */
} RlMarkSorts;

/* Explains hollow and filled markers in the legend or, where there is only one sort, names it in the axis's title. */
void rl_chart_tell_sorts(RlChart *chart, RlAxis *axis, RlPen marker, RlMarkSorts sorts);

/* Counts in a note the marks that the ranges cut off. */
void rl_chart_note_cut_off(RlChart *chart, const RlPanel *panel);

/* Gives the panels one x axis, which covers them all, and applies the user's ranges to each. */
bool rl_plot_share_x(RlChart *chart, const RlPlot *plot, GError **error);
