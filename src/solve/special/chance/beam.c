/* Good play passes through few states, so those are kept exactly and the rest are left out.
 *
 * Plays compete with those that end in the same stretch of time. They are ranked by regret: the
 * damage lost against a fight in which no skill ever delays another. That is the rent lost while
 * skills stand ready, and the time left idle; see rents.h. Nothing proven rests on it. */
#include "solve/special/chance/beam.h"

#include "solve/common/heap.h"
#include "solve/special/chance/rents.h"

#include <math.h>

enum { STRETCHES_MAX = 300, CAST_WORK = 120 };

/* How much longer than its ideal an unlucky fight takes. */
#define LONGEST_FIGHT 1.4

struct beam_cast {
    int from, skill; /* a node, and the cast from it */
    int64_t time;    /* at the end of the cast */
};

struct regret_search {
    const struct state_beam *beam;
    const struct instance_fighter *player;
    struct rents rents;
    int64_t stretch;
    int stretches;
    struct beam_cast *labels;
    int label_count, label_capacity;
    struct heap heap; /* by stretch, then regret */
    struct state *state, *next;
};

/* A stretch is half a cast. A long fight repeats itself, so its start is enough. */
static void set_stretches(struct regret_search *search) {
    double mean_cast = 0;
    for (int i = 0; i < search->player->count; i++)
        mean_cast += (double)search->player->skills[i].cast / search->player->count;
    search->stretch = (int64_t)(mean_cast / 2) + 1;
    search->stretches = (int)fmin(
        LONGEST_FIGHT * search->rents.fight_time / (double)search->stretch + 1, STRETCHES_MAX);
}

/* Leaves in `next` the state after the cast from `state`. Returns its regret. */
static double play(struct regret_search *search, int number, int64_t start) {
    const struct instance *instance = search->beam->instance;
    const struct state *state = search->state;
    state_copy(instance, search->next, state);
    state_cast(instance, search->next, number, start);
    int64_t end = search->next->time;
    double regret =
        search->rents.time_price * (double)(end - state->time) - search->rents.means[number];
    for (int i = 0; i < search->player->count; i++) {
        const struct instance_skill *skill = &search->player->skills[i];
        int64_t waited = time_max(0, state_ready(state, skill) - state->time);
        int64_t waits = state_ready(search->next, skill) - end;
        regret += search->rents.of_skill[i] * (double)(end - state->time + waits - waited);
    }
    return regret;
}

static void expand(struct regret_search *search, int node, int64_t time, int64_t regret) {
    const struct instance *instance = search->beam->instance;
    state_read_key(instance, search->state, hash_index_key(search->beam->nodes, node));
    for (int i = 0; i < search->player->count && search->label_count < search->label_capacity;
         i++) {
        int64_t start = state_earliest(instance, search->state, i, instance->limit);
        if (start == NEVER)
            continue;
        double lost = fmax(-0x1p60, fmin((double)regret + play(search, i, start), 0x1p60));
        int64_t end = time + search->next->time - search->state->time;
        if (end / search->stretch > search->stretches)
            continue;
        search->labels[search->label_count] = (struct beam_cast){node, i, end};
        heap_push(&search->heap,
                  (struct heap_entry){end / search->stretch, llround(lost), search->label_count++});
    }
}

/* The node that the label reaches, or HASH_INDEX_NONE if there is no room. */
static int reach(struct regret_search *search, const struct beam_cast *label) {
    const struct state_beam *beam = search->beam;
    const struct instance *instance = beam->instance;
    state_read_key(instance, search->next, hash_index_key(beam->nodes, label->from));
    state_cast(instance, search->next, label->skill,
               state_earliest(instance, search->next, label->skill, instance->limit));
    beam->settle(beam->context, search->next);
    int64_t *key = hash_index_key(beam->nodes, beam->nodes->count);
    state_write_key(instance, search->next, key);
    return hash_index_add(beam->nodes, key);
}

/* The `count` states are shared evenly among the stretches that are left. */
static bool run(struct regret_search *search, int count) {
    const struct state_beam *beam = search->beam;
    int64_t *last_stretch = ARENA_NEW(beam->work->scratch, int64_t, beam->nodes->capacity);
    memset(last_stretch, -1, (size_t)beam->nodes->capacity * sizeof *last_stretch);
    int64_t work = (CAST_WORK + 10 * (int64_t)search->player->count) * search->player->count;
    int64_t stretch = -1;
    int room = 0;
    expand(search, 0, 0, 0);
    while (search->heap.count > 0) {
        struct heap_entry entry = heap_pop(&search->heap);
        if (entry.key > stretch) {
            stretch = entry.key;
            room = (int)(count / (search->stretches - stretch + 1));
        }
        const struct beam_cast *label = &search->labels[entry.item];
        int node = room > 0 ? reach(search, label) : HASH_INDEX_NONE;
        if (node == HASH_INDEX_NONE || last_stretch[node] == stretch)
            continue;
        last_stretch[node] = stretch;
        room--;
        count--;
        expand(search, node, label->time, entry.tie);
        if (!budget_spend(&beam->work->budget, work))
            return false;
    }
    return true;
}

bool beam_find_states(const struct state_beam *beam, int count) {
    struct arena *scratch = beam->work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    int skills = beam->instance->player.count;
    int capacity = (int)wide_min((wide)(count + 1) * skills, INT32_MAX);
    struct regret_search search = {.beam = beam,
                                   .player = &beam->instance->player,
                                   .rents = rents_find(beam->work, beam->instance, beam->survey),
                                   .state = state_new(scratch, beam->instance),
                                   .next = state_new(scratch, beam->instance),
                                   .labels = ARENA_TRY(scratch, struct beam_cast, capacity),
                                   .label_capacity = capacity,
                                   .heap = {ARENA_TRY(scratch, struct heap_entry, capacity), 0}};
    set_stretches(&search);
    bool found = search.labels && search.heap.entries && run(&search, count);
    arena_release(scratch, mark);
    return found;
}
