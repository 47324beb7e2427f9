/* The entry that NVTX calls, once in each library of the program that uses it, and the functions that it is given. */
#define NVTX_NO_IMPL
#include "profile/cuda/module/ranges.h"

#include <nvtx3/nvToolsExt.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    MOST_KEPT_BYTES = 16 << 20,
    BYTES_BESIDE_EACH = 64, /* a tree's node, and the allocator's headers */
};

typedef struct {
    char text[RL_RANGE_NAME_BYTES];
} Name;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int compare_texts(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* The handle of a domain or of a registered string is its text, kept once and for good. */
static void *keep(const char *text)
{
    static char unkept[] = "(other ranges)";
    static void *tree;
    static size_t kept_bytes;
    char *copy = strndup(text ? text : "", RL_RANGE_NAME_BYTES - 1);
    if (!copy)
        return unkept;
    pthread_mutex_lock(&lock);
    char **found =
        kept_bytes < MOST_KEPT_BYTES ? tsearch(copy, &tree, compare_texts) : tfind(copy, &tree, compare_texts);
    char *kept = found ? *found : unkept;
    kept_bytes += kept == copy ? strlen(copy) + BYTES_BESIDE_EACH : 0;
    pthread_mutex_unlock(&lock);
    if (kept != copy)
        free(copy);
    return kept;
}

/* As UTF-8, whatever the program's locale. */
static Name narrow(const wchar_t *wide)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    Name name = {""};
    for (size_t at = 0; wide && *wide && at + sizeof leads < sizeof name.text; wide++) {
        const uint32_t letter = (uint32_t)*wide;
        int following = (letter > 0x7f) + (letter > 0x7ff) + (letter > 0xffff);
        name.text[at++] = (char)(leads[following] | letter >> 6 * following);
        while (following-- > 0)
            name.text[at++] = (char)(0x80 | (letter >> 6 * following & 0x3f));
    }
    return name;
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static const char *message_of(const nvtxEventAttributes_t *event, Name *room)
{
    switch (event ? event->messageType : NVTX_MESSAGE_UNKNOWN) {
    case NVTX_MESSAGE_TYPE_ASCII:
        return or_empty(event->message.ascii);
    case NVTX_MESSAGE_TYPE_REGISTERED:
        return or_empty((const char *)event->message.registered);
    case NVTX_MESSAGE_TYPE_UNICODE:
        *room = narrow(event->message.unicode);
        return room->text;
    default:
        return "";
    }
}

static int push_in_domain(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event)
{
    Name room;
    return rl_ranges_push((const char *)domain, message_of(event, &room));
}

static int push_event(const nvtxEventAttributes_t *event)
{
    return push_in_domain(NULL, event);
}

static int push_text(const char *text)
{
    return rl_ranges_push(NULL, or_empty(text));
}

static int push_wide(const wchar_t *text)
{
    return rl_ranges_push(NULL, narrow(text).text);
}

static int pop_in_domain(nvtxDomainHandle_t domain)
{
    return rl_ranges_pop((const char *)domain);
}

static int pop(void)
{
    return rl_ranges_pop(NULL);
}

static nvtxRangeId_t start_in_domain(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event)
{
    Name room;
    return rl_ranges_start((const char *)domain, message_of(event, &room));
}

static nvtxRangeId_t start_event(const nvtxEventAttributes_t *event)
{
    return start_in_domain(NULL, event);
}

static nvtxRangeId_t start_text(const char *text)
{
    return rl_ranges_start(NULL, or_empty(text));
}

static nvtxRangeId_t start_wide(const wchar_t *text)
{
    return rl_ranges_start(NULL, narrow(text).text);
}

static void end_in_domain(nvtxDomainHandle_t domain, nvtxRangeId_t range)
{
    (void)domain;
    rl_ranges_end(range);
}

static nvtxStringHandle_t register_text(nvtxDomainHandle_t domain, const char *text)
{
    (void)domain;
    return keep(text);
}

static nvtxStringHandle_t register_wide(nvtxDomainHandle_t domain, const wchar_t *text)
{
    return register_text(domain, narrow(text).text);
}

static nvtxDomainHandle_t create_domain(const char *name)
{
    return keep(name);
}

static nvtxDomainHandle_t create_wide_domain(const wchar_t *name)
{
    return keep(narrow(name).text);
}

#define CORE(id, function)                                                        \
    {                                                                             \
        NVTX_CB_MODULE_CORE, NVTX_CBID_CORE_##id, (NvtxFunctionPointer)(function) \
    }
#define DOMAIN(id, function)                                                              \
    {                                                                                     \
        NVTX_CB_MODULE_CORE2, NVTX_CBID_CORE2_Domain##id, (NvtxFunctionPointer)(function) \
    }

/* NVTX makes the functions that are not here do nothing. */
static const struct {
    NvtxCallbackModule module;
    unsigned id;
    NvtxFunctionPointer function;
} functions[] = {
    CORE(RangePushEx, push_event),
    CORE(RangePushA, push_text),
    CORE(RangePushW, push_wide),
    CORE(RangePop, pop),
    CORE(RangeStartEx, start_event),
    CORE(RangeStartA, start_text),
    CORE(RangeStartW, start_wide),
    CORE(RangeEnd, rl_ranges_end),
    DOMAIN(RangePushEx, push_in_domain),
    DOMAIN(RangePop, pop_in_domain),
    DOMAIN(RangeStartEx, start_in_domain),
    DOMAIN(RangeEnd, end_in_domain),
    DOMAIN(RegisterStringA, register_text),
    DOMAIN(RegisterStringW, register_wide),
    DOMAIN(CreateA, create_domain),
    DOMAIN(CreateW, create_wide_domain),
};

static void unlock_in_child(void)
{
    lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
}

__attribute__((visibility("default"))) int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table);

/* It may come before the driver loads this same module, or without that ever happening. */
int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table)
{
    const NvtxExportTableCallbacks *callbacks = get_table(NVTX_ETID_CALLBACKS);
    for (size_t i = 0; callbacks && i < sizeof functions / sizeof *functions; i++) {
        NvtxFunctionTable table;
        unsigned size;
        if (callbacks->GetModuleFunctionTable(functions[i].module, &table, &size) && functions[i].id < size &&
            table[functions[i].id])
            *table[functions[i].id] = functions[i].function;
    }
    pthread_atfork(NULL, NULL, unlock_in_child);
    return 1;
}
