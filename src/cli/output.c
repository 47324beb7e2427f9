#include "cli/output.h"

#include "api/context.h"
#include "cli/terminal.h"
#include "core/names.h"

bool rl_style_choose(const char *format, RlStandardStream stream, RlStyle *style, GError **error)
{
    int index = format ? rl_name_choose("format", format, rl_format_names, RL_ERROR_USAGE, error) : RL_FORMAT_TEXT;
    *style = (RlStyle){
        .format = (RlOutputFormat)MAX(index, 0),
        .color = rl_terminal_takes_color(stream),
        .width = rl_terminal_width(stream),
    };
    return index >= 0;
}

int rl_command_run_inside(RlInvocation call, GError **error)
{
    const RlObserver observer = {
        .warn = rl_terminal_show_message, .note = rl_terminal_show_message, .progress = rl_terminal_show_progress};
    g_autoptr(RlContext) context = rl_context_new(call.program, observer);
    call.context = context;
    return call.command->run(&call, error);
}
