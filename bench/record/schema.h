/*
 * The result file's objects, as tables that both the reader and the writer follow. A key is its
 * member's name, so a new fact takes a member in results.h and a word in schema.c.
 */
#ifndef RECORD_SCHEMA_H
#define RECORD_SCHEMA_H

#include <jansson.h>
#include <stdbool.h>

/* Raised only when a field changes its meaning or goes. New fields leave it alone. */
enum { RESULTS_FORMAT = 1 };

enum member_type {
    MEMBER_TEXT,
    MEMBER_WHOLE, /* a size_t */
    MEMBER_INT,
    MEMBER_REAL,
    MEMBER_FLAG,
    MEMBER_SERIES, /* bits, which the file lists by name */
    MEMBER_OBJECT,
    MEMBER_LIST,
};

enum member_rule {
    RULE_NONE,
    RULE_ZERO_IS_UNKNOWN, /* and so left out, as NULL and NAN always are */
    RULE_REQUIRED,        /* a file in which it is absent or 0 is damaged */
    RULE_LENIENT,         /* damage within it is passed over */
};

struct member {
    const char *key; /* NULL ends a table */
    enum member_type type;
    size_t offset;
    enum member_rule rule;
    const struct member *inner;       /* an object's table, or what each entry of a list is */
    size_t count_offset, entry_bytes; /* of a list */
};

extern const struct member results_schema[], context_schema[], machine_schema[], placement_schema[],
    row_schema[];

/* A new object with the members of a struct; NULL when out of memory. */
json_t *schema_to_json(const struct member *schema, const void *object);

/* A new string, with '?' for each byte past ASCII if the text is not UTF-8. */
json_t *json_text(const char *text);

/* Takes over both, and gives NULL if either is NULL or memory runs out. So a failure spreads. */
json_t *with_entry(json_t *list, json_t *entry);

#endif
