/* Stands in for a CUDA program with NVTX ranges. NVTX's own headers call the module's code, which is linked in.
 * Each launch takes 100 us, after a gap of 100 us. */
#include "profile/cuda/events.h"
#include "profile/cuda/module/ranges.h"
#include "profile/sender.h"

#include <nvtx3/nvToolsExt.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table);

static void launch(int count)
{
    static uint32_t calls;
    for (int i = 0; i < count; i++) {
        const uint64_t start = 200000ULL * ++calls;
        rl_ranges_note_call(calls);
        RL_SEND("kernel", NULL, 0, 7, start, start + 100000, 1, 1, 1, 1, 32, 1, 1, 16, 0, 0, 0, 0,
                rl_ranges_of_call(calls));
    }
}

static void *launch_five(void *name)
{
    pthread_setname_np(pthread_self(), name);
    launch(5);
    return NULL;
}

static void launch_five_in_thread(const char *name)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, launch_five, (void *)name) != 0)
        exit(1);
    pthread_join(thread, NULL);
}

static void use_domain(void)
{
    const nvtxDomainHandle_t domain = nvtxDomainCreateA("lib");
    const nvtxEventAttributes_t event = {.version = NVTX_VERSION,
                                         .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
                                         .messageType = NVTX_MESSAGE_TYPE_REGISTERED,
                                         .message.registered = nvtxDomainRegisterStringA(domain, "registered")};
    nvtxDomainRangePushEx(domain, &event);
    nvtxRangePop(); /* of another domain, in which none is open */
    launch(9);
    nvtxDomainRangePop(domain);
}

int main(void)
{
    unsetenv("NVTX_INJECTION64_PATH");
    InitializeInjectionNvtx2_fnptr = InitializeInjectionNvtx2;
    if (!rl_sender_open(RL_CUDA_COLLECTOR))
        return 1;
    RL_SEND("device", "NVIDIA H100 80GB HBM3", 0, 1, 9, 0, 132, 1980000000, 85017493504, 3352320000000, 52428800);
    RL_SEND("name", "work", 1);

    nvtxRangePushA("train");
    launch(1);
    launch_five_in_thread("pt_autograd_0");
    nvtxRangePushW(L"\u00e9tape");
    launch(2);
    nvtxRangePop();
    nvtxRangePop();

    nvtxRangePushA("alone");
    launch_five_in_thread("worker");
    nvtxRangePop();

    const nvtxRangeId_t started = nvtxRangeStartA("started");
    launch_five_in_thread("worker");
    nvtxRangeEnd(started);

    use_domain();

    const int too_deep = 100;
    for (int i = 0; i < too_deep; i++)
        nvtxRangePushA("deep");
    launch(3);
    for (int i = 0; i < too_deep; i++)
        nvtxRangePop();
    launch(1);
    rl_send("end", NULL, 0, NULL);
    rl_sender_flush();
    return 0;
}
