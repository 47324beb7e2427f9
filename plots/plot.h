/* The kinds of chart. Each turns a study into a chart's description. */
#pragma once

#include "models/explain/result.h"
#include "plots/chart.h"

typedef enum {
    RL_METRIC_TIME,
    RL_METRIC_FLOPS,
    RL_METRIC_BANDWIDTH,
} RlMetric;

extern const char *const rl_metric_names[];

typedef struct {
    const RlStudy *study;
    const RlResult *results; /* those of rl_study_results() */
    const char *title;       /* this and the next three as typed, or NULL */
    const char *x_range, *y_range;
    const char *roofs;
    RlMetric metric;
} RlPlot;

typedef enum {
    RL_CHART_ROOFLINE,
    RL_CHART_RATIO,
    RL_CHART_BREAKDOWN,
    RL_CHART_TIMELINE,
    RL_CHART_SWEEP,
    RL_CHART_MEMORY,
    RL_CHART_PATTERNS,
    RL_CHART_ACCURACY,
} RlChartKind;

extern const char *const rl_chart_names[];

RlChart *rl_plot_chart(const RlPlot *plot, RlChartKind kind, const RlCanvas *canvas, GError **error);
