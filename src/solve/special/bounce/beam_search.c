/* Builds a table target by target. A state is the hits used so far, up to each level;
 * the last target takes the best of what is left.
 *
 * In a table that fits, the rows' reduced costs (above their row bounds) add up to at most the
 * slack, and each level leaves the later targets the hits that they cannot do without. A state that
 * breaks either rule is dropped safely. Of the rest, the search keeps those that have spent little
 * slack and take little that the fractional solution gives to later targets. If it had to leave out
 * no row and no state, finding nothing is a proof.
 *
 * Counts are held as offsets from the rounded fractional solution, so the cost is targets x states
 * x rows however large they are. */
#include "solve/special/bounce/column_generation.h"

#include "solve/common/hash_index.h"
#include "solve/common/quickselect.h"

#include <float.h>
#include <stdlib.h>

/* A partial table is one of the layer before, and one more row. */
struct row_link {
    int parent, row;
};

struct partial_table {
    wide reduced_cost; /* its cost above the row bounds */
    double score;      /* lower is more promising */
    struct row_link link;
};

/* The best few of the partial tables that a layer of the search makes, without repeats. */
struct beam_layer {
    int width;
    struct hash_index used; /* per state, the hits up to each level; at most twice the width */
    struct partial_table *states;
    double threshold; /* a state that scores this or more is not worth adding */
    bool cut;         /* a state was dropped */
    double *scores;   /* room for choosing the best */
};

/* False without the memory. */
static bool layer_open(struct beam_layer *layer, struct arena *arena, int levels, int width) {
    *layer = (struct beam_layer){.width = width,
                                 .states = ARENA_TRY(arena, struct partial_table, 2 * width),
                                 .scores = ARENA_TRY(arena, double, 2 * width)};
    return layer->states && layer->scores &&
           hash_index_open(&layer->used, arena, levels, 2 * width);
}

static void layer_clear(struct beam_layer *layer) {
    hash_index_clear(&layer->used);
    layer->threshold = DBL_MAX;
    layer->cut = false;
}

/* Adds a state unless it is a repeat. It may be one of the layer's own, from further on. */
static void insert(struct beam_layer *layer, const struct partial_table *state,
                   const int64_t *used) {
    int next = layer->used.count;
    if (hash_index_add(&layer->used, used) == next)
        layer->states[next] = *state;
}

static double score_at(void *scores, int i) {
    return ((double *)scores)[i];
}

static void swap_scores(void *items, int i, int j) {
    double *scores = items;
    double score = scores[i];
    scores[i] = scores[j];
    scores[j] = score;
}

/* Drops all but the `width` best. */
static void layer_trim(struct beam_layer *layer) {
    int count = layer->used.count;
    if (count <= layer->width)
        return;
    for (int i = 0; i < count; i++)
        layer->scores[i] = layer->states[i].score;
    quickselect(layer->scores, count, layer->width - 1, score_at, swap_scores);
    double last = layer->scores[layer->width - 1];
    int ties = layer->width;
    for (int i = 0; i < count; i++)
        ties -= layer->states[i].score < last;
    layer->threshold = last;
    layer->cut = true;
    hash_index_clear(&layer->used);
    for (int i = 0; i < count; i++) {
        const struct partial_table *state = &layer->states[i];
        if (state->score < last || (state->score == last && ties-- > 0))
            insert(layer, state, hash_index_key(&layer->used, i));
    }
}

static void layer_add(struct beam_layer *layer, const struct partial_table *state,
                      const int64_t *used) {
    insert(layer, state, used);
    if (layer->used.count == layer->used.capacity)
        layer_trim(layer);
}

enum { PAIR_WORK = 3, STATE_WORK = 70, ROW_WORK = 6, STAGE_WORK = 60 };

/* Room for the rows that are listed, per row wanted: those that are not fair take room too. */
enum { ROOM_PER_ROW = 8 };

/* Rows further than this from the centre are left out, so that sums of offsets fit 64 bits. */
#define OFFSET_MAX ((wide)1 << 46)

/* A target's place in the search, and what it takes to trace a table back through it. */
struct beam_stage {
    int target;
    wide spread;
    int64_t *offsets;       /* per row and level: its hits up to the level, less the centre's */
    struct row_link *links; /* per state */
};

