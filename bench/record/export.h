/* One median row per case, for spreadsheets, pages and dashboards. */
#ifndef RECORD_EXPORT_H
#define RECORD_EXPORT_H

#include "results.h"

/* Whether the name ends in .csv, .md or .json, and can be written. */
bool export_check(const char *path, struct error *error);

/* Writes the form that the name's ending asks for, whole or not at all. */
bool export_write(const struct results *results, const char *path, struct error *error);

#endif
