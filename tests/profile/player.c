/* Stands in for a CUDA program: sends a file saved by `--events` to the launcher, through the module's own sender.
 * With a number after the file's name it sends the file that many times, one after the other in time. */
#include "profile/cuda/events.h"
#include "profile/sender.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t earliest = UINT64_MAX, latest; /* in the file */

/* How many numbers come before the event's start and end, or -1. */
static int place_of_times(const char *word)
{
    static const char *const activities[] = {"kernel", "upload", "download", "copy", "peer", "memset", "alloc", "free"};
    for (size_t i = 0; i < sizeof activities / sizeof *activities; i++)
        if (strcmp(word, activities[i]) == 0)
            return 2;
    return strcmp(word, "sample") == 0 ? 1 : strcmp(word, "wait") == 0 ? 0 : -1;
}

static void send_later(char *line, uint64_t delay)
{
    char *rest = line, *word = strsep(&rest, " ");
    const int place = rest ? place_of_times(word) : -1;
    uint64_t numbers[4];
    for (int i = 0; place >= 0 && i < place + 2; i++)
        numbers[i] = strtoull(rest, &rest, 10) + (i >= place ? delay : 0);
    if (place >= 0 && delay == 0 && numbers[place] > 0) {
        earliest = numbers[place] < earliest ? numbers[place] : earliest;
        latest = numbers[place + 1] > latest ? numbers[place + 1] : latest;
    }
    rl_send(word, numbers, place >= 0 ? place + 2 : 0, rest && *rest == ' ' ? rest + 1 : rest);
}

static bool connect_as(long speaker)
{
    static long process = -1;
    if (speaker == process)
        return true;
    process = speaker;
    rl_sender_flush();
    rl_sender_forget();
    return rl_sender_open(RL_CUDA_COLLECTOR);
}

int main(int argc, char **argv)
{
    FILE *file = argc >= 2 ? fopen(argv[1], "r") : stdin;
    if (!file)
        return 1;
    const uint64_t rounds = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
    static char line[RL_EVENT_MAX_LINE];
    for (uint64_t round = 0; round < rounds && (round == 0 || fseek(file, 0, SEEK_SET) == 0); round++)
        while (fgets(line, sizeof line, file)) {
            char *word;
            if (!connect_as(strtol(line, &word, 10)))
                return 1;
            word[strcspn(word, "\n")] = '\0';
            word += *word == ' ';
            if (rounds > 1)
                send_later(word, round * (latest - earliest));
            else
                rl_send(word, NULL, 0, NULL);
        }
    rl_sender_flush();
    return fclose(file) != 0;
}
