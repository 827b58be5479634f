/* The machine record: everything about the hardware, system and build that can move a timing. */
#ifndef RECORD_MACHINE_H
#define RECORD_MACHINE_H

#include <jansson.h>

/* A new object whose values are strings, numbers and booleans; NULL when out of memory. */
json_t *machine_record(void);

/* A new array of the caches, in Google Benchmark's form. */
json_t *machine_caches(void);

/* A new string, with '?' for each byte past ASCII if the text is not UTF-8. */
json_t *json_text(const char *text);

#endif
