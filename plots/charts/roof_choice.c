#include "plots/charts/roof_choice.h"

#include "core/names.h"

#include <string.h>

static const struct {
    const char *name, *title;
    RlCeiling limits;
} ceilings[] = {
    {"scalar", "scalar", {.vector_bits = RL_VECTOR_SCALAR}},
    {"sse2", "128-bit", {.vector_bits = RL_VECTOR_SSE2}},
    {"neon", "128-bit", {.vector_bits = RL_VECTOR_SSE2}},
    {"avx2", "AVX2", {.vector_bits = RL_VECTOR_AVX2}},
    {"no-fma", "no FMA", {.no_fma = true}},
    {"one-core", "one core", {.cores = 1}},
};

/* The order of the names. */
enum {
    FIRST_NO_FMA = RL_PIPE_COUNT,
    FIRST_LEVEL = FIRST_NO_FMA + 2,
    FIRST_CEILING = FIRST_LEVEL + RL_LEVEL_COUNT,
    ALL = FIRST_CEILING + G_N_ELEMENTS(ceilings),
};

static int find_name(char *word, GError **error)
{
    const char *names[ALL + 2] = {[FIRST_NO_FMA] = "fp64.no-fma", "fp32.no-fma", [ALL] = "all"};
    memcpy(names, rl_pipe_names, RL_PIPE_COUNT * sizeof *names);
    memcpy(names + FIRST_LEVEL, rl_level_names, RL_LEVEL_COUNT * sizeof *names);
    for (size_t i = 0; i < G_N_ELEMENTS(ceilings); i++)
        names[FIRST_CEILING + i] = ceilings[i].name;
    if (g_str_has_suffix(g_strstrip(word), ".read"))
        *strrchr(word, '.') = '\0';
    return rl_name_choose("roof", word, names, RL_ERROR_USAGE, error);
}

static void add_roof(RlRoofChoice *choice, int index)
{
    if (index >= FIRST_LEVEL) {
        choice->keys[rl_level_key(index - FIRST_LEVEL)] = true;
        choice->levels |= 1U << (index - FIRST_LEVEL);
        return;
    }
    choice->has_peak = true;
    choice->keys[index < FIRST_NO_FMA ? rl_pipe_key(index) : (RlKey)(RL_KEY_FP64_NO_FMA + index - FIRST_NO_FMA)] = true;
}

/* One ceiling, or several that hold together. */
static bool add_ceiling(RlRoofChoice *choice, char **parts, GError **error)
{
    if (choice->ceiling_count == RL_MAX_CEILINGS)
        return rl_fail(error, RL_ERROR_USAGE, "--roofs takes at most %d ceilings", RL_MAX_CEILINGS);
    RlNamedCeiling *sum = &choice->ceilings[choice->ceiling_count++];
    for (; *parts; parts++) {
        int index = find_name(*parts, error);
        if (index < 0)
            return false;
        const RlCeiling *part = index >= FIRST_CEILING && index < ALL ? &ceilings[index - FIRST_CEILING].limits : NULL;
        if (!part || part->vector_bits * sum->limits.vector_bits + part->cores * sum->limits.cores > 0 ||
            (part->no_fma && sum->limits.no_fma))
            return rl_fail(error, RL_ERROR_USAGE,
                           "--roofs: + joins a vector width, no-fma and one-core, as in scalar+one-core; commas part "
                           "other roofs");
        sum->limits = (RlCeiling){sum->limits.vector_bits + part->vector_bits, sum->limits.cores + part->cores,
                                  sum->limits.no_fma || part->no_fma};
        g_strlcat(sum->title, *sum->title ? ", " : "", sizeof sum->title);
        g_strlcat(sum->title, ceilings[index - FIRST_CEILING].title, sizeof sum->title);
    }
    return true;
}

static bool add_word(RlRoofChoice *choice, char *word, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(word, "+", -1);
    int index = strchr(word, '+') ? FIRST_CEILING : find_name(word, error);
    if (index >= FIRST_CEILING && index < ALL)
        return add_ceiling(choice, parts, error);
    choice->is_all |= index == ALL;
    for (int i = 0; i < FIRST_CEILING; i++)
        if (i == index || (index == ALL && (i < FIRST_NO_FMA || i >= FIRST_LEVEL)))
            add_roof(choice, i);
    return index >= 0;
}

bool rl_roof_choice_read(RlRoofChoice *choice, const char *asked, GError **error)
{
    *choice = (RlRoofChoice){0};
    g_auto(GStrv) words = g_strsplit(asked ? asked : "", ",", -1);
    for (char **word = words; *word; word++)
        if (!add_word(choice, *word, error))
            return false;
    return true;
}
