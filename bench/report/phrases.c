#include "phrases.h"

#include "pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct pool pool;

static void *checked(void *memory)
{
    if (memory && !pool.failed)
        return memory;
    fputs("lode: not enough memory for the report\n", stderr);
    _Exit(2);
}

void *report_allocate(size_t count, size_t bytes)
{
    return memset(report_grow(NULL, 0, count * bytes), 0, count * bytes);
}

void *report_grow(void *items, size_t count, size_t item_bytes)
{
    return checked(pool_grow(&pool, items, count, item_bytes));
}

void phrases_free(void)
{
    pool_free(&pool);
}

const char *phrase(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    const char *kept = checked(length < 0 ? NULL : pool_copy(&pool, text, (size_t)length + 1));
    free(text);
    return kept;
}

bool same_text(const char *a, const char *b)
{
    return strcmp(or_empty(a), or_empty(b)) == 0;
}

void add_phrase(struct phrases *phrases, const char *text)
{
    if (text && *text)
        APPEND(phrases->all, phrases->count, text);
}

const char *joined(struct phrases phrases, const char *separator)
{
    size_t bytes = 1;
    for (size_t i = 0; i < phrases.count; i++)
        bytes += strlen(phrases.all[i]) + strlen(separator);
    char *text = report_allocate(bytes, 1), *end = text;
    for (size_t i = 0; i < phrases.count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), phrases.all[i]);
    return text;
}

const char *listed(struct phrases phrases)
{
    if (phrases.count < 2)
        return joined(phrases, "");
    phrases.count--;
    return phrase("%s and %s", joined(phrases, ", "), phrases.all[phrases.count]);
}

static const char *with_commas(double whole)
{
    return whole < 1000 ? phrase("%.0f", whole)
                        : phrase("%s,%03.0f", with_commas(floor(whole / 1000)), fmod(whole, 1000));
}

const char *figure(double value)
{
    if (!(value >= 1e-6 && value < 1e9))
        return phrase("%.3g", value);
    const int decimals = 2 - (int)floor(log10(strtod(phrase("%.3g", value), NULL)));
    return decimals > 0 ? phrase("%.*f", decimals, value) : with_commas(nearbyint(value));
}

/* Near 1, a third decimal would be noise. */
const char *ratio_figure(double ratio)
{
    return ratio >= 0.1 && ratio < 1 ? phrase("%.2f", ratio) : figure(ratio);
}

const char *as_multiple(double ratio)
{
    return phrase("%s×", ratio_figure(ratio));
}

const char *span(struct measured measured)
{
    return has_interval(measured) ? phrase("%s to %s", ratio_figure(low_end(measured)),
                                           ratio_figure(high_end(measured)))
                                  : "";
}

const char *counted(size_t count, const char *noun)
{
    return phrase("%s %s%s", with_commas((double)count), noun, count == 1 ? "" : "s");
}
