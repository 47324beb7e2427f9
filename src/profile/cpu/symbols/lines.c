#include "profile/cpu/symbols/lines.h"

#include <dwarf.h>
#include <glib.h>
#include <string.h>

enum {
    MOST_INLINED = 64 /* deeper calls count as the last of these */
};

/* Clang writes no .debug_aranges, which is all that dwarf_addrdie() reads. */
static bool find_unit(Dwarf *dwarf, Dwarf_Addr address, Dwarf_Die *unit)
{
    if (dwarf_addrdie(dwarf, address, unit))
        return true;
    for (Dwarf_CU *each = NULL; dwarf_get_units(dwarf, each, &each, NULL, NULL, unit, NULL) == 0;)
        if (dwarf_haspc(unit, address) > 0)
            return true;
    return false;
}

typedef struct {
    Dwarf_Addr address;
    RlLineFinder *finder;
} FunctionSearch;

static int take_if_holding(Dwarf_Die *function, void *data)
{
    const FunctionSearch *search = data;
    search->finder->function = *function;
    search->finder->has_function = dwarf_haspc(function, search->address) > 0;
    return search->finder->has_function ? DWARF_CB_ABORT : DWARF_CB_OK;
}

static bool find_inner_scope(Dwarf_Die *scope, Dwarf_Addr address)
{
    Dwarf_Die child;
    for (int status = dwarf_child(scope, &child); status == 0; status = dwarf_siblingof(&child, &child))
        if (dwarf_haspc(&child, address) > 0) {
            *scope = child;
            return true;
        }
    return false;
}

/* The function, then each that is inlined in the one before. Returns their number. */
static int list_calls(Dwarf_Die function, Dwarf_Addr address, Dwarf_Die *calls)
{
    int count = 0;
    calls[count++] = function;
    for (Dwarf_Die scope = function; count < MOST_INLINED && find_inner_scope(&scope, address);)
        if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine)
            calls[count++] = scope;
    return count;
}

static bool is_system_header(const char *path)
{
    return g_str_has_prefix(path, "/usr/include/") || strstr(path, "/include/c++/") || strstr(path, "/lib/gcc/") ||
           strstr(path, "/lib/clang/");
}

static bool move_to_caller(Dwarf_Die *unit, Dwarf_Die *call, RlElfLine *line)
{
    Dwarf_Attribute attribute;
    Dwarf_Word file, number;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr(call, DW_AT_call_file, &attribute), &file) != 0 ||
        dwarf_formudata(dwarf_attr(call, DW_AT_call_line, &attribute), &number) != 0 ||
        dwarf_getsrcfiles(unit, &files, NULL) != 0 || !dwarf_filesrc(files, file, NULL, NULL))
        return false;
    line->file = dwarf_filesrc(files, file, NULL, NULL);
    line->line = (int)number;
    return true;
}

static const char *name_of(Dwarf_Die *function)
{
    Dwarf_Attribute attribute;
    const char *symbol = dwarf_formstring(dwarf_attr_integrate(function, DW_AT_linkage_name, &attribute));
    return symbol ? symbol : dwarf_diename(function);
}

/* A lambda, or what Clang makes of an OpenMP region. */
static bool is_nameless(const char *name)
{
    return !name || g_str_has_prefix(name, "operator()") || g_str_has_prefix(name, ".omp");
}

typedef struct {
    const RlElfLine *line;
    const char *name;
    int declared_at;
} OwnerSearch;

static int take_if_nearer(Dwarf_Die *function, void *data)
{
    OwnerSearch *search = data;
    const char *name = name_of(function);
    Dwarf_Attribute attribute;
    Dwarf_Word file;
    Dwarf_Files *files;
    Dwarf_Die unit;
    int at;
    /* dwarf_decl_file() takes file 0, which is Clang's main file, for none. */
    if (!is_nameless(name) && dwarf_decl_line(function, &at) == 0 && at <= search->line->line &&
        at > search->declared_at &&
        dwarf_formudata(dwarf_attr_integrate(function, DW_AT_decl_file, &attribute), &file) == 0 &&
        dwarf_getsrcfiles(dwarf_diecu(function, &unit, NULL, NULL), &files, NULL) == 0 &&
        g_strcmp0(dwarf_filesrc(files, file, NULL, NULL), search->line->file) == 0)
        *search = (OwnerSearch){search->line, name, at};
    return DWARF_CB_OK;
}

/* The named function that starts last before the line. */
static const char *find_owner(Dwarf_Die *unit, const RlElfLine *line)
{
    OwnerSearch search = {.line = line};
    dwarf_getfuncs(unit, take_if_nearer, &search, 0);
    return search.name;
}

static void name_function(RlLineFinder *finder, Dwarf_Addr address, Dwarf_Addr other, RlElfLine *line)
{
    if (!finder->has_function || dwarf_haspc(&finder->function, address) <= 0) {
        finder->has_function = false;
        dwarf_getfuncs(&finder->unit, take_if_holding, &(FunctionSearch){address, finder}, 0);
    }
    if (!finder->has_function)
        return;
    Dwarf_Die calls[MOST_INLINED];
    int depth = list_calls(finder->function, address, calls) - 1;
    while (depth > 0 && (is_system_header(line->file) || dwarf_haspc(&calls[depth], other) <= 0) &&
           move_to_caller(&finder->unit, &calls[depth], line))
        depth--;
    dwarf_decl_line(&calls[depth], &line->function_line);
    const char *name = name_of(&calls[depth]);
    line->function = is_nameless(name) ? find_owner(&finder->unit, line) : depth > 0 ? name : NULL;
}

bool rl_line_find(RlLineFinder *finder, Dwarf_Addr address, Dwarf_Addr other, RlElfLine *line)
{
    if (!finder->has_unit || dwarf_haspc(&finder->unit, address) <= 0)
        finder->has_unit = find_unit(finder->dwarf, address, &finder->unit);
    Dwarf_Line *row = finder->has_unit ? dwarf_getsrc_die(&finder->unit, address) : NULL;
    *line = (RlElfLine){.file = row ? dwarf_linesrc(row, NULL, NULL) : NULL};
    if (!line->file || dwarf_lineno(row, &line->line) != 0)
        return false;
    name_function(finder, address, other, line);
    const int language = dwarf_srclang(&finder->unit);
    line->is_fortran = language == DW_LANG_Fortran77 || language == DW_LANG_Fortran90 ||
                       language == DW_LANG_Fortran95 || language == DW_LANG_Fortran03 || language == DW_LANG_Fortran08;
    const char *slash = strrchr(line->file, '/');
    line->file = slash ? slash + 1 : line->file;
    return true;
}
