/* sequences SEED COUNT: makes up code, and runs it natively and then under the module from the same state, while a
 * timer interrupts it. Both must leave the same registers and memory, and show the same ones at each fault. */
#include "marker.h"

#include <Zydis/Zydis.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    CODE_BYTES = 1 << 16,
    DATA_BYTES = 1 << 13,
    LAPS = 300,
    FUNCTIONS = 6,
    MODULE_SIGNAL = 32,
    VECTOR_STATE = 0xe7, /* x87, SSE, AVX and AVX-512 */
};

/* The made-up code keeps r13 as its count of laps, r14 at unmapped memory, and r15 in the middle of `data`. */
typedef struct {
    _Alignas(64) uint8_t vectors[4096];
    uint64_t registers[16], flags, faults;
    _Alignas(64) uint8_t data[DATA_BYTES];
    uint8_t stack[4096];
} State;

typedef struct {
    _Alignas(4096) uint8_t code[CODE_BYTES];
    State state;
    uint64_t functions[FUNCTIONS], outer_stack;
} Arena;

static Arena *arena;
static uint8_t *end;
static uint64_t seed;
static ZydisDecoder decoder;

static uint64_t random_bits(void)
{
    uint64_t z = seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static unsigned below(unsigned limit)
{
    return random_bits() % limit;
}

static void put(const void *bytes, size_t count)
{
    end = (uint8_t *)memcpy(end, bytes, count) + count;
}

#define PUT(...) put((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static void aim(uint8_t *distance, const void *to)
{
    memcpy(distance, &(int32_t){(int32_t)((const uint8_t *)to - distance - 4)}, 4);
}

static void put_distance(const void *to)
{
    aim(end, to);
    end += 4;
}

static void put_on_slot(uint8_t opcode, int reg, const void *slot)
{
    PUT(0x48 | (reg >> 3) << 2, opcode, (reg & 7) << 3 | 5);
    put_distance(slot);
}

static bool is_repeatable(const ZydisDecodedInstruction *instruction)
{
    static const ZydisInstructionCategory allowed[] = {
        ZYDIS_CATEGORY_BINARY,  ZYDIS_CATEGORY_LOGICAL,   ZYDIS_CATEGORY_SHIFT,     ZYDIS_CATEGORY_ROTATE,
        ZYDIS_CATEGORY_CMOV,    ZYDIS_CATEGORY_SETCC,     ZYDIS_CATEGORY_DATAXFER,  ZYDIS_CATEGORY_CONVERT,
        ZYDIS_CATEGORY_BMI1,    ZYDIS_CATEGORY_BMI2,      ZYDIS_CATEGORY_SSE,       ZYDIS_CATEGORY_AVX,
        ZYDIS_CATEGORY_AVX2,    ZYDIS_CATEGORY_AVX512,    ZYDIS_CATEGORY_VFMA,      ZYDIS_CATEGORY_KMASK,
        ZYDIS_CATEGORY_BLEND,   ZYDIS_CATEGORY_BROADCAST, ZYDIS_CATEGORY_SEMAPHORE, ZYDIS_CATEGORY_LOGICAL_FP,
        ZYDIS_CATEGORY_WIDENOP, ZYDIS_CATEGORY_COMPRESS,  ZYDIS_CATEGORY_EXPAND,
    };
    const ZydisMnemonic name = instruction->mnemonic;
    if (name == ZYDIS_MNEMONIC_LDMXCSR || name == ZYDIS_MNEMONIC_VLDMXCSR || name == ZYDIS_MNEMONIC_FXSAVE ||
        name == ZYDIS_MNEMONIC_FXSAVE64 || name == ZYDIS_MNEMONIC_FXRSTOR || name == ZYDIS_MNEMONIC_FXRSTOR64 ||
        instruction->encoding == ZYDIS_INSTRUCTION_ENCODING_MVEX || instruction->attributes & ZYDIS_ATTRIB_HAS_LOCK)
        return false;
    for (size_t i = 0; i < sizeof allowed / sizeof *allowed; i++)
        if (instruction->meta.category == allowed[i])
            return true;
    return name == ZYDIS_MNEMONIC_LEA || name == ZYDIS_MNEMONIC_LAHF || name == ZYDIS_MNEMONIC_SAHF ||
           name == ZYDIS_MNEMONIC_CMC;
}

static bool is_harmless(const ZydisDecodedInstruction *instruction, const ZydisDecodedOperand *operand)
{
    if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY) {
        const ZydisRegister base = operand->mem.base;
        const bool is_near = instruction->raw.disp.size <= 8 && !operand->mem.index;
        /* A locked exchange across two lines would stall the whole machine. */
        return instruction->mnemonic != ZYDIS_MNEMONIC_XCHG &&
               (base == ZYDIS_REGISTER_RIP ||
                (is_near && (base == ZYDIS_REGISTER_R14 || base == ZYDIS_REGISTER_R15) &&
                 llabs(operand->mem.disp.value) < DATA_BYTES / 4) ||
                (is_near && base == ZYDIS_REGISTER_RSP && operand->mem.disp.value >= -128 &&
                 operand->mem.disp.value + operand->size / 8 <= 0));
    }
    if (operand->type != ZYDIS_OPERAND_TYPE_REGISTER)
        return true;
    const ZydisRegisterClass class = ZydisRegisterGetClass(operand->reg.value);
    const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, operand->reg.value);
    return class != ZYDIS_REGCLASS_SEGMENT && class != ZYDIS_REGCLASS_CONTROL && class != ZYDIS_REGCLASS_DEBUG &&
           class != ZYDIS_REGCLASS_MMX && whole != ZYDIS_REGISTER_RSP &&
           (whole < ZYDIS_REGISTER_R13 || whole > ZYDIS_REGISTER_R15);
}

