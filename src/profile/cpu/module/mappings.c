#include "profile/cpu/module/mappings.h"

#include "profile/cpu/module/object_file.h"
#include "profile/cpu/module/output.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>

enum {
    MOST_MAPPINGS = 1 << 14,
    PATH_BYTES = 1 << 20,
};

/* Sorted by address. */
typedef struct {
    size_t count, path_bytes;
    RlMapping mappings[MOST_MAPPINGS];
    char paths[PATH_BYTES];
} Table;

static Table tables[2];
static Table *table = tables;
static atomic_uint changes; /* odd during one */
static atomic_bool has_gpu_library;
static void (*on_forgetting)(const RlMapping *mapping);

void rl_mappings_open(void (*listener)(const RlMapping *mapping))
{
    on_forgetting = listener;
}

/* The index of the first mapping that ends after the address. */
static size_t first_after(const Table *in, uintptr_t address)
{
    size_t low = 0;
    for (size_t high = in->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (in->mappings[middle].end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static RlMapping *find_in(Table *in, uintptr_t address)
{
    const size_t index = first_after(in, address);
    return index < in->count && in->mappings[index].start <= address ? &in->mappings[index] : NULL;
}

/* Also steps over the character that ends the number. */
static uint64_t read_number(const char **text, unsigned base)
{
    uint64_t number = 0;
    for (char c; (c = **text) && (++*text, (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f'));)
        number = number * base + (c <= '9' ? c - '0' : c - 'a' + 10);
    return number;
}

static bool is_gpu_library(const char *path)
{
    return strstr(path, "/libcudart") || strstr(path, "/libcuda.so") || strstr(path, "/libtorch_cuda");
}

/* A line is "start-end permissions offset major:minor inode path". */
static void add_line(Table *to, const char *line)
{
    RlMapping mapping = {0};
    mapping.start = read_number(&line, 16);
    mapping.end = read_number(&line, 16);
    if (!line[0] || !line[1] || line[2] != 'x' || to->count == MOST_MAPPINGS)
        return;
    memcpy(mapping.permissions, line, sizeof mapping.permissions);
    line += sizeof mapping.permissions + 1;
    mapping.offset = read_number(&line, 16);
    read_number(&line, 16);
    read_number(&line, 16);
    mapping.inode = read_number(&line, 10);
    while (*line == ' ')
        line++;
    const size_t bytes = strlen(line) + 1;
    if (to->path_bytes + bytes > PATH_BYTES)
        return;
    mapping.path = memcpy(to->paths + to->path_bytes, line, bytes);
    to->path_bytes += bytes;
    to->mappings[to->count++] = mapping;
    if (!has_gpu_library && is_gpu_library(line))
        has_gpu_library = true;
}

static bool read_table(Table *into)
{
    static char chunk[4096], line[2 * PATH_MAX];
    /* The process's own file is empty once its first thread has ended. */
    const long file = RL_SYSCALL(SYS_openat, AT_FDCWD, (long)"/proc/thread-self/maps", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    into->count = into->path_bytes = 0;
    size_t length = 0;
    for (long count; (count = RL_SYSCALL(SYS_read, file, (long)chunk, sizeof chunk)) > 0;)
        for (long i = 0; i < count; i++)
            if (chunk[i] == '\n') {
                line[length] = '\0';
                add_line(into, line);
                length = 0;
            } else if (length + 1 < sizeof line) {
                line[length++] = chunk[i];
            }
    RL_SYSCALL(SYS_close, file);
    return into->count > 0;
}

/* The kernel joins a mapping with a new neighbour of its kind. */
static bool continues(const RlMapping *now, const RlMapping *old)
{
    return now && now->end >= old->end && now->inode == old->inode &&
           (now->inode == 0 || now->start - now->offset == old->start - old->offset) &&
           strncmp(now->permissions, old->permissions, sizeof now->permissions) == 0;
}

static void reload(void)
{
    Table *fresh = table == tables ? tables + 1 : tables;
    changes++;
    if (!read_table(fresh)) {
        changes++;
        return;
    }
    for (const RlMapping *old = table->mappings; old < table->mappings + table->count; old++) {
        RlMapping *now = find_in(fresh, old->start);
        if (!continues(now, old)) {
            on_forgetting(old);
        } else if (now->start == old->start && now->end == old->end) {
            const char *path = now->path;
            *now = *old;
            now->path = path;
        } else {
            now->is_translated |= old->is_translated;
        }
    }
    table = fresh;
    changes++;
}

RlMapping *rl_mappings_find_known(uintptr_t address)
{
    return find_in(table, address);
}

RlMapping *rl_mappings_find(uintptr_t address)
{
    if (!find_in(table, address))
        reload();
    return find_in(table, address);
}

static RlCpuState inspect(const RlMapping *mapping)
{
    if (mapping->permissions[0] != 'r')
        return RL_CPU_UNSUITABLE_CODE;
    if (mapping->permissions[1] == 'w' || mapping->permissions[3] != 'p')
        return RL_CPU_CHANGING_CODE;
    return mapping->inode ? rl_object_file_inspect(mapping->path) : RL_CPU_COUNTED;
}

RlCpuState rl_mapping_state(RlMapping *mapping)
{
    if (!mapping->is_inspected)
        mapping->state = inspect(mapping);
    mapping->is_inspected = true;
    return mapping->state;
}

void rl_mapping_describe(RlMapping *mapping)
{
    if (!mapping || mapping->connection == rl_output_connection())
        return;
    RL_OUTPUT("mapping", mapping->path, mapping->start, mapping->end, mapping->offset);
    mapping->connection = rl_output_connection();
}

void rl_mappings_forget(uintptr_t start, size_t bytes)
{
    const size_t first = first_after(table, start);
    size_t end = first;
    while (end < table->count && table->mappings[end].start < start + bytes)
        on_forgetting(&table->mappings[end++]);
    if (end == first)
        return;
    changes++;
    memmove(table->mappings + first, table->mappings + end, (table->count - end) * sizeof(RlMapping));
    table->count -= end - first;
    changes++;
}

bool rl_mappings_may_overlap(uintptr_t start, size_t bytes)
{
    const unsigned before = changes;
    const Table *in = table;
    const size_t first = first_after(in, start);
    const bool overlaps = first < in->count && in->mappings[first].start < start + bytes;
    atomic_thread_fence(memory_order_acquire);
    return overlaps || before % 2 || changes != before;
}

void rl_mappings_check(void)
{
    if (table->count)
        reload();
}

void rl_mappings_repair(void)
{
    if (changes % 2 == 0)
        return;
    table->count = 0;
    changes++;
}

bool rl_mappings_have_gpu_library(void)
{
    return has_gpu_library;
}

bool rl_is_in_module(uintptr_t address)
{
    /* The linker defines both, and puts the code between them. */
    extern const char module_start[] __asm__("__ehdr_start") __attribute__((visibility("hidden")));
    extern const char module_end[] __asm__("_DYNAMIC") __attribute__((visibility("hidden")));
    return address >= (uintptr_t)module_start && address < (uintptr_t)module_end;
}
