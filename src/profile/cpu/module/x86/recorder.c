#include "profile/cpu/module/x86/recorder.h"

#include "profile/cpu/module/output.h"
#include "profile/cpu/module/x86/probes.h"

#include <string.h>
#include <sys/param.h>

enum {
    /* The code sees that the buffer is full by the third byte of its cursor, so it counts in such blocks. No trace
     * records as much as the last one holds. */
    BLOCK = 1 << 16,
    FULL_BLOCKS = 4,
    SITES = 1 << 16,
    SITE_TRIES = 16,
    DIRECTION_FLAG = 0x400,
};

typedef struct RlRecorder {
    RlAccess buffer[BLOCK / sizeof(RlAccess) * (FULL_BLOCKS + 2)];
    uintptr_t sites[SITES]; /* the addresses of instructions; an index is a site */
    bool has_room;
    _Alignas(64) char window[];
} Recorder;

bool rl_recorder_attach(RlCodeCache *cache)
{
    cache->recorder = rl_reserve(0, sizeof(Recorder) + rl_window_size());
    return cache->recorder != NULL;
}

static RlWindow *window_of(const RlCodeCache *cache)
{
    return (RlWindow *)cache->recorder->window;
}

/* Neighbours get neighbouring sites, which touches few pages. In a crowded table the site is taken over. */
static uint32_t site_of(Recorder *recorder, uintptr_t address)
{
    uint32_t site = address % SITES;
    for (int i = 0; i < SITE_TRIES && recorder->sites[site] && recorder->sites[site] != address; i++)
        site = (site + 1) % SITES;
    recorder->sites[site] = address;
    return site;
}

void rl_recorder_emit_check(RlEmitter *emitter, uintptr_t head)
{
    RlCodeCache *cache = emitter->cache;
    const uint8_t full = (uint8_t)((uintptr_t)cache->recorder->buffer / BLOCK + FULL_BLOCKS);
    rl_emit_added_at(emitter, RL_AT_ADDRESS, head);
    rl_emit_spill(emitter, RL_RCX);
    RL_EMIT(emitter, 0x0f, 0xb6, 0x0d); /* movzx ecx, byte */
    rl_emit_distance(emitter, (uint8_t *)&cache->cursor + 2);
    rl_emit_on_memory(emitter, RL_OP_LEA, RL_RCX, rl_based(RL_RCX, -full));
    rl_emit_exit_on_rcx(emitter, true, rl_emit_add_exit(emitter, (RlExit){.kind = RL_EXIT_FULL}, head));
}

/* The address is in rax. It changes rax and rcx. */
static void emit_append(RlEmitter *emitter, RlAccess access)
{
    uint64_t rest;
    memcpy(&rest, &access.site, sizeof rest);
    rl_emit_on_slot(emitter, RL_OP_LOAD, RL_RCX, &emitter->cache->cursor);
    rl_emit_on_memory(emitter, RL_OP_STORE, RL_RAX, rl_based(RL_RCX, offsetof(RlAccess, address)));
    rl_emit_constant(emitter, RL_RAX, rest);
    rl_emit_on_memory(emitter, RL_OP_STORE, RL_RAX, rl_based(RL_RCX, offsetof(RlAccess, site)));
    rl_emit_on_memory(emitter, RL_OP_LEA, RL_RCX, rl_based(RL_RCX, sizeof access));
    rl_emit_on_slot(emitter, RL_OP_STORE, RL_RCX, &emitter->cache->cursor);
}

static void emit_store_indices(RlEmitter *emitter, RlGather gather)
{
    const int number = gather.index_number, not_bit_3 = !(number & 8), not_bit_4 = !(number & 16);
    const int length = __builtin_ctz(gather.index_vector / 16);
    if (gather.index_vector == 64 || number >= 16) /* vmovups, with the EVEX or the VEX prefix */
        RL_EMIT(emitter, 0x62, not_bit_3 << 7 | 0x61 | not_bit_4 << 4, 0x7c, length << 5 | 0x08);
    else
        RL_EMIT(emitter, 0xc5, not_bit_3 << 7 | 0x78 | length << 2);
    RL_EMIT(emitter, 0x11, (number & 7) << 3 | 5);
    rl_emit_distance(emitter, emitter->cache->indices);
}

static void emit_lanes(RlEmitter *emitter, RlGather gather, const ZydisDecodedOperand *memory, RlAccess access)
{
    const RlRegister base = rl_x86_general_register(memory->mem.base);
    emit_store_indices(emitter, gather);
    for (int lane = 0; lane < gather.lanes; lane++) {
        if (base == RL_RAX || base == RL_RCX)
            rl_emit_on_slot(emitter, RL_OP_LOAD, RL_RAX, &emitter->cache->saved[base]);
        rl_emit_on_slot(emitter, gather.index_bytes == 8 ? RL_OP_LOAD : RL_OP_LOAD_INT32, RL_RCX,
                        &emitter->cache->indices[(size_t)lane * gather.index_bytes]);
        rl_emit_on_memory(
            emitter, RL_OP_LEA, RL_RAX,
            (RlAddressing){base == RL_RCX ? RL_RAX : base, RL_RCX, memory->mem.scale, (int32_t)memory->mem.disp.value});
        emit_append(emitter, access);
    }
}

