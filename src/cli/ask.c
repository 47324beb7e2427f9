/* From a command line to a query, and from its answer to standard output. */
#include "cli/command.h"
#include "cli/terminal.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RooflineContext, roofline_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RooflineQuery, roofline_query_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RooflineAnswer, roofline_answer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RooflineError, roofline_error_free)

typedef struct {
    gboolean is_on;
    GStrv values;
} Given;

static GOptionEntry describe(const RlOption *option, Given *given)
{
    return (GOptionEntry){
        .long_name = option->name,
        .short_name = option->letter,
        .flags = option->help ? 0 : G_OPTION_FLAG_HIDDEN,
        .arg = option->value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
        .arg_data = option->value ? (void *)&given->values : &given->is_on,
        .description = option->help,
        .arg_description = option->value,
    };
}

static bool read_arguments(const RlInvocation *call, RooflineQuery *query, GError **error)
{
    const RlOption *options = call->command->options;
    size_t count = 0;
    while (options[count].name)
        count++;
    g_autofree Given *given = g_new0(Given, count + 1);
    g_autofree GOptionEntry *entries = g_new0(GOptionEntry, count + 1);
    for (size_t i = 0; i < count; i++)
        entries[i] = describe(&options[i], &given[i]);
    g_auto(GStrv) words = rl_command_parse(call, (const GOptionEntry *const[]){entries, NULL}, error);
    if (!words)
        return false;
    for (char **word = words; *word; word++)
        roofline_query_add(query, *word);
    for (size_t i = 0; i < count; i++) {
        if (given[i].is_on)
            roofline_query_enable(query, options[i].name);
        for (char **value = given[i].values; value && *value; value++)
            roofline_query_set(query, options[i].name, *value);
        g_strfreev(given[i].values);
    }
    return true;
}

static void suit_the_terminal(RooflineQuery *query)
{
    g_autofree char *columns = g_strdup_printf("%d", rl_terminal_width(RL_STANDARD_OUTPUT));
    roofline_query_set(query, "columns", columns);
    if (rl_terminal_takes_color(RL_STANDARD_OUTPUT))
        roofline_query_enable(query, "color");
    if (rl_os_is_terminal(RL_STANDARD_OUTPUT))
        roofline_query_enable(query, "brief");
    roofline_query_on_warning(query, rl_terminal_show_message, NULL);
    roofline_query_on_note(query, rl_terminal_show_message, NULL);
    roofline_query_on_progress(query, rl_terminal_show_progress, NULL);
}

static bool print_piece(void *error, const char *bytes, size_t length)
{
    return rl_print(bytes, length, error);
}

int rl_command_ask(const RlInvocation *call, GError **error)
{
    g_autoptr(RooflineQuery) query = roofline_query_new();
    suit_the_terminal(query);
    if (call->command->default_output)
        roofline_query_set(query, "output", call->command->default_output);
    if (!read_arguments(call, query, error))
        return 1;
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autoptr(RooflineError) failure = NULL;
    g_autoptr(RooflineAnswer) answer = call->command->ask(context, query, &failure);
    if (answer && roofline_answer_write(answer, NULL, print_piece, error, &failure))
        return !roofline_answer_is_complete(answer);
    /* Only print_piece() stops the library, and it has said why. */
    if (roofline_error_code(failure) != ROOFLINE_ERROR_STOPPED)
        rl_fail(error, roofline_error_code(failure) == ROOFLINE_ERROR_USAGE ? RL_ERROR_USAGE : RL_ERROR_FAILED, "%s",
                roofline_error_message(failure));
    return 1;
}
