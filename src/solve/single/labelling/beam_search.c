/* Plays wait in the cell where their last cast ends. Cell by cell, the most promising ones that no
 * other dominates are carried on by one cast. A play is dropped for good when its outlook shows
 * that it cannot beat the best plan. One that is only crowded out is remembered by its bound, so
 * the same pass is a beam search when it is narrow and a proof when it is wide enough.
 *
 * Cost: cells x width x moves^2. */
#include "solve/single/labelling/beam_search.h"

#include "solve/common/heap.h"
#include "solve/single/labelling/dominance.h"

enum {
    NONE = -1,
    PLAY_BYTES_MAX = 56 << 20,
    TRAIL_MAX = 1 << 21,
    CAST_WORK = 40,
    FIELD_WORK = 10,
    COARSE_FIELD_WORK = 13, /* finding a cell takes a division */
    QUEUE_WORK = 70,
    POP_WORK = 60,
    UNCACHED_POP_WORK = 260,
    CACHED_WIDTH = 500, /* the plays of a wider sweep outgrow a processor's cache */
};

/* A cast, after those of `before`. */
struct trail {
    int before, move;
};

/* What a list needs to know of a play. It stands apart, since most plays are never read again. */
struct ticket {
    int64_t bound, rank; /* on its final damage, and how promising it looks */
    int next;
};

struct sweep {
    const struct outlook *outlook;
    const struct grid *grid;
    const struct kit *kit;
    struct budget *budget;
    int width;
    char *plays;
    size_t play_size;
    struct ticket *tickets; /* per play */
    int play_count, play_capacity, spare;
    int *waiting; /* per cell: its list of plays */
    struct heap queue;
    struct rivals rivals;
    struct trail *trails;
    int trail_count, trail_capacity;
    int64_t last_tick, damage_wanted; /* for a plan to be better than all so far */
    struct trail found;               /* the best such plan; no move if there is none */
    int64_t left_out;                 /* the greatest bound of a play that was crowded out */
};

static struct play *play_at(const struct sweep *sweep, int index) {
    return (struct play *)(void *)(sweep->plays + (size_t)index * sweep->play_size);
}

static void push(const struct sweep *sweep, int *list, int index) {
    sweep->tickets[index].next = *list;
    *list = index;
}

static void leave_out(struct sweep *sweep, int index) {
    if (sweep->tickets[index].bound > sweep->left_out)
        sweep->left_out = sweep->tickets[index].bound;
}

/* Notes a plan that beats the best. False if there is no use in going on from it. */
static bool take_score(struct sweep *sweep, const struct play *play) {
    if (play->damage < sweep->damage_wanted)
        return true;
    sweep->found = (struct trail){play->trail, play->move};
    if (sweep->kit->duel->burst)
        sweep->damage_wanted = play->damage + 1;
    else
        sweep->last_tick = play->tick - 1;
    return sweep->kit->duel->burst;
}

static bool is_hopeful(const struct sweep *sweep, int index) {
    return play_at(sweep, index)->tick <= sweep->last_tick &&
           sweep->tickets[index].bound >= (wide)sweep->damage_wanted * sweep->grid->scale;
}

/* Makes the play that follows by one cast. False if it leads nowhere. */
static bool follow(struct sweep *sweep, const struct play *from, int index) {
    struct play *play = play_at(sweep, index);
    const struct kit *kit = sweep->kit;
    const struct outlook *outlook = sweep->outlook;
    play->tick = from->tick + kit_cast(kit, from->stance, play->move, play->stance);
    play->damage = from->damage + kit->moves[play->move].damage;
    if (play->tick > sweep->last_tick || !take_score(sweep, play))
        return false;
    /* All waits that outlast the fight are alike. */
    int64_t left = sweep->grid->horizon - play->tick;
    for (int i = 0; i < kit->count; i++)
        if (play->stance[i] + kit->moves[i].cast > left)
            play->stance[i] = left + 1;
    sweep->tickets[index].bound =
        play->damage * sweep->grid->scale + outlook_from(outlook, play->tick, play->stance);
    return is_hopeful(sweep, index);
}

/* The first spare play is where each new one is made; the list is never empty. */
static void carry_on(struct sweep *sweep, const struct play *from) {
    int field_work = sweep->grid->cell_ticks > 1 ? COARSE_FIELD_WORK : FIELD_WORK;
    int trail = sweep->trail_count++;
    sweep->trails[trail] = (struct trail){from->trail, from->move};
    for (uint64_t left = kit_options(sweep->kit, from->stance); left != 0; left &= left - 1) {
        budget_spend(sweep->budget, CAST_WORK + field_work * sweep->kit->width);
        int index = sweep->spare;
        struct play *play = play_at(sweep, index);
        play->trail = trail;
        play->move = __builtin_ctzll(left);
        if (!follow(sweep, from, index))
            continue;
        struct ticket *ticket = &sweep->tickets[index];
        if (ticket->next == NONE && sweep->play_count == sweep->play_capacity) {
            leave_out(sweep, index);
            continue;
        }
        sweep->spare = ticket->next;
        if (sweep->spare == NONE)
            push(sweep, &sweep->spare, sweep->play_count++);
        ticket->rank = ticket->bound - outlook_doubt(sweep->outlook, play->tick, play->stance);
        push(sweep, &sweep->waiting[grid_cell(sweep->grid, play->tick)], index);
    }
}

