/*
 * What `lode bench`, `lode grade` and `lode-mpi bench` measure. Each member is named as in the
 * result file, which docs/benchmarking.md describes.
 *
 *     results_start(&results, "lode bench");
 *     results_add(&results, &of, row);                 for each case
 *     results_finish(&results, 1);
 *     results_write(&results, "out.json", &form, error);
 *     results_free(&results);
 *
 * If memory runs out on the way, it is the writing that fails.
 */
#ifndef RECORD_RESULTS_H
#define RECORD_RESULTS_H

#include "bench_case.h"
#include "machine.h"
#include "stats.h"
#include "system_load.h"

/* One repetition. The times are those of one solve. */
struct sample {
    uint64_t iterations;
    double seconds;
    double cpu_seconds; /* of the whole process */
};

/* What was measured of one case. What is not known stays zero, and is left out of the file. */
struct row {
    /* From whoever timed it. */
    const struct sample *samples;
    size_t repetitions; /* of samples: at least 1 */
    size_t items;       /* cells or fish in one solve */
    size_t bytes;       /* of input */
    const char *kernel_used;
    size_t threads;       /* that it used */
    const char *cpus;     /* where those were found to be bound, such as "0 2" or "0-3 0-3" */
    const char *baseline; /* the kernel that verified the answer, and that the speed-up is over */
    double baseline_seconds;
    const char *score;   /* the verified one, of a file with one case; text keeps every digit */
    double read_roof;    /* bytes a second */
    double compute_roof; /* lane operations a second */
    double operations;   /* the fewest lane operations that one solve needs */
    size_t scratch_bytes;
    const char *level;    /* of a frozen case: the cache that it is sized for, or "memory", */
    size_t working_bytes; /* and the inputs and answers of all its copies */
    double low_seconds, high_seconds;          /* 95%; if left 0, it comes from the samples */
    double cycles, instructions, cache_misses; /* of one solve, over all its threads */
    double communication_seconds;              /* these three are of MPI */
    size_t halo, peak_bytes;

    /* From its bench_case. */
    const char *name, *workload, *problem, *sweep, *goal, *cells, *pattern, *task, *kernel;
    size_t rows, cols, count, ranks;
    unsigned series;

    /* From the rest. */
    double seconds; /* the median */
    double spread;  /* as stats_spread() gives it; NAN for one repetition */
    double items_per_second, bytes_per_second, speedup, read_share;
    double roof_share; /* of the roof that binds, */
    const char *roof;  /* which is "read" or "compute" */
};

/* An interval that reaches further from its time than this factor says nothing. */
#define WIDEST_INTERVAL 1000

/* The chance that the interval of a row or a score misses. */
#define INTERVAL_ALPHA 0.05

/*
 * What differs between runs but not within one, such as the turbo clock, shows in no repetition. So
 * both intervals add this to their logarithm's reach, in quadrature.
 */
#define DRIFT_ALLOWANCE 0.02

/* A row whose spread exceeds this is called noisy. */
#define NOISY_SPREAD 0.05

struct left_out {
    const char *name, *reason;
};

struct read_roof {
    const char *level, *way;
    size_t threads, bytes;
    double bytes_per_second;
};

struct compute_roof {
    const char *instruction_set;
    size_t lane_bits, threads;
    double operations_per_second;
};

/* Where the threads of `lode bench` went. Other programs leave it zero. */
struct placement_record {
    const char *policy, *core_kind;
    const int *cpus;
    size_t cpu_count, all_threads;
};

/* Higher is better. `low` and `high` bound a 95% interval. */
struct score_part {
    const char *name;
    double value, low, high;
};

struct score {
    double value, low, high;
    struct score_part *parts;
    size_t part_count;
};

/* Only the suite `score` fills it in. The file has it if the version is not 0. */
struct score_record {
    size_t version, threads, cores;
    struct score one_thread, all_threads;
    const char **doubts; /* sentences, which must stand beside the score */
    size_t doubt_count;
};

/* The score and the mean clock of all copies, over the time since the point before. */
struct soak_point {
    double seconds, score, clock_hertz;
};

/* Its score is of the cases in its own caches. */
struct soak_cpu {
    size_t cpu, like; /* CPUs of one kind have the same `like`, which is the first of them */
    double score, relative, clock_hertz; /* `relative` is to the median of the others of its kind */
    bool slow;
};

/* Only the suite `soak` fills it in. The file has it if there are threads. */
struct soak_record {
    size_t threads, cores;
    double seconds, answers;
    struct soak_point start, end, *points;
    struct soak_cpu *cpus;
    const char **findings; /* sentences */
    size_t point_count, cpu_count, finding_count;
};

/* Of a frozen case. */
struct wrong_answer {
    size_t cpu;
    const char *workload, *how, *command;
};

struct grade_part {
    const char *name;
    double points, most, ratio;
};

/* Only `lode grade` fills it in. */
struct grade_record {
    const char *submission, *verdict, *compiler, *flags, *isa;
    double points, most, speedup;
    bool bubblewrap;
    struct grade_part *parts;
    size_t part_count;
};

struct results {
    struct pool pool; /* holds its lists, and the texts that would not outlive it */
    const char *program, *suite;
    bool partial;
    struct context context;
    struct machine machine;
    struct placement_record placement;
    struct score_record score;
    struct soak_record soak;
    struct grade_record grade;

    struct row *rows;
    struct read_roof *read_roofs;
    struct compute_roof *compute_roofs;
    struct left_out *left_out;
    const char **warnings; /* sentences; nothing here prints them */
    struct wrong_answer *wrong_answers;
    size_t row_count, read_roof_count, compute_roof_count, left_out_count, warning_count,
        wrong_answer_count;

    struct system_load load_at_start;
    int first_cpu;
    double *clock_readings; /* of that CPU, in hertz */
    size_t clock_reading_count;
};

/* Records the machine, warns of what is wrong with it, and starts to watch its load. */
void results_start(struct results *results, const char *program);

/* The same for a run whose first thread is not on the usual CPU. */
void results_start_on(struct results *results, const char *program, int cpu);

/* Completes a row from its case and its samples, keeps a copy, and returns it. */
struct row results_add(struct results *results, const struct bench_case *of, struct row row);

/* Records that a case was not timed, and why. */
void results_leave_out(struct results *results, const char *name, const char *reason);

#define RESULTS_WARN(results, ...)                                                                 \
    POOL_APPEND(&(results)->pool, (results)->warnings, (results)->warning_count,                   \
                pool_text(&(results)->pool, __VA_ARGS__))

/* A warning that casts doubt on every figure of the run, and so must stand beside a score. */
__attribute__((format(printf, 2, 3))) void results_doubt(struct results *results,
                                                         const char *format, ...);

/* Measures the clock once more. The record gets the median, and a clock that moves is a doubt. */
void results_read_clock(struct results *results);

/* Warns of load and noise. `processes` is how many on this machine are the run's. */
void results_finish(struct results *results, int processes);

/* Harmless on a zeroed struct. */
void results_free(struct results *results);

/* Of the wall times or the CPU times of at least one sample. All 0 when out of memory. */
struct sample_summary {
    double median, mean, deviation, spread;
    struct interval interval; /* 95%, of the median; 0 for one sample */
};
struct sample_summary samples_summarise(const struct sample *samples, size_t count, bool cpu_time);

#endif
