#include "os/scratch.h"

#include "os/folder.h"
#include "os/interrupt.h"

enum {
    MOST_ATTEMPTS = 8 /* a child process may still be adding files */
};

struct RlScratch {
    char *path;
    RlCleanup cleanup;
};

static void remove_folder(const void *path)
{
    for (int attempt = 0; attempt < MOST_ATTEMPTS && !rl_os_folder_try_remove(path); attempt++)
        continue;
}

RlScratch *rl_os_scratch_new(GError **error)
{
    rl_os_hold_interrupts();
    char *path = g_dir_make_tmp("roofline-XXXXXX", error);
    RlScratch *scratch = path ? g_new(RlScratch, 1) : NULL;
    if (scratch) {
        *scratch = (RlScratch){path, {.clean = remove_folder, .data = path}};
        rl_os_cleanup_add(&scratch->cleanup);
    }
    rl_os_release_interrupts();
    return scratch;
}

void rl_os_scratch_free(RlScratch *scratch)
{
    remove_folder(scratch->path);
    rl_os_cleanup_remove(&scratch->cleanup);
    g_free(scratch->path);
    g_free(scratch);
}

const char *rl_os_scratch_path(const RlScratch *scratch)
{
    return scratch->path;
}
