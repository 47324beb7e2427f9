/* What a chart is asked to show, and the helpers that the kinds of chart share. */
#pragma once

#include "models/explain/standings.h"
#include "plots/charts/chart.h"

typedef enum {
    RL_SWEEP_TIME,
    RL_SWEEP_FLOPS,
    RL_SWEEP_BANDWIDTH,
} RlSweepMetric;

extern const char *const rl_sweep_metric_names[];

/* Which marks a roofline has. Usually both, but only the measured ones where a profile has them. */
typedef enum {
    RL_POINTS_USUAL,
    RL_POINTS_MEASURED,
    RL_POINTS_PREDICTED,
    RL_POINTS_BOTH,
} RlPointsChoice;

/* From RL_POINTS_MEASURED on. */
extern const char *const rl_points_names[];

typedef struct {
    const RlStudy *study;    /* may be NULL where there are `standings` */
    const RlResult *results; /* those of rl_study_results() */
    const char *title;       /* this and the next three as typed, or NULL */
    const char *x_range, *y_range;
    const char *roofs;
    RlPointsChoice points;
    RlSweepMetric metric;
    const RlStandings *standings; /* of those results, for the energy chart; or NULL */
} RlPlot;

typedef struct {
    const char *name;
    const char *caption; /* what it shows, to go before "for WORKLOAD on DEVICE" */
    enum {
        RL_WORKLOAD_NEEDED,
        RL_WORKLOAD_OPTIONAL,
        RL_WORKLOAD_REFUSED,
    } workload;
    bool (*fill)(RlChart *chart, const RlPlot *plot, GError **error); /* the chart is empty before */
} RlChartKind;

enum {
    RL_MAX_ROWS = 60,
    RL_MAX_PANELS = 8,
};

/* A measured mark's size relative to a predicted one, so that it fits inside where the two agree. */
#define RL_MEASURED_SIZE 0.75

/* Replaces the ends of a panel's ranges that the user gave. */
bool rl_plot_apply_ranges(const RlPlot *plot, RlPanel *panel, GError **error);

/* Fails where `count` `things` are more than a chart can tell apart. */
bool rl_plot_check_count(size_t count, size_t limit, const char *things, GError **error);

/* Refuses a device with what-ifs other than a name, which do not change the `what` that its probe measured. */
bool rl_plot_check_as_probed(const RlCase *subject, const char *what, GError **error);

/* Says that a device lacks `what`, which a probe with those `options` gives. */
bool rl_plot_fail_unprobed(const RlCase *subject, const char *what, const char *options, GError **error);

typedef struct {
    bool predicted, measured;
    bool spread; /* a line from the fastest repeat to the slowest */
} RlMarksShown;

/* Explains hollow and filled markers in the legend or, where only one of the two is shown, says which in the axis's
 * title. */
void rl_chart_explain_marks(RlChart *chart, RlAxis *axis, RlPen marker, RlMarksShown shown);

/* Counts in a note the marks that the ranges cut off. */
void rl_chart_note_cut_off(RlChart *chart, const RlPanel *panel);

/* Gives the panels one x axis, which covers them all, and applies the user's ranges to each. */
bool rl_plot_share_x(RlChart *chart, const RlPlot *plot, GError **error);
