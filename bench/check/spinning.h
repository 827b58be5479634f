/* Keeps OpenMP threads from spinning while they wait for each other. */
#ifndef CHECK_SPINNING_H
#define CHECK_SPINNING_H

/* For the rest of this process, unless OMP_WAIT_POLICY is set. It starts threads: do not fork. */
void discourage_spinning(void);

#endif
