/* One comparison of BASE with NEW: what was asked, the cases, and what was found. */
#ifndef COMPARE_GATE_H
#define COMPARE_GATE_H

#include "error.h"
#include "name_filter.h"
#include "pool.h"
#include "verdict.h"

enum side { BASE, NEW, SIDES };
extern const char *const side_names[SIDES];

static inline enum side other_side(enum side side)
{
    return side == BASE ? NEW : BASE;
}

/* A fair coin, for which side goes first. */
enum side random_side(void);

/* The places in a cache line where a function can start. Layouts 1, 2, ... take them in turn. */
enum { CODE_ALIGNMENTS = 4, MOST_LAYOUTS = 64 };

/* Whoever built the two programs, and so can link them again with their code in other places. */
struct relinker {
    /* Replaces a side's own files, a list that ends with NULL. Layout 0 puts the originals back. */
    bool (*relink)(void *context, enum side side, const char *const *files, int layout,
                   struct error *error);
    void *context;
    int layouts; /* the most to try */
};

struct gate_options {
    const char *paths[SIDES];
    double threshold; /* percent */
    double budget;    /* seconds, or 0 for the default */
    double timeout;   /* seconds that one answer of a child may take, or 0 for the default */
    struct metric metric;
    bool sequential;  /* the two programs never run at once */
    bool same_output; /* two commands must print the same */
    bool gates_memory;
    double memory_threshold; /* percent */
    double profile_seconds;  /* the most to spend on explaining a slower case */
    /* Each of the rest may be zero. A list ends with NULL. */
    const char *harness; /* its name; otherwise the programs are asked */
    const struct command_cases *cases;
    const char *keep; /* the folder for profiles */
    const char *filter;
    const char *allow;
    const char *kernel;
    const char *const *arguments;
    const char *const *only;    /* the names of the cases to keep */
    const char *labels[SIDES];  /* what to call the paths */
    const char *folders[SIDES]; /* where the programs run */
    struct relinker relinker;
};

/* Of one side, in bytes. */
struct peaks {
    double *runs;
    size_t count;
    double median; /* once judged; or 0 */
};

/* Against --memory-threshold. */
enum memory_verdict { MEMORY_WITHIN, MEMORY_UNCLEAR, MEMORY_GREW };

enum { MOST_FUNCTIONS = 5 };
struct function_change {
    const char *name; /* plain text */
    double percent;   /* of the case's time in BASE */
};

struct gate_case {
    const char *name;
    const char *label; /* the name as plain text, safe to print */
    struct finding finding;
    struct scale scale;
    double values[SIDES]; /* each side's typical figure, or 0 */
    size_t samples;
    bool allowed;         /* --allow names it */
    bool only_base_fails; /* so a slowdown could hide in it */
    bool both_decline;    /* each side reports an error, or skips it */
    const char *note;     /* plain text, or "" */
    struct peaks peaks[SIDES];
    enum memory_verdict memory;
    bool was_profiled;
    struct function_change functions[MOST_FUNCTIONS]; /* that gained time, the most first */
    size_t function_count;
    const char *profile_note; /* plain text, or "" */
};

struct gate {
    struct gate_options options;
    struct pool pool;          /* holds its lists and texts, and gate_run() fails if it has */
    const char *labels[SIDES]; /* plain text */
    const char *metric_label;  /* likewise the metric */
    const char *kind;          /* the harness's name */
    struct gate_case *cases;
    size_t count;
    const char **warnings;
    size_t warning_count;
    double started;     /* on clock_seconds() */
    double next_report; /* when a log gets its next line of progress */
    double seconds;     /* that the comparison took */
    double budget;      /* that it had, before any other layouts */
    struct name_filter filter, allow;
};

/* The gate needs gate_free() even after a failure. */
bool gate_open(struct gate *gate, const struct gate_options *options, struct error *error);
void gate_free(struct gate *gate);

/* ---- Cases ---- */

/* What came of running a case on one side. */
enum attempt_end {
    ATTEMPT_TIMED,
    ATTEMPT_ABSENT,
    ATTEMPT_SKIPPED,
    ATTEMPT_DECLINED, /* it reported an error, which is how older benchmarks skip themselves */
    ATTEMPT_ERRORED,
    ATTEMPT_WRONG,
};
struct attempt {
    enum attempt_end end;
    struct error why; /* may be empty */
};

/* Whether the options keep a case of this name. */
bool gate_wants(const struct gate *gate, const char *name);

/* Whether --allow names it. */
bool gate_allows(const struct gate *gate, const char *name);

/*
 * Appends a case, which may move the others, unless it is not wanted or memory runs out. The
 * attempts are what is known so far, and it is undecided if both are ATTEMPT_TIMED.
 */
bool gate_add(struct gate *gate, const char *name, const struct attempt attempts[SIDES]);

/* True if both sides were timed. Otherwise it gives the case its verdict and says why. */
bool gate_accept(struct gate *gate, struct gate_case *item, const struct attempt attempts[SIDES]);

/* Adds the peak memory of one pair of runs, in bytes, unless either is 0. */
void gate_add_peaks(struct gate *gate, struct gate_case *item, const double peaks[SIDES]);

/* Gives an undecided case the figures of an untimed run, which stand if it gets no other. */
void gate_note_first_sample(struct gate *gate, struct gate_case *item, const double values[SIDES],
                            const double peaks[SIDES]);

/* Gives a timed case a finding of judge(), for which less is better, whatever the metric. */
void gate_decide(struct gate_case *item, struct finding finding);

/* What the undecided cases must meet, if they are to be judged from now on. */
struct standard gate_standard(const struct gate *gate);

bool case_is_timed(const struct gate_case *item);
bool case_has_zero(const struct gate_case *item); /* on either side, as a counter may */
bool case_is_worse(const struct gate_case *item); /* slower, or over --memory-threshold */
bool case_fails(const struct gate_case *item);

/* ---- The whole ---- */

enum gate_outcome { OUTCOME_PASS, OUTCOME_FAIL, OUTCOME_INCONCLUSIVE };
enum gate_outcome gate_outcome(const struct gate *gate);

/* Whether any case may be slower without having been shown to be. */
bool gate_has_doubt(const struct gate *gate);

size_t gate_count(const struct gate *gate, enum verdict verdict);

size_t gate_count_memory(const struct gate *gate, enum memory_verdict verdict);

/* Whether more is better in every timed case. */
bool gate_more_is_better(const struct gate *gate);

/*
 * The geometric mean of the cases' changes, as one more finding, whose verdict means nothing. Where
 * only some are better for being more, those count the other way round.
 * `count` gets the number of cases in it.
 */
struct finding gate_geomean(const struct gate *gate, size_t *count);

/* ---- Messages ---- */

/* Adds a warning, formatted as by printf. */
#define GATE_WARN(gate, ...)                                                                       \
    POOL_APPEND(&(gate)->pool, (gate)->warnings, (gate)->warning_count,                            \
                gate_plain((gate), pool_text(&(gate)->pool, __VA_ARGS__)))

/* A copy in the pool that is safe to print. */
const char *gate_plain(struct gate *gate, const char *text);

/* Shows progress on a terminal, and in a log now and then. */
__attribute__((format(printf, 2, 3))) void gate_progress(struct gate *gate, const char *format,
                                                         ...);

#endif
