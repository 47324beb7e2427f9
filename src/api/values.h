/* The forms of words: text in place of a file, and the lists that --vary and --measured take. */
#pragma once

#include "core/error.h"

/* Whether the word is itself a workload or a device: it is in braces, or has several lines. */
bool rl_word_is_yaml(const char *word);

/* Splits at the separators outside brackets, and appends each item, trimmed, to `items` (char *, owned). */
void rl_values_split(const char *text, char separator, GPtrArray *items);

/* The values (char *) of "A,B,LOW..HIGH". A range counts by one up to 32 points, else doubles; it ends at HIGH. */
GPtrArray *rl_values_expand(const char *text, GError **error);
