/* The one change to try next. Each rests on something that was measured of the submission itself.
 */
#ifndef GRADE_TIPS_H
#define GRADE_TIPS_H

#include "grade.h"

/* Of a grade that was timed, at its last size. NULL where the evidence points to nothing. */
const char *tip_for(const struct grade *grade);

/* The share of the speed at which its threads can merely read the input. */
double roof_share(const struct timing *timing);

#endif
