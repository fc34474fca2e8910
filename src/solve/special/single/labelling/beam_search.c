/* The label search over orders of casts. A label waits in the cell where its last cast ends.
 * From each cell, those that rank highest and that no other dominates are extended by one cast.
 * A label is dropped for good when its bound shows that it cannot beat the best plan. So a pass
 * that crowds no label out is a proof.
 *
 * The rank is the bound, less a guess at what will be lost to delays and to an uneven pace of
 * spending. It only orders the labels, and never prunes.
 *
 * Cost: cells x width x skills^2. */
#include "solve/special/single/labelling/beam_search.h"

#include "solve/search/label_search.h"

#include <math.h>

enum {
    LABEL_BYTES_MAX = 64 << 20, /* a third of a row's memory; the joint table takes a quarter */
    CAST_WORK = 40,
    FIELD_WORK = 10,
    COARSE_FIELD_WORK = 13, /* finding a cell takes a division */
    TAKE_WORK = 60,
    UNCACHED_TAKE_WORK = 260,
    CACHED_WIDTH = 500, /* the labels of a wider beam outgrow a processor's cache */

    MEASURE_WORK = 30,
    COMPARE_WORK = 15,
};

/* The numbers of the state come after these measures. */
enum { BY_DAMAGE, BY_TICK, EXTRA_MEASURES };

/* A plan so far. */
struct label {
    struct trail last;
    int64_t tick, damage;
    int64_t bound; /* on its final damage, in the grid's scale */
    int64_t state[];
};

struct cell_beam {
    const struct completion_bound *completion;
    const struct time_grid *grid;
    const struct state_space *space;
    struct budget *budget;
    int64_t last_tick, damage_wanted; /* for a plan to be better than all so far */
    struct trail found;               /* the best such plan; no skill if there is none */
    struct label *child;
    struct label_search labels;
};

/* Notes a plan that beats the best. False if there is no use in going on from it. */
static bool take_score(struct cell_beam *beam, const struct label *label) {
    if (label->damage < beam->damage_wanted)
        return true;
    beam->found = label->last;
    if (beam->space->single->maximises)
        beam->damage_wanted = label->damage + 1;
    else
        beam->last_tick = label->tick - 1;
    return beam->space->single->maximises;
}

static bool can_improve(const void *context, const void *pending) {
    const struct cell_beam *beam = context;
    const struct label *label = pending;
    return label->tick <= beam->last_tick &&
           label->bound >= (wide)beam->damage_wanted * beam->grid->scale;
}

static void push_child(struct cell_beam *beam) {
    struct label *label = beam->child;
    label->bound = label->damage * beam->grid->scale +
                   completion_from(beam->completion, label->tick, label->state);
    if (!can_improve(beam, label))
        return;
    int64_t likely = label->bound - completion_penalty(beam->completion, label->tick, label->state);
    label_search_push(
        &beam->labels, label,
        (struct label_rank){grid_cell(beam->grid, label->tick), -likely, (double)label->bound});
}

static void try_cast(struct cell_beam *beam, const struct label *from, int skill) {
    struct label *label = beam->child;
    const struct state_space *space = beam->space;
    label->tick = from->tick + space_cast(space, from->state, skill, label->state);
    label->damage = from->damage + space->skills[skill].damage;
    if (label->tick > beam->last_tick || !take_score(beam, label))
        return;
    /* All waits that outlast the fight are alike. */
    int64_t left = beam->grid->horizon - label->tick;
    for (int i = 0; i < space->count; i++)
        if (label->state[i] + space->skills[i].cast > left)
            label->state[i] = left + 1;
    push_child(beam);
}

static void extend(void *context, const void *parent, const struct trail *trail) {
    struct cell_beam *beam = context;
    const struct label *from = parent;
    int field_work = beam->grid->cell_ticks > 1 ? COARSE_FIELD_WORK : FIELD_WORK;
    for (uint64_t left = space_options(beam->space, from->state); left != 0; left &= left - 1) {
        int skill = __builtin_ctzll(left);
        budget_spend(beam->budget, CAST_WORK + field_work * beam->space->width);
        beam->child->last = trail_after(trail, skill, 0);
        try_cast(beam, from, skill);
    }
}

