/* The one row loop. A command gives it an action. It reads the rows, makes a job of each (against
 * each kit, at each point of a sweep), runs the action on worker threads, and writes what the jobs
 * produce in the order of the input. */
#ifndef GCSOLVE_BATCH_BATCH_H
#define GCSOLVE_BATCH_BATCH_H

#include "base/diagnostic_log.h"
#include "base/results.h"
#include "batch/layout.h"
#include "columns/expected.h"
#include "import/input.h"
#include "kits/kits.h"
#include "solve/common/work.h"

enum exit_status {
    EXIT_PROVEN = 0,
    EXIT_ROW_FAILED = 1,
    EXIT_TROUBLE = 2,
    EXIT_NOT_PROVEN = 3,
};

struct totals {
    int64_t jobs;
    int64_t failed;                  /* errors, illegal plans and missed expectations */
    int64_t bad_skills;              /* rows of the skill table, where the action lists bad rows */
    int64_t unproven;                /* feasible or unknown */
    int64_t dropped, skills_dropped; /* jobs and their skills, by --where */
    column_mask rounded; /* the columns in which a formula needed more than six places */
    bool loses_input;    /* the run must end, as its diagnostics say: see batch/in_place.h */
};

static inline void totals_add(struct totals *sum, const struct totals *more) {
    sum->jobs += more->jobs;
    sum->failed += more->failed;
    sum->bad_skills += more->bad_skills;
    sum->unproven += more->unproven;
    sum->dropped += more->dropped;
    sum->skills_dropped += more->skills_dropped;
    sum->rounded |= more->rounded;
    sum->loses_input |= more->loses_input;
}

/* A job that is still text. */
struct task {
    const struct sheet *sheet;
    const struct record *record;
    const struct kit *kit; /* NULL without --skills, or if the row names no kit of the table */
    int64_t point;         /* in the sweep's grid; for a walk, in that of the other axes */
    bool in_place;         /* the output will replace the row's file */
    const struct value *const *values; /* per slot: those that only the row changes; or NULL */
};

struct action;
struct writer;

/* What all workers share. It does not change while they run. */
struct batch {
    const struct request *request;
    const struct action *action;
    struct kits kits;       /* none without --skills */
    struct program program; /* with no slots if there are no formulas */
    struct layout layout;
    struct style style; /* also says whether the output is a terminal */
    /* The notes and warnings. Only `finish` may read them. */
    const struct diagnostics *assumed;
};

/* One scenario. All that it points to lives until the action returns. */
struct job {
    const struct sheet *sheet;
    int64_t line;
    struct span *cells;                  /* the output row, one for each of the layout's slots */
    struct span label;                   /* the row's name or id; may be empty */
    struct span kit;                     /* the kit's name; may be empty */
    int kit_index;                       /* in the batch's kits, or -1 */
    const struct loadout *loadout;       /* of a valid job that has a kit; else NULL */
    const struct loadout *enemy_loadout; /* from --enemy-skills, or NULL */
    struct span plan, answer;            /* the row's own, as typed; may be empty */
    decimal point[AXES_MAX];             /* the value on each axis of a sweep */
    int64_t point_index;                 /* in its grid */
    bool valid;          /* if not, `diagnostic` says why and there is no scenario */
    bool dropped;        /* by --where; it is not valid, and has no diagnostic either */
    bool hidden;         /* a workbook hides its row */
    bool noted;          /* the job is valid, and `diagnostic` holds a note about it */
    struct span surplus; /* the cells past the last column, if they are at fault */
    struct scenario scenario;
    struct expectation expected;
    struct diagnostic diagnostic;
};

/* What the search for breakpoints knows of the job that it hands on. */
struct breakpoint {
    const struct result *result; /* of the solve that the worker has just made; or NULL */
    bool is_estimate;
    bool starts_unsure; /* the answers from here to the next job are not known */
    bool is_extra;      /* it is no breakpoint, and comes only for `shows_unsure` */
    struct span note;   /* for the row's message; may be empty */
};

/* One thread's means. An action adds to `results`, `diagnostics` and `totals`. */
struct worker {
    const struct batch *batch;
    struct work work; /* its arenas are emptied after each job */
    struct results *results;
    struct results *aside; /* values for `collect_aside`, which are no part of the output */
    struct diagnostics *diagnostics;
    struct totals *totals;
    struct text cell_buffer; /* see worker_start_cell */
    /* Empties the arenas, and passes the output on if there is much of it. */
    void (*end_job)(struct worker *worker);
    /* Counts a solve that is no row's own in the progress line. */
    void (*end_probe)(struct worker *worker);
    const struct breakpoint *breakpoint; /* NULL without --breakpoints */
};

struct action {
    /* Runs on any worker thread. */
    void (*run)(struct worker *worker, struct job *job);

    /* The columns that `run` fills before job_write_row. With them, the batch writes the header in
     * the chosen format. Without them, the output is the action's own. */
    const struct result_columns *result_columns[RESULT_SETS_MAX];

    /* The rest is optional. The collectors, `write_rows`, `describe` and `finish` each run on one
     * thread at a time. What they add to `out` is written. */
    void *context;
    /* Of a sheet that `write_rows` writes, in place of the layout's. */
    const struct heading *headings;
    int heading_count;
    /* Comes once, before any job. What it takes from the arena lasts for the run. */
    void (*start)(void *context, struct arena *arena, const struct batch *batch);
    /* Takes each task in place of `run`, on any worker thread, and loads what jobs it needs along
     * the last axis: see task_at_index. It adds to `totals->jobs` itself. */
    void (*walk)(struct worker *worker, const struct task *task);
    bool lists_bad_rows;  /* an error is told for each line that has it, not once */
    bool hides_last_axis; /* the walked axis shows in no column */
    bool shows_unsure;    /* --breakpoints also hands on the jobs at which proofs end and resume */
    bool replays_plans;   /* a kit also has the harmless skills that the row's own plan casts */
    bool tells_unproven;  /* the command itself says how many rows are not proven */
    /* Takes each value that the jobs have added to their results, in order. It must copy what it
     * keeps. */
    void (*collect)(void *context, const void *value, struct text *out);
    /* The same for the values that they have put aside. */
    void (*collect_aside)(void *context, const void *value);
    /* Comes after the last job, unless the run failed. */
    void (*write_rows)(void *context, struct writer *writer);
    /* Comes after the last row of each file, the skill table first. */
    void (*describe)(const struct input *input, struct text *out);
    /* Comes last, unless the run failed. */
    void (*finish)(void *context, const struct batch *batch, const struct totals *totals,
                   struct text *out);
};

/* Reports its own failures on standard error. */
enum exit_status batch_run(const struct request *request, const struct action *action);

/* An emptied text to build a cell in. */
static inline struct text *worker_start_cell(struct worker *worker) {
    worker->cell_buffer.length = 0;
    return &worker->cell_buffer;
}

/* Its content, moved to memory that lasts for the job. */
static inline struct span worker_keep_cell(struct worker *worker) {
    worker->results->text.failed |= worker->cell_buffer.failed;
    return arena_span(worker->work.keep, text_span(&worker->cell_buffer));
}

#endif
