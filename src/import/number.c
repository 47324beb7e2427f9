#include "import/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 60,
    NO_MARK = -1,
    SPACE_MARK = 2
};

/* Digits and the marks between them. A mark is 0 for a point, 1 for a comma, or SPACE_MARK, which only groups. */
typedef struct {
    double digits; /* as one whole number */
    int length;
    int marks[3]; /* how many of each */
    int last;     /* the last mark */
    int tail;     /* digits after it */
    bool uneven;  /* what lies before the last mark is not in groups, of three or of India's two */
    int exponent;
    const char *rest;
} Scan;

static size_t mark_at(const char *text, int *mark)
{
    static const char *const spaces[] = {" ", "'", "\u00a0", "\u202f", "\u2009", "\u2019", "\xa0"};
    *mark = *text == '.' ? 0 : *text == ',' ? 1 : SPACE_MARK;
    if (*mark != SPACE_MARK)
        return g_ascii_isdigit(text[1]);
    for (size_t i = 0; *text && i < G_N_ELEMENTS(spaces); i++) {
        const size_t length = strlen(spaces[i]);
        if (strncmp(text, spaces[i], length) == 0 && strspn(text + length, "0123456789") == 3)
            return length;
    }
    return 0;
}

static bool scan_number(const char *text, Scan *scan)
{
    *scan = (Scan){.last = NO_MARK};
    for (text += *text == '+';;) {
        for (scan->tail = 0; g_ascii_isdigit(*text) && scan->length < MOST_DIGITS; scan->tail++, scan->length++)
            scan->digits = 10 * scan->digits + (*text++ - '0');
        int mark;
        const size_t length = mark_at(text, &mark);
        if (length == 0 || scan->length == MOST_DIGITS)
            break;
        scan->uneven |= scan->tail > 3 || scan->tail < (scan->last == NO_MARK ? 1 : 2) || scan->digits == 0;
        scan->marks[scan->last = mark]++;
        text += length;
    }
    if (g_ascii_tolower(*text) == 'e' && g_ascii_isdigit(text[1 + (text[1] == '+' || text[1] == '-')])) {
        char *end;
        const gint64 exponent = g_ascii_strtoll(text + 1, &end, 10);
        scan->exponent = (int)CLAMP(exponent, -999, 999);
        text = end;
    }
    while (*text == ' ' || *text == '\t')
        text++;
    scan->rest = text;
    return scan->length > 0 && scan->length < MOST_DIGITS;
}

typedef enum {
    LAST_GROUPS,
    LAST_DECIMAL,
    LAST_EITHER,
    MALFORMED
} Shape;

static Shape shape_of(const Scan *scan)
{
    if (scan->last == NO_MARK)
        return LAST_GROUPS;
    const int marks = scan->marks[0] + scan->marks[1] + scan->marks[SPACE_MARK];
    const bool thousands = scan->tail == 3 && !scan->uneven;
    if (marks == 1 && scan->last != SPACE_MARK)
        return thousands && scan->exponent == 0 ? LAST_EITHER : LAST_DECIMAL;
    if (scan->marks[scan->last] == marks)
        return thousands ? LAST_GROUPS : MALFORMED;
    return scan->marks[scan->last] == 1 && scan->last != SPACE_MARK && !scan->uneven ? LAST_DECIMAL : MALFORMED;
}

void rl_number_survey(RlNumberStyle *style, const char *text)
{
    Scan scan;
    if (!scan_number(text, &scan) || scan.last == NO_MARK || scan.last == SPACE_MARK)
        return;
    const Shape shape = shape_of(&scan);
    style->groups[scan.last] |= shape == LAST_GROUPS;
    style->decimal[scan.last] |= shape == LAST_DECIMAL;
    style->groups[!scan.last] |= shape == LAST_DECIMAL && scan.marks[!scan.last] > 0;
}

static Shape settle(int mark, RlNumberStyle style, bool whole)
{
    /* Nsight Compute can print some columns in the user's locale and others in C's. */
    if (style.groups[mark] && style.decimal[mark])
        return whole ? LAST_GROUPS : LAST_EITHER;
    if (style.groups[mark] || style.decimal[mark])
        return style.groups[mark] ? LAST_GROUPS : LAST_DECIMAL;
    if (style.groups[!mark] || style.decimal[!mark])
        return style.groups[!mark] ? LAST_DECIMAL : LAST_GROUPS;
    return whole ? LAST_GROUPS : mark == 0 ? LAST_DECIMAL : LAST_EITHER;
}

RlReading rl_number_read(const char *text, RlNumberStyle style, bool whole, double *value, const char **rest)
{
    Scan scan;
    Shape shape = scan_number(text, &scan) ? shape_of(&scan) : MALFORMED;
    if (shape == LAST_EITHER)
        shape = settle(scan.last, style, whole);
    if (shape == LAST_EITHER || shape == MALFORMED)
        return shape == MALFORMED ? RL_READING_OTHER : RL_READING_AMBIGUOUS;
    const int exponent = scan.exponent - (shape == LAST_DECIMAL ? scan.tail : 0);
    double scale = 1;
    for (int i = 0; i < abs(exponent); i++)
        scale *= 10;
    *value = exponent < 0 ? scan.digits / scale : scan.digits * scale;
    *rest = scan.rest;
    return isfinite(*value) ? RL_READING_NUMBER : RL_READING_OTHER;
}

double rl_number_plain(const char *text)
{
    /* These tools never group digits. */
    const RlNumberStyle style = {.decimal = {true, true}};
    double value;
    const char *rest;
    const bool read = rl_number_read(text + strspn(text, " \t\r\n"), style, false, &value, &rest) == RL_READING_NUMBER;
    return read && *rest != '.' && *rest != ',' ? value : 0;
}

static bool read_word(char *word, bool binary, double *worth)
{
    static const char *const counted[] = {"inst", "cycle", "sector", "block", "thread", "register", "warp", "sm"};
    const size_t length = strlen(g_strstrip(word));
    for (size_t i = 0; i < G_N_ELEMENTS(counted); i++) {
        const size_t noun = strlen(counted[i]);
        if (length >= noun && g_ascii_strcasecmp(word + length - noun, counted[i]) == 0)
            word[length - noun] = '\0';
    }
    RlQuantity unit = {1, RL_NUMBER};
    if (*word && !rl_unit_parse(word, &unit, NULL))
        return false;
    *worth = binary && unit.dimension == RL_BYTES ? pow(1024, round(log10(unit.value) / 3)) : unit.value;
    return true;
}

bool rl_number_unit(const char *unit, bool binary, double *worth)
{
    char words[48];
    if (g_strlcpy(words, unit, sizeof words) >= sizeof words)
        return false;
    char *slash = strchr(words, '/');
    double divisor = 1;
    if (slash)
        *slash = '\0';
    if (!read_word(words, binary, worth) || (slash && !read_word(slash + 1, binary, &divisor)))
        return false;
    *worth /= divisor;
    return true;
}
