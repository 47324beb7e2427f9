#include "models/explain/findings.h"

static void clear_finding(void *finding)
{
    g_free(((RlFinding *)finding)->text);
}

GArray *rl_findings_new(void)
{
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(RlFinding));
    g_array_set_clear_func(findings, clear_finding);
    return findings;
}

RlFinding *rl_findings_add(GArray *findings, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    RlFinding finding = {.name = name, .text = g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(findings, finding);
    return &g_array_index(findings, RlFinding, findings->len - 1);
}
