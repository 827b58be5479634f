#include "colours.h"

#include "stream.h"

#include <ctype.h>
#include <string.h>
#include <wctype.h>

static uint32_t lower_case(struct colours *colours, uint32_t code)
{
    if (code < 0x80)
        return (uint32_t)tolower((int)code);
    colours->accented |= code >= 0xc0 && code < 0x250;
    colours->combining |= code >= 0x300 && code < 0x370;
    if (!colours->unicode)
        colours->unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return colours->unicode ? towlower_l(code, colours->unicode) : code;
}

int colours_find(struct colours *colours, const char *name, size_t length, bool add)
{
    char folded[MAX_COLOUR_NAME + sizeof(uint32_t) + 1];
    size_t used = 0;
    uint32_t hash = 0;
    for (size_t i = 0; i < length && used <= MAX_COLOUR_NAME;) {
        uint32_t code = 0;
        i += utf8_read((const uint8_t *)name + i, length - i, &code);
        code = lower_case(colours, code);
        used += utf8_write(folded + used, code);
        hash = hash * 31 + code;
    }
    if (used > MAX_COLOUR_NAME)
        return -1;
    folded[used] = '\0';

    size_t slot = hash % COLOUR_SLOTS;
    for (; colours->slots[slot]; slot = (slot + 1) % COLOUR_SLOTS) {
        if (strcmp(colours->names[colours->slots[slot] - 1], folded) == 0)
            return colours->slots[slot] - 1;
    }
    if (!add || colours->count == MAX_COLOURS)
        return -1;
    memcpy(colours->names[colours->count], folded, used + 1);
    colours->slots[slot] = (uint16_t)++colours->count;
    return colours->slots[slot] - 1;
}

void colours_renumber(const struct colours *colours, uint8_t *fish, size_t count)
{
    for (size_t i = 0; i < colours->count; i++) {
        if (!colours->numbered || colours->numbers[i] > UINT8_MAX)
            return;
    }
    for (size_t i = 0; i < count; i++)
        fish[i] = (uint8_t)colours->numbers[fish[i]];
}

void colours_free(struct colours *colours)
{
    if (colours->unicode)
        freelocale(colours->unicode);
}
