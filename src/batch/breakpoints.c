/* Where the answer is monotone along the axis, two values with the same proven answer have no
 * breakpoint between them, so bisection finds b breakpoints among n values in about b * log(n)
 * solves. Elsewhere every value is solved. A breakpoint needs a proof on both of its sides,
 * or under --estimate a value.
 *
 * Monotony also lets one probe serve the next. A harder value has no better answer, so a best plan
 * settles each harder value at which its replay scores the same. The first value past those is
 * often the breakpoint, and its probe is then the row. */
#include "batch/breakpoints.h"

#include "analysis/estimate.h"
#include "analysis/unproven.h"
#include "batch/axis_trend.h"
#include "batch/probe.h"
#include "rules/replay.h"

enum {
    REPLAYS_WORK = 200000, /* a solve that takes less is as quick as the replays that spare one */
    AIMS_MAX = 4,          /* probes in a row at the end of a plan's reach, before one bisects */
    HALVINGS_MAX = 64,
};

/* Of the axis, with both its ends. */
struct stretch {
    int64_t from, to;
};

/* The answer at some values. */
struct probe {
    struct stretch values;
    int64_t reach; /* the hardest value at which its plan is known to score `answer` */
    bool replayed; /* the plan has been tried on harder values */
    enum status status;
    decimal answer;
    const char *column; /* at fault, in an error */
    bool dropped;       /* by --where; its status is that of an error */
    bool estimated;     /* its status is then optimal */
    struct estimate_gap gap;
};

enum { NO_INDEX = -1 };

struct walk {
    struct worker *worker;
    const struct task *task;
    const struct axis *axis;
    void (*run)(struct worker *worker, const struct task *task);
    int harder;           /* the step to a harder value: 1 or -1; 0 if the answer is not monotone */
    struct probe low;     /* all up to it is done */
    bool follows_proof;   /* the probe before `low` was sure, so proofs may not have run out */
    bool is_shown_unsure; /* the latest row starts an unsure stretch */
    struct probe ahead[2 * HALVINGS_MAX + 1]; /* past `low`, the nearest last */
    int ahead_count;
    int aims;                         /* since the last bisection */
    int64_t solved;                   /* the value whose result is at hand, or NO_INDEX */
    struct job job;                   /* of that value; a strategy points to its scenario */
    struct result result;             /* in the worker's `keep` */
    struct stretch unsure, estimated; /* they hold all such values; none if their ends are equal */
    struct estimate_gap gap;
    struct unproven why; /* the unsure values are so */
};

static bool is_sure(const struct probe *probe) {
    return status_is_proven(probe->status) || probe->status == STATUS_ERROR;
}

static bool is_proven_best(const struct probe *probe) {
    return probe->status == STATUS_OPTIMAL && !probe->estimated;
}

static bool same_answer(const struct probe *a, const struct probe *b) {
    return a->status == b->status && a->answer == b->answer && a->column == b->column &&
           a->dropped == b->dropped;
}

/* ---- Probes ---- */

static void load(const struct walk *walk, int64_t index, struct job *job) {
    struct task task = task_at_index(walk->worker->batch, walk->task, index);
    job_load(walk->worker, &task, job);
}

/* Solves the value as its row would be solved. False if there is no result. */
static bool solve_at(struct walk *walk, int64_t index) {
    struct job *job = &walk->job;
    arena_reset(walk->worker->work.keep);
    load(walk, index, job);
    bool is_found =
        job->valid && probe_solve(walk->worker, 1, &job->scenario, &walk->result, &job->diagnostic);
    walk->solved = is_found ? index : NO_INDEX;
    return is_found;
}

