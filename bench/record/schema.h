/*
 * The result file's objects, as tables of their plain members. A key is its member's name, so a new
 * fact takes a member in results.h and a word in schema.c.
 */
#ifndef RECORD_SCHEMA_H
#define RECORD_SCHEMA_H

#include <jansson.h>
#include <stdbool.h>

/* Raised only when a field changes its meaning or goes. New fields leave it alone. */
enum { RESULTS_FORMAT = 1 };

enum member_type { MEMBER_TEXT, MEMBER_WHOLE, MEMBER_REAL, MEMBER_FLAG };

struct member {
    const char *key; /* NULL ends a table */
    enum member_type type;
    size_t offset;
    bool zero_is_unknown; /* and so left out, as NULL and NAN always are */
};

extern const struct member results_schema[], context_schema[], cache_schema[], machine_schema[],
    placement_schema[], row_schema[], left_out_schema[], read_roof_schema[], compute_roof_schema[],
    grade_schema[], grade_part_schema[];

/* A new object with the members of a struct; NULL when out of memory. */
json_t *schema_to_json(const struct member *schema, const void *object);

/* A new string, with '?' for each byte past ASCII if the text is not UTF-8. */
json_t *json_text(const char *text);

#endif
