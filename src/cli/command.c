#include "cli/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Those that users look for in the commands that read a profile. NULL for any other failure. */
static const char *find_option_of_profile(const GError *failure)
{
    static const char *const options[] = {"--range", "--after"};
    for (size_t i = 0; i < G_N_ELEMENTS(options) && failure->code == G_OPTION_ERROR_UNKNOWN_OPTION; i++) {
        const char *found = strstr(failure->message, options[i]);
        if (found && !g_ascii_isalpha(found[strlen(options[i])]))
            return options[i];
    }
    return NULL;
}

GStrv rl_command_parse(const RlInvocation *call, const GOptionEntry *const *tables, GError **error)
{
    const RlCommand *command = call->command;
    g_autofree char *program = g_strconcat("roofline ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_autofree char *summary = g_strdup_printf("%c%s.", g_ascii_toupper(command->summary[0]), command->summary + 1);
    g_autofree char *examples = g_strconcat("Examples:\n", command->examples, NULL);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, examples);
    for (; *tables; tables++)
        g_option_context_add_main_entries(context, *tables, NULL);

    g_auto(GStrv) words = g_strdupv(call->argv);
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse_strv(context, &words, &failure)) {
        const char *option = find_option_of_profile(failure);
        if (option)
            rl_fail(error, RL_ERROR_USAGE,
                    "%s chooses what is recorded, so it must be given as the program runs: roofline profile %s ...",
                    option, option);
        else
            rl_fail(error, RL_ERROR_USAGE, "%s", failure->message);
        return NULL;
    }
    return g_strdupv(words + 1 + (g_strcmp0(words[1], "--") == 0));
}

bool rl_print(const char *bytes, size_t length, GError **error)
{
    if (fwrite(bytes, 1, length, stdout) != length || fflush(stdout) != 0)
        return rl_fail(error, RL_ERROR_FAILED, "cannot write the output: %s", g_strerror(errno));
    return true;
}

void rl_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = g_utf8_make_valid(raw, -1);
    g_autoptr(GString) line = g_string_new("roofline: ");
    for (const char *at = message; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_iscntrl(letter) && letter != '\n')
            g_string_append_printf(line, "\\x%02x", letter);
        else
            g_string_append_unichar(line, letter);
    }
    fprintf(stderr, "%s\n", line->str);
    fflush(stderr);
}