/* Random bytes, behind a prefix that makes a valid instruction likely. */
static void draw_bytes(uint8_t bytes[16])
{
    for (int i = 0; i < 16; i++)
        bytes[i] = (uint8_t)random_bits();
    const unsigned family = below(8);
    int modrm = 2;
    if (family < 3) {
        bytes[0] = 0x40 | (bytes[0] & 15);
    } else if (family == 3) {
        memcpy(bytes, (const uint8_t[]){below(2) ? 0x66 : 0xf2, 0x40 | (bytes[1] & 15), 0x0f}, 3);
        modrm = 4;
    } else if (family == 4 && __builtin_cpu_supports("avx2")) {
        memcpy(bytes, (const uint8_t[]){0xc4, (bytes[1] & 0xe0) | (1 + below(3))}, 2);
        modrm = 4;
    } else if (family > 4 && __builtin_cpu_supports("avx512f")) {
        memcpy(bytes, (const uint8_t[]){0x62, (bytes[1] & 0xf0) | (1 + below(3)), bytes[2] | 4}, 3);
        modrm = 5;
    }
    if (below(6) == 0)
        bytes[modrm] = (bytes[modrm] & 0x38) | 5;
    else if (below(6) == 0)
        memcpy(bytes + modrm, (const uint8_t[]){(bytes[modrm] & 0x38) | 0x44, 0x24}, 2);
}

/* Faults are slow, so most instructions that cause one are thrown back. */
static bool would_fault(const ZydisDecodedInstruction *instruction, const ZydisDecodedOperand *operands)
{
    for (int i = 0; i < instruction->operand_count; i++)
        if (operands[i].type == ZYDIS_OPERAND_TYPE_MEMORY &&
            (operands[i].mem.base == ZYDIS_REGISTER_R14 ||
             (operands[i].size >= 128 && instruction->encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY)))
            return true;
    const char *set = ZydisISASetGetString(instruction->meta.isa_set);
    return instruction->mnemonic == ZYDIS_MNEMONIC_DIV || instruction->mnemonic == ZYDIS_MNEMONIC_IDIV ||
           strstr(set, "ER") || strstr(set, "FP16") || strstr(set, "_4");
}

static void put_instruction(void)
{
    for (;;) {
        uint8_t bytes[16];
        ZydisDecodedInstruction instruction;
        ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
        draw_bytes(bytes);
        bool is_good = ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, bytes, 15, &instruction, operands)) &&
                       is_repeatable(&instruction) && !(instruction.attributes & ZYDIS_ATTRIB_HAS_SEGMENT);
        for (int i = 0; is_good && i < instruction.operand_count; i++)
            is_good = is_harmless(&instruction, &operands[i]);
        if (!is_good || (would_fault(&instruction, operands) && below(30)))
            continue;
        put(bytes, instruction.length);
        if (instruction.attributes & ZYDIS_ATTRIB_IS_RELATIVE) {
            uint8_t *distance = end - instruction.length + instruction.raw.disp.offset;
            aim(distance, arena->state.data + (size_t)64 * below(DATA_BYTES / 64 - 1) - (end - distance - 4));
        }
        return;
    }
}

static void put_instructions(unsigned count)
{
    while (count--)
        put_instruction();
}

