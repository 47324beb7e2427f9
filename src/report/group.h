/* The two shapes of a comparison in words. */
#pragma once

#include "models/explain/comparison.h"
#include "report/table.h"

enum {
    RL_MOST_SIDE_BY_SIDE = 5, /* devices that a table has columns for */
    RL_MOST_WITH_CAUSES = 64, /* rows for which a table names the main cause */
};

/* Within this factor two predictions are "about the same": the model cannot tell them apart. */
#define RL_SAME_TIME 1.05

/* One group, as rl_study_group_size() has it, against its fastest. */
void rl_report_group(RlReport *report, const RlStudy *study, const RlResult *group, size_t limit);

/* One workload's variants on several devices, with the crossovers. */
void rl_report_sweep(RlReport *report, const RlStudy *study, const RlResult *results, size_t workload, size_t limit);

/* A row for each of `count` groups of devices: the times, the fastest, and why. */
void rl_report_grid(RlReport *report, const RlStudy *study, const RlResult *groups, size_t count, const char *title);

/* The suspects of `off` unless it is NULL; else, where overheads hide the hardware, advice for `count` results. */
void rl_report_closing(RlReport *report, const RlResult *off, const RlResult *advised, size_t count, size_t limit);
