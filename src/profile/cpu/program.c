#include "profile/cpu/program.h"

#include <string.h>

#define DELETED " (deleted)"

typedef struct {
    uint64_t start, end;
    RlCpuSite *site;
} Copy;

static void free_process(void *data)
{
    RlCpuProcess *process = data;
    g_array_unref(process->mappings);
    g_tree_unref(process->copies);
    g_hash_table_unref(process->threads);
    g_free(process);
}

static void free_thread(void *data)
{
    RlCpuThread *thread = data;
    g_hash_table_unref(thread->times);
    g_array_unref(thread->windows);
    g_free(thread);
}

static void clear_window(void *window)
{
    g_array_unref(((RlAddressWindow *)window)->spans);
}

RlCpuProgram *rl_cpu_program_new(const RlElfReader *elf_reader, RlDecoder *decode)
{
    RlCpuProgram *program = g_new(RlCpuProgram, 1);
    *program = (RlCpuProgram){
        .elf_reader = elf_reader,
        .decode = decode,
        .binaries = g_hash_table_new(g_str_hash, g_str_equal),
        .sites = g_ptr_array_new_with_free_func(g_free),
        .processes = g_ptr_array_new_with_free_func(free_process),
        .threads = g_ptr_array_new_with_free_func(free_thread),
        .timed = g_hash_table_new(NULL, NULL),
        .window_stride = 1,
    };
    return program;
}

static void free_binary(void *path, void *data, void *program)
{
    RlCpuBinary *binary = data;
    if (binary->elf)
        ((RlCpuProgram *)program)->elf_reader->close(binary->elf);
    g_hash_table_unref(binary->sites);
    g_free(binary->name);
    g_free(path);
    g_free(binary);
}

void rl_cpu_program_free(RlCpuProgram *program)
{
    g_hash_table_foreach(program->binaries, free_binary, program);
    g_hash_table_unref(program->binaries);
    g_hash_table_unref(program->timed);
    g_ptr_array_unref(program->sites);
    g_ptr_array_unref(program->processes);
    g_ptr_array_unref(program->threads);
    g_free(program->why_uncounted);
    g_free(program->why_untimed);
    g_free(program);
}

/* Copies that overlap are equal, so that an address finds the one that holds it. */
static int compare_copies(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
    const Copy *a = left, *b = right;
    return (a->start >= b->end) - (b->start >= a->end);
}

RlCpuProcess *rl_cpu_process_new(RlCpuProgram *program, bool is_sampled)
{
    RlCpuProcess *process = g_new(RlCpuProcess, 1);
    *process = (RlCpuProcess){.program = program,
                              .mappings = g_array_new(false, false, sizeof(RlCpuMapping)),
                              .copies = g_tree_new_full(compare_copies, NULL, g_free, NULL),
                              .threads = g_hash_table_new(NULL, NULL),
                              .is_sampled = is_sampled};
    g_ptr_array_add(program->processes, process);
    return process;
}

static RlCpuBinary *find_binary(RlCpuProgram *program, const char *path)
{
    RlCpuBinary *binary = g_hash_table_lookup(program->binaries, path);
    if (binary)
        return binary;
    binary = g_new(RlCpuBinary, 1);
    *binary = (RlCpuBinary){.path = g_strdup(path),
                            .name = *path ? g_filename_display_basename(path) : g_strdup("[code made at run time]"),
                            .sites = g_hash_table_new(g_int64_hash, g_int64_equal)};
    if (g_str_has_suffix(binary->name, DELETED))
        binary->name[strlen(binary->name) - strlen(DELETED)] = '\0';
    g_hash_table_insert(program->binaries, binary->path, binary);
    return binary;
}

void rl_cpu_process_map(RlCpuProcess *process, uint64_t start, uint64_t end, uint64_t offset, const char *path)
{
    for (guint i = process->mappings->len; i-- > 0;) {
        const RlCpuMapping *old = &g_array_index(process->mappings, RlCpuMapping, i);
        if (old->start >= start && old->end <= end)
            g_array_remove_index(process->mappings, i);
    }
    const RlCpuMapping mapping = {start, end, *path ? offset : start, find_binary(process->program, path)};
    g_array_append_val(process->mappings, mapping);
}

void rl_cpu_process_add_copy(RlCpuProcess *process, uint64_t start, uint64_t end, uint64_t address)
{
    const Copy copy = {start, end, rl_cpu_process_site(process, address)};
    if (start >= end)
        return;
    while (g_tree_remove(process->copies, &copy))
        continue;
    Copy *kept = g_memdup2(&copy, sizeof copy);
    g_tree_insert(process->copies, kept, kept);
}

RlCpuSite *rl_cpu_process_original(const RlCpuProcess *process, uint64_t address)
{
    const Copy *copy = g_tree_lookup(process->copies, &(Copy){address, address + 1, NULL});
    return copy ? copy->site : NULL;
}

