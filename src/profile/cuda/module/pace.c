#include "profile/cuda/module/pace.h"

#include <pthread.h>
#include <string.h>

enum {
    SLOTS = 1 << 15, /* kernels that meet in one become known together */
    LAUNCHES_TO_KNOW = 1000,
};

static const double nanosecond = 1e-9;
/* These are seconds. */
static const double time_to_know = 0.05;          /* of a kernel with fewer launches */
static const double first_linger = 5, linger = 2; /* dense after the start, and after anything new */
static const double window = 0.1;                 /* over which the share of unknown kernels is taken */
static const double silence = 0.5;    /* without records, while the device works: they are late, or others' */
static const double most_credit = 20; /* of dense reading at a stretch */

static const double share_that_matters = 0.02, share_of_dense_time = 0.1;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    struct {
        uint32_t launches;
        float seconds;
    } seen[SLOTS];                          /* while the reading was dense */
    double kernel_seconds, unknown_seconds; /* in this window */
    bool has_changed, is_busy;
    bool is_dense;
    uint64_t origin;
    double latest, window_start, latest_kernel, dense_until, credit;
} all;

void rl_pace_note_kernel(uint64_t kernel, uint64_t nanoseconds)
{
    const double seconds = (double)nanoseconds * nanosecond;
    const size_t slot = kernel % SLOTS;
    pthread_mutex_lock(&lock);
    all.kernel_seconds += seconds;
    if (all.seen[slot].launches < LAUNCHES_TO_KNOW && all.seen[slot].seconds < time_to_know) {
        all.unknown_seconds += seconds;
        all.seen[slot].launches += all.is_dense;
        all.seen[slot].seconds += all.is_dense ? (float)seconds : 0;
    }
    pthread_mutex_unlock(&lock);
}

static void raise_flag(bool *flag)
{
    pthread_mutex_lock(&lock);
    *flag = true;
    pthread_mutex_unlock(&lock);
}

void rl_pace_note_change(void)
{
    raise_flag(&all.has_changed);
}

void rl_pace_note_busy(void)
{
    raise_flag(&all.is_busy);
}

/* Since the last call. */
static bool has_news(double time)
{
    if (all.kernel_seconds > 0)
        all.latest_kernel = time;
    bool is_new = all.has_changed || (all.is_busy && time - all.latest_kernel > silence);
    all.has_changed = all.is_busy = false;
    if (time - all.window_start >= window) {
        is_new |= all.unknown_seconds > share_that_matters * all.kernel_seconds;
        all.unknown_seconds = all.kernel_seconds = 0;
        all.window_start = time;
    }
    return is_new;
}

bool rl_pace_is_dense(uint64_t now)
{
    pthread_mutex_lock(&lock);
    if (!all.origin) {
        all.origin = now;
        all.credit = most_credit;
        all.dense_until = first_linger;
    }
    const double time = (double)(int64_t)(now - all.origin) * nanosecond;
    if (time > all.latest) {
        all.credit += (time - all.latest) * (share_of_dense_time - all.is_dense);
        all.credit = all.credit < most_credit ? all.credit : most_credit;
        all.latest = time;
    }
    if (has_news(time) && time + linger > all.dense_until)
        all.dense_until = time + linger;
    /* Once spent, the credit must grow to a useful stretch. */
    const bool is_dense = all.is_dense = time < all.dense_until && all.credit > (all.is_dense ? 0 : 2 * window);
    pthread_mutex_unlock(&lock);
    return is_dense;
}

void rl_pace_reset(void)
{
    memset(&all, 0, sizeof all);
}
