#include "quantity.h"

#include <stdio.h>

struct quantity format_number(double value, const char *before_unit, const char *unit)
{
    struct quantity quantity;
    int decimals = value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
    snprintf(quantity.text, sizeof quantity.text, "%.*f%s%s", decimals, value, before_unit, unit);
    return quantity;
}

static struct quantity format_scaled(double value, const char *const prefixes[4], const char *unit)
{
    int scale = 0;
    for (; scale < 3 && value >= 999.5; scale++)
        value /= 1000;
    return format_number(value, prefixes[scale], unit);
}

struct quantity format_seconds(double seconds)
{
    return format_scaled(seconds * 1e9, (const char *[]){" n", " u", " m", " "}, "s");
}

struct quantity format_rate(double rate, const char *unit)
{
    return format_scaled(rate, (const char *[]){" ", " k", " M", " G"}, unit);
}

struct quantity format_bytes(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    int scale = 0;
    for (; scale < 4 && bytes >= 1024; scale++)
        bytes /= 1024;
    struct quantity quantity;
    snprintf(quantity.text, sizeof quantity.text, bytes < 100 ? "%.3g %s" : "%.0f %s", bytes,
             units[scale]);
    return quantity;
}
