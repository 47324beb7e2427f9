/* Regular expressions over other tools' text. They ignore letter case, and `^` and `$` match at each line. */
#pragma once

#include "core/error.h"

/* `pattern` is a constant: it is compiled once and kept. */
const GRegex *rl_pattern(const char *pattern);

bool rl_pattern_matches(const char *pattern, const char *text);

/* The first group of the first match, without spaces round it, or NULL. The caller frees it. */
char *rl_pattern_find(const char *pattern, const char *text);
