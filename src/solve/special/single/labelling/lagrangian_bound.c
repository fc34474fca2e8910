/* The most urgent skills share one line of time and a joint table over their waits, which is exact.
 * Any other skill plays alone, held only by its cooldown, and buys the time for each cast from
 * that line. In a real plan the sales and the purchases cancel, so the sum of the tables is a
 * bound, whatever the prices. What is left of the pool and the uses is credited for the limit
 * prices to come.
 *
 * Cost: cells x (skills + states x distinct cast lengths). */
#include "solve/special/single/labelling/lagrangian_bound.h"

enum { CELL_WORK = 3, NEXT_WORK = 20, PAGE_WORK = 3 };

/* How often a skill that plays alone is taken to be held up by one cast. */
#define DELAY_CHANCE 0.3

/* Casting now and casting later are both worth having if they differ by less than this share of an
 * average cast's profit. */
#define NEAR_TIE 0.06

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* Takes skills into the joint table by their urgency, as long as its states stay few enough. */
static void choose_joint_skills(struct completion_bound *completion, int64_t states_max) {
    const struct grid_skill *skills = completion->grid->skills;
    int count = completion->grid->space->count;
    for (int i = 0; i < count; i++) {
        int waits = skills[i].cooldown - skills[i].cast + 1;
        completion->skills[i] = (struct completion_skill){.waits = waits, .stride = waits == 1};
    }
    for (completion->state_count = 1;;) {
        int pick = -1;
        for (int i = 0; i < count; i++)
            if (completion->skills[i].stride == 0 &&
                (int64_t)completion->state_count * completion->skills[i].waits <= states_max &&
                (pick < 0 || skills[i].urgency > skills[pick].urgency))
                pick = i;
        if (pick < 0)
            return;
        completion->skills[pick].stride = completion->state_count;
        completion->state_count *= completion->skills[pick].waits;
    }
}

/* The segment of this length that needs no skill to be ready. */
static struct segment *plain_segment(struct completion_bound *completion, int cells) {
    for (int i = 0; i < completion->segment_count; i++)
        if (completion->segments[i].skill < 0 && completion->segments[i].cells == cells)
            return &completion->segments[i];
    completion->segments[completion->segment_count] = (struct segment){.cells = cells, .skill = -1};
    return &completion->segments[completion->segment_count++];
}

static void add_segment(struct completion_bound *completion, int index) {
    const struct grid_skill *skill = &completion->grid->skills[index];
    if (completion->skills[index].waits == 1) {
        struct segment *segment = plain_segment(completion, skill->cast);
        segment->profit = most(segment->profit, skill->profit);
    } else if (completion->skills[index].stride > 0) {
        completion->segments[completion->segment_count++] =
            (struct segment){.cells = skill->cast, .skill = index, .profit = skill->profit};
    } else if (skill->cast > 0) {
        plain_segment(completion, skill->cast)->price_row = skill->price_row;
    }
}

/* -1 if the segment is a cast of a skill that is not ready. */
static int state_after(const struct completion_bound *completion, const struct segment *segment,
                       int state) {
    int next = 0;
    for (int i = 0; i < completion->grid->space->count; i++) {
        const struct completion_skill *skill = &completion->skills[i];
        if (skill->stride == 0 || skill->waits == 1)
            continue;
        int wait = state / skill->stride % skill->waits;
        if (i == segment->skill && wait > 0)
            return -1;
        wait = i == segment->skill ? skill->waits - 1 : (int)most(0, wait - segment->cells);
        next += wait * skill->stride;
    }
    return next;
}