static void put_skip(void)
{
    const unsigned kind = below(8);
    if (kind == 0)
        PUT(0xe3); /* jrcxz */
    else if (kind == 1)
        PUT(0xe0 + below(3)); /* the loops */
    else
        PUT(kind == 2 ? 0xeb : 0x70 + below(16));
    uint8_t *distance = end++;
    put_instructions(below(6));
    *distance = (uint8_t)(end - distance - 1);
}

static void put_inner_loop(void)
{
    uint8_t *counter = (uint8_t *)&arena->state.registers[13];
    PUT(0xc6, 0x05); /* mov byte */
    put_distance(counter - 1);
    PUT(1 + below(20));
    const uint8_t *head = end;
    put_instructions(below(5));
    if (below(3) == 0)
        put_skip();
    PUT(0xfe, 0x0d); /* dec byte */
    put_distance(counter);
    PUT(0x0f, 0x85);
    put_distance(head);
}

static void put_call(unsigned function)
{
    const int reg = (int[]){0, 1, 3, 11}[below(4)];
    const unsigned kind = below(4);
    if (function == 0)
        PUT(0x50); /* which that function pops as it returns */
    if (kind < 2) {
        PUT(0xe8);
        put_distance((void *)arena->functions[function]);
    } else if (kind == 2) {
        PUT(0xff, 0x15);
        put_distance(&arena->functions[function]);
    } else {
        put_on_slot(0x8b, reg, &arena->functions[function]);
        PUT(0x40 | reg >> 3, 0xff, 0xd0 | (reg & 7));
    }
}

static void put_repeat(void)
{
    put_on_slot(0x8d, 6, arena->state.data + below(1024));
    put_on_slot(0x8d, 7, arena->state.data + 2048 + below(1024));
    PUT(0xb9, below(64), 0, 0, 0, 0xf3, below(2) ? 0x48 : 0x40, (below(2) ? 0xa4 : 0xaa) + below(2));
}

static void put_gather(void)
{
    /* vpcmpeqd ymm2, ymm2, ymm2; vpsrld ymm1, ymm3, 24; vgatherdps ymm0, [r15 + ymm1 * 4], ymm2 */
    PUT(0xc5, 0xed, 0x76, 0xd2, 0xc5, 0xf5, 0x72, 0xd3, 24, 0xc4, 0xc2, 0x6d, 0x92, 0x04, 0x8f);
}

static void put_statement(unsigned functions)
{
    const unsigned kind = below(40);
    if (kind < 8)
        put_skip();
    else if (kind < 10)
        put_inner_loop();
    else if (kind < 14 && functions)
        put_call(below(functions));
    else if (kind == 14)
        PUT(0x9c, 0x58 + below(4)); /* pushf; pop */
    else if (kind == 15 && below(4) == 0)
        put_repeat();
    else if (kind == 16 && below(4) == 0)
        PUT(0xb8, SYS_getuid, 0, 0, 0, 0x0f, 0x05);
    else if (kind == 17 && __builtin_cpu_supports("avx2"))
        put_gather();
    else if (kind == 18)
        PUT(0x48, 0x8d, 0x05, 2, 0, 0, 0, 0xff, 0xe0); /* an indirect jump to the next instruction */
    else
        put_instruction();
}

static void put_vector_state(bool is_saving)
{
    PUT(0xb8, VECTOR_STATE, 0, 0, 0, 0xba, 0, 0, 0, 0, 0x0f, 0xae, is_saving ? 0x25 : 0x2d); /* xsave or xrstor */
    put_distance(arena->state.vectors);
}

static void put_registers(uint8_t opcode)
{
    for (int reg = 0; reg < 16; reg++)
        put_on_slot(opcode, reg, &arena->state.registers[reg]);
}

/* Returns the function that loads the state, runs the laps, and stores the state. */
static void *put_program(void)
{
    end = arena->code;
    for (unsigned function = 0; function < FUNCTIONS; function++) {
        arena->functions[function] = (uintptr_t)end;
        for (unsigned count = below(6); count; count--)
            put_statement(function);
        function == 0 ? PUT(0xc2, 8, 0) : PUT(0xc3);
    }
    void *entry = end;
    PUT(0x53, 0x55, 0x41, 0x54, 0x41, 0x55, 0x41, 0x56, 0x41, 0x57); /* push what the caller keeps */
    put_on_slot(0x89, 4, &arena->outer_stack);
    put_vector_state(false);
    PUT(0x31, 0xc0);
    put_registers(0x8b);
    const uint8_t *head = end;
    PUT(MARKER_BYTES);
    for (unsigned count = 1 + below(60); count; count--)
        put_statement(FUNCTIONS);
    PUT(0x49, 0xff, 0xcd, 0x0f, 0x85); /* dec r13; jne */
    put_distance(head);
    put_registers(0x89);
    put_on_slot(0x8b, 4, &arena->outer_stack);
    PUT(0x9c, 0x8f, 0x05); /* pushf; pop */
    put_distance(&arena->state.flags);
    put_vector_state(true);
    PUT(0x41, 0x5f, 0x41, 0x5e, 0x41, 0x5d, 0x41, 0x5c, 0x5d, 0x5b, 0xc3);
    return entry;
}

