#include "profile/listener.h"

#include "profile/events.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

typedef struct {
    int descriptor;
    uint32_t process;
    RlTraceReader *reader;
    gint64 counting_since;
    size_t length;
    char text[4 * RL_EVENT_MAX_LINE]; /* the start of a line */
} Connection;

struct RlListener {
    int descriptor;
    char *name;
    RlTrace *trace;
    FILE *events;
    GPtrArray *connections;
};

static void close_connection(void *data)
{
    Connection *connection = data;
    close(connection->descriptor);
    rl_trace_reader_free(connection->reader);
    g_free(connection);
}

void rl_listener_free(RlListener *listener)
{
    if (listener->descriptor >= 0)
        close(listener->descriptor);
    g_ptr_array_unref(listener->connections);
    g_free(listener->name);
    g_free(listener);
}

/* An abstract name leaves nothing behind, however the launcher ends. */
RlListener *rl_listener_new(RlTrace *trace, FILE *events, GError **error)
{
    g_autoptr(RlListener) listener = g_new(RlListener, 1);
    g_autofree char *unique = g_uuid_string_random();
    *listener = (RlListener){
        .descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0),
        .name = g_strconcat("roofline-", unique, NULL),
        .trace = trace,
        .events = events,
        .connections = g_ptr_array_new_with_free_func(close_connection),
    };
    struct sockaddr_un address;
    const socklen_t length = rl_event_address(listener->name, &address);
    if (bind(listener->descriptor, (struct sockaddr *)&address, length) != 0 ||
        listen(listener->descriptor, SOMAXCONN) != 0) {
        rl_fail(error, RL_ERROR_FAILED, "cannot open a socket for the program's events: %s", g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&listener);
}

const char *rl_listener_name(const RlListener *listener)
{
    return listener->name;
}

size_t rl_listener_connected(const RlListener *listener)
{
    return listener->connections->len;
}

const char *rl_listener_stuck(const RlListener *listener, double seconds)
{
    for (guint i = 0; i < listener->connections->len; i++) {
        const Connection *connection = listener->connections->pdata[i];
        const char *name = rl_trace_reader_counting(connection->reader);
        if (name && g_get_monotonic_time() - connection->counting_since > seconds * G_USEC_PER_SEC)
            return name;
    }
    return NULL;
}

static void accept_process(RlListener *listener)
{
    const int descriptor = accept4(listener->descriptor, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    struct ucred peer;
    socklen_t length = sizeof peer;
    if (descriptor < 0)
        return;
    if (getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &length) != 0 || peer.uid != geteuid()) {
        close(descriptor);
        return;
    }
    Connection *connection = g_new0(Connection, 1);
    connection->descriptor = descriptor;
    connection->reader = rl_trace_reader_new(listener->trace);
    connection->process = listener->trace->processes;
    g_ptr_array_add(listener->connections, connection);
}

/* False once the process has gone. A line that it did not finish is dropped. */
static bool receive(RlListener *listener, Connection *connection)
{
    const ssize_t count = read(connection->descriptor, connection->text + connection->length,
                               sizeof connection->text - connection->length);
    if (count <= 0)
        return count < 0 && (errno == EAGAIN || errno == EINTR);
    char *line = connection->text, *const limit = line + connection->length + count;
    for (char *end; (end = memchr(line, '\n', limit - line)); line = end + 1) {
        *end = '\0';
        const bool was_counting = rl_trace_reader_counting(connection->reader);
        rl_trace_reader_add(connection->reader, line);
        if (!was_counting && rl_trace_reader_counting(connection->reader))
            connection->counting_since = g_get_monotonic_time();
        if (listener->events)
            fprintf(listener->events, "%u %s\n", connection->process, line);
    }
    connection->length = limit - line < RL_EVENT_MAX_LINE ? limit - line : 0;
    memmove(connection->text, line, connection->length);
    return true;
}

bool rl_listener_serve(RlListener *listener, int other, int milliseconds)
{
    const guint count = listener->connections->len;
    g_autofree struct pollfd *watched = g_new(struct pollfd, count + 2);
    for (guint i = 0; i < count; i++)
        watched[i] = (struct pollfd){((Connection *)listener->connections->pdata[i])->descriptor, POLLIN, 0};
    watched[count] = (struct pollfd){listener->descriptor, POLLIN, 0};
    watched[count + 1] = (struct pollfd){other, POLLIN, 0};
    if (poll(watched, count + 2, milliseconds) <= 0)
        return false;
    for (guint i = count; i-- > 0;)
        if (watched[i].revents && !receive(listener, listener->connections->pdata[i]))
            g_ptr_array_remove_index(listener->connections, i);
    if (watched[count].revents)
        accept_process(listener);
    return true;
}
