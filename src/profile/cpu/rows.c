#include "profile/cpu/rows.h"

#include "profile/cpu/names.h"
#include "profile/cpu/nest.h"

#include <inttypes.h>
#include <math.h>

/* Shares of the program's time, or of its flops. */
static const double listed_share = 0.001;   /* from which a function has a row */
static const double searched_share = 0.005; /* from which its loops are looked for */
static const double hot_share = 0.01;       /* from which a loop is hot */

/* A function of the source, or a hot loop of one. */
typedef struct Part Part;
struct Part {
    Part *function; /* of a loop, else NULL */
    char *name;     /* of a function */
    const RlCpuBinary *binary;
    RlElfLine line;
    double line_seconds; /* of the loop whose line that is */
    uint64_t offset;     /* of a loop, from the start of its function in the binary */
    guint loop_count;    /* of a function: its hot ones */
    Part *last_loop;
    double seconds;
    guint row; /* once it has one */
};

typedef struct {
    const RlCpuProgram *program;
    RlDemangler *demangler;
    double *seconds; /* by site */
    double all_seconds, all_flops;
    GHashTable *parts;   /* by a text that tells them apart */
    Part **part_of_site; /* NULL for RL_ROW_OTHERS */
    Part waiting;
} Sorter;

/* A function of a binary. */
typedef struct {
    RlCpuSite *const *sites;
    size_t count;
    RlElfFunction symbol;
    Part *source;
    bool computes; /* more than an interpreter does */
} Function;

static void free_part(void *part)
{
    g_free(((Part *)part)->name);
    g_free(part);
}

/* Takes the key. */
static Part *find_part(Sorter *sorter, char *key, Part fresh, bool *is_new)
{
    Part *part = g_hash_table_lookup(sorter->parts, key);
    *is_new = !part;
    if (part)
        g_free(key);
    else
        g_hash_table_insert(sorter->parts, key, part = g_memdup2(&fresh, sizeof fresh));
    return part;
}

/* `symbol` is NULL for a function without a name. */
static Part *find_function(Sorter *sorter, const Function *function, const char *symbol, RlElfLine line)
{
    const RlCpuBinary *binary = function->sites[0]->binary;
    g_autofree char *name = symbol ? rl_cpu_function_name(sorter->demangler, symbol, line.is_fortran)
                            : function->symbol.start
                                ? g_strdup_printf("%s+0x%" PRIx64, binary->name, function->symbol.start)
                                : g_strdup(binary->name);
    line.line = line.function_line > 0 ? line.function_line : line.line;
    bool is_new;
    Part *part =
        find_part(sorter, g_strconcat(binary->path, "\n", name, NULL), (Part){.binary = binary, .line = line}, &is_new);
    if (is_new)
        part->name = g_steal_pointer(&name);
    return part;
}

static Part *function_of_loop(Sorter *sorter, const Function *function, const RlCodeLoop *loop)
{
    return loop->line.function ? find_function(sorter, function, loop->line.function, loop->line) : function->source;
}

/* The copies that a compiler makes of a loop, such as its vector body and its remainder, share a line. */
static char *loop_key(const Part *source, const RlCodeLoop *loop)
{
    return loop->line.file ? g_strdup_printf("%p %s:%d", (const void *)source, loop->line.file, loop->line.line)
                           : g_strdup_printf("%p %" PRIx64, (const void *)source, loop->start);
}

static Part *find_hot_loop(Sorter *sorter, const Function *function, const RlCodeLoop *loop)
{
    Part *source = function_of_loop(sorter, function, loop);
    const Part fresh = {.function = source, .binary = source->binary, .offset = loop->start - function->symbol.start};
    bool is_new;
    Part *part = find_part(sorter, loop_key(source, loop), fresh, &is_new);
    source->loop_count += is_new;
    source->last_loop = part;
    return part;
}

/* The part of each loop: the one hot loop that it is or holds, else its function. */
static Part **assign_loops(Sorter *sorter, const Function *function, const GArray *loops)
{
    const RlCodeLoop *all = (const RlCodeLoop *)(const void *)loops->data;
    const bool is_in_library = rl_cpu_binary_is_library(function->sites[0]->binary->name);
    Part **parts = g_new0(Part *, loops->len + 1);
    for (guint i = 0; i < loops->len; i++) {
        /* Without a line, a loop means something to its reader only if it is the program's own and computes. */
        const bool is_telling = !all[i].spins && (all[i].line.file || (function->computes && !is_in_library));
        if (!parts[i] && is_telling && all[i].seconds > 0 && all[i].seconds >= hot_share * sorter->all_seconds)
            parts[i] = find_hot_loop(sorter, function, &all[i]);
        const RlCodeLoop *outer = rl_nest_outer_in_source(&all[i]);
        if (outer && parts[i]) {
            Part **above = &parts[outer - all];
            *above = !*above || *above == parts[i] ? parts[i] : function_of_loop(sorter, function, outer);
        }
    }
    for (guint i = loops->len; i-- > 0;) {
        if (parts[i])
            continue;
        const RlCodeLoop *outer = rl_nest_outer_in_source(&all[i]);
        Part *source = function_of_loop(sorter, function, &all[i]);
        g_autofree char *key = loop_key(source, &all[i]);
        Part *copied = g_hash_table_lookup(sorter->parts, key);
        parts[i] = copied ? copied : outer ? parts[outer - all] : source;
    }
    return parts;
}