static RlCpuSite *new_site(RlCpuProgram *program, RlCpuBinary *binary, uint64_t offset)
{
    RlCpuSite *site = g_new(RlCpuSite, 1);
    *site = (RlCpuSite){.offset = offset, .binary = binary, .index = program->sites->len};
    g_ptr_array_add(program->sites, site);
    return site;
}

RlCpuSite *rl_cpu_binary_site(RlCpuProgram *program, RlCpuBinary *binary, uint64_t offset)
{
    RlCpuSite *site = g_hash_table_lookup(binary->sites, &offset);
    if (!site) {
        site = new_site(program, binary, offset);
        g_hash_table_add(binary->sites, site);
    }
    return site;
}

RlCpuSite *rl_cpu_process_site(RlCpuProcess *process, uint64_t address)
{
    for (guint i = process->mappings->len; i-- > 0;) {
        const RlCpuMapping *mapping = &g_array_index(process->mappings, RlCpuMapping, i);
        if (address >= mapping->start && address < mapping->end)
            return rl_cpu_binary_site(process->program, mapping->binary, address - mapping->start + mapping->offset);
    }
    return rl_cpu_binary_site(process->program, find_binary(process->program, ""), address);
}

RlCpuSite *rl_cpu_binary_decode(RlCpuProgram *program, RlCpuBinary *binary, uint64_t offset, const uint8_t *bytes,
                                size_t size)
{
    RlCpuSite *site = rl_cpu_binary_site(program, binary, offset);
    if (site->instruction.length > 0 && *binary->path)
        return site;
    RlInstruction instruction;
    if (!program->decode || !program->decode(bytes, size, &instruction))
        return NULL;
    for (; site->instruction.length > 0 && memcmp(&site->instruction, &instruction, sizeof instruction) != 0;
         site = site->rewritten)
        if (!site->rewritten)
            site->rewritten = new_site(program, binary, offset);
    memcpy(&site->instruction, &instruction, sizeof instruction);
    return site;
}

RlElf *rl_cpu_binary_elf(const RlCpuProgram *program, RlCpuBinary *binary)
{
    if (!binary->has_tried_opening && program->elf_reader && g_path_is_absolute(binary->path))
        binary->elf = program->elf_reader->open(binary->path);
    binary->has_tried_opening = true;
    return binary->elf;
}

RlCpuThread *rl_cpu_process_thread(RlCpuProcess *process, guint number)
{
    RlCpuThread *thread = g_hash_table_lookup(process->threads, GUINT_TO_POINTER(number));
    if (thread)
        return thread;
    thread = g_new(RlCpuThread, 1);
    *thread = (RlCpuThread){.process = process,
                            .times = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                            .windows = g_array_new(false, false, sizeof(RlAddressWindow))};
    g_array_set_clear_func(thread->windows, clear_window);
    g_hash_table_insert(process->threads, GUINT_TO_POINTER(number), thread);
    g_ptr_array_add(process->program->threads, thread);
    return thread;
}

void rl_cpu_thread_add_time(RlCpuThread *thread, uint64_t address, double seconds, RlCpuState state)
{
    thread->seconds[state] += seconds;
    if (state == RL_CPU_IN_WINDOW || (state == RL_CPU_OVERHEAD && address == 0))
        return;
    thread->time_count++;
    RlCpuSite *site = rl_cpu_process_site(thread->process, address);
    RlCpuTime *time = g_hash_table_lookup(thread->times, site);
    if (!time) {
        g_hash_table_insert(thread->times, site, time = g_new0(RlCpuTime, 1));
        /* Now, since a script may delete the program once it has run. */
        rl_cpu_binary_elf(thread->process->program, site->binary);
    }
    *(state == RL_CPU_COUNTED ? &time->counted : state == RL_CPU_OVERHEAD ? &time->added : &time->native) += seconds;
}

bool rl_cpu_process_counts(const RlCpuProcess *process)
{
    return !process->is_sampled || !process->has_module ||
           !g_hash_table_contains(process->program->timed, GINT_TO_POINTER(process->pid));
}

double rl_cpu_thread_seconds(const RlCpuThread *thread)
{
    double sum = 0;
    for (RlCpuState state = 0; state < RL_CPU_STATE_COUNT; state++)
        sum += thread->seconds[state];
    return sum;
}

/* A process that has the module, and is known only from outside, ended before counting began. */
static double seconds_in_state(const RlCpuThread *thread, RlCpuState state)
{
    if (thread->process->is_sampled && thread->process->has_module)
        return state == RL_CPU_NOT_STARTED ? rl_cpu_thread_seconds(thread) : 0;
    return thread->seconds[state];
}

double rl_cpu_program_seconds(const RlCpuProgram *program, RlCpuState state)
{
    double sum = 0;
    for (guint i = 0; i < program->threads->len; i++) {
        const RlCpuThread *thread = program->threads->pdata[i];
        if (rl_cpu_process_counts(thread->process))
            sum += state == RL_CPU_STATE_COUNT ? rl_cpu_thread_seconds(thread) : seconds_in_state(thread, state);
    }
    return sum;
}
