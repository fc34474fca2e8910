/* The source of tasks: each row of each file, against each kit, at each point of the sweep, cut
 * down to one shard. One thread at a time may use it. */
#ifndef GCSOLVE_BATCH_SOURCE_H
#define GCSOLVE_BATCH_SOURCE_H

#include "batch/job.h"

/* Consecutive tasks, with the rows that they point to. Its taker frees the arena and texts. */
struct chunk {
    struct arena arena;
    struct task *tasks;
    int count;
    struct text out; /* about a file; it and the diagnostics come before the tasks' own */
    struct diagnostics diagnostics;
    bool failed; /* the run ends here; `diagnostics` says why */
};

struct source {
    const struct batch *batch;
    struct arena *arena;       /* holds every file's sheet */
    const struct sheet *first; /* whose header all files share */
    bool wants_bom;            /* an input had a byte order mark, or was not UTF-8 */
    int file;                  /* the one being read; past the last when all is read */
    struct input input;
    struct input later; /* a file whose header is being checked */
    bool in_place;      /* the output will replace the file being read */
    bool notes_due;
    enum reading stop;            /* what ended the file, once its last tasks are given out */
    struct diagnostic diagnostic; /* if that is a failure */
    struct record record;         /* the current row */
    const struct kit *kits;
    int64_t points;        /* tasks for each kit */
    struct arena scratch;  /* for formulas */
    int64_t rows, dropped; /* of the current file, and by --where */
    wide next, end;        /* the current row's tasks that are not yet given out */
    wide skip, left;       /* tasks before the shard, and in it */
};

/* Opens the first file. Call source_close whatever this returns. `batch` needs only its request as
 * yet. */
bool source_open(struct source *source, struct arena *arena, const struct batch *batch,
                 struct diagnostic *diagnostic);

/* Comes once the batch has its kits and program. It checks the headers of the other regular files.
 */
bool source_start(struct source *source, struct diagnostic *diagnostic);

/* Fills a zeroed chunk with up to `most` tasks; with fewer rather than wait for a pipe. It may get
 * only text. False when nothing will follow this chunk. */
bool source_fill(struct source *source, struct chunk *chunk, int most);

void source_close(struct source *source);

#endif