static void sort_by_loops(Sorter *sorter, const Function *function)
{
    g_autoptr(GArray) loops = rl_nest_find(sorter->program, function->sites, function->count, sorter->seconds);
    const RlCodeLoop *all = (const RlCodeLoop *)(const void *)loops->data;
    g_autofree Part **parts = assign_loops(sorter, function, loops);
    for (guint i = 0; i < loops->len; i++)
        if (parts[i]->function && all[i].own_seconds >= parts[i]->line_seconds) {
            parts[i]->line = all[i].line;
            parts[i]->line_seconds = all[i].own_seconds;
        }
    for (size_t i = 0; i < function->count; i++) {
        const RlCodeLoop *loop = rl_nest_innermost(loops, function->sites[i]->offset);
        if (loop)
            sorter->part_of_site[function->sites[i]->index] = loop->spins ? &sorter->waiting : parts[loop - all];
    }
}

static double flops_of(const RlCpuSite *site)
{
    return site->executions * site->instruction.flops;
}

/* The larger of its shares of the time and of the flops. */
static double share_of(const Sorter *sorter, RlCpuSite *const *sites, size_t count)
{
    double seconds = 0, flops = 0;
    for (size_t i = 0; i < count; i++) {
        seconds += sorter->seconds[sites[i]->index];
        flops += flops_of(sites[i]);
    }
    return fmax(seconds > 0 ? seconds / sorter->all_seconds : 0, flops > 0 ? flops / sorter->all_flops : 0);
}

static bool computes(const Function *function)
{
    double flops = 0, instructions = 0;
    for (size_t i = 0; i < function->count; i++) {
        flops += flops_of(function->sites[i]);
        instructions += function->sites[i]->executions;
    }
    return flops > RL_LOOP_LEAST_FLOPS_EACH * instructions;
}

static void name_function(Sorter *sorter, Function *function, bool reads_lines)
{
    RlElf *elf = function->sites[0]->binary->elf;
    RlElfLine line;
    if (!elf || !reads_lines ||
        !sorter->program->elf_reader->find_line(elf, function->symbol.start, function->symbol.start, &line))
        line = (RlElfLine){0};
    /* Clang names an OpenMP region after no function. */
    const char *symbol = function->symbol.symbol;
    const bool is_nameless = symbol && symbol[0] == '.';
    if (line.function && !is_nameless) /* it starts with inlined code */
        line = (RlElfLine){.is_fortran = line.is_fortran};
    function->source = find_function(sorter, function, is_nameless ? line.function : symbol, line);
}

static void sort_function(Sorter *sorter, Function *function)
{
    const double share = share_of(sorter, function->sites, function->count);
    const char *binary = function->sites[0]->binary->name;
    const bool waits = share > 0 && rl_cpu_function_waits(binary, function->symbol.symbol);
    /* The C library's lines and inlined helpers are not the user's business: `sin` is one row. */
    const bool is_searched = share >= searched_share && !rl_cpu_binary_is_c_library(binary);
    function->computes = computes(function);
    if (waits)
        function->source = &sorter->waiting;
    else if (share >= listed_share)
        name_function(sorter, function, is_searched);
    for (size_t i = 0; i < function->count; i++)
        sorter->part_of_site[function->sites[i]->index] = function->source;
    if (!waits && is_searched)
        sort_by_loops(sorter, function);
}

static RlElfFunction function_at(const RlCpuProgram *program, RlElf *elf, uint64_t offset)
{
    RlElfFunction found;
    return elf && program->elf_reader->find_function(elf, offset, &found) ? found : (RlElfFunction){0};
}

static void sort_binary(Sorter *sorter, RlCpuSite *const *sites, size_t count)
{
    if (share_of(sorter, sites, count) < listed_share)
        return;
    RlElf *elf = rl_cpu_binary_elf(sorter->program, sites[0]->binary);
    for (size_t first = 0; first < count;) {
        Function function = {sites + first, 1, function_at(sorter->program, elf, sites[first]->offset), NULL, false};
        while (first + function.count < count &&
               function_at(sorter->program, elf, function.sites[function.count]->offset).start == function.symbol.start)
            function.count++;
        sort_function(sorter, &function);
        first += function.count;
    }
}