/* Whether the plan at hand scores the same at another value. */
static bool plan_holds_at(const struct walk *walk, int64_t index) {
    const struct scenario *solved = &walk->job.scenario;
    struct arena *keep = walk->worker->work.keep;
    struct arena_mark mark = arena_mark(keep);
    struct job job;
    load(walk, index, &job);
    bool holds = job.valid && job.scenario.player.skill_count == solved->player.skill_count &&
                 job.scenario.target_count == solved->target_count;
    if (holds) {
        struct verdict verdict = replay(keep, &job.scenario, &walk->result.plan);
        holds = verdict.fault == FAULT_NONE && verdict.score == walk->result.answer;
    }
    arena_release(keep, mark);
    return holds;
}

/* Gallops and then bisects, from the value at hand to just before `end`. */
static int64_t plan_reach(const struct walk *walk, int64_t end) {
    int64_t reach = walk->solved;
    for (wide leap = 1; reach + walk->harder != end; leap *= 2) {
        int64_t step = (int64_t)wide_min(leap, (end - reach) * walk->harder / 2);
        int64_t index = reach + walk->harder * step;
        if (plan_holds_at(walk, index))
            reach = index;
        else
            end = index;
    }
    return reach;
}

/* No answer is better than that of an easier value, or worse than that of a harder one. */
static void settle_between(const struct probe *easier, const struct probe *harder,
                           struct result *result) {
    if (result_status(result) != STATUS_FEASIBLE)
        return;
    if (is_proven_best(easier) && result->answer == easier->answer)
        result->bound = result->answer;
    else if (is_proven_best(harder) && result->bound == harder->answer)
        result->answer = result->bound;
}

/* Gives the probe the values that its plan settles, short of the harder probe `next`. */
static void follow_plan(const struct walk *walk, const struct probe *next, struct probe *probe) {
    if (!walk->result.has_plan || !kind_scores_plans(walk->job.scenario.kind) ||
        walk->result.answer != probe->answer || walk->worker->work.budget.spent < REPLAYS_WORK)
        return;
    probe->replayed = true;
    probe->reach = plan_reach(walk, walk->harder > 0 ? next->values.from : next->values.to);
    /* An estimate may not start sooner, as a row there could show another. */
    if (walk->harder > 0 && is_sure(probe))
        probe->values.to = probe->reach;
    else if (is_proven_best(probe))
        probe->values.from = probe->reach;
}

/* Stands for what lies past an end of the axis. */
static struct probe nothing_at(int64_t index) {
    return (struct probe){{index, index}, index, .status = STATUS_UNKNOWN};
}

/* The value lies between the probes `before` and `after`. */
static struct probe probe_at(struct walk *walk, int64_t index, struct probe before,
                             struct probe after) {
    struct worker *worker = walk->worker;
    struct probe probe = {{index, index}, index, .status = STATUS_ERROR};
    const struct job *job = &walk->job;
    if (!solve_at(walk, index)) {
        probe.dropped = job->dropped;
        probe.column = job->dropped ? NULL : job->diagnostic.column;
        return probe;
    }
    const struct probe *harder = walk->harder > 0 ? &after : &before;
    struct result result = walk->result;
    if (walk->harder != 0)
        settle_between(walk->harder > 0 ? &before : &after, harder, &result);
    probe.estimated = worker->batch->request->estimate &&
                      estimate_settle(worker->work.scratch, &job->scenario, &result, &probe.gap);
    probe.status = result_status(&result);
    probe.answer = result.has_plan ? result.answer : 0;
    if (!is_sure(&probe))
        unproven_join(&walk->why, unproven_find(&job->scenario, &result, &worker->work));
    if (walk->harder != 0)
        follow_plan(walk, harder, &probe);
    return probe;
}

/* ---- Rows ---- */

static void hand_on(struct walk *walk, int64_t index, struct breakpoint breakpoint) {
    struct worker *worker = walk->worker;
    struct task task = task_at_index(worker->batch, walk->task, index);
    breakpoint.result = walk->solved == index ? &walk->result : NULL;
    worker->breakpoint = &breakpoint;
    walk->run(worker, &task);
    worker->breakpoint = NULL;
    walk->solved = NO_INDEX;
    walk->is_shown_unsure = breakpoint.starts_unsure;
}