/* What the targets after the present one leave it and the earlier ones, up to some level. */
struct capacity {
    wide free;       /* the hits of all attacks, less the centres so far */
    wide needed;     /* by the later targets in any case */
    wide planned;    /* to the later targets, in grains */
    int64_t most;    /* free - needed */
    double expected; /* free - planned */
};

/* The present target's rows. */
struct candidates {
    int levels;
    wide centre[LEVELS_MAX];
    wide row_bound;
    wide fair;   /* a reduced cost that the later targets could all afford too */
    int welcome; /* how many more rows within that are wanted */
    int count, capacity;
    int64_t *offsets;
    wide *reduced_costs;
};

struct table_beam {
    const struct bounce_instance *instance;
    const struct bounce_dual *dual;
    const struct fractional *fractional;
    struct breadth breadth;
    struct work *work;
    struct beam_stage *stages;
    struct capacity capacity[LEVELS_MAX];
    struct candidates candidates;
    struct beam_layer layers[2];
    bool complete; /* nothing was left out so far */
};

static int compare_stages(const void *left, const void *right) {
    const struct beam_stage *a = left;
    const struct beam_stage *b = right;
    if (a->spread != b->spread)
        return a->spread < b->spread ? -1 : 1;
    return a->target - b->target;
}

static void order_stages(struct table_beam *beam) {
    const struct bounce_instance *instance = beam->instance;
    for (int target = 0; target < instance->target_count; target++)
        beam->stages[target] =
            (struct beam_stage){.target = target, .spread = beam->fractional->spreads[target]};
    if (beam->breadth.by_spread)
        qsort(beam->stages, (size_t)instance->target_count, sizeof *beam->stages, compare_stages);
}

/* The fewest hits up to `level` with which the target can die. */
static wide hits_needed(const struct table_beam *beam, const struct bounce_target *target,
                        int level) {
    wide weaker = level + 1 < beam->instance->levels ? target->damage[level + 1] : 0;
    return wide_div_up(target->hp - wide_mul(beam->dual->attacks, weaker),
                       target->damage[0] - weaker);
}

/* Counts a target among the later ones (`sign` 1), or no longer (-1). */
static void count_as_later(struct table_beam *beam, int target, int sign) {
    const wide *planned = &beam->fractional->grains[row_start(beam->instance, target)];
    wide grains = 0;
    for (int level = 0; level < beam->instance->levels; level++) {
        grains += planned[level];
        beam->capacity[level].needed +=
            sign * hits_needed(beam, &beam->instance->targets[target], level);
        beam->capacity[level].planned += sign * grains;
    }
}

/* Rounds the running sums of the target's fractional row. */
static void set_centre(struct table_beam *beam, int target) {
    const wide *grains = &beam->fractional->grains[row_start(beam->instance, target)];
    wide rest = GRAIN / 2;
    for (int level = 0; level < beam->instance->levels; level++) {
        beam->candidates.centre[level] = (rest + grains[level]) / GRAIN;
        rest = (rest + grains[level]) % GRAIN;
    }
}

static void advance_to(struct table_beam *beam, int target) {
    count_as_later(beam, target, -1);
    set_centre(beam, target);
    wide hits = 0;
    for (int level = 0; level < beam->instance->levels; level++) {
        struct capacity *capacity = &beam->capacity[level];
        hits += beam->candidates.centre[level];
        capacity->free -= hits;
        wide most = capacity->free - capacity->needed;
        capacity->most = (int64_t)wide_max(INT64_MIN, wide_min(most, INT64_MAX));
        capacity->expected =
            wide_to_double(capacity->free * GRAIN - capacity->planned) / (double)GRAIN;
    }
}

static int take_row(void *context, const wide *row, wide cost) {
    struct candidates *candidates = context;
    if (candidates->count == candidates->capacity)
        return -1;
    int64_t *offsets = &candidates->offsets[(size_t)candidates->count * (size_t)candidates->levels];
    wide offset = 0;
    for (int level = 0; level < candidates->levels; level++) {
        offset += row[level] - candidates->centre[level];
        if (offset > OFFSET_MAX || offset < -OFFSET_MAX)
            return -1;
        offsets[level] = (int64_t)offset;
    }
    assert(cost >= candidates->row_bound);
    candidates->reduced_costs[candidates->count++] = cost - candidates->row_bound;
    if (candidates->welcome > 0 && cost - candidates->row_bound <= candidates->fair)
        candidates->welcome--;
    return candidates->welcome;
}

