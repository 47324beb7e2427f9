/* Stands in for a CUDA program: sends a file saved by `--events` to the launcher, through the module's own sender. */
#include "profile/cuda/events.h"
#include "profile/sender.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "r") : stdin;
    if (!file)
        return 1;
    static char line[RL_EVENT_MAX_LINE];
    long process = -1;
    while (fgets(line, sizeof line, file)) {
        char *word;
        const long speaker = strtol(line, &word, 10);
        if (speaker != process) {
            rl_sender_flush();
            rl_sender_forget();
            if (!rl_sender_open(RL_CUDA_COLLECTOR))
                return 1;
            process = speaker;
        }
        word[strcspn(word, "\n")] = '\0';
        rl_send(word + (*word == ' '), NULL, 0, NULL);
    }
    rl_sender_flush();
    return fclose(file) != 0;
}
