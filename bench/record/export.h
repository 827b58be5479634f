/* One median row per case, for spreadsheets, pages and dashboards. */
#ifndef RECORD_EXPORT_H
#define RECORD_EXPORT_H

#include "overwrite.h"
#include "results.h"

/* NULL unless the name ends in .csv, .md or .json. */
const struct file_kind *export_kind(const char *name, struct error *error);

/* Writes to `path` the form that the name's ending asks for, whole or not at all. */
bool export_write(const struct results *results, const char *name, const char *path,
                  struct error *error);

#endif
