/* Linking a built revision again, with its code in other places. */
#ifndef REVISIONS_RELINK_H
#define REVISIONS_RELINK_H

#include "builder.h"

/* As struct relinker says. Of the files, only programs and libraries in the tree are replaced. */
bool relink_build(struct builder *builder, const struct build *build, const char *const *files,
                  int layout, struct error *error);

#endif
