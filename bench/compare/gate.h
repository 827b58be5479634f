/* One comparison of BASE with NEW: what was asked, the cases, and what was found. */
#ifndef COMPARE_GATE_H
#define COMPARE_GATE_H

#include "error.h"
#include "name_filter.h"
#include "placement.h"
#include "pool.h"
#include "verdict.h"

#include <stdio.h>

enum side { BASE, NEW, SIDES };
extern const char *const side_names[SIDES];

static inline enum side other_side(enum side side)
{
    return side == BASE ? NEW : BASE;
}

struct gate_options {
    const char *paths[SIDES];
    double threshold;   /* percent */
    double budget;      /* seconds, or 0 for the default */
    double timeout;     /* seconds that one answer of a child may take, or 0 for the default */
    const char *filter; /* each of these may be NULL */
    const char *allow;
    const char *kernel;
    /* The rest are not for lode programs. */
    const char *metric; /* a key of Google Benchmark's rows */
    bool more_is_better;
    bool sequential; /* the two programs never run at once */
    char *const *arguments;
    size_t argument_count;
};

enum gate_kind { KIND_LODE, KIND_BENCHMARK, KIND_STORED };

struct gate_case {
    const char *name;
    const char *label; /* the name as plain text, safe to print */
    struct finding finding;
    double values[SIDES]; /* each side's typical figure, in seconds if it is a time; or 0 */
    size_t samples;
    struct changes changes;
    bool allowed;     /* --allow names it */
    const char *note; /* plain text, or "" */
};

struct gate {
    struct gate_options options;
    struct pool pool;            /* holds its lists and texts, and gate_run() fails if it has */
    const char *labels[SIDES];   /* the paths as plain text */
    const char *metric_label;    /* likewise the metric */
    const char *programs[SIDES]; /* the paths in a form that is not sought on PATH */
    const char *listings[SIDES]; /* what Google Benchmark programs print when asked for names */
    const char **environment;    /* their changes to ours, as in struct process_spec */
    enum gate_kind kind;
    struct placement plan; /* the CPUs that programs are timed on */
    struct gate_case *cases;
    size_t count;
    const char **warnings;
    size_t warning_count;
    double started;     /* on clock_seconds() */
    double next_report; /* when a log gets its next line of progress */
    double seconds;     /* that the comparison took */
    struct name_filter filter, allow;
};

enum gate_outcome { OUTCOME_PASS, OUTCOME_FAIL, OUTCOME_INCONCLUSIVE };

/* ---- For the command ---- */

/* Compares two executables or two result files. The gate needs gate_free() even after a failure. */
bool gate_run(struct gate *gate, const struct gate_options *options, struct error *error);

enum gate_outcome gate_outcome(const struct gate *gate);

/*
 * The geometric mean of the cases' changes, as one more finding, whose verdict means nothing.
 * `count` gets the number of cases in it.
 */
struct finding gate_geomean(const struct gate *gate, size_t *count);

void gate_free(struct gate *gate);

/* Errors of the stream stay in the stream. Only JSON can fail otherwise, for lack of memory. */
void gate_write_table(const struct gate *gate, FILE *stream);
void gate_write_markdown(const struct gate *gate, FILE *stream);
bool gate_write_json(const struct gate *gate, FILE *stream);
void gate_write_junit(const struct gate *gate, FILE *stream);

/* ---- For the three kinds of comparison, and the writers ---- */

bool gate_open(struct gate *gate, const struct gate_options *options, struct error *error);

size_t gate_count(const struct gate *gate, enum verdict verdict);

/* Each undecided case's share of GATE_ALPHA. */
double gate_case_alpha(const struct gate *gate);

/* Gives a timed case a finding of judge(), for which less is better, whatever the metric. */
void gate_decide(const struct gate *gate, struct gate_case *item, struct finding finding);

/* Adds a warning, formatted as by printf. */
#define GATE_WARN(gate, ...)                                                                       \
    POOL_APPEND(&(gate)->pool, (gate)->warnings, (gate)->warning_count,                            \
                gate_plain((gate), pool_text(&(gate)->pool, __VA_ARGS__)))

/* A copy in the pool that is safe to print. */
const char *gate_plain(struct gate *gate, const char *text);

/* Seconds for one answer of a child: --timeout, or else `usual`. */
static inline double gate_timeout(const struct gate *gate, double usual)
{
    return gate->options.timeout > 0 ? gate->options.timeout : usual;
}

/* What came of running a case on one side. */
enum attempt_end {
    ATTEMPT_TIMED,
    ATTEMPT_ABSENT,
    ATTEMPT_DECLINED, /* it reported an error, which is how older benchmarks skip themselves */
    ATTEMPT_ERRORED,
    ATTEMPT_WRONG,
};
struct attempt {
    enum attempt_end end;
    struct error why; /* may be empty */
};

/*
 * Appends a case, which may move the others, unless --filter drops it or memory runs out. The
 * attempts are what is known so far, and it is undecided if both are ATTEMPT_TIMED.
 */
bool gate_add(struct gate *gate, const char *name, const struct attempt attempts[SIDES]);

/* True if both sides were timed. Otherwise it gives the case its verdict and says why. */
bool gate_accept(struct gate *gate, struct gate_case *item, const struct attempt attempts[SIDES]);

bool case_is_timed(const struct gate_case *item);
bool case_has_zero(const struct gate_case *item); /* on either side, as a counter may */
bool case_fails(const struct gate_case *item);

#endif