bool completion_open(struct completion_bound *completion, const struct time_grid *grid,
                     struct work *work, int64_t entries) {
    completion->grid = grid;
    choose_joint_skills(completion, entries / (grid->cells + 8));
    completion->segment_count = 0;
    plain_segment(completion, 1);
    for (int i = 0; i < grid->space->count; i++) {
        add_segment(completion, i);
        if (completion->skills[i].stride == 0) {
            completion->skills[i].alone = ARENA_NEW(work->scratch, int64_t, grid->cells + 2);
            completion->skills[i].likely = ARENA_ZERO(work->scratch, int64_t, grid->cells + 2);
        }
    }
    int states = completion->state_count;
    int *next = ARENA_TRY(work->scratch, int, (states * completion->segment_count));
    completion->joint = ARENA_TRY(work->scratch, int64_t, (states * (grid->cells + 1)));
    int64_t per_state = NEXT_WORK * completion->segment_count + PAGE_WORK * grid->cells;
    if (!next || !completion->joint || !budget_spend(&work->budget, states * per_state))
        return false;
    for (int i = 0; i < completion->segment_count; i++) {
        completion->segments[i].next = next;
        for (int state = 0; state < states; state++)
            *next++ = state_after(completion, &completion->segments[i], state);
    }
    return true;
}

static int64_t *joint_row(const struct completion_bound *completion, int64_t cell) {
    return completion->joint + cell * completion->state_count;
}

static int64_t segment_gain(const struct segment *segment, int cell) {
    return segment->price_row ? most(segment->profit, segment->price_row->prices[cell])
                              : segment->profit;
}

/* A cast of no length leads to a later state of the same cell. The order of such casts does not
 * matter, so one pass for each is enough. */
static void fill_instant_casts(const struct completion_bound *completion, int64_t *row) {
    for (int i = 0; i < completion->segment_count; i++) {
        const struct segment *segment = &completion->segments[i];
        for (int state = 0; segment->cells == 0 && state < completion->state_count; state++)
            if (segment->next[state] >= 0)
                row[state] = most(row[state], segment->profit + row[segment->next[state]]);
    }
}

static void fill_joint(const struct completion_bound *completion, int cell) {
    int64_t *restrict row = joint_row(completion, cell);
    int states = completion->state_count;
    memset(row, 0, (size_t)states * sizeof *row);
    for (int i = 0; i < completion->segment_count; i++) {
        const struct segment *segment = &completion->segments[i];
        if (segment->cells == 0 || cell + segment->cells > completion->grid->cells)
            continue;
        const int64_t *later = joint_row(completion, cell + segment->cells);
        const int *next = segment->next;
        int64_t gain = segment_gain(segment, cell);
        /* A skill is ready only in the first of each `waits` runs of `stride` states. */
        const struct completion_skill *skill =
            segment->skill < 0 ? NULL : &completion->skills[segment->skill];
        int run = skill ? skill->stride : states;
        for (int first = 0; first < states; first += skill ? run * skill->waits : run)
            for (int state = first; state < first + run; state++)
                row[state] = most(row[state], gain + later[next[state]]);
    }
    fill_instant_casts(completion, row);
}

bool completion_fill(struct completion_bound *completion, struct budget *budget) {
    const struct time_grid *grid = completion->grid;
    for (int i = 0; i < grid->space->count; i++)
        if (completion->skills[i].alone)
            grid_play_alone(grid, &grid->skills[i], completion->skills[i].alone);
    int64_t work = (int64_t)CELL_WORK * (grid->space->count + completion->segment_count);
    for (int i = 0; i < completion->segment_count; i++)
        work += completion->segments[i].skill < 0 ? completion->state_count
                                                  : completion->state_count / 4;
    for (int cell = grid->cells; cell >= 0; cell--) {
        fill_joint(completion, cell);
        if (!budget_spend(budget, work))
            return false;
    }
    return true;
}

/* The segment that makes the joint table's entry; NULL at the end of the line. */
static const struct segment *best_segment(const struct completion_bound *completion, int cell,
                                          int state) {
    for (int i = completion->segment_count - 1; i >= 0; i--) {
        const struct segment *segment = &completion->segments[i];
        int end = cell + segment->cells;
        if (end <= completion->grid->cells && segment->next[state] >= 0 &&
            segment_gain(segment, cell) + joint_row(completion, end)[segment->next[state]] ==
                joint_row(completion, cell)[state])
            return segment;
    }
    return NULL;
}

