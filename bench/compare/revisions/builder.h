/* Checking revisions out beside the user's tree, and building them. */
#ifndef REVISIONS_BUILDER_H
#define REVISIONS_BUILDER_H

#include "uncommitted.h"

/* In place of a commit: the working tree. */
#define UNCOMMITTED "uncommitted-work"

struct build {
    const char *commit, *tree;
    const char *fault; /* such as "failed", or NULL if it is built */
    struct build *next;
};

struct builder {
    struct repository repository;
    const char *command;   /* for the shell, at the root */
    const char *benchmark; /* what it makes, from there */
    const char *head;      /* the commit that the snapshot belongs to */
    struct snapshot snapshot;
    /* What relinking has shown of the command so far. */
    bool needs_clean_tree, cannot_relink;
    struct build *builds;
};

/* Builds a commit unless that has been tried. `name` is for the log. NULL when out of memory. */
const struct build *builder_build(struct builder *builder, const char *commit, const char *name);

/* Prints the end of the build's output on standard error. */
void builder_show_log(struct builder *builder, const struct build *build);

/* Replaces the tree with a clean one.  */
bool builder_check_out(struct builder *builder, const struct build *build, struct error *error);

/* Runs a shell command at the tree's root, with one more NAME=value or NULL, into the log. */
bool builder_run(struct builder *builder, const struct build *build, const char *command,
                 const char *variable);

#endif
