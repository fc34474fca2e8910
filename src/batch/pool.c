/* Every thread does all three things: it reads a chunk when no other is reading, runs its tasks,
 * and writes whatever is finished at the head of the queue when no other is writing. A thread that
 * cannot read takes the later half of another's remaining tasks, so slow rows are shared out.
 *
 * The queue holds pieces of chunks in input order. Reading pauses while too much finished output
 * waits behind a slow row, which keeps memory flat. */
#include "batch/pool.h"

#include "batch/breakpoints.h"
#include "batch/in_place.h"
#include "import/sheet_checks.h"
#include "system/system.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    CHUNK_TASKS_MAX = 512,
    QUICK_PIECE = 2000000,      /* nanoseconds: chunks grow while they take less, else shrink */
    WAITING_MAX = 8 << 20,      /* bytes of finished output */
    PIECE_OUTPUT_MAX = 1 << 20, /* a piece with more waits for its turn, and writes it */
    POLLS_MAX = 2000,
    RANGE_SHIFT = 16,
    RANGE_MASK = (1 << RANGE_SHIFT) - 1,
    STACK_SIZE = 8 << 20,
    THREAD_MEMORY = 256 << 20,
};

struct shared_chunk {
    struct chunk chunk;
    int pieces; /* that are not finished */
};

/* Some consecutive tasks of a chunk. Its results and totals are its owner's until it is done. */
struct piece {
    struct piece *next;
    struct shared_chunk *shared;
    atomic_uint
        range; /* next task << RANGE_SHIFT | end; the owner raises one, a thief lowers the other */
    struct results results, aside;
    struct diagnostics diagnostics;
    struct totals totals;
    int tasks; /* that `totals` came from */
    bool done, failed;
};

struct pool {
    const struct batch *batch;
    struct source *source; /* used by the thread that set `reading` */
    struct sink *sink;     /* used by the thread that set `writing` */
    atomic_bool failed;
    pthread_mutex_t lock; /* guards the rest, and the links and flags of the pieces */
    pthread_cond_t changed;
    struct piece *head, *tail;
    size_t waiting;
    int chunk_tasks;
    int64_t given;  /* tasks that the source has given out */
    int64_t probes; /* counted only for a progress line */
    struct forecast forecast;
    atomic_bool reading; /* may be polled without the lock */
    bool writing, exhausted;
};

struct thread {
    struct worker worker; /* first, so that end_job can get back from it to the thread */
    struct pool *pool;
    struct piece *piece;
    struct arena keep, scratch;
    jmp_buf escape;
};

static size_t size_of(const struct piece *piece) {
    return sizeof *piece + results_size(&piece->results) + results_size(&piece->aside) +
           diagnostics_size(&piece->diagnostics);
}

static void free_piece(struct piece *piece) {
    results_free(&piece->results);
    results_free(&piece->aside);
    diagnostics_free(&piece->diagnostics);
    free(piece);
}

static void link_after(struct pool *pool, struct piece *before, struct piece *added) {
    struct piece **link = before ? &before->next : &pool->head;
    added->next = *link;
    *link = added;
    if (!added->next)
        pool->tail = added;
    added->shared->pieces++;
}

/* The functions from here to end_job are called with the lock held, and may let go of it. */

static void write_piece(struct pool *pool, struct piece *piece) {
    pool->writing = true;
    pool->sink->progress.forecast = pool->forecast;
    pool->sink->progress.probes = pool->probes;
    pool->sink->progress.tasks += piece->tasks;
    piece->tasks = 0;
    pthread_mutex_unlock(&pool->lock);
    if (!pool->failed &&
        (!sink_write(pool->sink, &piece->results, &piece->diagnostics, &piece->totals) ||
         !sink_collect_aside(pool->sink, &piece->aside) || piece->failed))
        pool->failed = true;
    pthread_mutex_lock(&pool->lock);
    pool->writing = false;
}

static void write_finished(struct pool *pool) {
    while (!pool->writing && pool->head && pool->head->done) {
        struct piece *piece = pool->head;
        write_piece(pool, piece);
        pool->head = piece->next;
        if (!pool->head)
            pool->tail = NULL;
        pool->waiting -= size_of(piece);
        free_piece(piece);
        pthread_cond_broadcast(&pool->changed);
    }
}

