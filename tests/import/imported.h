/* What the tests of imported profiles share. */
#pragma once

#include "samples.h"
#include "workload/workloads.h"

/* What `roofline import ARGUMENTS` writes, loaded again. */
static inline RlWorkloads *import(const char *arguments)
{
    g_autofree char *text = test_output("roofline import %s", arguments);
    g_autoptr(GError) error = NULL;
    RlWorkloads *workloads = rl_workloads_new(test_context());
    rl_workloads_add_text(workloads, text, strlen(text), arguments, NULL, &error);
    g_assert_no_error(error);
    return workloads;
}

static inline const RlStep *steps_of(const RlWorkloads *workloads, size_t count)
{
    g_assert_cmpuint(rl_workloads_count(workloads), ==, 1);
    g_assert_cmpuint(rl_workloads_get(workloads, 0)->step_count, ==, count);
    return rl_workloads_get(workloads, 0)->steps;
}

static inline double seconds_of(const RlStep *step)
{
    g_assert_cmpuint(step->measured.count, ==, 1);
    return step->measured.items[0].fastest;
}
