/* A formula is refused, or has a finite value that reads back as it is written. */
#include "fuzz.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const RlVariable variables[] = {
        {"n", {1024, RL_NUMBER}}, {"side", {3, RL_BYTES}}, {"t", {2e-3, RL_SECONDS}}};
    g_autofree char *text = g_strndup((const char *)data, size);
    GError *error = NULL;
    RlQuantity result, again;
    if (!fuzz_outcome(rl_formula_evaluate(text, variables, G_N_ELEMENTS(variables), &result, &error), &error))
        return 0;
    g_assert_true(isfinite(result.value));
    g_assert_true(g_utf8_validate(rl_format(result.value, result.dimension).text, -1, NULL));
    if (fabs(result.value) > 1e-30 && fabs(result.value) < 1e30) {
        rl_formula_evaluate(rl_format_exact(result.value, result.dimension).text, NULL, 0, &again, &error);
        g_assert_no_error(error);
        g_assert_cmpfloat_with_epsilon(again.value / result.value, 1, 1e-10);
    }
    return 0;
}
