#include "core/family.h"

#include "core/symbol.h"

#include <string.h>

const char *const rl_family_names[] = {
    "",        "matmul",   "attention", "convolution", "norm",   "softmax", "elementwise", "reduction",
    "pooling", "indexing", "copy",      "optimizer",   "random", "sort",    "scan",        "fft",
    "sparse",  "solver",   "stencil",   "collective",  "other",  NULL,
};
G_STATIC_ASSERT(G_N_ELEMENTS(rl_family_names) == RL_KERNEL_FAMILY_COUNT + 1);

static const struct {
    RlKernelFamily family;
    const char *parts, *words;
} rows[] = {
#define RL_FAMILY(family, parts, words) {RL_KERNEL_FAMILY_##family, parts, words},
#include "core/families.def"
#undef RL_FAMILY
};

enum {
    LONGEST_PART = 64
};

static bool has_part(const char *letters, const char *parts)
{
    for (size_t length; *parts; parts += length + (parts[length] == ' ')) {
        char part[LONGEST_PART] = "";
        length = strcspn(parts, " ");
        memcpy(part, parts, MIN(length, sizeof part - 1));
        if (strchr(part, '*') ? rl_name_matches(part, letters) : strstr(letters, part) != NULL)
            return true;
    }
    return false;
}

static bool has_word(GStrv words, const char *listed)
{
    for (; *words; words++)
        if (rl_word_is_listed(*words, listed))
            return true;
    return false;
}

static RlKernelFamily match(const char *name)
{
    g_auto(GStrv) words = rl_identifier_words(name, true);
    g_autofree char *letters = g_strjoinv("", words);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (has_part(letters, rows[i].parts) || has_word(words, rows[i].words))
            return rows[i].family;
    return RL_KERNEL_FAMILY_OTHER;
}

RlKernelFamily rl_kernel_family(const char *name)
{
    g_auto(RlSymbol) symbol = rl_symbol_parse(name);
    const char *const clues[] = {symbol.name, symbol.functor, symbol.scope};
    RlKernelFamily family = RL_KERNEL_FAMILY_OTHER;
    for (size_t i = 0; i < G_N_ELEMENTS(clues) && family == RL_KERNEL_FAMILY_OTHER; i++)
        family = clues[i] ? match(clues[i]) : RL_KERNEL_FAMILY_OTHER;
    return family;
}
