#include "profile/cpu/module/object_file.h"

#include "profile/cpu/module/system.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>

static bool read_at(long file, void *into, size_t bytes, uint64_t offset)
{
    return RL_SYSCALL(SYS_pread64, file, (long)into, bytes, offset) == (long)bytes;
}

static bool read_section(long file, const Elf64_Ehdr *header, unsigned index, Elf64_Shdr *section)
{
    return read_at(file, section, sizeof *section, header->e_shoff + (uint64_t)index * header->e_shentsize);
}

/* The kernel aborts a restartable sequence only while the thread is between the addresses that were registered for
 * it. By convention their descriptors lie in this section, aligned as the kernel demands. */
static bool has_restartable_sequences(long file, const Elf64_Ehdr *header)
{
    static const char wanted[] = "__rseq_cs";
    const unsigned descriptor_alignment = 32;
    Elf64_Shdr names = {0}, section = {0};
    if (!read_section(file, header, header->e_shstrndx, &names))
        return false;
    for (unsigned i = 0; i < header->e_shnum && read_section(file, header, i, &section); i++) {
        char name[sizeof wanted] = "";
        if (section.sh_addralign >= descriptor_alignment &&
            read_at(file, name, sizeof name, names.sh_offset + section.sh_name) &&
            strncmp(name, wanted, sizeof name) == 0)
            return true;
    }
    return false;
}

RlCpuState rl_object_file_inspect(const char *path)
{
    /* Compilers that run inside a program write to such files through a second mapping. */
    if (strstr(path, "/memfd:") == path || strstr(path, "/dev/") == path)
        return RL_CPU_CHANGING_CODE;
    /* The C library unloads its character sets' modules by itself, which a thread that runs natively would miss. */
    if (strstr(path, "/gconv/"))
        return RL_CPU_CHANGING_CODE;
    const long file = RL_SYSCALL(SYS_openat, AT_FDCWD, (long)path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return RL_CPU_COUNTED; /* deleted since it was loaded */
    Elf64_Ehdr header = {0};
    RlCpuState state = RL_CPU_CHANGING_CODE;
    if (read_at(file, &header, sizeof header, 0) && strncmp((char *)header.e_ident, ELFMAG, SELFMAG) == 0)
        state = has_restartable_sequences(file, &header) ? RL_CPU_UNSUITABLE_CODE : RL_CPU_COUNTED;
    RL_SYSCALL(SYS_close, file);
    return state;
}
