/* Small jobs on text. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <stddef.h>
#include <stdint.h>

/* Adds to the string in a buffer of `size` bytes. What has no room is cut. */
__attribute__((format(printf, 3, 4))) void append_text(char *text, size_t size, const char *format,
                                                       ...);
#define APPEND_TEXT(array, ...) append_text((array), sizeof(array), __VA_ARGS__)

/* Goes on with an FNV-1a hash, which starts at HASH_START. It is no defence against forgery. */
#define HASH_START UINT64_C(0xCBF29CE484222325)
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count);

#endif
