#include "profile/program.h"

#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static void prepare_child(void *program)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* the one signal that we cannot pass on ourselves */
    sigprocmask(SIG_SETMASK, &((RlProgram *)program)->mask_before, NULL);
}

bool rl_program_start(RlProgram *program, char **argv, char **environment, GError **error)
{
    static const int numbers[] = {SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                  SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGWINCH};
    sigset_t watched;
    sigemptyset(&watched);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaddset(&watched, numbers[i]);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &watched, &program->mask_before);
    program->signals = signalfd(-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK);
    const GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    return g_spawn_async(NULL, argv, environment, flags, prepare_child, program, &program->pid, error);
}

bool rl_program_attend(RlProgram *program)
{
    for (struct signalfd_siginfo arrived; read(program->signals, &arrived, sizeof arrived) == sizeof arrived;) {
        /* A terminal sends its keys to the program as well. */
        const bool from_terminal = arrived.ssi_code == SI_KERNEL && arrived.ssi_signo != SIGHUP;
        if (arrived.ssi_signo != SIGCHLD && !from_terminal && (GPid)arrived.ssi_pid != program->pid)
            kill(program->pid, (int)arrived.ssi_signo);
    }
    return waitpid(program->pid, &program->status, WNOHANG) == 0;
}
