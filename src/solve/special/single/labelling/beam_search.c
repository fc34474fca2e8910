/* Labels wait in the cell where their last cast ends. Cell by cell, the most promising ones that no
 * other dominates are carried on by one cast. A label is dropped for good when its outlook shows
 * that it cannot beat the best plan. One that is only crowded out is remembered by its bound, so
 * the same pass is a beam search when it is narrow and a proof when it is wide enough.
 *
 * Cost: cells x width x skills^2. */
#include "solve/special/single/labelling/beam_search.h"

#include "solve/common/heap.h"
#include "solve/special/single/labelling/dominance.h"

enum {
    NONE = -1,
    LABEL_BYTES_MAX = 56 << 20,
    TRAIL_MAX = 1 << 21,
    CAST_WORK = 40,
    FIELD_WORK = 10,
    COARSE_FIELD_WORK = 13, /* finding a cell takes a division */
    QUEUE_WORK = 70,
    POP_WORK = 60,
    UNCACHED_POP_WORK = 260,
    CACHED_WIDTH = 500, /* the labels of a wider beam outgrow a processor's cache */
};

/* A cast, after those of `before`. */
struct trail {
    int before, skill;
};

/* What a list needs to know of a label. It stands apart, since most labels are never read again. */
struct label_key {
    int64_t bound, rank; /* on its final damage, and how promising it looks */
    int next;
};

struct beam {
    const struct completion *completion;
    const struct grid *grid;
    const struct state_space *space;
    struct budget *budget;
    int width;
    char *labels;
    size_t label_size;
    struct label_key *keys; /* per label */
    int label_count, label_capacity, spare;
    int *waiting; /* per cell: its list of labels */
    struct heap queue;
    struct dominance dominance;
    struct trail *trails;
    int trail_count, trail_capacity;
    int64_t last_tick, damage_wanted; /* for a plan to be better than all so far */
    struct trail found;               /* the best such plan; no skill if there is none */
    int64_t left_out;                 /* the greatest bound of a label that was crowded out */
};

static struct label *label_at(const struct beam *beam, int index) {
    return (struct label *)(void *)(beam->labels + (size_t)index * beam->label_size);
}

static void push(const struct beam *beam, int *list, int index) {
    beam->keys[index].next = *list;
    *list = index;
}

static void leave_out(struct beam *beam, int index) {
    if (beam->keys[index].bound > beam->left_out)
        beam->left_out = beam->keys[index].bound;
}

/* Notes a plan that beats the best. False if there is no use in going on from it. */
static bool take_score(struct beam *beam, const struct label *label) {
    if (label->damage < beam->damage_wanted)
        return true;
    beam->found = (struct trail){label->trail, label->skill};
    if (beam->space->single->maximises)
        beam->damage_wanted = label->damage + 1;
    else
        beam->last_tick = label->tick - 1;
    return beam->space->single->maximises;
}

static bool is_hopeful(const struct beam *beam, int index) {
    return label_at(beam, index)->tick <= beam->last_tick &&
           beam->keys[index].bound >= (wide)beam->damage_wanted * beam->grid->scale;
}

/* Makes the label that follows by one cast. False if it potentials nowhere. */
static bool follow(struct beam *beam, const struct label *from, int index) {
    struct label *label = label_at(beam, index);
    const struct state_space *space = beam->space;
    const struct completion *completion = beam->completion;
    label->tick = from->tick + space_cast(space, from->state, label->skill, label->state);
    label->damage = from->damage + space->skills[label->skill].damage;
    if (label->tick > beam->last_tick || !take_score(beam, label))
        return false;
    /* All waits that outlast the fight are alike. */
    int64_t left = beam->grid->horizon - label->tick;
    for (int i = 0; i < space->count; i++)
        if (label->state[i] + space->skills[i].cast > left)
            label->state[i] = left + 1;
    beam->keys[index].bound =
        label->damage * beam->grid->scale + completion_from(completion, label->tick, label->state);
    return is_hopeful(beam, index);
}

/* The first spare label is where each new one is made; the list is never empty. */
static void extend(struct beam *beam, const struct label *from) {
    int field_work = beam->grid->cell_ticks > 1 ? COARSE_FIELD_WORK : FIELD_WORK;
    int trail = beam->trail_count++;
    beam->trails[trail] = (struct trail){from->trail, from->skill};
    for (uint64_t left = space_options(beam->space, from->state); left != 0; left &= left - 1) {
        budget_spend(beam->budget, CAST_WORK + field_work * beam->space->width);
        int index = beam->spare;
        struct label *label = label_at(beam, index);
        label->trail = trail;
        label->skill = __builtin_ctzll(left);
        if (!follow(beam, from, index))
            continue;
        struct label_key *label_key = &beam->keys[index];
        if (label_key->next == NONE && beam->label_count == beam->label_capacity) {
            leave_out(beam, index);
            continue;
        }
        beam->spare = label_key->next;
        if (beam->spare == NONE)
            push(beam, &beam->spare, beam->label_count++);
        label_key->rank =
            label_key->bound - completion_penalty(beam->completion, label->tick, label->state);
        push(beam, &beam->waiting[grid_cell(beam->grid, label->tick)], index);
    }
}

