/* Windows has no name by which a program opens its standard input as a file. So the input is a real file, and the child
 * starts once that is whole. */
#include "os/filter.h"

#include "os/windows/wide.h"

struct RlFilter {
    wchar_t *program, *line;
    char *folder;
    STARTUPINFOW streams;
    HANDLE process; /* or NULL */
};

static HANDLE create_inherited(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree wchar_t *wide = rl_wide(path);
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileW(wide, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                       CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
}

RlFilter *rl_os_filter_start(const RlFilterParams *params, GError **error)
{
    g_autofree char *joined = g_strjoinv("\" \"", (char **)params->arguments);
    g_autofree char *line = g_strconcat("\"", joined, "\"", NULL);
    RlFilter *filter = g_new(RlFilter, 1);
    *filter = (RlFilter){
        .program = rl_wide(params->arguments[0]),
        .line = rl_wide(line),
        .folder = g_strdup(params->folder),
        .streams.cb = sizeof filter->streams,
        .streams.dwFlags = STARTF_USESTDHANDLES,
        .streams.hStdOutput = create_inherited(params->folder, params->output),
        .streams.hStdError = create_inherited(params->folder, params->errors),
    };
    if (filter->streams.hStdOutput != INVALID_HANDLE_VALUE && filter->streams.hStdError != INVALID_HANDLE_VALUE)
        return filter;
    rl_os_filter_finish(filter);
    rl_fail(error, RL_ERROR_FAILED, "cannot create files in %s", params->folder);
    return NULL;
}

static void report_failure(HANDLE errors)
{
    g_autofree char *reason = g_win32_error_message((int)GetLastError());
    DWORD written;
    WriteFile(errors, reason, (DWORD)strlen(reason), &written, NULL);
}

void rl_os_filter_send(RlFilter *filter, const char *bytes, size_t length)
{
    g_autofree char *input = g_build_filename(filter->folder, RL_OS_FILTER_INPUT, NULL);
    g_autofree wchar_t *folder = rl_wide(filter->folder);
    PROCESS_INFORMATION started;
    if (!g_file_set_contents_full(input, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL) ||
        !CreateProcessW(filter->program, filter->line, NULL, NULL, TRUE, 0, NULL, folder, &filter->streams, &started)) {
        report_failure(filter->streams.hStdError);
        return;
    }
    CloseHandle(started.hThread);
    filter->process = started.hProcess;
}

bool rl_os_filter_finish(RlFilter *filter)
{
    DWORD status = 1;
    if (filter->process) {
        WaitForSingleObject(filter->process, INFINITE);
        GetExitCodeProcess(filter->process, &status);
        CloseHandle(filter->process);
    }
    CloseHandle(filter->streams.hStdOutput);
    CloseHandle(filter->streams.hStdError);
    g_free(filter->program);
    g_free(filter->line);
    g_free(filter->folder);
    g_free(filter);
    return status == 0;
}