static RlAccess access_of(Recorder *recorder, const RlX86Instruction *instruction, const ZydisDecodedOperand *memory)
{
    const bool writes = memory->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;
    return (RlAccess){.site = site_of(recorder, instruction->address),
                      .bytes = MAX(1, MIN(memory->size / 8, RL_CACHE_LINE)),
                      .flags = (memory->actions & ZYDIS_OPERAND_ACTION_MASK_READ ? RL_ACCESS_READ : 0) |
                               (writes ? RL_ACCESS_WRITE : 0) |
                               (writes && strstr(rl_x86_name(instruction), "movnt") ? RL_ACCESS_STREAMING : 0)};
}

void rl_recorder_emit(RlEmitter *emitter, const RlX86Instruction *instruction)
{
    RlCodeCache *cache = emitter->cache;
    rl_emit_added_at(emitter, RL_AT_ADDRESS, instruction->address);
    if (rl_probe_is_repeat(instruction)) {
        const uint32_t exit = rl_emit_add_exit(emitter, (RlExit){.kind = RL_EXIT_REPEAT}, instruction->address);
        rl_emit_jump_to_exit(emitter, RL_ALWAYS, exit);
        cache->exits[exit].resume = rl_emit_offset(emitter);
        return;
    }
    RlOperands operands;
    rl_x86_operands(instruction, &operands);
    for (const ZydisDecodedOperand *memory = operands.at; memory < operands.at + operands.count; memory++) {
        if (!rl_x86_touches(instruction, memory))
            continue;
        const RlAccess access = access_of(cache->recorder, instruction, memory);
        rl_emit_spill(emitter, RL_RAX);
        rl_emit_spill(emitter, RL_RCX);
        if (memory->mem.type == ZYDIS_MEMOP_TYPE_VSIB) {
            emit_lanes(emitter, rl_x86_gather(instruction, &operands, memory), memory, access);
        } else {
            rl_emit_on_operand(emitter, RL_OP_LEA, RL_RAX, instruction, memory);
            emit_append(emitter, access);
        }
        rl_emit_restore(emitter, RL_RCX);
        rl_emit_restore(emitter, RL_RAX);
    }
}

void rl_recorder_begin(RlCodeCache *cache, const RlWindowCaches *caches)
{
    rl_window_begin(window_of(cache), caches);
    cache->cursor = (uintptr_t)cache->recorder->buffer;
    cache->recorder->has_room = true;
}

static bool add(RlCodeCache *cache, const RlAccess *accesses, size_t count)
{
    Recorder *recorder = cache->recorder;
    return recorder->has_room = recorder->has_room && rl_window_add(window_of(cache), accesses, count);
}

bool rl_recorder_drain(RlCodeCache *cache)
{
    const size_t count = (RlAccess *)cache->cursor - cache->recorder->buffer;
    cache->cursor = (uintptr_t)cache->recorder->buffer;
    return add(cache, cache->recorder->buffer, count);
}

bool rl_recorder_add_repeat(RlCodeCache *cache, const greg_t *registers)
{
    const RlMapping *mapping = rl_mappings_find_known(registers[REG_RIP]);
    RlX86Instruction instruction;
    if (!rl_recorder_drain(cache) || !mapping || !rl_x86_decode(mapping, registers[REG_RIP], &instruction))
        return false;
    const bool reads = strstr(rl_x86_name(&instruction), "movs");
    const uint64_t bytes = (uint64_t)registers[REG_RCX] * (instruction.decoded.operand_width / 8);
    const uint64_t back = registers[REG_EFL] & DIRECTION_FLAG ? bytes : 0;
    const uint32_t site = site_of(cache->recorder, instruction.address);
    for (uint64_t done = 0; done < bytes; done += RL_CACHE_LINE) {
        const uint16_t part = MIN(bytes - done, RL_CACHE_LINE);
        const RlAccess pair[] = {{registers[REG_RSI] - back + done, site, part, RL_ACCESS_READ},
                                 {registers[REG_RDI] - back + done, site, part, RL_ACCESS_WRITE}};
        if (!add(cache, pair + !reads, 1 + reads))
            return false;
    }
    return true;
}

typedef struct {
    const Recorder *recorder;
    const RlThread *thread;
} Ending;

static void send_span(void *data, const RlWindowSpan *span)
{
    const Ending *ending = data;
    uint64_t numbers[1 + RL_WINDOW_SPAN_NUMBERS] = {ending->thread->number};
    memcpy(numbers + 1, span, sizeof *span);
    const uintptr_t address = numbers[1] = ending->recorder->sites[span->site];
    if (rl_is_in_module(address))
        return;
    rl_mapping_describe(rl_mappings_find_known(address));
    rl_output_line("span", numbers, RL_COUNT_OF(numbers), NULL);
}

void rl_recorder_end(RlCodeCache *cache, RlThread *thread, uint64_t began_at)
{
    rl_recorder_drain(cache);
    rl_thread_describe(thread);
    RL_OUTPUT("window", NULL, thread->number, began_at, rl_window_footprint(window_of(cache)));
    rl_window_end(window_of(cache), send_span, &(Ending){cache->recorder, thread});
}
