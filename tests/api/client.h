/* A client of the library, for its tests. */
#pragma once

#include "api/roofline.h"
#include "tests/support/support.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RooflineContext, roofline_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RooflineQuery, roofline_query_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RooflineAnswer, roofline_answer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RooflineError, roofline_error_free)

typedef RooflineAnswer *Command(const RooflineContext *, const RooflineQuery *, RooflineError **);

/* From words as a shell takes them, with options as --NAME=VALUE or --NAME. */
static inline RooflineQuery *query_of(const char *line)
{
    RooflineQuery *query = roofline_query_new();
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
    for (char **word = words; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        if (!g_str_has_prefix(*word, "--"))
            roofline_query_add(query, *word);
        else if (parts[1])
            roofline_query_set(query, parts[0] + 2, parts[1]);
        else
            roofline_query_enable(query, parts[0] + 2);
    }
    return query;
}

/* It must succeed. */
static inline RooflineAnswer *ask(const RooflineContext *context, Command *command, const char *line)
{
    g_autoptr(RooflineQuery) query = query_of(line);
    RooflineError *error = NULL;
    RooflineAnswer *answer = command(context, query, &error);
    if (!answer)
        g_error("%s: %s", line, roofline_error_message(error));
    return answer;
}

static inline char *ask_text(const RooflineContext *context, Command *command, const char *line, const char *format)
{
    g_autoptr(RooflineAnswer) answer = ask(context, command, line);
    char *text = roofline_answer_text(answer, format, NULL);
    g_assert_nonnull(text);
    return text;
}
