/* A thread's translated code, with its counters and the records that lead back to the program's own code. It is one
 * block of memory, so that the code reaches all of it relative to rip, with no register.
 *
 * A trace is straight code with one entry. Each of its exits has a counter, and jumps to a stub until it is first
 * taken. The stub leads to the gate, where the thread sends itself a signal, whose handler translates what comes next.
 *
 * Only its thread runs or extends it. Other threads, with the lock held, read its counters and unlink it. */
#pragma once

#include "profile/cpu/module/system.h"

#include <ucontext.h>

typedef enum {
    RL_RAX,
    RL_RCX,
    RL_RDX,
    RL_RBX,
    RL_RSP,
    RL_RBP,
    RL_RSI,
    RL_RDI,
    RL_R10 = 10,
    RL_R11,
    RL_REGISTERS = 16,
    RL_NO_REGISTER = -1,
} RlRegister;

enum {
    RL_BUCKETS = 1 << 16, /* chosen by the low bits of an address */
    RL_CODE_BYTES = 24 << 20,
    RL_ORIGINAL_BYTES = 4 << 20,
    RL_MOST_MARKS = 1 << 20,
    RL_MOST_EXITS = 1 << 18,
    RL_MOST_TRACES = 1 << 16,
    RL_MOST_PIECES = 1 << 17,
    RL_MOST_PROBES = 1 << 15,
    RL_STUB_BYTES = 16,
};

/* Where the program is, while its thread is in a stretch of the copy. */
typedef enum {
    RL_AT_ADDRESS,
    RL_AT_SAME_OFFSET,  /* the stretch is the program's own bytes, from the address on */
    RL_AT_REPEAT,       /* at the address, in a repeated instruction whose probe has counted all of rcx */
    RL_AT_SYSCALL_END,  /* at the address, which belongs in rcx too */
    RL_AT_R11,          /* at the address in r11 */
    RL_AT_TAKEN_TARGET, /* at the target of the exit that was taken */
} RlWhere;

/* Says how to turn a context into the program's own, from its offset in the code to the next mark's. */
typedef struct {
    uintptr_t address;
    uint32_t offset;
    uint16_t spilled; /* a bit for each register whose value is in `saved` */
    uint8_t where;    /* RlWhere */
    bool has_spilled_flags : 1;
    bool is_added : 1; /* the stretch does none of the program's work */
} RlMark;

/* Instructions of a trace that follow each other in the program. */
typedef struct {
    uintptr_t address;
    uint32_t original, length; /* of its bytes in `originals` */
    uint32_t number;           /* in the lines of events.h, on this connection: */
    unsigned connection;
    bool ends_indirectly;
} RlPiece;

typedef enum {
    RL_EXIT_SIDE,     /* it gets code that counts once it is taken */
    RL_EXIT_COUNTED,  /* the trace has counted it, if it has a length */
    RL_EXIT_INDIRECT, /* likewise, and its target is looked up each time */
    RL_EXIT_SYSCALL,  /* to a system call that the module must see */
    RL_EXIT_REPEAT,   /* before a repeated instruction whose addresses are wanted */
    RL_EXIT_FULL,     /* the buffer of addresses is full */
    RL_EXIT_PASSAGE,  /* no exit, but the way to the trace's next piece */
} RlExitKind;

typedef struct {
    uint64_t sent;   /* of its count */
    uint32_t piece;  /* of which... */
    uint16_t length; /* ...so many bytes have run when it is taken. */
    uint8_t kind;    /* RlExitKind */
    bool is_last;    /* of its trace */
    uint32_t jump;   /* the offset in the code of the 32-bit distance that leads to it, or 0 */
    uint32_t resume; /* the offset at which the trace goes on after a repeat's exit */
} RlExit;

typedef struct {
    uintptr_t address;
    uint32_t offset;
    uint32_t next; /* in its bucket, or 0 */
} RlTranslation;

/* Sums a value that varies from one execution of an instruction to the next. */
typedef struct {
    uint64_t executions, sum;
    uint64_t sent_executions, sent_sum;
    uintptr_t address;
    uint32_t offset; /* of a repeated instruction in the code; 0 for one with a mask */
} RlLaneProbe;

typedef struct {
    uint32_t code, originals, marks, exits, traces, pieces, probes, constants;
} RlCacheUse;

typedef struct {
    /* Where an indirect branch goes to have its target checked. It comes first, and is aligned to its size. */
    uintptr_t checks[RL_BUCKETS];

    uint64_t saved[RL_REGISTERS];
    uint64_t saved_flags; /* ax after `lahf; seto al` */
    uint8_t indices[64];  /* of a gather */
    uintptr_t cursor;     /* where the next address is recorded */
    uintptr_t way_out;    /* where the gate leads if no signal comes */
    uint32_t taken;       /* an exit, or 0 after an indirect branch */
    uint32_t pid, tid;    /* for the gate's signal, which is not sent while `pid` is 0 */

    RlCacheUse used, used_by_gate;
    uint32_t miss, gate, gate_signalled; /* offsets in the code */
    bool is_stale;                       /* unlinked, and to be emptied before it runs again */
    bool is_hot;                         /* it has been emptied to follow the habits of branches */
    struct RlRecorder *recorder;         /* NULL unless its code records addresses */

    uint64_t counts[RL_MOST_EXITS];
    uintptr_t targets[RL_MOST_EXITS]; /* the first is that of an indirect branch */
    uintptr_t constants[RL_MOST_EXITS];
    RlExit exits[RL_MOST_EXITS];
    RlLaneProbe probes[RL_MOST_PROBES];
    uint32_t buckets[RL_BUCKETS];
    RlTranslation traces[RL_MOST_TRACES];
    RlPiece pieces[RL_MOST_PIECES];
    RlMark marks[RL_MOST_MARKS];
    uint8_t originals[RL_ORIGINAL_BYTES];

    _Alignas(4096) uint8_t stubs[RL_MOST_EXITS][RL_STUB_BYTES];
    uint8_t code[RL_CODE_BYTES];
} RlCodeCache;

/* A cache with no code, not even a gate. NULL if the system refuses. */
RlCodeCache *rl_cache_new(void);

/* Drops all but the gate. */
void rl_cache_empty(RlCodeCache *cache);

/* Whether the largest trace might not fit. */
bool rl_cache_is_full(const RlCodeCache *cache);

/* The offset of the trace that starts at the address, or 0. */
uint32_t rl_cache_find(const RlCodeCache *cache, uintptr_t address);
void rl_cache_add_trace(RlCodeCache *cache, uintptr_t address, uint32_t offset);

/* Whether it has translated any code between the addresses. */
bool rl_cache_covers(const RlCodeCache *cache, uintptr_t start, uintptr_t end);

/* Changes the 32-bit distance at that offset with one store, so that a running thread sees the old or the new. */
void rl_cache_aim(RlCodeCache *cache, uint32_t jump, const void *target);

/* Makes it stale. Its thread reaches the gate at the end of the trace that it is in. */
void rl_cache_unlink(RlCodeCache *cache);

static inline bool rl_cache_holds(const RlCodeCache *cache, uintptr_t address)
{
    return cache && address >= (uintptr_t)cache->stubs && address < (uintptr_t)(cache + 1);
}

/* The mark for an address that it holds, with the offset into the stretch already added to its address. */
RlMark rl_cache_mark_at(const RlCodeCache *cache, uintptr_t address);

/* Makes a context in the cache the program's own. It takes no lock. */
void rl_cache_recover(RlCodeCache *cache, greg_t *registers);
