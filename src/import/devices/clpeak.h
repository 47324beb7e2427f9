/* What clpeak's results mean, whichever of its forms they come in. */
#pragma once

#include "import/devices/facts.h"

/* One device, however many back ends and runs measured it. Any of the texts may be NULL. */
RlFacts *rl_clpeak_device(RlImport *import, const char *backend, const char *name, GError **error);

/* A line of the device's description, such as "SMs" and "132". */
void rl_clpeak_property(RlFacts *facts, const char *name, const char *value);

/* `test` is its id or its title. `metric` is "" where the test has one result. */
void rl_clpeak_result(RlFacts *facts, const char *test, const char *metric, const char *unit, double value);