static void fail_pool(struct pool *pool) {
    struct diagnostic diagnostic;
    fail_for_memory(&diagnostic);
    report_diagnostic(&diagnostic);
    pool->failed = true;
}

static struct piece *read_piece(struct pool *pool) {
    struct piece *piece = calloc(1, sizeof *piece);
    struct shared_chunk *shared = calloc(1, sizeof *shared);
    if (!piece || !shared) {
        free(piece);
        free(shared);
        fail_pool(pool);
        return NULL;
    }
    int most = pool->chunk_tasks;
    pool->reading = true;
    pthread_mutex_unlock(&pool->lock);
    bool more = source_fill(pool->source, &shared->chunk, most);
    pthread_mutex_lock(&pool->lock);
    pool->given += shared->chunk.count;
    if (pool->sink->progress.wanted)
        pool->forecast = progress_forecast(pool->source, pool->given);
    pool->reading = false;
    pool->exhausted = !more;
    piece->shared = shared;
    piece->range = (unsigned)shared->chunk.count;
    piece->results.text = shared->chunk.out;
    piece->diagnostics = shared->chunk.diagnostics;
    piece->failed = shared->chunk.failed;
    link_after(pool, pool->tail, piece);
    pthread_cond_broadcast(&pool->changed);
    return piece;
}

static struct piece *steal_piece(struct pool *pool) {
    struct piece *stolen = calloc(1, sizeof *stolen);
    for (struct piece *piece = pool->head; piece && stolen; piece = piece->next) {
        for (unsigned range = piece->range; range >> RANGE_SHIFT < (range & RANGE_MASK);) {
            unsigned end = range & RANGE_MASK;
            unsigned middle = ((range >> RANGE_SHIFT) + end) / 2;
            if (!atomic_compare_exchange_weak(&piece->range, &range, range - end + middle))
                continue;
            stolen->shared = piece->shared;
            stolen->range = middle << RANGE_SHIFT | end;
            link_after(pool, piece, stolen);
            return stolen;
        }
    }
    free(stolen);
    return NULL;
}

/* Reading a chunk of a file takes less time than waking from a sleep can, so poll first. */
static void await_change(struct pool *pool, bool polls) {
    if (!polls) {
        pthread_cond_wait(&pool->changed, &pool->lock);
        return;
    }
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < POLLS_MAX && pool->reading; i++)
        sched_yield();
    pthread_mutex_lock(&pool->lock);
}

/* NULL when there is nothing left to do. */
static struct piece *next_piece(struct pool *pool) {
    for (int waits = 0; !pool->failed; waits++) {
        if (!pool->reading && !pool->exhausted && pool->waiting < WAITING_MAX)
            return read_piece(pool);
        struct piece *piece = steal_piece(pool);
        if (piece || pool->exhausted)
            return piece;
        await_change(pool, waits == 0);
    }
    return NULL;
}

static void finish_piece(struct pool *pool, struct piece *piece, int64_t took) {
    if (--piece->shared->pieces == 0) {
        arena_free(&piece->shared->chunk.arena);
        free(piece->shared);
    }
    piece->range = 0;
    piece->done = true;
    pool->waiting += size_of(piece);
    pool->chunk_tasks = took < QUICK_PIECE ? pool->chunk_tasks * 2 : pool->chunk_tasks / 2;
    pool->chunk_tasks = (int)wide_max(1, wide_min(pool->chunk_tasks, CHUNK_TASKS_MAX));
    write_finished(pool);
}

static void write_early(struct pool *pool, struct piece *piece) {
    while (!pool->failed && (pool->head != piece || pool->writing))
        pthread_cond_wait(&pool->changed, &pool->lock);
    if (!pool->failed)
        write_piece(pool, piece);
    results_clear(&piece->results);
    results_clear(&piece->aside);
    diagnostics_free(&piece->diagnostics);
    piece->results.text.failed |= pool->failed; /* stops a walk */
    piece->totals = (struct totals){0};
}

static void end_job(struct worker *worker) {
    struct thread *thread = (struct thread *)worker;
    arena_reset(&thread->keep);
    arena_reset(&thread->scratch);
    if (size_of(thread->piece) > PIECE_OUTPUT_MAX) {
        pthread_mutex_lock(&thread->pool->lock);
        write_early(thread->pool, thread->piece);
        pthread_mutex_unlock(&thread->pool->lock);
    }
}