/* The first value has a row, though it is no breakpoint. */
static void keep_first(struct walk *walk) {
    struct breakpoint first = {0};
    if (!is_sure(&walk->low) && !walk->worker->batch->request->estimate)
        first.note = span_of("--estimate finds breakpoints by the best value known");
    hand_on(walk, walk->low.values.from, first);
}

/* Writes the row of a probe's first value. `before` is the probe that it differs from. */
static void keep(struct walk *walk, const struct probe *before, const struct probe *probe) {
    struct worker *worker = walk->worker;
    struct breakpoint breakpoint = {.is_estimate = before->estimated || probe->estimated};
    struct text *note = worker_start_cell(worker);
    if (breakpoint.is_estimate) {
        struct estimate_gap gap = before->gap;
        estimate_gap_widen(&gap, probe->gap);
        text_add(note, "this breakpoint is an estimate");
        estimate_write_gap(note, gap);
    }
    breakpoint.note = worker_keep_cell(worker);
    hand_on(walk, probe->values.from, breakpoint);
}

/* Without these rows, the answer before an unsure stretch would seem to hold throughout it. */
static void show_unsure(struct walk *walk, const struct probe *low, const struct probe *high) {
    int64_t first = low->values.to + 1;
    if (!walk->is_shown_unsure && (first < high->values.from || !is_sure(high)))
        hand_on(walk, first, (struct breakpoint){.starts_unsure = true, .is_extra = true});
    if (status_is_proven(high->status))
        hand_on(walk, high->values.from, (struct breakpoint){.is_extra = true});
}

/* A row shows what its own solve gives, which may fall short of what its neighbours proved. Returns
 * the probe as that solve has it. */
static struct probe as_its_row(struct walk *walk, const struct probe *probe) {
    int64_t index = probe->values.from;
    bool is_at_hand = walk->solved == index && result_status(&walk->result) == STATUS_OPTIMAL;
    if (is_at_hand || !is_proven_best(probe))
        return *probe;
    return probe_at(walk, index, nothing_at(index - 1), nothing_at(index + 1));
}

static void extend(struct stretch *stretch, const struct probe *low, const struct probe *high) {
    if (stretch->from == stretch->to)
        stretch->from = low->estimated ? low->values.from : low->values.to;
    stretch->to = high->estimated ? high->values.to : high->values.from;
}

/* Moves on to a probe before which nothing more will be solved. */
static void advance(struct walk *walk, struct probe high) {
    const struct probe *low = &walk->low;
    bool differs = is_sure(low) && is_sure(&high) && !same_answer(low, &high);
    struct probe row = differs ? as_its_row(walk, &high) : high;
    if (low->estimated || row.estimated) {
        extend(&walk->estimated, low, &row);
        estimate_gap_widen(&walk->gap, low->gap);
        estimate_gap_widen(&walk->gap, row.gap);
    }
    if (!is_sure(low) || !is_sure(&row)) {
        extend(&walk->unsure, low, &row);
        if (walk->worker->batch->action->shows_unsure)
            show_unsure(walk, low, &high);
    } else if (differs) {
        keep(walk, low, &row);
        walk->aims = 0;
    }
    walk->follows_proof = is_sure(low);
    walk->low = high;
}

/* ---- The search ---- */

/* The value between two probes that the easier one's plan points to, or NO_INDEX: the first past
 * its reach; or if it is not proven the last within it, where a proof has its best chance. */
static int64_t aim_between(const struct walk *walk, const struct probe *low,
                           const struct probe *high) {
    const struct probe *easier = walk->harder > 0 ? low : high;
    int64_t aim = easier->reach + (is_sure(easier) ? walk->harder : 0);
    bool is_between = aim > low->values.to && aim < high->values.from;
    return easier->replayed && is_between && walk->ahead_count < HALVINGS_MAX ? aim : NO_INDEX;
}

/* The value to probe between two probes, or NO_INDEX if no breakpoint is looked for there. Nothing
 * is bisected between two that are not proven, nor where one lacks only the proof of the other's
 * answer. */
