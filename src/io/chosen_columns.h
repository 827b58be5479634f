/* The columns that the user has said are data, with --columns. */
#ifndef IO_CHOSEN_COLUMNS_H
#define IO_CHOSEN_COLUMNS_H

#include "input.h"

enum { MOST_COLUMN_RANGES = 64 };

/* Columns count from 1. All zero is no choice. */
struct chosen_columns {
    size_t count;
    struct column_range {
        size_t first, last; /* rising and apart; the last may be SIZE_MAX */
    } ranges[MOST_COLUMN_RANGES];
};

/* A list as cut takes it, such as 2- or 1,3-5, but only in rising order. */
bool chosen_columns_parse(const char *list, struct chosen_columns *chosen, struct error *error);

/* With no choice, every column is. */
bool column_is_chosen(const struct chosen_columns *chosen, size_t column);

/* The first column from which on all are chosen, or SIZE_MAX. */
size_t chosen_tail(const struct chosen_columns *chosen);

/* The fewest columns that a row must have. */
size_t chosen_reach(const struct chosen_columns *chosen);

/* Drops the other columns of every case. */
bool keep_chosen_columns(struct input *input, const struct chosen_columns *chosen,
                         struct error *error);

#endif
