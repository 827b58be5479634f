/* The JSON is printed directly, since a library would pass exact decimals through a double. */
#include "solve_result.h"

#include <stdio.h>

static void print_final(const struct solve_result *result, const char *separator)
{
    char text[DECIMAL_TEXT];
    for (size_t i = 0; i < result->final_count; i++)
        printf("%s%s", i ? separator : "",
               format_decimal(text, result->final[i], result->decimals));
}

static void print_path(const struct solve_result *result, const char *separator)
{
    for (size_t i = 0; i < result->path_count; i++)
        printf("%s%zu", i ? separator : "", result->path[i]);
}

static void print_json(const struct solve_request *request, const struct solve_result *result)
{
    char score[DECIMAL_TEXT];
    printf("{\"score\": %s, \"kernel\": \"%s\", \"threads\": %d, \"seconds\": %.9f",
           format_decimal(score, result->score, result->decimals), result->kernel, result->threads,
           result->seconds);
    if (result->ranks > 0)
        printf(", \"ranks\": %d", result->ranks);
    if (request->final) {
        fputs(", \"final\": [", stdout);
        print_final(result, ", ");
        putchar(']');
    }
    if (request->path) {
        fputs(", \"path\": [", stdout);
        print_path(result, ", ");
        putchar(']');
    }
    puts("}");
}

void solve_result_print(const struct solve_request *request, const struct solve_result *result)
{
    if (request->json) {
        print_json(request, result);
        return;
    }
    char score[DECIMAL_TEXT];
    if (request->final)
        print_final(result, " ");
    else
        fputs(format_decimal(score, result->score, result->decimals), stdout);
    putchar('\n');
    if (request->path) {
        print_path(result, " ");
        putchar('\n');
    }
}
