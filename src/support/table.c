#include "table.h"

#include "progress.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

bool colour_is_welcome(void)
{
    const char *refusal = getenv("NO_COLOR");
    return is_terminal(STDOUT_FILENO) && !(refusal && *refusal);
}

/*
 * GitHub finds mentions, issues and addresses after it has removed the escapes. So a zero-width
 * space follows the character that would make one.
 */
static bool joins_link(const char *text, const char *at)
{
    size_t before = (size_t)(at - text);
    return *at == '@' || *at == '#' || strncmp(at, "://", 3) == 0 ||
           (before >= 3 && strncasecmp(at - 3, "www.", 4) == 0) ||
           (before >= 2 && strncasecmp(at - 2, "gh-", 3) == 0);
}

void markdown_write(const char *text, FILE *stream)
{
    for (const char *at = text; *at; at++) {
        if (strchr("<>&", *at))
            fprintf(stream, "&#%d;", *at);
        else if (joins_link(text, at))
            fprintf(stream, "\\%c&#8203;", *at);
        else
            fprintf(stream, "%s%c", strchr("\\`*_[]|~$!", *at) ? "\\" : "", *at);
    }
}

static void write_as_text(struct table *table, const char *text)
{
    int width = table->columns[table->next].width, spare = abs(width) - (int)strlen(text);
    table->owed = table->next ? table->owed + 1 + table->gap : table->indent;
    if (table->next == 0 && spare < 0 && width < 0) {
        fprintf(table->stream, "%*s%s\n", table->indent, "", text);
        table->owed += -width;
        return;
    }
    spare = spare > 0 ? spare : 0;
    table->owed += width > 0 ? spare : 0;
    if (*text) {
        bool yellow = table->colour && table->style == CELL_WARNING;
        fprintf(table->stream, "%*s%s%s%s", table->owed, "", yellow ? "\033[33m" : "", text,
                yellow ? "\033[0m" : "");
        table->owed = 0;
    }
    table->owed += width < 0 ? spare : 0;
}

static void write_as_markdown(const struct table *table, const char *text)
{
    static const char *const marks[] = {
        [CELL_PLAIN] = "", [CELL_WARNING] = "**", [CELL_CODE] = "`"};
    fprintf(table->stream, "%s %s", table->next ? "" : "|", marks[table->style]);
    if (table->style == CELL_CODE)
        fputs(text, table->stream);
    else
        markdown_write(text, table->stream);
    fprintf(table->stream, "%s |", marks[table->style]);
}

/* A spreadsheet takes a cell for a formula by its first character, unless a ' goes before that. */
static void write_as_csv(const struct table *table, const char *text)
{
    const char *quote = strpbrk(text, ",\"\r\n") ? "\"" : "";
    bool formula = *text && strchr("=+-@\t\r", *text);
    fprintf(table->stream, "%s%s%s", table->next ? "," : "", quote, formula ? "'" : "");
    for (; *text; text++)
        fprintf(table->stream, "%s%c", *text == '"' ? "\"" : "", *text);
    fputs(quote, table->stream);
}

void table_cell(struct table *table, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    bool made = vasprintf(&text, format, arguments) >= 0;
    va_end(arguments);
    const char *cell = made ? text : "(out of memory)";
    if (table->form == TABLE_TEXT)
        write_as_text(table, cell);
    else if (table->form == TABLE_MARKDOWN)
        write_as_markdown(table, cell);
    else
        write_as_csv(table, cell);
    if (made)
        free(text);
    table->style = CELL_PLAIN;
    if (!table->columns[++table->next].heading) {
        fputc('\n', table->stream);
        table->next = 0;
    }
}

void table_end_row(struct table *table)
{
    while (table->next > 0)
        table_cell(table, "%s", "");
}

void table_head(struct table *table)
{
    for (const struct column *column = table->columns; column->heading; column++)
        table_cell(table, "%s", column->heading);
    if (table->form != TABLE_MARKDOWN)
        return;
    for (const struct column *column = table->columns; column->heading; column++)
        fputs(column->width > 0 ? "|--:" : "|---", table->stream);
    fputs("|\n", table->stream);
}
