#include "os/text.h"

#include <glib.h>
#include <string.h>

/* As in glibc, a run that starts with a zero is a fraction, and compares digit by digit. */
int rl_os_compare_naturally(const char *a, const char *b)
{
    size_t same = 0;
    while (a[same] && a[same] == b[same])
        same++;
    size_t start = same;
    while (start > 0 && g_ascii_isdigit(a[start - 1]))
        start--;
    const size_t in_a = strspn(a + start, "0123456789"), in_b = strspn(b + start, "0123456789");
    if (in_a && in_b && in_a != in_b && a[start] != '0' && b[start] != '0')
        return in_a < in_b ? -1 : 1;
    return (guchar)a[same] - (guchar)b[same];
}