static void list_rows(struct table_beam *beam, int depth, const struct beam_layer *before) {
    int target = beam->stages[depth].target;
    const struct bounce_instance *instance = beam->instance;
    const struct bounce_dual *dual = beam->dual;
    struct candidates *candidates = &beam->candidates;
    wide slack = 0;
    for (int i = 0; i < before->used.count; i++)
        slack = wide_max(slack, dual->slack - before->states[i].reduced_cost);
    candidates->row_bound = dual->row_bounds[target];
    candidates->fair = wide_div(slack, (instance->target_count - depth + 1) / 2);
    candidates->count = 0;

    candidates->welcome = beam->breadth.rows;
    struct subproblem subproblem;
    subproblem_open(&subproblem, &instance->targets[target], instance->levels, dual->prices,
                    dual->attacks);
    struct row_listing listing = {candidates->centre, candidates->row_bound + slack,
                                  beam->breadth.steps, take_row, candidates};
    beam->complete &= subproblem_list_rows(&subproblem, &listing, &beam->work->budget);
    budget_spend(&beam->work->budget,
                 (int64_t)instance->levels * (STAGE_WORK + candidates->count * ROW_WORK));
}

/* Writes the strongest row that `used` leaves to the last target. True if it kills. */
static bool last_row(const struct table_beam *beam, const int64_t *used, wide *row) {
    const struct bounce_target *target =
        &beam->instance->targets[beam->stages[beam->instance->target_count - 1].target];
    wide hits = beam->dual->attacks;
    int levels = beam->instance->levels;
    for (int level = levels; level-- > 0;) {
        hits = wide_min(hits, beam->capacity[level].free - used[level]);
        row[level] = hits;
    }
    wide damage = 0;
    wide stronger = 0;
    for (int level = 0; level < levels; level++) {
        row[level] -= stronger;
        stronger += row[level];
        damage = wide_add(damage, wide_mul(row[level], target->damage[level]));
    }
    return damage >= target->hp;
}

/* Adds a row's offsets to a state's. Returns how far that strays beyond the fractional solution, or
 * -1 if it leaves the later targets too little. */
static double add_row(const struct table_beam *beam, const int64_t *before, int row,
                      int64_t *used) {
    const int64_t *offsets = &beam->candidates.offsets[row_start(beam->instance, row)];
    double stray = 0;
    for (int level = 0; level < beam->instance->levels; level++) {
        used[level] = before[level] + offsets[level];
        if (used[level] > beam->capacity[level].most)
            return -1;
        double over = (double)used[level] - beam->capacity[level].expected;
        stray += over > 0 ? over * over : 0;
    }
    return stray;
}

/* Tries every row on every state. When `closing`, it stops at the first state that the last target
 * can finish, and keeps no other. False if the budget ran out. */
static bool expand(struct table_beam *beam, const struct beam_layer *before,
                   struct beam_layer *after, bool closing) {
    const struct candidates *candidates = &beam->candidates;
    double per_slack = 1 / wide_to_double(beam->dual->slack + 1);
    int64_t used[LEVELS_MAX] = {0};
    wide last[LEVELS_MAX];
    layer_clear(after);
    for (int parent = 0; parent < before->used.count; parent++) {
        int64_t work = (int64_t)candidates->count * PAIR_WORK;
        for (int row = 0; row < candidates->count; row++) {
            wide reduced_cost =
                before->states[parent].reduced_cost + candidates->reduced_costs[row];
            if (reduced_cost > beam->dual->slack)
                continue;
            work += (int64_t)candidates->levels * PAIR_WORK;
            double stray = add_row(beam, hash_index_key(&before->used, parent), row, used);
            if (stray < 0)
                continue;
            double score = stray * beam->breadth.caution + wide_to_double(reduced_cost) * per_slack;
            if (score >= after->threshold)
                continue;
            work += STATE_WORK;
            if (closing && !last_row(beam, used, last))
                continue;
            layer_add(after, &(struct partial_table){reduced_cost, score, {parent, row}}, used);
            if (closing)
                return true;
        }
        if (!budget_spend(&beam->work->budget, work))
            return false;
    }
    layer_trim(after);
    beam->complete &= !after->cut;
    return true;
}