static int64_t next_value(struct walk *walk, const struct probe *low, const struct probe *high) {
    if (low->values.to + 1 == high->values.from)
        return NO_INDEX;
    if (walk->harder == 0)
        return low->values.to + 1;
    const struct probe *easier = walk->harder > 0 ? low : high;
    const struct probe *harder = walk->harder > 0 ? high : low;
    bool are_sure = is_sure(low) && is_sure(high);
    bool lacks_only_proof = easier->status == STATUS_FEASIBLE && harder->status == STATUS_OPTIMAL &&
                            easier->answer == harder->answer;
    if ((are_sure && same_answer(low, high)) || lacks_only_proof)
        return NO_INDEX;
    int64_t aim = aim_between(walk, low, high);
    if (!is_sure(low) && !is_sure(high))
        return walk->follows_proof ? aim : NO_INDEX;
    if (aim != NO_INDEX && walk->aims++ < (are_sure ? AIMS_MAX : 1))
        return aim;
    walk->aims = 0;
    return low->values.to + (high->values.from - low->values.to) / 2;
}

/* Returns the text, for the rest of the line. */
static struct text *start_warning(const struct walk *walk, struct stretch stretch) {
    struct worker *worker = walk->worker;
    worker->totals->unproven++;
    diagnostic_start(worker->diagnostics, SEVERITY_ALWAYS, walk->task->sheet->name,
                     walk->task->record->line);
    text_printf(&worker->diagnostics->text, "some values of %s from %s to %s are not proven",
                quote(walk->axis->label).text, axis_show(walk->axis, stretch.from).text,
                axis_show(walk->axis, stretch.to).text);
    return &worker->diagnostics->text;
}

static void warn_of_gaps(const struct walk *walk) {
    if (walk->unsure.from != walk->unsure.to) {
        struct text *text = start_warning(walk, walk->unsure);
        text_printf(text, "%s, so breakpoints there may be missing", unproven_limit(walk->why));
        unproven_write_advice(text, walk->why);
        text_printf(text, "%s\n", estimate_advice(walk->worker->batch->request->estimate));
    }
    if (walk->estimated.from != walk->estimated.to) {
        struct text *text = start_warning(walk, walk->estimated);
        text_add(text, ", so breakpoints there are estimates");
        estimate_write_gap(text, walk->gap);
        text_add_char(text, '\n');
    }
}

static int step_to_harder(const struct walk *walk, int64_t last) {
    enum trend trend = last > 0 ? axis_trend(walk->worker, walk->task, 0, last) : TREND_UNKNOWN;
    if (trend == TREND_UNKNOWN)
        return 0;
    return (trend == TREND_HURTS) == (walk->axis->step > 0) ? 1 : -1;
}

void breakpoints_walk(struct worker *worker, const struct task *task,
                      void (*run)(struct worker *worker, const struct task *task)) {
    const struct request *request = worker->batch->request;
    struct walk walk = {worker, task, &request->axes[request->axis_count - 1], .run = run};
    int64_t last = walk.axis->count - 1;
    walk.harder = step_to_harder(&walk, last);
    walk.low = probe_at(&walk, 0, nothing_at(-1), nothing_at(last + 1));
    keep_first(&walk);
    if (walk.low.values.to < last)
        walk.ahead[walk.ahead_count++] = probe_at(&walk, last, walk.low, nothing_at(last + 1));
    while (walk.ahead_count > 0 && !worker->results->text.failed) {
        const struct probe *high = &walk.ahead[walk.ahead_count - 1];
        int64_t index = next_value(&walk, &walk.low, high);
        if (index != NO_INDEX) {
            struct probe probe = probe_at(&walk, index, walk.low, *high);
            walk.ahead[walk.ahead_count++] = probe;
        } else {
            advance(&walk, walk.ahead[--walk.ahead_count]);
        }
    }
    arena_reset(worker->work.keep);
    warn_of_gaps(&walk);
}
