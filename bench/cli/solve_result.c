/* The JSON is printed directly, since a library would pass exact decimals through a double. */
#include "solve_result.h"

#include "float_scores.h"
#include "notes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static char *put_score(char text[DECIMAL_TEXT], int64_t score, lode_type type, int decimals,
                       bool json)
{
    if (!cell_is_float(type))
        return put_decimal(text, score, decimals);
    /* JSON has no infinity, but its readers take a number that overflows for one. */
    char *infinity = strstr(format_score(text, score, type, decimals), "inf");
    return json && infinity ? stpcpy(infinity, "1e999") : text + strlen(text);
}

/* A path can have millions of places, and printf() would take most of the run. */
static void print_list(const int64_t *numbers, size_t count, lode_type type, int decimals,
                       const char *separator)
{
    char text[(64 << 10) + DECIMAL_TEXT + 2], *next = text;
    const size_t gap = strlen(separator);
    for (size_t i = 0; i < count; i++) {
        if (next - text >= 64 << 10)
            fwrite(text, 1, (size_t)(next - text), stdout), next = text;
        next = put_score(next, numbers[i], type, decimals, *separator == ',');
        memcpy(next, separator, 2);
        next += i + 1 < count ? gap : 0;
    }
    fwrite(text, 1, (size_t)(next - text), stdout);
}

/* Prints one case, as JSON or as text. */
static void print_case(const struct solve_request *request, const struct solve_result *result,
                       size_t index)
{
    const struct answer *answer = &result->answer;
    bool json = request->json;
    const char *separator = json ? ", " : " ";
    char score[DECIMAL_TEXT];
    *put_score(score, answer->scores[index], result->type, result->decimals, json) = '\0';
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
        print_list(answer->line + index * result->width, result->width, result->type,
                   result->decimals, separator);
        putchar(json ? ']' : '\n');
    }
    if (request->path) {
        fputs(json ? ", \"path\": [" : "", stdout);
        _Static_assert(sizeof *answer->path == sizeof(int64_t), "places are printed as scores are");
        print_list((const int64_t *)answer->path + index * answer->steps, answer->steps, LODE_I32,
                   0, separator);
        putchar(json ? ']' : '\n');
    }
    if (json)
        puts("}");
}

static void tell_of_walls(const struct solve_request *request, const struct solve_result *result)
{
    const double wall = request->call.workload.goal == LODE_MIN ? INFINITY : -INFINITY;
    for (size_t i = 0; cell_is_float(result->type) && request->path && i < result->count; i++) {
        if (float_of_score(result->type, result->answer.scores[i]) == wall) {
            tell(&request->read, "every path meets a wall, and so does the one that is printed");
            return;
        }
    }
}

void solve_result_print(const struct solve_request *request, const struct solve_result *result)
{
    tell_of_walls(request, result);
    if (!request->json && !request->final && !request->path) {
        print_list(result->answer.scores, result->count, result->type, result->decimals, "\n");
        putchar('\n');
        return;
    }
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
         "values were rounded to multiples of %s, so a score may be off by up to %s%s",
         format_decimal(unit, 1, decimals), format_decimal(bound, 5 * (int64_t)steps, decimals + 1),
         request->read.auto_scale ? "" : "; --scale auto rounds the least");
}