void completion_subgradient(const struct completion_bound *completion) {
    const struct time_grid *grid = completion->grid;
    for (int i = 0; i < grid->space->count; i++)
        if (completion->skills[i].alone)
            grid_add_purchases(grid, &grid->skills[i], completion->skills[i].alone);
    const struct segment *segment;
    for (int cell = 0, state = 0; (segment = best_segment(completion, cell, state));) {
        if (segment->price_row && segment->price_row->prices[cell] > segment->profit)
            segment->price_row->subgradient[cell]--;
        cell += segment->cells;
        state = segment->next[state];
    }
}

int64_t completion_from(const struct completion_bound *completion, int64_t tick,
                        const int64_t *state) {
    const struct time_grid *grid = completion->grid;
    assert(tick >= 0 && tick <= grid->horizon);
    int64_t cell = grid_cell(grid, tick);
    int64_t total = grid_credit(grid, tick, state);
    int64_t joint = 0;
    for (int i = 0; i < grid->space->count; i++) {
        const struct completion_skill *own = &completion->skills[i];
        int64_t ready = grid_cell(grid, tick + state[i]);
        if (own->alone)
            total += own->alone[least(ready, grid->cells + 1)];
        else
            joint += own->stride * least(ready - cell, own->waits - 1);
    }
    return total + joint_row(completion, cell)[joint];
}

/* The greater value, and a bonus that falls as a parabola to 0 where they are `width` apart. */
static int64_t smooth_max(int64_t a, int64_t b, double width) {
    double overlap = width - (double)(a > b ? a - b : b - a);
    return most(a, b) + (overlap > 0 ? (int64_t)(overlap * overlap / (4 * width)) : 0);
}

void completion_estimate(struct completion_bound *completion, struct budget *budget) {
    const struct time_grid *grid = completion->grid;
    int count = grid->space->count;
    int delay = count;
    for (int i = 0; i < count; i++)
        delay += grid->skills[i].cast;
    delay /= count;
    double near_tie =
        NEAR_TIE * delay * (double)completion_from(completion, 0, space_start) / (grid->cells + 1);
    for (int i = 0; i < count; i++) {
        const struct grid_skill *skill = &grid->skills[i];
        int64_t *likely = completion->skills[i].likely;
        for (int cell = grid->cells - skill->cast; likely && cell >= 0; cell--) {
            int64_t soon = likely[least(cell + skill->cooldown, grid->cells + 1)];
            int64_t late = likely[least(cell + skill->cooldown + delay, grid->cells + 1)];
            int64_t later = soon - (int64_t)((double)(soon - late) * DELAY_CHANCE);
            int64_t now = skill->profit - skill->price_row->prices[cell] + later;
            likely[cell] = smooth_max(now, likely[cell + 1], near_tie);
        }
    }
    budget_spend(budget, (int64_t)2 * CELL_WORK * grid->cells * count);
}

/* The bound sees no harm in spending the pool early or late, but a beam that strays far from an
 * even pace does not find its way back. */
static int64_t pace_penalty(const struct time_grid *grid, int64_t tick, const int64_t *state) {
    const struct state_space *space = grid->space;
    int64_t paid = space->spent ? grid->mana_price * state[space->spent] : 0;
    for (int i = 0; i < space->count; i++)
        if (grid->skills[i].refund)
            paid +=
                grid->skills[i].refund[0] - grid->skills[i].refund[state[space->skills[i].tally]];
    double due = grid->limit_prices_planned * (double)tick / (double)(grid->horizon + 1);
    double stray = (double)paid > due ? (double)paid - due : due - (double)paid;
    return (int64_t)(stray * stray / (grid->limit_prices_planned - due + stray + 1) / 2);
}

int64_t completion_penalty(const struct completion_bound *completion, int64_t tick,
                           const int64_t *state) {
    const struct time_grid *grid = completion->grid;
    int64_t penalty = grid->limit_prices_planned > 0 ? pace_penalty(grid, tick, state) : 0;
    for (int i = 0; i < grid->space->count; i++) {
        const struct completion_skill *skill = &completion->skills[i];
        int64_t ready = least(grid_cell(grid, tick + state[i]), grid->cells + 1);
        if (skill->alone)
            penalty += skill->alone[ready] - skill->likely[ready];
    }
    return penalty;
}
