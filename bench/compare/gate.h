/* One comparison of BASE with NEW: what was asked, the cases, and what was found. */
#ifndef COMPARE_GATE_H
#define COMPARE_GATE_H

#include "error.h"
#include "name_filter.h"
#include "verdict.h"

#include <stdio.h>

enum side { BASE, NEW, SIDES };
extern const char *const side_names[SIDES];

struct gate_options {
    const char *paths[SIDES];
    double threshold;   /* percent */
    double budget;      /* seconds, or 0 for the default */
    double timeout;     /* seconds that one answer of a child may take, or 0 for the default */
    const char *filter; /* each of these may be NULL */
    const char *allow;
    const char *kernel;
    bool progress; /* show it on standard error */
};

enum gate_kind { KIND_LODE, KIND_BENCHMARK, KIND_STORED };

enum { NOTE_BYTES = 320, MAX_WARNINGS = 12 };

struct gate_case {
    char *name;
    char *label; /* the name as plain text, safe to print */
    struct finding finding;
    double seconds[SIDES]; /* a typical time of each side, or 0 */
    size_t samples;
    struct series series;
    bool allowed;          /* --allow names it */
    char note[NOTE_BYTES]; /* plain text, or "" */
};

struct gate {
    struct gate_options options;
    char *labels[SIDES]; /* the paths as plain text */
    enum gate_kind kind;
    struct gate_case *cases;
    size_t count;
    char warnings[MAX_WARNINGS][NOTE_BYTES];
    int warning_count;
    double started; /* on clock_seconds() */
    double seconds; /* that the comparison took */
    struct name_filter filter, allow;
};

enum outcome { OUTCOME_PASS, OUTCOME_FAIL, OUTCOME_INCONCLUSIVE };

/* ---- For the command ---- */

/* Compares two executables or two result files. The gate needs gate_free() even after a failure. */
bool gate_run(struct gate *gate, const struct gate_options *options, struct error *error);

enum outcome gate_outcome(const struct gate *gate);

void gate_free(struct gate *gate);

/* Errors of the stream stay in the stream. Only JSON can fail otherwise, for lack of memory. */
void gate_write_table(const struct gate *gate, FILE *stream);
void gate_write_markdown(const struct gate *gate, FILE *stream);
bool gate_write_json(const struct gate *gate, FILE *stream);
void gate_write_junit(const struct gate *gate, FILE *stream);

/* ---- For the three kinds of comparison, and the writers ---- */

bool gate_open(struct gate *gate, const struct gate_options *options, struct error *error);

/* Whether --filter keeps a case. */
bool gate_selects(const struct gate *gate, const char *name);

/* Appends an undecided case, which may move the others. NULL when out of memory. */
struct gate_case *gate_add(struct gate *gate, const char *name, struct error *error);

size_t gate_count(const struct gate *gate, enum verdict verdict);

__attribute__((format(printf, 2, 3))) void gate_warn(struct gate *gate, const char *format, ...);

/* What came of running a case on one side. */
enum attempt_end { ATTEMPT_TIMED, ATTEMPT_ABSENT, ATTEMPT_ERRORED, ATTEMPT_WRONG };
struct attempt {
    enum attempt_end end;
    struct error why; /* may be empty */
};

/* True if both sides were timed. Otherwise it gives the case its verdict and says why. */
bool case_accept(struct gate_case *item, const struct attempt attempts[SIDES]);

bool case_is_timed(const struct gate_case *item);
bool case_fails(const struct gate_case *item);

#endif