/* Nobody can start to write while the lock is held. */
static void end_probe(struct worker *worker) {
    struct pool *pool = ((struct thread *)worker)->pool;
    if (!pool->sink->progress.wanted)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->probes++;
    if (!pool->writing && !pool->failed) {
        pool->sink->progress.probes = pool->probes;
        progress_show(&pool->sink->progress, &pool->sink->totals);
    }
    pthread_mutex_unlock(&pool->lock);
}

static void run_job(struct worker *worker, const struct task *task) {
    struct job job;
    job_load(worker, task, &job);
    in_place_check_job(worker, task, &job);
    layout_empty_stale(&worker->batch->layout, job.cells);
    worker->totals->dropped += job.dropped;
    worker->totals->jobs += !job.dropped;
    if (job.valid && job.loadout)
        worker->totals->skills_dropped += job.loadout->dropped;
    if (job.valid && job.scenario.player.extras)
        warn_of_idle_rules(&job.scenario, job.sheet->name, job.line, worker->diagnostics);
    if (!job.dropped)
        worker->batch->action->run(worker, &job);
    worker->end_job(worker);
}

/* A task is one job, or a walk along the last axis of the sweep. */
static void task_run(struct worker *worker, const struct task *task) {
    const struct batch *batch = worker->batch;
    if (batch->action->walk) {
        batch->action->walk(worker, task);
        worker->end_job(worker);
    } else if (batch->request->breakpoints) {
        breakpoints_walk(worker, task, run_job);
    } else {
        run_job(worker, task);
    }
}

static void run_tasks(struct thread *thread, struct piece *piece) {
    for (unsigned range = piece->range;
         range >> RANGE_SHIFT < (range & RANGE_MASK) && !thread->pool->failed;) {
        if (!atomic_compare_exchange_weak(&piece->range, &range, range + (1U << RANGE_SHIFT)))
            continue;
        piece->tasks++;
        task_run(&thread->worker, &piece->shared->chunk.tasks[range >> RANGE_SHIFT]);
        range = piece->range;
    }
}

static void run_piece(struct thread *thread, struct piece *piece) {
    thread->piece = piece;
    thread->worker.results = &piece->results;
    thread->worker.aside = &piece->aside;
    thread->worker.diagnostics = &piece->diagnostics;
    thread->worker.totals = &piece->totals;
    if (setjmp(thread->escape))
        piece->results.text.failed = true; /* the sink reports that memory ran out */
    else
        run_tasks(thread, piece);
}

static void work_until_done(struct thread *thread) {
    struct pool *pool = thread->pool;
    pthread_mutex_lock(&pool->lock);
    for (struct piece *piece; (piece = next_piece(pool)) != NULL;) {
        pthread_mutex_unlock(&pool->lock);
        int64_t started = clock_now();
        run_piece(thread, piece);
        int64_t took = clock_now() - started;
        pthread_mutex_lock(&pool->lock);
        finish_piece(pool, piece, took);
    }
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

static void *run_thread(void *pool) {
    struct thread thread = {.pool = pool};
    thread.keep = thread.scratch = (struct arena){.cap = WORK_MEMORY_CAP, .escape = &thread.escape};
    thread.worker.batch = thread.pool->batch;
    thread.worker.end_job = end_job;
    thread.worker.end_probe = end_probe;
    thread.worker.work = (struct work){.keep = &thread.keep, .scratch = &thread.scratch};
    work_until_done(&thread);
    arena_free(&thread.keep);
    arena_free(&thread.scratch);
    text_free(&thread.worker.cell_buffer);
    return NULL;
}

/* Under a limit on the address space, only as many threads as it has room for. */
static int threads_for(int jobs) {
    return (int)wide_min(jobs, system_address_space() / THREAD_MEMORY);
}

bool pool_run(const struct batch *batch, struct source *source, struct sink *sink) {
    struct pool pool = {.batch = batch,
                        .source = source,
                        .sink = sink,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .changed = PTHREAD_COND_INITIALIZER,
                        .chunk_tasks = 1};
    pthread_t others[JOBS_MAX];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    int started = 0; /* if the system refuses a thread, fewer do the same work */
    int threads = threads_for(batch->request->jobs);
    while (started < threads - 1 &&
           pthread_create(&others[started], &attributes, run_thread, &pool) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    run_thread(&pool);
    for (int i = 0; i < started; i++)
        pthread_join(others[i], NULL);
    return !pool.failed;
}
