#include "words.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

bool is_listed(const char *bytes, size_t length, const char *list)
{
    for (const char *end; (end = strchr(list, '|')); list = end + 1) {
        if ((size_t)(end - list) == length && strncasecmp(bytes, list, length) == 0)
            return true;
    }
    return false;
}

bool is_word_of(const char *text, const char *list)
{
    return is_listed(text, strlen(text), list);
}

/* Whether a name such as fish_colour, fishColour or "Value (kg)" has a word of the list. */
static bool has_word(const char *name, const char *list)
{
    for (size_t length = 0; *name; name += length ? length : 1) {
        for (length = 0; isalpha((unsigned char)name[length]) || name[length] & 0x80; length++) {
            if (length > 0 && islower((uint8_t)name[length - 1]) && isupper((uint8_t)name[length]))
                break;
        }
        if (length > 0 && is_listed(name, length, list))
            return true;
    }
    return false;
}

/* Whether the digits before `end` are one to three, then groups of three after each `separator`. */
static bool is_grouped(const char *bytes, const char *end, char separator)
{
    bytes += *bytes == '-' || *bytes == '+';
    size_t length = (size_t)(end - bytes);
    if (length < 5 || length % 4 == 0 || *bytes == '0')
        return false;
    for (size_t i = 0; i < length; i++) {
        if ((length - i) % 4 == 0 ? bytes[i] != separator : !isdigit((unsigned char)bytes[i]))
            return false;
    }
    return true;
}

enum fault read_number(const char *text, char given, uint64_t scale, struct spelling *spelling)
{
    const char *first = NULL, *last = NULL, *end = text;
    for (; *end; end++) {
        if (is_one_of(*end, ".,' ")) {
            first = first ? first : end;
            last = end;
        }
    }
    bool decimal = last && is_one_of(*last, ".,") && (first == last || *first != *last) &&
                   (!given || *last == given);
    bool grouped = first && (first != last || !decimal);
    if (grouped && !is_grouped(text, decimal ? last : end, *first))
        return FAULT_NOT_A_NUMBER;
    *spelling = (struct spelling){
        .two_readings = decimal && !grouped && !given && is_grouped(text, end, *last),
        .spaced = grouped && !given && *first == ' ',
    };
    if (decimal)
        spelling->mark = *last;
    else if (grouped && is_one_of(*first, ".,"))
        spelling->mark = *first == '.' ? ',' : '.';
    char *plain = spelling->plain;
    size_t length = 0;
    for (const char *next = text; next < end; next++) {
        if (!grouped || *next != *first)
            plain[length++] = decimal && next == last ? '.' : *next;
    }
    if (isalpha((unsigned char)plain[length - (length > 0)]) &&
        is_word_of(plain + is_one_of(*plain, "+-"), "inf|infinity|"))
        return FAULT_NOT_FINITE;
    return decimal_parse(plain, length, scale, &spelling->number);
}

bool is_number(const char *text)
{
    const enum fault fault = read_number(text, 0, 1, &(struct spelling){0});
    return fault != FAULT_NOT_A_NUMBER && fault != FAULT_NOT_FINITE;
}

bool is_whole(const char *text, int32_t *value)
{
    struct spelling spelling;
    if (isdigit((unsigned char)*text) && !text[1]) {
        *value = *text - '0';
        return true;
    }
    return !isalpha((unsigned char)*text) && !read_number(text, 0, 0, &spelling) &&
           !spelling.spaced && decimal_to_cell(spelling.number, 0, value) && *value >= 0;
}

bool is_missing(const char *text)
{
    return (*text == '#' && strpbrk(text, "/!?")) || strncmp(text, "Err:", 4) == 0 ||
           is_word_of(text, "nan|-nan|na|n/a|<na>|#nv|null|\\n|nil|none|undefined|missing|inf|-inf|"
                            "+inf|infinity|-infinity|+infinity|?|-|");
}

bool names_index(const char *name)
{
    return is_word_of(name, "|#|index|idx|id|row|unnamed: 0|no|no.|nr|nr.|rownames|");
}

bool names_total(const char *name)
{
    return is_word_of(name, "all|") ||
           has_word(name, "total|totals|subtotal|sum|overall|average|avg|mean|summe|gesamt|"
                          "gesamtsumme|gesamtergebnis|somme|totaal|totale|suma|soma|Итого|Всего|"
                          "合計|総計|合计|总计|");
}

bool tells_more_than_order(const char *name)
{
    return strlen(name) > 1 && !isdigit((unsigned char)name[strlen(name) - 1]);
}

bool are_in_series(const char *name, const char *next)
{
    size_t end = strlen(name) - 1;
    return *name && strncmp(name, next, end) == 0 && name[end] + 1 == next[end] && !next[end + 1];
}

static int rank_as(enum role role, const char *name)
{
    static const char *const plain[ROLES] = {
        "colour|color|colours|colors|farbe|couleur|colore|kleur|cor|",
        "value|values|val|wert|valeur|valore|valor|waarde|"};
    static const char *const vague[ROLES] = {"c|kind|type|species|",
                                             "v|points|score|weight|worth|price|"};
    if (is_word_of(name, plain[role]))
        return RANK_EXACT;
    return has_word(name, plain[role]) ? RANK_PLAIN : has_word(name, vague[role]) * RANK_VAGUE;
}

void columns_add(struct columns *columns, const char *name)
{
    size_t place = columns->count++;
    if (names_index(name))
        return;
    if (columns->plain_count == 0)
        *stpncpy(columns->first_name, name, NOTED_NAME - 1) = '\0';
    columns->in_series |= columns->plain_count == 1 && are_in_series(columns->first_name, name);
    if (columns->plain_count++ < 2)
        columns->plain[columns->plain_count - 1] = place;
    int ranks[ROLES] = {rank_as(COLOUR, name), rank_as(VALUE, name)};
    enum role role = ranks[VALUE] > ranks[COLOUR] ? VALUE : COLOUR;
    columns->heading |=
        ranks[role] ||
        has_word(name, "fish|fishes|fishing|catch|name|label|category|class|group|item|amount|"
                       "size|count|number|input|data|example|sample|test|case|results|title|");
    if (ranks[role] == 0 || ranks[role] < columns->rank[role])
        return;
    columns->tied[role] = ranks[role] == columns->rank[role];
    columns->rank[role] = ranks[role];
    columns->place[role] = place;
    if (role == VALUE)
        *stpncpy(columns->value_name, name, NOTED_NAME - 1) = '\0';
}

const char *columns_choose(struct columns *columns, bool value_first)
{
    if (columns->tied[COLOUR] || columns->tied[VALUE])
        return columns->tied[VALUE] ? "several names could be the value's; call just one 'value'"
                                    : "several names could be the colour's; call just one 'colour'";
    if (columns->rank[COLOUR] && columns->rank[VALUE])
        return NULL;
    if (columns->count != 2 && columns->plain_count != 2)
        return "a fish is a pair, or has one field called 'colour' and one called 'value'";
    const size_t *pair = columns->count == 2 ? (size_t[]){0, 1} : columns->plain;
    bool swapped = columns->rank[COLOUR]  ? columns->place[COLOUR] == pair[1]
                   : columns->rank[VALUE] ? columns->place[VALUE] == pair[0]
                                          : value_first;
    columns->place[COLOUR] = pair[swapped];
    columns->place[VALUE] = pair[!swapped];
    return NULL;
}