/* Carries on the best of a list of labels, and makes them all spare. False at a limit. */
static bool sift(struct beam *beam, int list) {
    struct heap *queue = &beam->queue;
    queue->count = beam->dominance.count = 0;
    int pop_work = beam->width > CACHED_WIDTH ? UNCACHED_POP_WORK : POP_WORK;
    int last = list;
    for (int index = list; index != NONE; index = beam->keys[index].next) {
        heap_push(queue, (struct heap_entry){-beam->keys[index].rank, 0, index});
        last = index;
    }
    budget_spend(beam->budget, (int64_t)QUEUE_WORK * queue->count);
    while (queue->count > 0 && beam->dominance.count < beam->width) {
        int index = (int)heap_pop(queue).item;
        const struct label *label = label_at(beam, index);
        if (!budget_spend(beam->budget, pop_work) || beam->trail_count == beam->trail_capacity)
            return false;
        if (is_hopeful(beam, index) && dominance_admit(&beam->dominance, label, beam->budget))
            extend(beam, label);
    }
    for (int i = 0; i < queue->count; i++)
        leave_out(beam, (int)queue->entries[i].item);
    beam->keys[last].next = beam->spare;
    beam->spare = list;
    return true;
}

static bool search_cells(struct beam *beam) {
    for (int cell = 0; cell <= beam->grid->cells; cell++)
        beam->waiting[cell] = NONE;
    struct label *start = memset(label_at(beam, 0), 0, beam->label_size);
    start->trail = start->skill = NONE;
    beam->keys[0].bound = completion_from(beam->completion, 0, start->state);
    beam->keys[0].rank = 0;
    push(beam, &beam->waiting[0], 0);
    push(beam, &beam->spare, 1);
    beam->label_count = 2;
    budget_spend(beam->budget, beam->grid->cells);
    for (int cell = 0; cell <= beam->grid->cells; cell++) {
        while (beam->waiting[cell] != NONE) { /* a short cast ends in the same cell */
            int list = beam->waiting[cell];
            beam->waiting[cell] = NONE;
            if (!sift(beam, list))
                return false;
        }
    }
    return true;
}

static bool take_room(struct beam *beam, struct work *work) {
    struct arena *scratch = work->scratch;
    wide casts = beam->grid->cells + 1;
    for (int i = 0; i < beam->space->count; i++)
        casts += beam->grid->skills[i].cast == 0 ? beam->grid->cells + 1 : 0;
    beam->trail_capacity = (int)wide_min(casts * beam->width + 1, TRAIL_MAX);
    beam->label_size = sizeof(struct label) + (size_t)beam->space->width * sizeof(int64_t);
    beam->label_capacity =
        (int)wide_min((wide)beam->trail_capacity * beam->space->count + 2,
                      LABEL_BYTES_MAX / (beam->label_size + sizeof(struct label_key) +
                                         sizeof(struct heap_entry)));
    beam->labels = arena_try(scratch, (size_t)beam->label_capacity, beam->label_size);
    beam->keys = ARENA_TRY(scratch, struct label_key, beam->label_capacity);
    beam->queue.entries = ARENA_TRY(scratch, struct heap_entry, beam->label_capacity);
    beam->trails = ARENA_TRY(scratch, struct trail, beam->trail_capacity);
    beam->waiting = ARENA_TRY(scratch, int, beam->grid->cells + 1);
    return beam->labels && beam->keys && beam->queue.entries && beam->trails && beam->waiting &&
           dominance_open(&beam->dominance, beam->space, work, beam->width);
}

static void offer_found(const struct beam *beam, struct work *work, struct incumbent *incumbent) {
    int length = 0;
    for (struct trail at = beam->found; at.skill != NONE; at = beam->trails[at.before])
        length++;
    int *order = ARENA_NEW(work->scratch, int, length);
    int place = length;
    for (struct trail at = beam->found; at.skill != NONE; at = beam->trails[at.before])
        order[--place] = at.skill;
    single_offer_order(beam->space->single, work, incumbent, order, length);
}

bool label_beam_search(const struct completion *completion, struct work *work,
                       struct incumbent *incumbent, int width) {
    const struct grid *grid = completion->grid;
    const struct single *single = grid->space->single;
    wide wanted = single->maximises ? incumbent->score + 1 : single->hp;
    wide last_tick = single->maximises || !incumbent->has_plan ? NO_LIMIT : incumbent->score - 1;
    struct beam beam = {.completion = completion,
                        .grid = grid,
                        .space = grid->space,
                        .budget = &work->budget,
                        .width = width,
                        .spare = NONE,
                        .last_tick = (int64_t)wide_min(grid->horizon, last_tick),
                        .damage_wanted = (int64_t)wide_min(wanted, INT64_MAX),
                        .found = {NONE, NONE}};
    struct arena_mark mark = arena_mark(work->scratch);
    bool finished = take_room(&beam, work) && search_cells(&beam);
    if (beam.found.skill != NONE)
        offer_found(&beam, work, incumbent);
    arena_release(work->scratch, mark);
    int64_t left_out = beam.left_out / grid->scale;
    if (finished && single->maximises)
        incumbent_tighten(incumbent, wide_max(left_out, beam.damage_wanted - 1));
    else if (finished && left_out < single->hp)
        incumbent_tighten(incumbent, beam.last_tick + 1);
    return finished;
}
