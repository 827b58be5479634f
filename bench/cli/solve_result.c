/* The JSON is printed directly, since a library would pass exact decimals through a double. */
#include "solve_result.h"

#include "notes.h"

#include <math.h>
#include <stdio.h>

static void print_scores(const int64_t *scores, size_t count, int decimals, const char *separator)
{
    char text[DECIMAL_TEXT];
    for (size_t i = 0; i < count; i++)
        printf("%s%s", i ? separator : "", format_decimal(text, scores[i], decimals));
}

/* Prints one case, as JSON or as text. */
static void print_case(const struct solve_request *request, const struct solve_result *result,
                       size_t index)
{
    const struct answer *answer = &result->answer;
    bool json = request->json;
    const char *separator = json ? ", " : " ";
    char score[DECIMAL_TEXT];
    format_decimal(score, answer->scores[index], result->decimals);
    if (json)
        printf("{\"score\": %s, \"kernel\": \"%s\", \"threads\": %d, \"seconds\": %.9f", score,
               lode_last_kernel(request->call.solver), result->threads,
               result->seconds / (double)result->count);
    else if (!request->final)
        puts(score);
    if (json && result->ranks > 0)
        printf(", \"ranks\": %d", result->ranks);
    if (request->final) {
        fputs(json ? ", \"final\": [" : "", stdout);
        print_scores(answer->line + index * result->width, result->width, result->decimals,
                     separator);
        putchar(json ? ']' : '\n');
    }
    if (request->path) {
        fputs(json ? ", \"path\": [" : "", stdout);
        for (size_t i = 0; i < answer->steps; i++)
            printf("%s%zu", i ? separator : "", answer->path[index * answer->steps + i]);
        putchar(json ? ']' : '\n');
    }
    if (json)
        puts("}");
}

void solve_result_print(const struct solve_request *request, const struct solve_result *result)
{
    for (size_t i = 0; i < result->count && !ferror(stdout); i++)
        print_case(request, result, i);
}

/* Every path's sum is within half a unit a step of its true sum, and so the best of them is too. */
void solve_result_tell_rounding(const struct solve_request *request, uint64_t rounded_to,
                                size_t steps)
{
    if (rounded_to == 0)
        return;
    int decimals = (int)lround(log10((double)rounded_to));
    char unit[DECIMAL_TEXT], bound[DECIMAL_TEXT];
    tell(&request->read,
         "values were rounded to multiples of %s, which can have moved a score by up to %s%s",
         format_decimal(unit, 1, decimals), format_decimal(bound, 5 * (int64_t)steps, decimals + 1),
         request->read.auto_scale ? "" : "; --scale auto rounds the least");
}
