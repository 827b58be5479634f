#include "metric.h"

#include "printable.h"
#include "quantity.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool metric_is_time(const char *name)
{
    return strcmp(name, "real_time") == 0 || strcmp(name, "cpu_time") == 0;
}

static const struct {
    const char *pattern;
    double seconds;
} times[] = {
    {"ps|picosec?(ond)?(s)", 1e-12},
    {"ns|nsec?(s)|nanos?(ec?(ond)?(s))", 1e-9},
    {"@(u|\u00b5|\u03bc)s?(ec?(s))|micros?(ec?(ond)?(s))", 1e-6},
    {"ms|msec?(s)|millis?(ec?(ond)?(s))", 1e-3},
    {"s|sec?(ond)?(s)", 1},
    {"min?(ute)?(s)", 60},
};

static bool matches(const char *unit, const char *pattern)
{
    return strlen(unit) <= LONGEST_UNIT && fnmatch(pattern, unit, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool is_per_time(const char *unit)
{
    return matches(unit, "*@(/|/ |[ _]per[ _])@(?([mun])@(s|sec|second)|min?(ute)|h?(our))");
}

/* Of the time that a unit starts with, or 0. */
static double leading_seconds(const char *unit)
{
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        char pattern[96];
        snprintf(pattern, sizeof pattern, "*( )@(%s)*([ _])?(/*|per[ _]*)", times[i].pattern);
        if (matches(unit, pattern))
            return times[i].seconds;
    }
    return 0;
}

double unit_seconds(const char *unit)
{
    return is_per_time(unit) ? 0 : leading_seconds(unit);
}

bool unit_is_rate(const char *unit)
{
    return (is_per_time(unit) && !leading_seconds(unit)) || matches(unit, "@(fps|?([kmg])hz)");
}

bool scales_match(struct scale a, struct scale b)
{
    return a.better == b.better && (a.unit && b.unit ? !strcmp(a.unit, b.unit) : a.unit == b.unit);
}

double change_percent(double change)
{
    return 100 * expm1(change);
}

double shown_percent(double change)
{
    return change_percent(change) < 1e9 ? change_percent(change) : INFINITY;
}

struct figure format_figure(double value, struct scale scale)
{
    struct figure figure;
    if (scale.unit) {
        /* 48.12k reads better than 4.812e+04. */
        static const char *const suffixes[] = {"", "k", "M", "G", "T"};
        size_t thousands = 0;
        value = figure_or_zero(value);
        if (value >= 9999.5 && value < 1e15) {
            for (; thousands < 4 && value >= 999.95; thousands++)
                value /= 1000;
        }
        snprintf(figure.text, sizeof figure.text, "%.4g%s%s%s", value, suffixes[thousands],
                 *scale.unit ? " " : "", scale.unit);
    } else {
        snprintf(figure.text, sizeof figure.text, "%s", format_seconds(value).text);
    }
    make_printable(figure.text);
    return figure;
}
