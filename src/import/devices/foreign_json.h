/* JSON as other tools write it. */
#pragma once

#include "import/regex.h"

#include <jansson.h>

/* The object that starts at the first brace of `text`; what lies round it is skipped. */
json_t *rl_foreign_json_load(RlRegexes *regexes, const char *text, GError **error);

/* A member's text, or NULL. Of a list, the first item's. */
const char *rl_foreign_json_text(const json_t *object, const char *key);

/* A number, or a number in quotes; else 0. */
double rl_foreign_json_number(const json_t *value);