/* Carries on the best of a list of plays, and makes them all spare. False at a limit. */
static bool sift(struct sweep *sweep, int list) {
    struct heap *queue = &sweep->queue;
    queue->count = sweep->rivals.count = 0;
    int pop_work = sweep->width > CACHED_WIDTH ? UNCACHED_POP_WORK : POP_WORK;
    int last = list;
    for (int index = list; index != NONE; index = sweep->tickets[index].next) {
        heap_push(queue, (struct heap_entry){-sweep->tickets[index].rank, 0, index});
        last = index;
    }
    budget_spend(sweep->budget, (int64_t)QUEUE_WORK * queue->count);
    while (queue->count > 0 && sweep->rivals.count < sweep->width) {
        int index = (int)heap_pop(queue).item;
        const struct play *play = play_at(sweep, index);
        if (!budget_spend(sweep->budget, pop_work) || sweep->trail_count == sweep->trail_capacity)
            return false;
        if (is_hopeful(sweep, index) && rivals_admit(&sweep->rivals, play, sweep->budget))
            carry_on(sweep, play);
    }
    for (int i = 0; i < queue->count; i++)
        leave_out(sweep, (int)queue->entries[i].item);
    sweep->tickets[last].next = sweep->spare;
    sweep->spare = list;
    return true;
}

static bool sweep_cells(struct sweep *sweep) {
    for (int cell = 0; cell <= sweep->grid->cells; cell++)
        sweep->waiting[cell] = NONE;
    struct play *start = memset(play_at(sweep, 0), 0, sweep->play_size);
    start->trail = start->move = NONE;
    sweep->tickets[0].bound = outlook_from(sweep->outlook, 0, start->stance);
    sweep->tickets[0].rank = 0;
    push(sweep, &sweep->waiting[0], 0);
    push(sweep, &sweep->spare, 1);
    sweep->play_count = 2;
    budget_spend(sweep->budget, sweep->grid->cells);
    for (int cell = 0; cell <= sweep->grid->cells; cell++) {
        while (sweep->waiting[cell] != NONE) { /* a short cast ends in the same cell */
            int list = sweep->waiting[cell];
            sweep->waiting[cell] = NONE;
            if (!sift(sweep, list))
                return false;
        }
    }
    return true;
}

static bool take_room(struct sweep *sweep, struct work *work) {
    struct arena *scratch = work->scratch;
    wide casts = sweep->grid->cells + 1;
    for (int i = 0; i < sweep->kit->count; i++)
        casts += sweep->grid->moves[i].cast == 0 ? sweep->grid->cells + 1 : 0;
    sweep->trail_capacity = (int)wide_min(casts * sweep->width + 1, TRAIL_MAX);
    sweep->play_size = sizeof(struct play) + (size_t)sweep->kit->width * sizeof(int64_t);
    sweep->play_capacity = (int)wide_min(
        (wide)sweep->trail_capacity * sweep->kit->count + 2,
        PLAY_BYTES_MAX / (sweep->play_size + sizeof(struct ticket) + sizeof(struct heap_entry)));
    sweep->plays = arena_try(scratch, (size_t)sweep->play_capacity, sweep->play_size);
    sweep->tickets = ARENA_TRY(scratch, struct ticket, sweep->play_capacity);
    sweep->queue.entries = ARENA_TRY(scratch, struct heap_entry, sweep->play_capacity);
    sweep->trails = ARENA_TRY(scratch, struct trail, sweep->trail_capacity);
    sweep->waiting = ARENA_TRY(scratch, int, sweep->grid->cells + 1);
    return sweep->plays && sweep->tickets && sweep->queue.entries && sweep->trails &&
           sweep->waiting && rivals_open(&sweep->rivals, sweep->kit, work, sweep->width);
}

static void offer_found(const struct sweep *sweep, struct work *work, struct best *best) {
    int length = 0;
    for (struct trail at = sweep->found; at.move != NONE; at = sweep->trails[at.before])
        length++;
    int *order = ARENA_NEW(work->scratch, int, length);
    int place = length;
    for (struct trail at = sweep->found; at.move != NONE; at = sweep->trails[at.before])
        order[--place] = at.move;
    duel_offer_order(sweep->kit->duel, work, best, order, length);
}

bool sweep_run(const struct outlook *outlook, struct work *work, struct best *best, int width) {
    const struct grid *grid = outlook->grid;
    const struct duel *duel = grid->kit->duel;
    wide wanted = duel->burst ? best->score + 1 : duel->hp;
    wide last_tick = duel->burst || !best->has_plan ? NO_LIMIT : best->score - 1;
    struct sweep sweep = {.outlook = outlook,
                          .grid = grid,
                          .kit = grid->kit,
                          .budget = &work->budget,
                          .width = width,
                          .spare = NONE,
                          .last_tick = (int64_t)wide_min(grid->horizon, last_tick),
                          .damage_wanted = (int64_t)wide_min(wanted, INT64_MAX),
                          .found = {NONE, NONE}};
    struct arena_mark mark = arena_mark(work->scratch);
    bool finished = take_room(&sweep, work) && sweep_cells(&sweep);
    if (sweep.found.move != NONE)
        offer_found(&sweep, work, best);
    arena_release(work->scratch, mark);
    int64_t left_out = sweep.left_out / grid->scale;
    if (finished && duel->burst)
        duel_bound(duel, best, wide_max(left_out, sweep.damage_wanted - 1));
    else if (finished && left_out < duel->hp)
        duel_bound(duel, best, sweep.last_tick + 1);
    return finished;
}
