#include "os/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

struct RlFilter {
    GPid process;
    int input; /* or -1 once it is closed */
};

static int create_file(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor < 0)
        rl_fail(error, RL_ERROR_FAILED, "cannot create %s: %s", path, g_strerror(errno));
    return descriptor;
}

static void close_descriptor(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

RlFilter *rl_os_filter_start(const RlFilterParams *params, GError **error)
{
    RlFilter filter = {0};
    int output = create_file(params->folder, params->output, error);
    int errors = output < 0 ? -1 : create_file(params->folder, params->errors, error);
    bool started =
        errors >= 0 && g_spawn_async_with_pipes_and_fds(params->folder, params->arguments, NULL,
                                                        G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, -1, output, errors, NULL,
                                                        NULL, 0, &filter.process, &filter.input, NULL, NULL, error);
    close_descriptor(&output);
    close_descriptor(&errors);
    return started ? g_memdup2(&filter, sizeof filter) : NULL;
}

/* If the filter has ended, the write raises SIGPIPE on this thread, which must not reach the host program. */
void rl_os_filter_send(RlFilter *filter, const char *bytes, size_t length)
{
    sigset_t broken_pipe, before;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
    for (size_t sent = 0; sent < length;) {
        ssize_t count = write(filter->input, bytes + sent, length - sent);
        if (count < 0 && errno != EINTR)
            break;
        sent += MAX(count, 0);
    }
    if (!sigismember(&before, SIGPIPE))
        sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close_descriptor(&filter->input);
}

bool rl_os_filter_finish(RlFilter *filter)
{
    int status = 0;
    close_descriptor(&filter->input);
    while (waitpid(filter->process, &status, 0) < 0 && errno == EINTR)
        continue;
    g_free(filter);
    return status == 0;
}
