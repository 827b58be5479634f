/* The history as a table, with a row for each change. */
#include "wording.h"

#include "table.h"

#include <string.h>

enum { WIDEST_NAME = 60 };

static void write_changes(const struct history *history, FILE *stream)
{
    size_t width = strlen("case"), rows = 0;
    for (size_t i = 0; i < history->case_count; i++) {
        size_t length = strlen(history->cases[i].label);
        rows += history->cases[i].changes.count;
        if (history->cases[i].changes.count && length > width && length <= WIDEST_NAME)
            width = length;
    }
    if (rows == 0)
        return;
    const struct column columns[] = {{"case", -(int)width},
                                     {"kind", -11},
                                     {"before", 8},
                                     {"after", 8},
                                     {"change", 7},
                                     {"where", -1},
                                     {0}};
    struct table table = {stream, TABLE_TEXT, columns, .gap = 1};
    table_head(&table);
    for (size_t i = 0; i < history->case_count; i++) {
        const struct history_case *item = &history->cases[i];
        for (size_t j = 0; j < item->changes.count; j++) {
            const struct change *change = &item->changes.items[j];
            table_cell(&table, "%s", item->label);
            table_cell(&table, "%s", change_names[change->kind]);
            table_cell(&table, "%s", format_level(item, change->level).text);
            table_cell(&table, "%s", format_level(item, change->level + change->size).text);
            table_cell(&table, "%+.1f%%", shown_percent(change->size));
            table_cell(&table, "%s", change_place(history, change).text);
        }
    }
    fputc('\n', stream);
}

void history_write_table(const struct history *history, FILE *stream)
{
    write_changes(history, stream);
    for (size_t i = 0; i < history->environment_change_count; i++) {
        const struct environment_change *change = &history->environment_changes[i];
        if (change->shown)
            fprintf(stream, "The environment changed %s.\n",
                    environment_change_phrase(history, change).text);
    }
    fprintf(stream, "%s.\n", history_headline(history).text);
}
