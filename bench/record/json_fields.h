/* Reading the fields of a result record, where a key may be absent. */
#ifndef RECORD_JSON_FIELDS_H
#define RECORD_JSON_FIELDS_H

#include <jansson.h>

/* "" if absent. */
static inline const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* 0 if absent. */
static inline double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

#endif
