/* What the tests of `import` share. */
#pragma once

#include "import/import.h"
#include "tests/support/support.h"

/* Links the samples into the scratch folder, so that commands can name them. */
static inline void link_samples(void)
{
    g_free(test_output("ln -s '%s'/* .", test_source("tests/import/samples")));
}

#define assert_refused(part, ...)                     \
    do {                                              \
        g_auto(TestRun) run_ = test_run(__VA_ARGS__); \
        g_assert_cmpint(run_.status, >, 0);           \
        g_assert_cmpint(run_.status, <=, 2);          \
        assert_contains(run_.err, part);              \
    } while (0)

/* What `filter` makes of a sample imports as the sample does. */
static inline void assert_same_import(const char *sample, const char *filter)
{
    g_autofree char *clean = test_output("roofline import - <%s", sample);
    g_autofree char *changed = test_output("(%s) <%s | roofline import -", filter, sample);
    g_assert_cmpstr(changed, ==, clean);
}
