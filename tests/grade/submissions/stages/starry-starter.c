/*
 * Loop: no vectors
 * Tip: vectorise
 * Next: starry-32
 */
#include "starters/starry.inc"
