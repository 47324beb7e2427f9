#include "profile/sender.h"

#include "os/local_address.h"
#include "profile/events.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int connection = -1;
static char queue[4 * RL_EVENT_MAX_LINE];
static size_t queued;

bool rl_sender_open(const char *collector)
{
    const char *start = getenv(RL_PROFILE_SOCKET);
    if (!start)
        return false;
    struct sockaddr_un address;
    char name[sizeof address.sun_path];
    snprintf(name, sizeof name, "%s%s", start, collector);
    const socklen_t length = rl_os_local_address(name, &address);
    connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(connection, (struct sockaddr *)&address, length) != 0)
        rl_sender_forget();
    return connection >= 0;
}

void rl_sender_forget(void)
{
    if (connection >= 0)
        close(connection);
    connection = -1;
    lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
}

static void send_queue(void)
{
    for (size_t sent = 0; sent < queued && connection >= 0;) {
        const ssize_t count = send(connection, queue + sent, queued - sent, MSG_NOSIGNAL);
        if (count >= 0)
            sent += count;
        else if (errno != EINTR)
            connection = -1; /* not closed: the program may have closed it, and reused the number */
    }
    queued = 0;
}

/* printf would take several times as long as everything else that is done for a launch. */
static char *append_number(char *at, uint64_t number)
{
    char digits[20];
    size_t count = 0;
    do
        digits[count++] = (char)('0' + number % 10);
    while (number /= 10);
    *at++ = ' ';
    while (count)
        *at++ = digits[--count];
    return at;
}

void rl_send(const char *word, const uint64_t *numbers, size_t count, const char *text)
{
    pthread_mutex_lock(&lock);
    if (queued + RL_EVENT_MAX_LINE > sizeof queue)
        send_queue();
    char *at = stpcpy(queue + queued, word);
    for (size_t i = 0; i < count; i++)
        at = append_number(at, numbers[i]);
    if (text) {
        *at++ = ' ';
        for (size_t i = 0; text[i] && i < RL_EVENT_MAX_TEXT; i++)
            *at++ = text[i] == '\n' ? ' ' : text[i];
    }
    *at++ = '\n';
    queued = at - queue;
    pthread_mutex_unlock(&lock);
}

void rl_sender_flush(void)
{
    pthread_mutex_lock(&lock);
    send_queue();
    pthread_mutex_unlock(&lock);
}
