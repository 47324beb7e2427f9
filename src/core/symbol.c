#include "core/symbol.h"

#include <string.h>

char *rl_kernel_short_name(const char *name, size_t width)
{
    /* The result type, namespaces, casts of template arguments, and the parameter list. */
    g_autoptr(GRegex) clutter = g_regex_new("^void |(\\w+|\\(anonymous namespace\\))::|\\((unsigned )?\\w+\\)(?=\\d)"
                                            "|(?<=[\\w>])(\\((?:[^()]++|(?3))*\\))$",
                                            0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *bare = g_regex_replace_literal(clutter, valid, -1, 0, "", 0, NULL);
    const char *text = bare && *bare ? bare : valid;
    if ((size_t)g_utf8_strlen(text, -1) <= width)
        return g_strdup(text);
    /* A generic kernel is told apart by its template's arguments, so its own name is shortened first. */
    const char *arguments = strchr(text, '<');
    const size_t kept = width / 3;
    if (arguments && (size_t)g_utf8_strlen(text, arguments - text) > kept + 2) {
        g_autofree char *start = g_utf8_substring(text, 0, (glong)kept);
        g_autofree char *joined = g_strconcat(start, "..", arguments, NULL);
        return rl_kernel_short_name(joined, width);
    }
    g_autofree char *start = g_utf8_substring(text, 0, (glong)width - 2);
    return g_strconcat(start, "..", NULL);
}

/* Kernels that only run the functor that is among their template's arguments. */
static const char *const generic_kernels[] = {
    "*elementwise*_kernel*",
    "reduce_kernel",
    "multi_tensor_apply_kernel",
    "kernel",
    "Kernel",
    "Kernel2",
    "device_kernel",
    "kernel_entry",
    "kentry",
    "*_parallel_launch_*",
    "_kernel_agent",
    "static_kernel",
    "transform_kernel",
    "forall*_kernel",
    "launch_global",
};

/* Words that tell nothing of what a functor does: types, and the plumbing of frameworks. */
static const char plumbing[] =
    "bool char short int long unsigned signed float double half bfloat complex void const volatile true false nv "
    "uint size a b t e m fn type opaque array tuple lambda operator instance kernel cuda hip gpu impl functor func "
    "wrapper op ops nocast unary binary ternary pointwise reduce launch on self other out direct tensor scalar list "
    "alpha metadata iterator base policy hub parallel for agent enable sm or later to only internal";

/* Words that a long name can do without. */
static const char filler[] = "kernel cuda impl generated fort native vectorized execute";

bool rl_word_is_listed(const char *word, const char *list)
{
    const size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

bool rl_name_matches(const char *pattern, const char *name)
{
    /* GLib compiles the pattern at each call, and most names already differ at its start. */
    return strncmp(pattern, name, strcspn(pattern, "*?")) == 0 && g_pattern_match_simple(pattern, name);
}

static bool starts_word(const char *at, bool at_digits)
{
    if (g_ascii_isupper(*at))
        return !g_ascii_isupper(at[-1]) || g_ascii_islower(at[1]);
    return at_digits && !g_ascii_isdigit(*at) != !g_ascii_isdigit(at[-1]);
}

GStrv rl_identifier_words(const char *name, bool at_digits)
{
    GPtrArray *words = g_ptr_array_new();
    for (const char *start = name, *end; *start; start = end) {
        for (end = start + 1; g_ascii_isalnum(*start) && g_ascii_isalnum(*end) && !starts_word(end, at_digits);)
            end++;
        if (g_ascii_isalnum(*start))
            g_ptr_array_add(words, g_ascii_strdown(start, end - start));
    }
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, false);
}

static size_t identifier_length(const char *at)
{
    size_t length = 0;
    while (g_ascii_isalnum(at[length]) || at[length] == '_')
        length++;
    return length;
}

/* Its words without the plumbing, joined by underscores. Empty if nothing is left. */
static char *telling_words(const char *identifier)
{
    g_auto(GStrv) words = rl_identifier_words(identifier, false);
    GString *text = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_autofree char *letters = g_strndup(*word, strcspn(*word, G_CSET_DIGITS));
        if (*letters && !rl_word_is_listed(letters, plumbing))
            g_string_append_printf(text, "%s%s", text->len > 0 ? "_" : "", *word);
    }
    return g_string_free(text, false);
}

/* The first name among a template's arguments that tells something, or NULL. Namespaces are passed over. */
static char *find_functor(const char *arguments, const char *end)
{
    for (const char *at = arguments; at < end; at += MAX(identifier_length(at), 1)) {
        g_autofree char *identifier = g_strndup(at, identifier_length(at));
        if (g_str_has_prefix(at + strlen(identifier), "::") || g_str_has_prefix(identifier, "cublas"))
            continue;
        g_autofree char *words = telling_words(identifier);
        if (*words)
            return g_strdup(g_str_has_prefix(identifier, "cutlass") ? identifier : words);
    }
    return NULL;
}

/* Demanglers refuse very long names. This reads as far as the first argument of the template: "a::b<c::d". */
static GString *read_mangled(const char *name)
{
    GString *text = g_string_new(NULL);
    for (const char *at = name + strlen("_Z");;) {
        char *rest;
        const guint64 length = g_ascii_isdigit(*at) ? g_ascii_strtoull(at, &rest, 10) : 0;
        const bool is_argument = strchr(text->str, '<');
        if (length > 0 && length <= strlen(rest)) {
            g_string_append(text, text->len == 0 || g_str_has_suffix(text->str, "<") ? "" : "::");
            g_string_append_len(text, rest, (gssize)length);
            at = rest + length;
            if (name[strlen("_Z")] != 'N' && *at != 'I')
                return text;
        } else if (*at == 'I' && !is_argument) {
            g_string_append_c(text, '<');
            at++;
        } else if (*at == 'N' || (*at == 'L' && !is_argument)) {
            at++;
        } else if (*at == 'S' && strchr(at, '_')) {
            at = strchr(at, '_') + 1;
        } else {
            return text;
        }
    }
}

