/* The least that traces a program through CUPTI, as the yardstick for `--trace-only`: it only counts the records. */
#include <cupti.h>
#include <stdlib.h>

static size_t records;

static void CUPTIAPI lend_buffer(uint8_t **buffer, size_t *size, size_t *most_records)
{
    *size = 4 << 20;
    *buffer = malloc(*size);
    *most_records = 0;
}

static void CUPTIAPI take_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t size, size_t used)
{
    (void)context, (void)stream, (void)size;
    for (CUpti_Activity *record = NULL; cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS;)
        records++;
    free(buffer);
}

int InitializeInjection(void);

int InitializeInjection(void)
{
    return !cuptiActivityRegisterCallbacks(lend_buffer, take_buffer) &&
           !cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) &&
           !cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MEMCPY) && !cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MEMSET);
}
