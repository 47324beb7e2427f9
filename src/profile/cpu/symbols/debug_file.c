#include "profile/cpu/symbols/debug_file.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#define SYSTEM_FOLDER "/usr/lib/debug"

typedef struct {
    const unsigned char *id;
    int id_size;
    GElf_Word checksum;
} Wanted;

/* A file left over from another build would give wrong lines. */
static bool matches(int descriptor, const Wanted *wanted)
{
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    const void *bytes = NULL;
    size_t size = 0;
    bool is_same = false;
    if (elf && wanted->id_size > 0)
        is_same = dwelf_elf_gnu_build_id(elf, &bytes) == wanted->id_size && !memcmp(bytes, wanted->id, wanted->id_size);
    else if (elf && (bytes = elf_rawfile(elf, &size)))
        is_same = crc32_z(0, bytes, size) == wanted->checksum;
    elf_end(elf);
    return is_same;
}

static char *path_by_id(const Wanted *wanted)
{
    GString *path = g_string_new(SYSTEM_FOLDER "/.build-id/");
    for (int i = 0; i < wanted->id_size; i++)
        g_string_append_printf(path, i == 0 ? "%02x/" : "%02x", wanted->id[i]);
    return g_string_free(g_string_append(path, ".debug"), false);
}

int rl_debug_file_open(Dwfl_Module *module, const char *path, const char *link, GElf_Word checksum)
{
    Wanted wanted = {.checksum = checksum};
    wanted.id_size = dwfl_module_build_id(module, &wanted.id, &(GElf_Addr){0});
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(candidates, path_by_id(&wanted));
    if (link) {
        g_ptr_array_add(candidates, g_build_filename(folder, link, NULL));
        g_ptr_array_add(candidates, g_build_filename(folder, ".debug", link, NULL));
        g_ptr_array_add(candidates, g_build_filename(SYSTEM_FOLDER, folder, link, NULL));
    }
    for (guint i = 0; i < candidates->len; i++) {
        const char *candidate = candidates->pdata[i];
        if (g_str_equal(candidate, path) || !g_file_test(candidate, G_FILE_TEST_IS_REGULAR))
            continue;
        const int descriptor = open(candidate, O_RDONLY | O_CLOEXEC);
        if (descriptor >= 0 && matches(descriptor, &wanted))
            return descriptor;
        if (descriptor >= 0)
            close(descriptor);
    }
    return -1;
}
