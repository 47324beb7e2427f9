/* Formulas over quantities: + - * / ^, brackets, log2, sqrt, ceil, floor, min and max. */
#pragma once

#include "core/quantity.h"

typedef struct {
    const char *name;
    RlQuantity quantity;
} RlVariable;

/* `variables` may be NULL. The result is finite. */
bool rl_formula_evaluate(const char *text, const RlVariable *variables, size_t variable_count, RlQuantity *result,
                         GError **error);

/* A formula without variables, of a known dimension. */
bool rl_formula_value(const char *text, RlDimension dimension, double *value, GError **error);
