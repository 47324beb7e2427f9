#include "profile/event.h"

#include <glib.h>

bool rl_event_read(const char *line, const char *word, int count, RlEvent *event)
{
    while (*word)
        if (*line++ != *word++)
            return false;
    if (*line && *line != ' ')
        return false;
    for (int i = 0; i < count; i++) {
        if (*line++ != ' ' || !g_ascii_isdigit(*line))
            return false;
        for (event->numbers[i] = 0; g_ascii_isdigit(*line); line++)
            event->numbers[i] = event->numbers[i] * 10 + (*line - '0');
    }
    event->text = line + (*line == ' ');
    return true;
}
