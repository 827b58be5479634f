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

bool unit_is_rate(const char *unit)
{
    return strlen(unit) <= LONGEST_UNIT &&
           fnmatch("@(*@(/|/ |[ _]per[ _])?([mun])@(s|sec|second)|fps|?([kmg])hz)", unit,
                   FNM_EXTMATCH | FNM_CASEFOLD) == 0;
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
    if (scale.unit)
        snprintf(figure.text, sizeof figure.text, "%.4g%s%s", figure_or_zero(value),
                 *scale.unit ? " " : "", scale.unit);
    else
        snprintf(figure.text, sizeof figure.text, "%s", format_seconds(value).text);
    make_printable(figure.text);
    return figure;
}
