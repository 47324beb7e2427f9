#include "profile/cpu/module/x86/cache.h"

#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>

enum {
    /* Bounds on what one trace adds. */
    TRACE_CODE_BYTES = 512 << 10,
    TRACE_RECORDS = 8 << 10,
    ADDRESS_SPACE_SHARE = 16, /* the caches take at most this part of a limit on it */
};

static bool fits_address_space(size_t bytes)
{
    static size_t reserved;
    struct rlimit all = {RLIM_INFINITY, RLIM_INFINITY}, data = all;
    RL_SYSCALL(SYS_prlimit64, 0, RLIMIT_AS, 0, (long)&all);
    RL_SYSCALL(SYS_prlimit64, 0, RLIMIT_DATA, 0, (long)&data);
    reserved += bytes;
    return reserved <= MIN(all.rlim_cur, data.rlim_cur) / ADDRESS_SPACE_SHARE;
}

RlCodeCache *rl_cache_new(void)
{
    const size_t alignment = sizeof((RlCodeCache *)0)->checks, bytes = sizeof(RlCodeCache) + alignment;
    void *memory = fits_address_space(bytes) ? rl_reserve(0, bytes) : NULL;
    if (!memory)
        return NULL;
    RlCodeCache *cache = (RlCodeCache *)roundup((uintptr_t)memory, alignment);
    if (RL_SYSCALL(SYS_mprotect, (long)cache->stubs, sizeof cache->stubs + sizeof cache->code,
                   PROT_READ | PROT_WRITE | PROT_EXEC) == 0)
        return cache;
    RL_SYSCALL(SYS_munmap, (long)memory, bytes);
    return NULL;
}

static void forget_checks(RlCodeCache *cache)
{
    for (size_t i = 0; i < RL_BUCKETS; i++)
        __atomic_store_n(&cache->checks[i], (uintptr_t)(cache->code + cache->miss), __ATOMIC_RELAXED);
}

void rl_cache_empty(RlCodeCache *cache)
{
    forget_checks(cache);
    for (size_t i = 1; i < cache->used.traces; i++)
        cache->buckets[cache->traces[i].address % RL_BUCKETS] = 0;
    cache->used = cache->used_by_gate;
    cache->is_stale = false;
}

bool rl_cache_is_full(const RlCodeCache *cache)
{
    const RlCacheUse *used = &cache->used;
    return used->code > RL_CODE_BYTES - TRACE_CODE_BYTES || used->originals > RL_ORIGINAL_BYTES - TRACE_RECORDS ||
           used->marks > RL_MOST_MARKS - TRACE_RECORDS || used->exits > RL_MOST_EXITS - TRACE_RECORDS ||
           used->traces == RL_MOST_TRACES || used->pieces > RL_MOST_PIECES - TRACE_RECORDS ||
           used->probes > RL_MOST_PROBES - TRACE_RECORDS || used->constants > RL_MOST_EXITS - TRACE_RECORDS;
}

uint32_t rl_cache_find(const RlCodeCache *cache, uintptr_t address)
{
    uint32_t index = cache->buckets[address % RL_BUCKETS];
    while (index && cache->traces[index].address != address)
        index = cache->traces[index].next;
    return cache->traces[index].offset;
}

void rl_cache_add_trace(RlCodeCache *cache, uintptr_t address, uint32_t offset)
{
    uint32_t *bucket = &cache->buckets[address % RL_BUCKETS];
    cache->traces[cache->used.traces] = (RlTranslation){address, offset, *bucket};
    __atomic_store_n(bucket, cache->used.traces++, __ATOMIC_RELEASE); /* another thread may fork at any time */
}

bool rl_cache_covers(const RlCodeCache *cache, uintptr_t start, uintptr_t end)
{
    for (size_t i = 0; i < cache->used.pieces; i++)
        if (cache->pieces[i].address >= start && cache->pieces[i].address < end)
            return true;
    return false;
}

void rl_cache_aim(RlCodeCache *cache, uint32_t jump, const void *target)
{
    typedef int32_t __attribute__((aligned(1), may_alias)) Distance;
    uint8_t *at = cache->code + jump;
    *(volatile Distance *)at = (int32_t)((const uint8_t *)target - (at + sizeof(Distance)));
}

void rl_cache_unlink(RlCodeCache *cache)
{
    if (cache->is_stale)
        return;
    cache->is_stale = true;
    forget_checks(cache);
    for (size_t i = 1; i < cache->used.exits; i++)
        if (cache->exits[i].jump)
            rl_cache_aim(cache, cache->exits[i].jump, cache->stubs[i]);
}

RlMark rl_cache_mark_at(const RlCodeCache *cache, uintptr_t address)
{
    if (address < (uintptr_t)cache->code)
        return (RlMark){cache->targets[(address - (uintptr_t)cache->stubs) / RL_STUB_BYTES], .is_added = true};
    const uint32_t offset = (uint32_t)(address - (uintptr_t)cache->code);
    size_t low = 0;
    for (size_t high = cache->used.marks; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (cache->marks[middle].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    RlMark mark = cache->marks[low];
    if (mark.where == RL_AT_SAME_OFFSET)
        mark.address += offset - mark.offset;
    return mark;
}

/* The rest of the repeats will be counted again, or run natively. */
static void uncount_repeats(RlCodeCache *cache, uint32_t offset, uint64_t left)
{
    for (size_t i = 0; i < cache->used.probes; i++)
        if (cache->probes[i].offset == offset)
            cache->probes[i].sum -= left;
}

static greg_t with_saved_flags(greg_t flags, uint64_t saved)
{
    const greg_t in_ah = 0xd5, overflow = 0x800;
    return (flags & ~(in_ah | overflow)) | ((greg_t)(saved >> 8) & in_ah) | (saved & 1 ? overflow : 0);
}

void rl_cache_recover(RlCodeCache *cache, greg_t *registers)
{
    static const int in_context[RL_REGISTERS] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                                 REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                                 REG_R12, REG_R13, REG_R14, REG_R15};
    const RlMark mark = rl_cache_mark_at(cache, registers[REG_RIP]);
    registers[REG_RIP] = (greg_t)(mark.where == RL_AT_R11            ? (uintptr_t)registers[REG_R11]
                                  : mark.where == RL_AT_TAKEN_TARGET ? cache->targets[cache->taken]
                                                                     : mark.address);
    for (int i = 0; i < RL_REGISTERS; i++)
        if (mark.spilled >> i & 1)
            registers[in_context[i]] = (greg_t)cache->saved[i];
    if (mark.has_spilled_flags)
        registers[REG_EFL] = with_saved_flags(registers[REG_EFL], cache->saved_flags);
    if (mark.where == RL_AT_SYSCALL_END)
        registers[REG_RCX] = registers[REG_RIP];
    if (mark.where == RL_AT_REPEAT)
        uncount_repeats(cache, mark.offset, registers[REG_RCX]);
}