static int by_place(const void *left, const void *right)
{
    const RlCpuSite *a = *(RlCpuSite *const *)left, *b = *(RlCpuSite *const *)right;
    if (a->binary != b->binary)
        return g_strcmp0(a->binary->path, b->binary->path);
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static void sort_sites(Sorter *sorter)
{
    const size_t count = sorter->program->sites->len;
    g_autofree RlCpuSite **sites = g_memdup2(sorter->program->sites->pdata, count * sizeof(RlCpuSite *));
    if (count > 0)
        qsort(sites, count, sizeof(RlCpuSite *), by_place);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sites[end]->binary == sites[first]->binary)
            end++;
        sort_binary(sorter, sites + first, end - first);
    }
}

static void weigh_sites(Sorter *sorter)
{
    const RlCpuProgram *program = sorter->program;
    for (guint i = 0; i < program->threads->len; i++) {
        const RlCpuThread *thread = program->threads->pdata[i];
        GHashTableIter each;
        void *site, *value;
        g_hash_table_iter_init(&each, thread->times);
        while (rl_cpu_process_counts(thread->process) && g_hash_table_iter_next(&each, &site, &value)) {
            const RlCpuTime *time = value;
            sorter->seconds[((const RlCpuSite *)site)->index] += rl_cpu_time_in_all(time);
            sorter->all_seconds += rl_cpu_time_in_all(time);
        }
    }
    for (guint i = 0; i < program->sites->len; i++)
        sorter->all_flops += flops_of(program->sites->pdata[i]);
}

/* A function with one hot loop is one row, at that loop's line if it takes most of the time. */
static RlCpuRow describe(const Part *part)
{
    const Part *only = part->loop_count == 1 ? part->last_loop : NULL;
    const RlElfLine *line = only && only->seconds >= part->seconds ? &only->line : &part->line;
    char *name = !part->function ? g_strdup(part->name)
                 : line->file    ? g_strdup_printf("%s:%d", part->function->name, line->line)
                                 : g_strdup_printf("%s+0x%" PRIx64, part->function->name, part->offset);
    return (RlCpuRow){name, line->file ? g_utf8_make_valid(line->file, -1) : NULL, line->line, part->binary->name};
}

static guint row_of(Sorter *sorter, Part *part, GArray *rows)
{
    if (!part || part == &sorter->waiting)
        return part ? RL_ROW_WAITING : RL_ROW_OTHERS;
    if (part->function && part->function->loop_count == 1)
        part = part->function;
    if (part->row == 0) {
        const RlCpuRow row = describe(part);
        part->row = rows->len;
        g_array_append_val(rows, row);
    }
    return part->row;
}

static void clear_row(void *row)
{
    g_free(((RlCpuRow *)row)->name);
    g_free(((RlCpuRow *)row)->file);
}

/* Such as what remains of a function beside its hot loops. Their rows stay empty. */
static void merge_minor_rows(const Sorter *sorter, const RlCpuRows *rows)
{
    const GPtrArray *sites = sorter->program->sites;
    g_autofree double *seconds = g_new0(double, rows->rows->len), *flops = g_new0(double, rows->rows->len);
    for (guint i = 0; i < sites->len; i++) {
        seconds[rows->row_of_site[i]] += sorter->seconds[i];
        flops[rows->row_of_site[i]] += flops_of(sites->pdata[i]);
    }
    for (guint *row = rows->row_of_site; row < rows->row_of_site + sites->len; row++) {
        const double least_flops =
            (seconds[*row] < RL_LOOP_LEAST_SECONDS ? hot_share : listed_share) * sorter->all_flops;
        if (*row >= RL_ROW_FIRST_NAMED && seconds[*row] < listed_share * sorter->all_seconds &&
            flops[*row] <= least_flops)
            *row = RL_ROW_OTHERS;
    }
}

RlCpuRows rl_cpu_rows_find(const RlCpuProgram *program, RlDemangler *demangler)
{
    const guint count = program->sites->len;
    g_autofree double *seconds = g_new0(double, count + 1);
    g_autofree Part **part_of_site = g_new0(Part *, count + 1);
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_part);
    Sorter sorter = {
        .program = program, .demangler = demangler, .seconds = seconds, .parts = parts, .part_of_site = part_of_site};
    weigh_sites(&sorter);
    sort_sites(&sorter);
    for (guint i = 0; i < count; i++)
        if (part_of_site[i])
            part_of_site[i]->seconds += seconds[i];
    RlCpuRows rows = {g_array_new(false, true, sizeof(RlCpuRow)), g_new0(guint, count + 1)};
    g_array_set_clear_func(rows.rows, clear_row);
    g_array_set_size(rows.rows, RL_ROW_FIRST_NAMED);
    g_array_index(rows.rows, RlCpuRow, RL_ROW_OTHERS).name = g_strdup("[other functions]");
    for (guint i = 0; i < count; i++)
        rows.row_of_site[i] = row_of(&sorter, part_of_site[i], rows.rows);
    merge_minor_rows(&sorter, &rows);
    return rows;
}

void rl_cpu_rows_clear(RlCpuRows *rows)
{
    g_array_unref(rows->rows);
    g_free(rows->row_of_site);
}