/* A label dominates another if it has dealt no less, is no later, and stands no worse. */
static void measure(const void *context, const void *measured, int64_t *measures) {
    const struct state_space *space = context;
    const struct label *label = measured;
    measures[BY_DAMAGE] = -label->damage;
    measures[BY_TICK] = label->tick;
    memcpy(measures + EXTRA_MEASURES, label->state, (size_t)space->width * sizeof *measures);
}

static struct label_rules rules_of(struct cell_beam *beam, int width) {
    const struct state_space *space = beam->space;
    size_t size = sizeof(struct label) + (size_t)space->width * sizeof(int64_t);
    wide casts = beam->grid->cells + 1;
    for (int i = 0; i < space->count; i++)
        if (beam->grid->skills[i].cast == 0)
            casts += beam->grid->cells + 1;
    return (struct label_rules){.context = beam,
                                .label_size = size,
                                .can_improve = can_improve,
                                .extend = extend,
                                .dominance = {space, space->width + EXTRA_MEASURES, measure, NULL,
                                              MEASURE_WORK, COMPARE_WORK},
                                .capacity =
                                    (int)wide_min((casts * width + 1) * space->count + 1,
                                                  LABEL_BYTES_MAX / (size + LABEL_OVERHEAD)),
                                .moment_width = width,
                                .take_work = width > CACHED_WIDTH ? UNCACHED_TAKE_WORK : TAKE_WORK};
}

/* False at a limit. */
static bool search_cells(struct cell_beam *beam, struct work *work, int width) {
    struct label_rules rules = rules_of(beam, width);
    beam->child = arena_zero(work->scratch, 1, rules.label_size);
    beam->child->last.skill = NONE;
    if (!label_search_open(&beam->labels, work, rules))
        return false;
    budget_spend(beam->budget, beam->grid->cells);
    push_child(beam);
    return label_search_run(&beam->labels);
}

static void offer_found(const struct cell_beam *beam, struct work *work,
                        struct incumbent *incumbent) {
    struct schedule schedule = trail_schedule(work->scratch, &beam->found);
    int *order = ARENA_NEW(work->scratch, int, schedule.count);
    for (int i = 0; i < schedule.count; i++)
        order[i] = schedule.casts[i].skill;
    single_offer_order(beam->space->single, work, incumbent, order, schedule.count);
}

/* The most damage of any plan that was dropped. Its bound went through a double, which may have
 * rounded it down by one place. */
static int64_t dropped_damage(const struct cell_beam *beam) {
    double bound = nextafter(fmax(0, beam->labels.best_dropped_bound), INFINITY);
    return (int64_t)bound / beam->grid->scale;
}

bool label_beam_search(const struct completion_bound *completion, struct work *work,
                       struct incumbent *incumbent, int width) {
    const struct time_grid *grid = completion->grid;
    const struct single *single = grid->space->single;
    wide wanted = single->maximises ? incumbent->score + 1 : single->hp;
    wide last_tick = single->maximises || !incumbent->has_plan ? NO_LIMIT : incumbent->score - 1;
    struct cell_beam beam = {.completion = completion,
                             .grid = grid,
                             .space = grid->space,
                             .budget = &work->budget,
                             .last_tick = (int64_t)wide_min(grid->horizon, last_tick),
                             .damage_wanted = (int64_t)wide_min(wanted, INT64_MAX),
                             .found.skill = NONE};
    struct arena_mark mark = arena_mark(work->scratch);
    bool finished = search_cells(&beam, work, width);
    if (beam.found.skill != NONE)
        offer_found(&beam, work, incumbent);
    arena_release(work->scratch, mark);
    if (finished && single->maximises)
        incumbent_tighten(incumbent, wide_max(dropped_damage(&beam), beam.damage_wanted - 1));
    else if (finished && dropped_damage(&beam) < single->hp)
        incumbent_tighten(incumbent, beam.last_tick + 1);
    return finished;
}