/* False without the memory. */
static bool record_stage(const struct table_beam *beam, struct beam_stage *stage,
                         const struct beam_layer *layer) {
    size_t cells = row_start(beam->instance, beam->candidates.count);
    stage->offsets = ARENA_TRY(beam->work->scratch, int64_t, cells);
    stage->links = ARENA_TRY(beam->work->scratch, struct row_link, layer->used.count);
    if (!stage->offsets || !stage->links)
        return false;
    memcpy(stage->offsets, beam->candidates.offsets, cells * sizeof *stage->offsets);
    for (int i = 0; i < layer->used.count; i++)
        stage->links[i] = layer->states[i].link;
    return true;
}

static void write_table(struct table_beam *beam, const struct beam_layer *closed, wide *table) {
    const struct bounce_instance *instance = beam->instance;
    const struct beam_stage *stage = &beam->stages[instance->target_count - 1];
    last_row(beam, hash_index_key(&closed->used, 0), &table[row_start(instance, stage->target)]);
    for (int state = 0; stage > beam->stages;) {
        int target = (--stage)->target;
        struct row_link link = stage->links[state];
        const int64_t *offsets = &stage->offsets[row_start(instance, link.row)];
        wide *row = &table[row_start(instance, target)];
        set_centre(beam, target);
        for (int level = 0; level < instance->levels; level++)
            row[level] =
                beam->candidates.centre[level] + offsets[level] - (level ? offsets[level - 1] : 0);
        state = link.parent;
    }
}

static enum beam_finding run_stages(struct table_beam *beam, wide *table) {
    static const int64_t nothing[LEVELS_MAX];
    int last = beam->instance->target_count - 1;
    for (int level = 0; level < beam->instance->levels; level++)
        beam->capacity[level] =
            (struct capacity){.free = beam->dual->attacks * beam->instance->reach[level]};
    for (int target = 0; target <= last; target++)
        count_as_later(beam, target, 1);
    order_stages(beam);
    layer_clear(&beam->layers[0]);
    layer_add(&beam->layers[0], &(struct partial_table){0}, nothing);
    for (int depth = 0; depth < last; depth++) {
        const struct beam_layer *before = &beam->layers[depth % 2];
        struct beam_layer *after = &beam->layers[(depth + 1) % 2];
        advance_to(beam, beam->stages[depth].target);
        list_rows(beam, depth, before);
        if (!expand(beam, before, after, depth + 1 == last) ||
            !record_stage(beam, &beam->stages[depth], after))
            return FOUND_NO_ROOM;
        if (after->used.count == 0)
            return beam->complete ? FOUND_NONE_EXISTS : FOUND_NOTHING;
    }
    write_table(beam, &beam->layers[last % 2], table);
    return FOUND_TABLE;
}

static bool take_memory(struct table_beam *beam) {
    struct arena *arena = beam->work->scratch;
    const struct bounce_instance *instance = beam->instance;
    struct candidates *candidates = &beam->candidates;
    candidates->levels = instance->levels;
    candidates->capacity = ROOM_PER_ROW * (beam->breadth.rows + instance->levels);
    candidates->offsets = ARENA_TRY(arena, int64_t, row_start(instance, candidates->capacity));
    candidates->reduced_costs = ARENA_TRY(arena, wide, candidates->capacity);
    beam->stages = ARENA_NEW(arena, struct beam_stage, instance->target_count);
    return candidates->offsets && candidates->reduced_costs &&
           layer_open(&beam->layers[0], arena, instance->levels, beam->breadth.states) &&
           layer_open(&beam->layers[1], arena, instance->levels, beam->breadth.states);
}

enum beam_finding bounce_beam_search(const struct bounce_instance *instance,
                                     const struct bounce_dual *dual,
                                     const struct fractional *fractional, struct breadth breadth,
                                     struct work *work, wide *table) {
    struct table_beam beam = {.instance = instance,
                              .dual = dual,
                              .fractional = fractional,
                              .breadth = breadth,
                              .work = work,
                              .complete = true};
    struct arena_mark mark = arena_mark(work->scratch);
    enum beam_finding finding = take_memory(&beam) ? run_stages(&beam, table) : FOUND_NO_ROOM;
    arena_release(work->scratch, mark);
    return finding;
}
