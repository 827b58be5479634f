/*
 * Loop: no vectors
 * Tip: in place of a table
 * Next: right-column
 */
#include "starters/gold.inc"
