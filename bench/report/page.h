/* The page and its plots, which the Python package lode_report draws. */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "sentences.h"

/* Either may be NULL: the page's file, where "-" is standard output, and the folder for the plots.
 */
bool page_write(const struct report *report, const char *out, const char *figures,
                struct error *error);

#endif
