/* The module's own copies of the string functions that it and the compiler call. The C library's may be replaced by a
 * sanitizer's, which are not safe in a signal handler. */
#include <stddef.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#define PRIVATE(name) __asm__(".hidden " #name);

PRIVATE(memcpy)
void *memcpy(void *restrict to, const void *restrict from, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

PRIVATE(memset)
void *memset(void *to, int value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        ((char *)to)[i] = (char)value;
    return to;
}

PRIVATE(memmove)
void *memmove(void *to, const void *from, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        const size_t at = to < from ? i : bytes - 1 - i;
        ((char *)to)[at] = ((const char *)from)[at];
    }
    return to;
}

PRIVATE(strlen)
size_t strlen(const char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

PRIVATE(strncmp)
int strncmp(const char *a, const char *b, size_t most)
{
    for (size_t i = 0; i < most; i++)
        if (a[i] != b[i] || !a[i])
            return (unsigned char)a[i] - (unsigned char)b[i];
    return 0;
}

PRIVATE(strstr)
char *strstr(const char *text, const char *part)
{
    for (const size_t length = strlen(part); strncmp(text, part, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

PRIVATE(strcmp)
int strcmp(const char *a, const char *b)
{
    while (*a && *a == *b)
        a++, b++;
    return (unsigned char)*a - (unsigned char)*b;
}
