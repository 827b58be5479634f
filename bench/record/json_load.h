/* JSON as benchmark programs and Windows shells write it, which is more than Jansson takes. */
#ifndef RECORD_JSON_LOAD_H
#define RECORD_JSON_LOAD_H

#include "contents.h"

#include <jansson.h>

/* Every number is a real. It alters the contents, and the message does not name the file. */
bool json_load_loosely(struct contents *contents, json_t **root, struct error *error);

#endif
