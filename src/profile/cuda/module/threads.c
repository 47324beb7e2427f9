#include "profile/cuda/module/threads.h"

#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

bool rl_threads_spawn(void *(*work)(void *), void *argument)
{
    sigset_t every, before;
    pthread_t thread;
    sigfillset(&every);
    pthread_sigmask(SIG_SETMASK, &every, &before);
    const bool is_running = pthread_create(&thread, NULL, work, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (is_running)
        pthread_detach(thread);
    return is_running;
}

/* The driver's threads are called cuda-EvtHandlr and the like. A new thread inherits its parent's name. */
void rl_threads_start_own(bool own)
{
    static _Thread_local char usual_name[16];
    if (own)
        prctl(PR_GET_NAME, usual_name);
    prctl(PR_SET_NAME, own ? "cuda-roofline" : usual_name);
}

static bool is_helper(const char *name)
{
    static const char *const prefixes[] = {"cuda-roofline", "cuda-EvtHandlr", "cuda0"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

bool rl_threads_is_helper(void)
{
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    return is_helper(name);
}

static bool names_a_helper(const char *path)
{
    char name[16] = "";
    FILE *file = fopen(path, "re");
    const bool is_read = file && fgets(name, sizeof name, file);
    if (file)
        fclose(file);
    return is_read && is_helper(name);
}

bool rl_threads_has_others(void)
{
    glob_t names = {0};
    size_t count = 0;
    if (glob("/proc/self/task/*/comm", GLOB_NOSORT, NULL, &names) == 0)
        for (size_t i = 0; i < names.gl_pathc; i++)
            count += !names_a_helper(names.gl_pathv[i]);
    globfree(&names);
    return count != 1;
}
