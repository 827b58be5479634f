/*
 * Loop: .
 * Tip: loop over the colours
 * Next: fishing-leaders
 */
#include "starters/fishing.inc"
