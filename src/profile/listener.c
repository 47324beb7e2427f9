#include "profile/listener.h"

#include "os/local_server.h"
#include "profile/events.h"

#include <string.h>

enum {
    BUFFER_BYTES = 4 * RL_EVENT_MAX_LINE
};

typedef struct {
    const RlEventReader *reader;
    void *process;
    unsigned number; /* from 1 */
    int socket;
    size_t length; /* of the unfinished line at the start of `text` */
    char text[BUFFER_BYTES];
} Connection;

typedef struct {
    const RlEventReader *reader;
    void *data;
    int socket;
} Server;

struct RlListener {
    FILE *events;
    char *name;
    unsigned accepted;
    uint64_t lines_read;
    GArray *servers;
    GPtrArray *connections;
};

static void close_connection(void *data)
{
    Connection *connection = data;
    rl_os_socket_close(connection->socket);
    connection->reader->close_process(connection->process);
    g_free(connection);
}

RlListener *rl_listener_new(FILE *events)
{
    g_autofree char *unique = g_uuid_string_random();
    RlListener *listener = g_new(RlListener, 1);
    *listener = (RlListener){
        .events = events,
        .name = g_strconcat("roofline-", unique, "-", NULL),
        .servers = g_array_new(false, false, sizeof(Server)),
        .connections = g_ptr_array_new_with_free_func(close_connection),
    };
    return listener;
}

bool rl_listener_add(RlListener *listener, const char *collector, const RlEventReader *reader, void *data,
                     GError **error)
{
    g_autofree char *name = g_strconcat(listener->name, collector, NULL);
    const Server server = {reader, data, rl_os_server_open(name, error)};
    if (server.socket < 0) {
        g_prefix_error(error, "cannot open a socket for the program's events: ");
        return false;
    }
    g_array_append_val(listener->servers, server);
    return true;
}

void rl_listener_free(RlListener *listener)
{
    for (guint i = 0; i < listener->servers->len; i++)
        rl_os_socket_close(g_array_index(listener->servers, Server, i).socket);
    g_array_unref(listener->servers);
    g_ptr_array_unref(listener->connections);
    g_free(listener->name);
    g_free(listener);
}

const char *rl_listener_name(const RlListener *listener)
{
    return listener->name;
}

size_t rl_listener_connected(const RlListener *listener)
{
    return listener->connections->len;
}

uint64_t rl_listener_lines_read(const RlListener *listener)
{
    return listener->lines_read;
}

static void accept_process(RlListener *listener, const Server *server)
{
    const int socket = rl_os_server_accept(server->socket);
    if (socket < 0)
        return;
    Connection *connection = g_new(Connection, 1);
    *connection = (Connection){.reader = server->reader,
                               .process = server->reader->open_process(server->data),
                               .number = ++listener->accepted,
                               .socket = socket};
    g_ptr_array_add(listener->connections, connection);
}

/* False once the process has gone. A line that it did not finish is dropped. */
static bool receive(RlListener *listener, Connection *connection)
{
    const gssize count =
        rl_os_socket_read(connection->socket, connection->text + connection->length, BUFFER_BYTES - connection->length);
    if (count < 0)
        return false;
    char *line = connection->text, *const limit = line + connection->length + count;
    for (char *end; (end = memchr(line, '\n', limit - line)); line = end + 1) {
        *end = '\0';
        connection->reader->read_line(connection->process, line);
        listener->lines_read++;
        if (listener->events)
            fprintf(listener->events, "%u %s\n", connection->number, line);
    }
    connection->length = (size_t)(limit - line) < RL_EVENT_MAX_LINE ? limit - line : 0;
    memmove(connection->text, line, connection->length);
    return true;
}

bool rl_listener_serve(RlListener *listener, int other, int milliseconds)
{
    const guint count = listener->connections->len, server_count = listener->servers->len;
    const Server *servers = (const Server *)listener->servers->data;
    g_autofree GPollFD *watched = g_new(GPollFD, count + server_count + 1);
    for (guint i = 0; i < count; i++)
        watched[i] = (GPollFD){((Connection *)listener->connections->pdata[i])->socket, G_IO_IN, 0};
    for (guint i = 0; i < server_count; i++)
        watched[count + i] = (GPollFD){servers[i].socket, G_IO_IN, 0};
    watched[count + server_count] = (GPollFD){other, G_IO_IN, 0};
    if (g_poll(watched, count + server_count + 1, milliseconds) <= 0)
        return false;
    for (guint i = count; i-- > 0;)
        if (watched[i].revents && !receive(listener, listener->connections->pdata[i]))
            g_ptr_array_remove_index(listener->connections, i);
    for (guint i = 0; i < server_count; i++)
        if (watched[count + i].revents)
            accept_process(listener, &servers[i]);
    return true;
}
