/* Stands in for Windows' gnuplot: as a text chart, it prints where it is and the first line of its script. */
#include <stdio.h>
#include <wchar.h>

int wmain(int argc, wchar_t **argv)
{
    char line[256];
    FILE *script = argc == 3 && wcscmp(argv[1], L"--default-settings") == 0 ? _wfopen(argv[2], L"r") : NULL;
    if (!script || !fgets(line, sizeof line, script)) {
        fputs("no script\n", stderr);
        return 1;
    }
    printf("%ls\n%s", argv[0], line);
    return 0;
}
