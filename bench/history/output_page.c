/* The history as one page that needs no other file. page_head.html has its style. */
#include "html.h"
#include "page_head.h"
#include "plot.h"
#include "printable.h"
#include "text.h"
#include "wording.h"

#include <string.h>

static void write_summary(const struct history *history, FILE *stream)
{
    fprintf(stream, "<p>%s.</p>\n<ul>\n", history_headline(history).text);
    for (size_t i = 0; i < history->environment_change_count; i++) {
        const struct environment_change *change = &history->environment_changes[i];
        if (!change->shown)
            continue;
        fputs("<li class=\"environment\">", stream);
        html_text(stream, "The environment changed %s.\n",
                  environment_change_phrase(history, change).text);
    }
    for (size_t i = 0; i < history->warning_count; i++) {
        fputs("<li class=\"warning\">", stream);
        html_text(stream, "Warning: %s.\n", history->warnings[i]);
    }
    struct phrase metric = {""};
    APPEND_TEXT(metric.text, "%s", history_figure_name(history));
    make_printable(metric.text);
    fputs("</ul>\n<p class=\"faint\">", stream);
    if (strcmp(history->metric.name, NEED_TIMES) != 0)
        html_text(stream, "The metric is %s. ", metric.text);
    fputs(
        "The worst case comes first, and lower is better unless a case says otherwise. Each dot is "
        "a "
        "run, and the dark line is the level. Orange dots are outliers, which are left out; those "
        "far off sit on the edge. A dashed line is a change of machine, compiler or library.</p>\n",
        stream);
}

static void write_case(const struct history *history, const struct history_case *item, FILE *stream)
{
    fputs("<figure><h2>", stream);
    html_text(stream, "%s", item->label);
    fprintf(stream, "</h2>\n<p class=\"faint\">%zu run%s, ", item->point_count,
            item->point_count == 1 ? "" : "s");
    if (item->scale.better == BETTER_MORE)
        fputs("higher is better, ", stream);
    if (isnan(item->noise))
        fputs("too few to judge", stream);
    else if (item->net_change == 0)
        fprintf(stream, "noise %.1f%%, no step or drift", 100 * item->noise);
    else
        fprintf(stream, "noise %.1f%%, <b class=\"%s\">%+.1f%% in all</b>", 100 * item->noise,
                size_class(item, item->net_change), shown_percent(item->net_change));
    if (item->last_run + 1 < history->run_count)
        html_text(stream, "; last timed at %s", history->runs[item->last_run].label);
    fputs("</p>\n", stream);
    plot_write(history, item, stream);
    fputs("<ul>\n", stream);
    for (size_t i = 0; i < item->changes.count; i++) {
        const struct change *change = &item->changes.items[i];
        fprintf(stream, "<li><b class=\"%s\">%+.1f%% %s</b> ", change_class(item, change),
                shown_percent(change->size), change_names[change->kind]);
        html_text(stream, "%s: %s to %s\n", change_place(history, change).text,
                  format_level(item, change->level).text,
                  format_level(item, change->level + change->size).text);
    }
    fputs("</ul></figure>\n", stream);
}

static void write_runs(const struct history *history, FILE *stream)
{
    fputs("<details><summary>The runs</summary><table>\n"
          "<thead><tr><th>Run<th>Commit<th>Date<th>File</thead>\n<tbody id=\"runs\">\n",
          stream);
    for (size_t i = 0; i < history->run_count; i++) {
        const struct stored_run *run = &history->runs[i];
        struct phrase file = {""};
        APPEND_TEXT(file.text, "%s", run->file);
        make_printable(file.text);
        const char *cells[] = {run->commit, run->date, file.text};
        fprintf(stream, "<tr><td>%zu", i + 1);
        for (size_t j = 0; j < sizeof cells / sizeof *cells; j++) {
            fputs("<td>", stream);
            html_text(stream, "%s", cells[j] ? cells[j] : "");
        }
        fputs("</tr>\n", stream);
    }
    fputs("</tbody></table></details>\n", stream);
}

void history_write_page(const struct history *history, FILE *stream)
{
    fputs(PAGE_HEAD, stream);
    write_summary(history, stream);
    fputs("<main>\n", stream);
    for (size_t i = 0; i < history->case_count; i++)
        write_case(history, &history->cases[i], stream);
    fputs("</main>\n", stream);
    write_runs(history, stream);
    fputs("</html>\n", stream);
}
