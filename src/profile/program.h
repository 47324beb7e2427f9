/* The user's program as a child that shares our descriptors and gets the signals that are sent to us. */
#pragma once

#include "core/error.h"

#include <signal.h>

typedef struct {
    GPid pid;
    int signals; /* a descriptor that is ready when rl_program_attend() has something to do */
    int status;  /* as waitpid() gives it, once the program has ended */
    sigset_t mask_before;
} RlProgram;

/* The signals that it passes on stay blocked from here on. `error` is of G_SPAWN_ERROR. */
bool rl_program_start(RlProgram *program, char **argv, char **environment, GError **error);

/* Passes signals on. False once the program has ended. */
bool rl_program_attend(RlProgram *program);
