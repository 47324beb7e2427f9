/* What is worth saying about a result, beyond its numbers. A GArray here holds RlFinding. */
#pragma once

#include "models/explain/result.h"

typedef struct {
    const char *name;    /* stable, for JSON */
    char *text;          /* a clause that starts in lower case and names no device */
    char *check;         /* of a suspect: how to confirm or rule it out */
    const char *step;    /* of a suspect or advice: the name of the step that it is about, or NULL */
    double score;        /* of a suspect: only to rank it */
    double gain;         /* of advice: the time now over the time after the change, for the same work */
    double saved;        /* of advice on a profile: seconds of the run */
    bool is_upper_bound; /* of the same: the gain may well be less */
    bool is_warning;     /* of a remark: the user's figure or program is probably wrong */
    bool names_choice;   /* of a remark: another text is another remark, not the same one with other figures */
} RlFinding;

GArray *rl_findings_new(void);
RlFinding *rl_findings_add(GArray *findings, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The largest first. */
void rl_findings_sort_by_gain(GArray *findings);

/* Whether any step of the group runs. */
bool rl_result_runs_group(const RlResult *result, const RlGroup *group);

/* The calls that the host makes for all passes. */
double rl_result_calls(const RlResult *result);

/* Whether the prediction rests on a figure that a probe measured while other work ran. */
bool rl_result_is_disturbed(const RlResult *result);

/* Where its roof comes from: "the datasheet's limit". */
const char *rl_roof_words(const RlResult *result);

/* Notes and warnings on the work on this device, and on its measured time. */
GArray *rl_remarks(const RlResult *result);

/* A warning (char *) for each two different devices whose measured times of one workload agree to four digits. */
GPtrArray *rl_same_time_warnings(const RlResult *results, size_t count);

/* Possible reasons why the measured time, or a step's, differs from the prediction, the likeliest first. */
GArray *rl_suspects(const RlResult *result);

/* Changes to the workload, the best first. */
GArray *rl_advice(const RlResult *result);
