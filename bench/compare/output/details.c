#include "output.h"

#include "peaks.h"
#include "printable.h"

#include <string.h>

/* The name of a C++ template can fill a screen. The JSON has the whole. */
enum { LONGEST_FUNCTION = 160 };

bool case_detail(const struct gate_case *item, int number, struct detail *detail)
{
    struct peaks_phrase memory = peaks_describe(item);
    const char *text = NULL;
    if (*item->note && number-- == 0)
        text = item->note;
    else if (*memory.text && number-- == 0)
        text = memory.text;
    else if (*item->profile_note && number == (int)item->function_count)
        text = item->profile_note;
    else if (number >= (int)item->function_count)
        return false;
    if (text) {
        snprintf(detail->text, sizeof detail->text, "%s", text);
    } else {
        const struct function_change *function = &item->functions[number];
        snprintf(detail->text, sizeof detail->text, "%+.1f%% in %.*s%s", function->percent,
                 LONGEST_FUNCTION, function->name,
                 strlen(function->name) > LONGEST_FUNCTION ? "..." : "");
    }
    make_printable(detail->text); /* a character may have been cut in two */
    return true;
}
