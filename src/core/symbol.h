/* The names of C++ functions, for people. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A demangled name without its result, parameters and namespaces, cut to `width` letters. The caller frees it. */
char *rl_kernel_short_name(const char *name, size_t width);

enum {
    RL_LABEL_WIDTH = 36
};

/* What a person would call a kernel, in at most RL_LABEL_WIDTH letters: "add" for the generic elementwise kernel with
 * that functor. A loop's line or offset follows those. Different kernels may have one label. The caller frees it. */
char *rl_kernel_label(const char *name);

/* The parts of "void scope::name<arguments>(parameters)". Only `name` is never NULL. */
typedef struct {
    char *scope, *name;
    char *arguments; /* with their brackets */
    char *functor;   /* of a generic kernel: what it applies, in a few words */
} RlSymbol;

RlSymbol rl_symbol_parse(const char *name);
void rl_symbol_clear(RlSymbol *symbol);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RlSymbol, rl_symbol_clear)

/* In lower case, split at separators, at changes of case, and round digits if `at_digits`. The caller frees them. */
GStrv rl_identifier_words(const char *name, bool at_digits);

/* `list` has spaces between its words. */
bool rl_word_is_listed(const char *word, const char *list);

/* In `pattern`, * stands for any text and ? for one letter. */
bool rl_name_matches(const char *pattern, const char *name);
