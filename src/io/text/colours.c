#include "colours.h"

#include "text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Folds a name where it lies, less a full stop. Eight-bit alphabets keep case in the same bit as
 * ASCII does. */
static void fold(struct colours *colours, char name[MAX_FIELD + 1])
{
    size_t length = strlen(name);
    if (length > 1 && name[length - 1] == '.')
        name[length - 1] = '\0';
    bool ascii = true;
    for (const char *next = name; *next; next++)
        ascii &= !(*next & 0x80);
    char *folded = ascii ? NULL : fold_name(name, strlen(name));
    colours->unicode |= folded != NULL;
    colours->eight_bit |= !ascii && !folded;
    for (char *next = name; *next && !folded; next++)
        *next |= isupper((unsigned char)*next) || (uint8_t)(*next - 0xc0) < 0x1f ? 0x20 : 0;
    if (folded)
        *stpncpy(name, folded, MAX_FIELD) = '\0';
    free(folded);
}

/* Between 0x80 and 0xBF, which letters differ only in case depends on the alphabet. */
static bool may_be_known(const struct colours *colours, const char *name)
{
    for (size_t i = 0; colours->eight_bit && i < colours->count; i++) {
        const char *own = name, *other = colours->known[i].name;
        while (*own && (*own == *other || ((*own & 0xc0) == 0x80 && (*other & 0xc0) == 0x80)))
            own++, other++;
        if (!*own && !*other)
            return true;
    }
    return false;
}

static const char *check_new(const struct colours *colours, const struct field *colour,
                             const char *name, bool numbered)
{
    const char *sign = strstr(colour->text, " #");
    if (colours->count == MAX_COLOURS)
        return "is one colour too many: the limit is 256";
    if (colours->count > 0 && numbered != colours->numbered)
        return numbered ? "is a number, but the first fish's colour is a name"
                        : "is a name, but the first fish's colour is a number";
    if (!numbered && is_number(colour->text))
        return "is not a colour, which is a name or a whole number from 0 up; if values come "
               "first, add the header 'value colour'";
    if (sign && !isdigit((unsigned char)sign[2]) && !colour->quoted)
        return "may end in a comment; put a space after the # of one, and quotes around a name";
    if (colours->unicode && colours->eight_bit)
        return "is in another encoding than an earlier colour; save the whole file as UTF-8";
    if (may_be_known(colours, name))
        return "may be an earlier colour in another letter case; save the file as UTF-8";
    return names_total(colour->text) ? "is a total, not a fish; remove its row" : NULL;
}

const char *colours_find(struct colours *colours, const struct field *colour, int32_t *index)
{
    int32_t number = 0;
    char name[MAX_FIELD + 1];
    bool numbered = is_whole(colour->text, &number);
    if (numbered)
        format_decimal(name, number, 0);
    else
        fold(colours, memcpy(name, colour->text, colour->length + 1));
    size_t slot = hash_bytes(HASH_START, name, strlen(name)) % COLOUR_SLOTS;
    while (colours->slots[slot] && strcmp(colours->known[colours->slots[slot] - 1].name, name) != 0)
        slot = (slot + 1) % COLOUR_SLOTS;
    if (!colours->slots[slot]) {
        const char *wrong = check_new(colours, colour, name, numbered);
        char *kept = wrong ? NULL : strdup(name);
        if (!kept)
            return wrong ? wrong : fault_text(FAULT_NO_MEMORY);
        colours->known[colours->count] = (struct colour){kept, number, is_missing(name)};
        colours->slots[slot] = (uint16_t)++colours->count;
        colours->numbered = numbered;
    }
    *index = colours->slots[slot] - 1;
    bool missing = colours->known[*index].missing && (!colour->quoted || *name == '#');
    return missing ? "stands for a missing colour; if it is a name, put it in quotes" : NULL;
}

void colours_renumber(const struct colours *colours, uint8_t *fish, size_t count)
{
    for (size_t i = 0; i < colours->count; i++) {
        if (!colours->numbered || colours->known[i].number > UINT8_MAX)
            return;
    }
    for (size_t i = 0; i < count; i++)
        fish[i] = (uint8_t)colours->known[fish[i]].number;
}

void colours_free(struct colours *colours)
{
    for (size_t i = 0; i < colours->count; i++)
        free(colours->known[i].name);
}
