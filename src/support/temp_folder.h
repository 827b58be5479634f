/*
 * One temporary folder for the whole run, which goes away however the run ends, short of SIGKILL.
 *
 * A signal handler can do too little to tidy up. So opening the folder forks: the child goes on as
 * the program, and the parent only passes signals on, waits, tidies up and ends as the child did.
 * If a signal has ended the child, it also kills whatever that left running.
 */
#ifndef SUPPORT_TEMP_FOLDER_H
#define SUPPORT_TEMP_FOLDER_H

#include "error.h"

struct temp_folder_ending {
    /* Runs before the folder is removed, in the parent, whose memory is as it was at the fork. */
    void (*tidy)(void *context, const char *folder);
    void *context;
    bool signal_as_status; /* after a signal, exit with 128 plus its number, as a script does */
};

/*
 * Returns the folder's absolute path, or NULL. The first call makes it, under TMPDIR, and only that
 * call's `ending` counts, which may be all zero. The process must have no other thread or child.
 */
const char *temp_folder_open(struct temp_folder_ending ending, struct error *error);

#endif
