#include "plot.h"

#include "html.h"

#include <string.h>

enum { WIDTH = 600, HEIGHT = 220, LEFT = 62, RIGHT = 588, TOP = 24, BOTTOM = 194 };
enum { GRID_LINES = 4, LONGEST_LABEL = 20, LETTER_WIDTH = 7 };

struct plot {
    const struct history *history;
    const struct history_case *item;
    FILE *stream;
    double low, high; /* the values at the bottom and the top */
};

const char *size_class(const struct history_case *item, double size)
{
    return scale_sign(item->scale) * size > 0 ? "slower" : "faster";
}

const char *change_class(const struct history_case *item, const struct change *change)
{
    return change->kind == CHANGE_UNCONFIRMED ? "unconfirmed" : size_class(item, change->size);
}

static double x_of(const struct plot *plot, double run)
{
    return LEFT + (RIGHT - LEFT) * (run + 0.5) / (double)plot->history->run_count;
}

/* What lies outside the range sits on its edge. */
static double y_of(const struct plot *plot, double value)
{
    double share = (value - plot->low) / (plot->high - plot->low);
    return BOTTOM - (BOTTOM - TOP) * fmin(fmax(share, 0), 1);
}

/* Outliers may at most triple the range, so that one cannot flatten the rest. It is 5% or more. */
static void choose_range(struct plot *plot)
{
    double low = INFINITY, high = -INFINITY, lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < plot->item->point_count; i++) {
        const struct point *point = &plot->item->points[i];
        low = fmin(low, point->outlier ? point->level : point->value);
        high = fmax(high, point->outlier ? point->level : point->value);
        lowest = fmin(lowest, point->value);
        highest = fmax(highest, point->value);
    }
    lowest = fmax(lowest, low - (high - low));
    highest = fmin(highest, high + (high - low));
    double margin = fmax(0.06 * (highest - lowest), (0.05 - (highest - lowest)) / 2);
    plot->low = lowest - margin;
    plot->high = highest + margin;
}

/* A long label keeps its end, where the names of files differ. */
static const char *short_label(const struct plot *plot, size_t run)
{
    const char *label = plot->history->runs[run].label, *slash = strrchr(label, '/');
    label = slash && !plot->history->runs[run].commit ? slash + 1 : label;
    while (strlen(label) > LONGEST_LABEL || (*label & 0xC0) == 0x80)
        label++;
    return label;
}

static void write_run_label(const struct plot *plot, size_t run, double x, const char *anchor)
{
    fprintf(plot->stream, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"%s\">", x, BOTTOM + 18, anchor);
    html_text(plot->stream, "%s", short_label(plot, run));
    fputs("</text>", plot->stream);
}

static void write_axes(const struct plot *plot)
{
    for (int i = 0; i < GRID_LINES; i++) {
        double value = plot->low + (plot->high - plot->low) * i / (GRID_LINES - 1);
        double y = y_of(plot, value);
        struct scale bare = {.unit =
                                 plot->item->scale.unit ? "" : NULL}; /* a unit has no room here */
        fprintf(plot->stream,
                "<path class=\"grid\" d=\"M%d %.1fH%d\"/>"
                "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s</text>",
                LEFT, y, RIGHT, LEFT - 6, y + 4, format_figure(exp(value), bare).text);
    }
    size_t last = plot->history->run_count - 1, middle = last / 2;
    write_run_label(plot, 0, LEFT, "start");
    if (middle > 0)
        write_run_label(plot, middle, x_of(plot, (double)middle), "middle");
    if (last > 0)
        write_run_label(plot, last, RIGHT, "end");
}

/* A line between a run and the one before. */
static void write_rule(const struct plot *plot, size_t run, const char *class)
{
    fprintf(plot->stream, "<path class=\"rule %s\" d=\"M%.1f %dV%d\"/>", class,
            x_of(plot, (double)run - 0.5), TOP - 4, BOTTOM);
}

/* A step whose label would run into the last one goes without. */
static void write_steps(const struct plot *plot)
{
    double taken = 0;
    for (size_t i = 0; i < plot->item->changes.count; i++) {
        const struct change *step = &plot->item->changes.items[i];
        if (step->kind != CHANGE_STEP)
            continue;
        write_rule(plot, step->to, change_class(plot->item, step));
        const char *label = short_label(plot, step->to);
        double half = LETTER_WIDTH * (double)(strlen(label) + strlen("+10.0% ")) / 2;
        double x = fmin(fmax(x_of(plot, (double)step->to - 0.5), half), WIDTH - half);
        if (x - half < taken)
            continue;
        taken = x + half;
        fprintf(plot->stream, "<text class=\"%s\" x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">",
                change_class(plot->item, step), x, TOP - 9);
        html_text(plot->stream, "%+.1f%% %s", shown_percent(step->size), label);
        fputs("</text>", plot->stream);
    }
}

/* Each dot is a stroke of no length with round ends, which takes a quarter of a circle's bytes. */
static void write_dots(const struct plot *plot, bool outliers)
{
    fprintf(plot->stream, "<path class=\"%s\" stroke-width=\"%d\" d=\"",
            outliers ? "outliers" : "runs", plot->history->run_count > 200 ? 2 : 4);
    for (size_t i = 0; i < plot->item->point_count; i++) {
        const struct point *point = &plot->item->points[i];
        if (point->outlier == outliers)
            fprintf(plot->stream, "M%.1f %.0fh0", x_of(plot, (double)point->run),
                    y_of(plot, point->value));
    }
    fputs("\"/>", plot->stream);
}

/* One line for each environment, through the points at which it bends. */
static void write_levels(const struct plot *plot)
{
    const struct point *points = plot->item->points;
    size_t count = plot->item->point_count;
    fputs("<path class=\"level\" d=\"", plot->stream);
    for (size_t i = 0; i < count; i++) {
        bool first = i == 0 || points[i - 1].environment != points[i].environment;
        bool last = i + 1 == count || points[i + 1].environment != points[i].environment;
        if (first || last || points[i - 1].level != points[i].level ||
            points[i + 1].level != points[i].level)
            fprintf(plot->stream, "%c%.1f %.1f", first ? 'M' : 'L',
                    x_of(plot, (double)points[i].run), y_of(plot, points[i].level));
    }
    fputs("\"/>", plot->stream);
}

void plot_write(const struct history *history, const struct history_case *item, FILE *stream)
{
    struct plot plot = {history, item, .stream = stream};
    choose_range(&plot);
    fprintf(stream,
            "<svg viewBox=\"0 0 %d %d\" data-left=\"%d\" data-right=\"%d\" role=\"img\" "
            "aria-label=\"",
            WIDTH, HEIGHT, LEFT, RIGHT);
    html_text(stream, "%s in each run", item->label);
    fputs("\">", stream);
    write_axes(&plot);
    for (size_t i = 0; i < history->environment_change_count; i++) {
        if (history->environment_changes[i].shown)
            write_rule(&plot, history->environment_changes[i].run, "environment");
    }
    write_steps(&plot);
    write_dots(&plot, false);
    write_dots(&plot, true);
    if (!isnan(item->noise))
        write_levels(&plot);
    fputs("</svg>\n", stream);
}
