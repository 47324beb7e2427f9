/* Windows takes and gives text in UTF-16, and the rest of the program has UTF-8. The caller frees each result. */
#pragma once

#include <glib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* NULL for text that is not UTF-8, which no file is called. */
static inline wchar_t *rl_wide(const char *text)
{
    return g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
}

static inline char *rl_narrow(const wchar_t *text)
{
    return g_utf16_to_utf8(text, -1, NULL, NULL, NULL);
}

/* Windows' times are in units of 100 ns. */
static inline double rl_seconds_of(FILETIME time)
{
    return 1e-7 * (double)((guint64)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

/* Whether `path` names a device or a pipe, as NUL, CON and \\.\pipe\NAME do. */
static inline gboolean rl_is_device_name(const char *path)
{
    g_autofree wchar_t *wide = rl_wide(path);
    wchar_t full[MAX_PATH] = L"";
    return wide && GetFullPathNameW(wide, MAX_PATH, full, NULL) && wcsncmp(full, L"\\\\.\\", 4) == 0;
}