static GString *tidy(const char *name)
{
    static const char *const clutter[] = {"(anonymous namespace)::", "<unnamed>::", " [clone .kd]"};
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    GString *text = g_str_has_prefix(valid, "_Z") ? read_mangled(valid) : g_string_new(NULL);
    if (text->len == 0)
        g_string_assign(text, valid);
    for (size_t i = 0; i < G_N_ELEMENTS(clutter); i++)
        g_string_replace(text, clutter[i], "", 0);
    return g_str_has_suffix(text->str, ".kd") ? g_string_truncate(text, text->len - strlen(".kd")) : text;
}

static bool is_generic(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(generic_kernels); i++)
        if (rl_name_matches(generic_kernels[i], name))
            return true;
    return false;
}

RlSymbol rl_symbol_parse(const char *name)
{
    g_autoptr(GString) text = tidy(name);
    const char *scope = text->str, *own = text->str, *at = text->str;
    const bool is_declaration = strchr(at, '<') || strstr(at, "::") || g_str_has_prefix(at, "void ");
    for (int depth = 0; *at && (depth > 0 || *at != '('); at++) {
        depth += (*at == '<') - (*at == '>');
        if (depth == 0 && *at == ' ' && is_declaration && identifier_length(at + 1) > 0)
            scope = own = at + 1;
        else if (depth == 0 && at[0] == ':' && at[1] == ':')
            own = ++at + 1;
    }
    const size_t length = strcspn(own, "<(");
    RlSymbol symbol = {.name = length > 0 ? g_strchomp(g_strndup(own, length)) : g_strdup(text->str)};
    if (own > scope)
        symbol.scope = g_strndup(scope, (size_t)(own - scope) - strlen("::"));
    if (own[length] == '<')
        symbol.arguments = g_strndup(own + length, (size_t)(at - own) - length);
    if (symbol.arguments && is_generic(symbol.name))
        symbol.functor = find_functor(own + length, at);
    return symbol;
}

void rl_symbol_clear(RlSymbol *symbol)
{
    g_free(symbol->name);
    g_free(symbol->scope);
    g_free(symbol->arguments);
    g_free(symbol->functor);
}

/* Such as "128x64". A library's name for a kernel goes on from there with the details of its tuning. */
static bool is_tile(const char *word)
{
    return g_ascii_isdigit(*word) && word[strspn(word, G_CSET_DIGITS)] == 'x';
}

static char *shorten(const char *name)
{
    if (g_utf8_strlen(name, -1) <= RL_LABEL_WIDTH)
        return g_strdup(name);
    g_auto(GStrv) words = g_strsplit(name, "_", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        if (!**word || rl_word_is_listed(*word, filler))
            continue;
        if (text->len + strlen(*word) >= RL_LABEL_WIDTH)
            break;
        g_string_append_printf(text, "%s%s", text->len > 0 ? "_" : "", *word);
        if (is_tile(*word))
            break;
    }
    if (text->len > RL_LABEL_WIDTH / 3)
        return g_strdup(text->str);
    g_autofree char *start = g_utf8_substring(name, 0, RL_LABEL_WIDTH - (glong)strlen(".."));
    return g_strconcat(start, "..", NULL);
}

static char *label_function(const char *name)
{
    g_auto(RlSymbol) symbol = rl_symbol_parse(name);
    if (symbol.functor) {
        const bool is_foreach = g_str_has_prefix(symbol.name, "multi_tensor");
        g_autofree char *functor = g_strconcat(is_foreach ? "foreach_" : "", symbol.functor, NULL);
        return shorten(functor);
    }
    if (symbol.scope && g_ascii_strcasecmp(symbol.name, "kernel") == 0) {
        const char *colon = strrchr(symbol.scope, ':');
        return shorten(colon ? colon + 1 : symbol.scope);
    }
    const bool keeps_arguments = symbol.arguments && g_str_has_suffix(symbol.arguments, ">") &&
                                 strlen(symbol.name) + strlen(symbol.arguments) <= RL_LABEL_WIDTH * 3 / 4 &&
                                 !strpbrk(symbol.arguments, ":(");
    return keeps_arguments ? g_strconcat(symbol.name, symbol.arguments, NULL) : shorten(symbol.name);
}

/* The ":42" or "+0x1f" that ends the name of a CPU program's loop; else the end of the name. */
static const char *find_loop_place(const char *name)
{
    const char *line = strrchr(name, ':'), *offset = g_strrstr(name, "+0x");
    if (line && line > name && line[1] && !line[1 + strspn(line + 1, G_CSET_DIGITS)])
        return line;
    return offset && offset > name && !offset[3 + strspn(offset + 3, G_CSET_DIGITS "abcdef")] ? offset
                                                                                              : strchr(name, '\0');
}

char *rl_kernel_label(const char *name)
{
    const char *place = find_loop_place(name);
    g_autofree char *function = g_strndup(name, (size_t)(place - name)), *label = label_function(function);
    return g_strconcat(label, place, NULL);
}
