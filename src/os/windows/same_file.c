#include "os/same_file.h"

#include "os/stream.h"
#include "os/windows/wide.h"

static bool identify_open(HANDLE file, BY_HANDLE_FILE_INFORMATION *identity)
{
    return file != INVALID_HANDLE_VALUE && GetFileType(file) == FILE_TYPE_DISK &&
           GetFileInformationByHandle(file, identity) && !(identity->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity)
{
    if (g_str_equal(path, RL_OS_STANDARD_INPUT))
        return identify_open(GetStdHandle(STD_INPUT_HANDLE), identity);
    if (g_str_equal(path, RL_OS_STANDARD_OUTPUT))
        return identify_open(GetStdHandle(STD_OUTPUT_HANDLE), identity);
    if (rl_is_device_name(path)) /* to open a pipe is to use it up */
        return false;
    g_autofree wchar_t *wide = rl_wide(path);
    HANDLE file =
        CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING, 0, NULL);
    const bool is_known = identify_open(file, identity);
    CloseHandle(file);
    return is_known;
}

bool rl_os_is_same_file(const char *a, const char *b)
{
    BY_HANDLE_FILE_INFORMATION first, second;
    return identify(a, &first) && identify(b, &second) && first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh && first.nFileIndexLow == second.nFileIndexLow;
}
