/* What a reader must know before trusting a verdict, in sentences. */
#ifndef REPORT_DOUBTS_H
#define REPORT_DOUBTS_H

#include "standings.h"

/* Those of one run's own measuring, such as a busy machine. */
struct phrases doubts_of_run(const struct report_run *run);

/* "" unless two runs of one CPU model and one code differ in their work per cycle. */
const char *doubt_of_uneven_work(const struct standings *standings, size_t first, size_t second);

/* Those about what was compared, and then each run's own. `runs` includes any that were left out.
 */
struct phrases doubts_of_report(const struct standings *standings, struct runs runs);

#endif
