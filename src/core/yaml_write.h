/* Writing YAML. */
#pragma once

#include "core/yaml.h"

/* Appends `text` as a scalar that reads back as typed, inside braces too. */
void rl_yaml_append_text(GString *out, const char *text);

/* Appends "KEY:". `indent` is that of the line in a block, or NULL inside braces. */
void rl_yaml_append_key(GString *out, const char *key, const char *indent);

/* Appends the line "KEY: TEXT", unless `text` is NULL. */
void rl_yaml_append_line(GString *out, const char *key, const char *text);

/* Appends a node on one line, in brackets and braces, after its key if it has one. */
void rl_yaml_append_node(GString *out, const RlNode *node);
