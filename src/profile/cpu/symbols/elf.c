#include "profile/cpu/symbols/symbols.h"

#include "profile/cpu/symbols/debug_file.h"
#include "profile/cpu/symbols/functions.h"
#include "profile/cpu/symbols/lines.h"

#include <fcntl.h>
#include <gmodule.h>
#include <string.h>
#include <unistd.h>

struct RlElf {
    Dwfl *session;
    Dwfl_Module *module;
    GArray *functions; /* RlFunctionRange, or NULL until they are needed */
    RlLineFinder lines;
    bool has_searched;
};

/* A second call asks for dwz's shared file, which libdw then finds on the disk by itself. */
static int find_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base, const char *path,
                           const char *link, GElf_Word checksum, char **found)
{
    (void)name, (void)base, (void)found;
    RlElf *elf = *data;
    if (elf->has_searched || !path)
        return -1;
    elf->has_searched = true;
    return rl_debug_file_open(module, path, link, checksum);
}

static void close_elf(RlElf *elf)
{
    g_clear_pointer(&elf->functions, g_array_unref);
    dwfl_end(elf->session);
    g_free(elf);
}

static RlElf *open_elf(const char *path)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_debug_file};
    const int descriptor = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return NULL;
    RlElf *elf = g_new0(RlElf, 1);
    elf->session = dwfl_begin(&callbacks);
    elf->module = elf->session ? dwfl_report_elf(elf->session, path, path, descriptor, 0, true) : NULL;
    if (!elf->module) {
        close(descriptor);
        close_elf(elf);
        return NULL;
    }
    dwfl_report_end(elf->session, NULL, NULL);
    void **data;
    dwfl_module_info(elf->module, &data, NULL, NULL, NULL, NULL, NULL, NULL);
    *data = elf;
    return elf;
}

/* 0 if no segment of code holds the offset. */
static uint64_t address_of(const RlElf *elf, uint64_t offset)
{
    GElf_Addr bias;
    GElf_Phdr segment;
    Elf *file = dwfl_module_getelf(elf->module, &bias);
    for (int i = 0; file && gelf_getphdr(file, i, &segment); i++)
        if (segment.p_type == PT_LOAD && segment.p_flags & PF_X && offset - segment.p_offset < segment.p_filesz)
            return offset - segment.p_offset + segment.p_vaddr + bias;
    return 0;
}

static bool find_function(RlElf *elf, uint64_t offset, RlElfFunction *function)
{
    if (!elf->functions)
        elf->functions = rl_function_ranges(elf->module);
    const uint64_t address = address_of(elf, offset);
    const RlFunctionRange *range = address ? rl_function_at(elf->functions, address) : NULL;
    if (range)
        *function = (RlElfFunction){offset - (address - range->start), range->symbol};
    return range != NULL;
}

static bool find_line(RlElf *elf, uint64_t offset, uint64_t other, RlElfLine *line)
{
    Dwarf_Addr bias;
    const uint64_t address = address_of(elf, offset);
    elf->lines.dwarf = dwfl_module_getdwarf(elf->module, &bias);
    return address && elf->lines.dwarf &&
           rl_line_find(&elf->lines, address - bias, address_of(elf, other) - bias, line);
}

G_MODULE_EXPORT const RlElfReader rl_elf_reader = {open_elf, close_elf, find_function, find_line};
