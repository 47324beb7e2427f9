#include "core/yaml_write.h"

#include <string.h>

static bool is_safe_unquoted(const char *text)
{
    static const char *const other_types[] = {"null", "true", "false", NULL};
    if (!g_ascii_isalnum(text[0]) || g_str_has_suffix(text, " ") || g_strv_contains(other_types, text))
        return false;
    for (const char *at = text; *at; at++)
        if (!g_ascii_isalnum(*at) && !strchr(" ._-+*/^()=", *at))
            return false;
    return true;
}

void rl_yaml_append_text(GString *out, const char *text)
{
    if (is_safe_unquoted(text)) {
        g_string_append(out, text);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(out, '"');
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '"' || letter == '\\')
            g_string_append_printf(out, "\\%c", *at);
        else if (g_ascii_isprint(*at))
            g_string_append_c(out, *at);
        else if (g_unichar_isgraph(letter) && !g_unichar_isspace(letter))
            g_string_append_unichar(out, letter);
        else
            g_string_append_printf(out, "\\U%08x", letter);
    }
    g_string_append_c(out, '"');
}

void rl_yaml_append_key(GString *out, const char *key, const char *indent)
{
    enum {
        LONGEST_IMPLICIT_KEY = 1000
    }; /* YAML looks 1024 characters ahead for the colon */
    size_t start = out->len;
    rl_yaml_append_text(out, key);
    if (out->len - start > LONGEST_IMPLICIT_KEY) {
        g_string_insert(out, (gssize)start, "? ");
        g_string_append_printf(out, "%c%s", indent ? '\n' : ' ', indent ? indent : "");
    }
    g_string_append_c(out, ':');
}

void rl_yaml_append_line(GString *out, const char *key, const char *text)
{
    if (!text)
        return;
    g_string_append_printf(out, "%s: ", key);
    rl_yaml_append_text(out, text);
    g_string_append_c(out, '\n');
}

void rl_yaml_append_node(GString *out, const RlNode *node)
{
    if (node->key) {
        rl_yaml_append_key(out, node->key, NULL);
        g_string_append_c(out, ' ');
    }
    if (node->kind == RL_NODE_SCALAR) {
        rl_yaml_append_text(out, node->text);
        return;
    }
    g_string_append_c(out, node->kind == RL_NODE_MAP ? '{' : '[');
    for (guint32 i = 0; i < node->count; i++) {
        if (i > 0)
            g_string_append(out, ", ");
        rl_yaml_append_node(out, &node->items[i]);
    }
    g_string_append_c(out, node->kind == RL_NODE_MAP ? '}' : ']');
}
