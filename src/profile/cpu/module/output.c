#include "profile/cpu/module/output.h"

#include "os/local_address.h"
#include "profile/cpu/events.h"
#include "profile/events.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    FIRST_DESCRIPTOR = 500, /* out of the way of those that the program opens or redirects */
    MOST_NOTES = 4,
};

static struct sockaddr_un address;
static socklen_t address_length;
static int descriptor = -1;
static ino_t inode;
static unsigned connection = 1;
static bool is_introduced, is_closed;
static char queue[8 * RL_EVENT_MAX_LINE];
static size_t queued;
static struct {
    const char *word, *text;
} notes[MOST_NOTES];
static size_t note_count;

bool rl_output_open(void)
{
    const char *start = getenv(RL_PROFILE_SOCKET);
    char name[sizeof address.sun_path];
    if (!start || strlen(start) + sizeof RL_CPU_COLLECTOR > sizeof name)
        return false;
    memcpy(name, start, strlen(start) + 1);
    memcpy(name + strlen(start), RL_CPU_COLLECTOR, sizeof RL_CPU_COLLECTOR);
    address_length = rl_os_local_address(name, &address);
    return true;
}

unsigned rl_output_connection(void)
{
    return connection;
}

static ino_t inode_of_socket(void)
{
    struct stat status = {0};
    return RL_SYSCALL(SYS_fstat, descriptor, (long)&status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

static void start_connection(void)
{
    descriptor = -1;
    queued = 0;
    is_introduced = false;
    connection++;
}

void rl_output_check(void)
{
    if (descriptor >= 0 && inode_of_socket() != inode)
        start_connection();
}

static void disconnect(void)
{
    if (descriptor >= 0 && inode_of_socket() == inode)
        RL_SYSCALL(SYS_close, descriptor);
    descriptor = -1;
}

void rl_output_restart(void)
{
    disconnect();
    start_connection();
}

static bool connect_to_launcher(void)
{
    descriptor = (int)RL_SYSCALL(SYS_socket, AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC);
    const long moved = RL_SYSCALL(SYS_fcntl, descriptor, F_DUPFD_CLOEXEC, FIRST_DESCRIPTOR);
    if (moved >= 0) {
        RL_SYSCALL(SYS_close, descriptor);
        descriptor = (int)moved;
    }
    inode = inode_of_socket();
    return RL_SYSCALL(SYS_connect, descriptor, (long)&address, address_length) == 0;
}

static bool send_queue(void)
{
    for (size_t sent = 0; sent < queued;) {
        const long count = RL_SYSCALL(SYS_sendto, descriptor, (long)(queue + sent), queued - sent, MSG_NOSIGNAL);
        if (count < 0 && count != -EINTR)
            return false;
        sent += count < 0 ? 0 : count;
    }
    return true;
}

void rl_output_flush(void)
{
    if (is_closed)
        return;
    rl_output_check();
    if (queued && !((descriptor >= 0 || connect_to_launcher()) && send_queue())) {
        is_closed = descriptor >= 0; /* the launcher has gone, unless we only lacked a free descriptor */
        rl_output_restart();
    }
    queued = 0;
}

void rl_output_close(void)
{
    rl_output_flush();
    disconnect();
    is_closed = true;
}

static void queue_number(uint64_t number)
{
    size_t digits = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        digits++;
    queue[queued] = ' ';
    for (size_t i = digits; i > 0; i--, number /= 10)
        queue[queued + i] = (char)('0' + number % 10);
    queued += 1 + digits;
}

static void queue_text(const char *text)
{
    for (size_t i = 0; text[i] && i < RL_EVENT_MAX_TEXT; i++)
        queue[queued++] = text[i] == '\n' ? ' ' : text[i];
}

static void queue_line(const char *word, const uint64_t *numbers, size_t count, const char *text)
{
    queue_text(word);
    for (size_t i = 0; i < count; i++)
        queue_number(numbers[i]);
    if (text) {
        queue[queued++] = ' ';
        queue_text(text);
    }
    queue[queued++] = '\n';
}

static void introduce_process(void)
{
    static char path[PATH_MAX];
    const long length = RL_SYSCALL(SYS_readlinkat, AT_FDCWD, (long)"/proc/thread-self/exe", (long)path, PATH_MAX - 1);
    path[length < 0 ? 0 : length] = '\0';
    queue_line("process", (const uint64_t[]){RL_SYSCALL(SYS_getpid, 0), RL_SYSCALL(SYS_getppid, 0)}, 2, path);
    for (size_t i = 0; i < note_count; i++)
        queue_line(notes[i].word, NULL, 0, notes[i].text);
    is_introduced = true;
}

void rl_output_line(const char *word, const uint64_t *numbers, size_t count, const char *text)
{
    if (queued + RL_EVENT_MAX_LINE > sizeof queue)
        rl_output_flush();
    if (is_closed)
        return;
    if (!is_introduced)
        introduce_process();
    queue_line(word, numbers, count, text);
}

void rl_output_note(const char *word, const char *text)
{
    for (size_t i = 0; i < note_count; i++)
        if (strcmp(notes[i].word, word) == 0)
            return;
    if (is_introduced)
        rl_output_line(word, NULL, 0, text);
    if (note_count < MOST_NOTES)
        notes[note_count++] = (__typeof__(*notes)){word, text};
}
