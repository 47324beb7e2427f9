#include "profile/cpu/symbols/functions.h"

#include <dwarf.h>
#include <string.h>

static void add_symbols(Dwfl_Module *module, GArray *ranges)
{
    const int count = dwfl_module_getsymtab(module);
    for (int i = 1; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr address;
        GElf_Word section;
        const char *name = dwfl_module_getsym_info(module, i, &symbol, &address, &section, NULL, NULL);
        if (name && *name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && section != SHN_UNDEF)
            g_array_append_val(ranges, ((RlFunctionRange){address, address + symbol.st_size, name}));
    }
}

/* The search table of .eh_frame_hdr lists every function's start, and survives stripping. */
static void add_unwound(const Elf_Data *data, uint64_t address, GArray *ranges)
{
    static const uint8_t usual_header[] = {1, DW_EH_PE_pcrel | DW_EH_PE_sdata4, DW_EH_PE_udata4,
                                           DW_EH_PE_datarel | DW_EH_PE_sdata4};
    const size_t table = sizeof usual_header + 2 * sizeof(int32_t), entry = 2 * sizeof(int32_t);
    if (!data || !data->d_buf || data->d_size < table || memcmp(data->d_buf, usual_header, sizeof usual_header) != 0)
        return;
    for (size_t at = table; at + entry <= data->d_size; at += entry) {
        int32_t start;
        memcpy(&start, (const char *)data->d_buf + at, sizeof start);
        g_array_append_val(ranges, ((RlFunctionRange){address + start, address + start, NULL}));
    }
}

static void add_sections(Dwfl_Module *module, GArray *ranges)
{
    GElf_Addr bias;
    size_t names;
    Elf *elf = dwfl_module_getelf(module, &bias);
    if (!elf || elf_getshdrstrndx(elf, &names) != 0)
        return;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        const char *name = gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        const uint64_t start = name ? header.sh_addr + bias : 0;
        if (name && g_str_equal(name, ".eh_frame_hdr"))
            add_unwound(elf_rawdata(section, NULL), start, ranges);
        else if (name && g_str_has_prefix(name, ".plt"))
            g_array_append_val(ranges, ((RlFunctionRange){start, start + header.sh_size, "[linkage table]"}));
    }
}

/* Of a function's aliases, the one that its users write has the fewest underscores, and is the shortest. */
static int by_start_and_name(const void *left, const void *right)
{
    const RlFunctionRange *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (!a->symbol || !b->symbol)
        return !a->symbol - !b->symbol;
    const int underscores = (int)strspn(a->symbol, "_") - (int)strspn(b->symbol, "_");
    const int length = (int)strlen(a->symbol) - (int)strlen(b->symbol);
    return underscores ? underscores : length ? length : strcmp(a->symbol, b->symbol);
}

GArray *rl_function_ranges(Dwfl_Module *module)
{
    GArray *ranges = g_array_new(false, false, sizeof(RlFunctionRange));
    add_symbols(module, ranges);
    add_sections(module, ranges);
    g_array_sort(ranges, by_start_and_name);
    RlFunctionRange *all = (RlFunctionRange *)(void *)ranges->data;
    guint kept = 0;
    for (guint i = 0; i < ranges->len; i++)
        if (kept == 0 || (all[i].start > all[kept - 1].start && all[i].start >= all[kept - 1].end))
            all[kept++] = all[i];
    for (guint i = 0; i < kept; i++) /* one without a size lasts until the next */
        if (all[i].end == all[i].start)
            all[i].end = i + 1 < kept ? all[i + 1].start : UINT64_MAX;
    return g_array_set_size(ranges, kept);
}

static int compare_address(const void *address, const void *item)
{
    const RlFunctionRange *range = item;
    return *(const uint64_t *)address < range->start ? -1 : *(const uint64_t *)address >= range->end;
}

const RlFunctionRange *rl_function_at(const GArray *ranges, uint64_t address)
{
    return ranges->len ? bsearch(&address, ranges->data, ranges->len, sizeof(RlFunctionRange), compare_address) : NULL;
}
