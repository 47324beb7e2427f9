/* One group of results set against each other: devices, variants or workloads. */
#pragma once

#include "models/explain/comparison.h"
#include "report/document/document.h"
#include "report/factors.h"

/* One group, as rl_study_group_size() has it, against its fastest. */
void rl_report_group(RlReport *report, const RlStudy *study, const RlResult *group, size_t limit);

/* The suspects of `off`, unless it is NULL. Advice for the `count` results follows if there is no limit, or if there
 * are no suspects and overheads dominate the time. */
void rl_report_suspects_or_advice(RlReport *report, const RlResult *off, const RlResult *advised, size_t count,
                                  size_t limit);