static void draw_state(State *state)
{
    uint8_t *bytes = (uint8_t *)state;
    for (size_t i = 0; i < sizeof *state; i += 8)
        memcpy(bytes + i, &(uint64_t){random_bits() >> 8 * below(2) * below(8)}, 8);
    /* The processor's own control words and header, with random contents in the registers. */
    _Alignas(64) uint8_t own[sizeof state->vectors] = {0};
    __asm__ volatile("xsave %0" : "+m"(own) : "a"(VECTOR_STATE), "d"(0));
    memcpy(state->vectors, own, 160);
    memset(state->vectors + 512, 0, 64);
    state->vectors[512] = __builtin_cpu_supports("avx512f") ? 0xe6 : __builtin_cpu_supports("avx") ? 6 : 2;
    state->registers[4] = (uintptr_t)(arena->state.stack + sizeof state->stack);
    state->registers[13] = LAPS;
    state->registers[14] = 4096;
    state->registers[15] = (uintptr_t)(arena->state.data + DATA_BYTES / 2);
}

/* Notes what the handler is shown, and skips the instruction. Flags that were about to be overwritten may differ. */
static void on_fault(int signal, siginfo_t *info, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    ZydisDecodedInstruction instruction;
    if ((uintptr_t)registers[REG_RIP] - (uintptr_t)arena->code >= CODE_BYTES)
        _exit(3);
    for (int i = 0; i <= REG_RIP; i++)
        arena->state.faults = arena->state.faults * 31 + registers[i] + signal + (uintptr_t)info->si_addr;
    ZydisDecoderDecodeInstruction(&decoder, NULL, (void *)registers[REG_RIP], 15, &instruction);
    registers[REG_RIP] += instruction.length;
    registers[REG_EFL] &= ~0x8d5;
}

static void on_timer(int signal)
{
    (void)signal;
}

static void set_up_signals(void)
{
    static char stack[1 << 18];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigaction(faults[i], &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK}, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_ONSTACK | SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 97}, {0, 97}}, NULL);
}

/* A thread that blocks the module's signal runs all new code natively. */
static void run(void *entry, const State *start, bool is_native)
{
    const uint64_t signals = UINT64_C(1) << (MODULE_SIGNAL - 1);
    arena->state = *start;
    syscall(SYS_rt_sigprocmask, is_native ? SIG_BLOCK : SIG_UNBLOCK, &signals, NULL, sizeof signals);
    ((void (*)(void))entry)();
    arena->state.vectors[512] = 0; /* which parts were in use: a signal may change that, and not their contents */
}

static bool agrees(void)
{
    static State start, native;
    mprotect(arena->code, CODE_BYTES, PROT_READ | PROT_WRITE);
    void *entry = put_program();
    mprotect(arena->code, CODE_BYTES, PROT_READ | PROT_EXEC);
    draw_state(&start);
    run(entry, &start, true);
    native = arena->state;
    run(entry, &start, false);
    for (size_t i = 0; i < sizeof native; i++)
        if (((uint8_t *)&native)[i] != ((uint8_t *)&arena->state)[i]) {
            printf("byte %zu of the state differs\n", i);
            return false;
        }
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    /* Operands relative to rip are translated in three ways: by where they lie. */
    void *const places[] = {NULL, (void *)0x10000000, (void *)0x200000000000};
    Arena *arenas[3];
    for (int i = 0; i < 3; i++)
        arenas[i] = mmap(places[i], sizeof(Arena), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    set_up_signals();
    const long first = atol(argv[1]), count = atol(argv[2]);
    for (long number = first; number < first + count; number++) {
        seed = (uint64_t)number << 32;
        arena = arenas[number % 3];
        if (!agrees()) {
            printf("sequence %ld\n", number);
            return 1;
        }
    }
    printf("markers %ld\n", count * LAPS);
    return 0;
}
