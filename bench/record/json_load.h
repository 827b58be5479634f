/* JSON as benchmark programs write it, which is more than Jansson takes. */
#ifndef RECORD_JSON_LOAD_H
#define RECORD_JSON_LOAD_H

#include "contents.h"

#include <jansson.h>

/*
 * Takes decoded text. Every number is a real. The root needs json_decref() even after a failure,
 * whose message does not name the file.
 */
bool json_load_loosely(const struct contents *contents, json_t **root, struct error *error);

#endif
