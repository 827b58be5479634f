/*
 * Loop: no vectors
 * Tip: in place of a table
 * Next: down-edges
 */
#include "starters/gold_down.inc"
