/* Whether output goes to a person. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    RL_STANDARD_OUTPUT = 1,
    RL_STANDARD_ERROR = 2,
} RlStandardStream;

/* From now on the standard streams carry bytes unchanged, and a console takes UTF-8 and escape sequences. Both
 * outputs may then need flushing. It is process-wide, so it is for main() alone. */
void rl_os_prepare_streams(FILE *output, FILE *errors);

bool rl_os_is_terminal(RlStandardStream stream);

/* 0 where the stream is no terminal. */
int rl_os_terminal_columns(RlStandardStream stream);
