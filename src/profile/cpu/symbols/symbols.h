/* The functions and source lines of a program or library. A loadable module, on libdw, that reads only local files. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Code is named by its offset in the file. Texts live as long as the RlElf. */
typedef struct RlElf RlElf;

typedef struct {
    uint64_t start;
    const char *symbol; /* NULL where the file is stripped of it */
} RlElfFunction;

/* Code inlined from the system's headers counts as the line that called it. */
typedef struct {
    const char *file; /* without its folders */
    int line;
    int function_line;    /* at which the function of that line is declared, or 0 */
    const char *function; /* its symbol or name, if it was inlined or the compiler outlined the code from it; or NULL */
    bool is_fortran;
} RlElfLine;

typedef struct {
    RlElf *(*open)(const char *path); /* NULL unless it is a readable ELF file */
    void (*close)(RlElf *elf);
    /* False where neither a symbol nor the unwinding table covers the code. */
    bool (*find_function)(RlElf *elf, uint64_t offset, RlElfFunction *function);
    /* The line of `offset`, as that of a call if it was inlined from a function that does not also hold `other`. False
     * without debug information. The first call may take a tenth of a second. */
    bool (*find_line)(RlElf *elf, uint64_t offset, uint64_t other, RlElfLine *line);
} RlElfReader;

#define RL_SYMBOLS_MODULE "src/profile/cpu/symbols.so"
#define RL_SYMBOLS_ENTRY "rl_elf_reader"
extern const RlElfReader rl_elf_reader;
