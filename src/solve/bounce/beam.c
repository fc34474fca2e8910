/* Builds a table foe by foe. A state is the hits used so far, up to each level; the last foe takes
 * the best of what is left.
 *
 * In a table that fits, the rows' costs above their floors add up to at most the quote's slack, and
 * each level leaves the later foes the hits that they cannot do without. A state that breaks either
 * rule is dropped safely. Of the rest, the search keeps those that have spent little slack and stay
 * near the guide. If it had to leave out no row and no state, finding nothing is a proof.
 *
 * Counts are held as offsets from the rounded guide, so the cost is foes x states x rows however
 * large they are. */
#include "solve/bounce/beam.h"

#include "solve/bounce/frontier.h"
#include "solve/bounce/precise.h"
#include "solve/bounce/rows.h"

#include <stdlib.h>

enum { PAIR_WORK = 3, STATE_WORK = 30, ROWS_PER_WANTED = 8, ROWS_EXTRA = 32 };

/* Rows that lie further from the guide are left out, so that sums of offsets fit 64 bits. */
#define OFFSET_MAX ((wide)1 << 46)

/* A foe's part in the search. */
struct layer {
    int foe;
    double give;
    int row_count;
    int64_t *offsets;   /* per row and level: its hits up to the level, less the centre's */
    struct link *links; /* per state */
};

/* What the foes after the present one leave it and the earlier ones, up to some level. */
struct outlook {
    wide free;   /* the hits of all attacks, less the centres so far */
    wide needed; /* by the later foes in any case */
    wide guided; /* to the later foes, in grains */
    double give; /* of the later foes */
    /* The same, as the inner loop needs it: */
    int64_t most;
    double expected, weight;
};

struct beam {
    const struct group *group;
    const struct quote *quote;
    const struct guide *guide;
    struct breadth breadth;
    struct work *work;
    struct layer *layers;
    struct outlook outlook[LEVELS_MAX];
    struct frontier frontiers[2];
    bool complete; /* nothing was left out so far */

    /* The present foe's rows. */
    wide centre[LEVELS_MAX];
    wide floor;
    wide fair; /* a row is welcome if its excess is at most this */
    int row_count, row_capacity, welcome;
    int64_t *offsets;
    wide *excesses;
};

static int compare_layers(const void *left, const void *right) {
    const struct layer *a = left;
    const struct layer *b = right;
    if (a->give != b->give)
        return a->give < b->give ? -1 : 1;
    return a->foe - b->foe;
}

static void order_layers(struct beam *beam) {
    const struct group *group = beam->group;
    for (int foe = 0; foe < group->foe_count; foe++) {
        beam->layers[foe] = (struct layer){.foe = foe};
        for (int level = 0; level < group->levels; level++)
            beam->layers[foe].give += beam->guide->give[row_start(group, foe) + (size_t)level];
    }
    if (beam->breadth.by_give)
        qsort(beam->layers, (size_t)group->foe_count, sizeof *beam->layers, compare_layers);
}

/* The fewest hits up to `level` with which the foe can die. */
static wide hits_needed(const struct beam *beam, const struct foe *foe, int level) {
    wide weaker = level + 1 < beam->group->levels ? foe->damage[level + 1] : 0;
    return wide_div_up(foe->hp - wide_mul(beam->quote->attacks, weaker), foe->damage[0] - weaker);
}

/* Counts a foe among the later ones (`sign` 1), or no longer (-1). */
static void count_as_later(struct beam *beam, int foe, int sign) {
    size_t start = row_start(beam->group, foe);
    wide grains = 0;
    for (int level = 0; level < beam->group->levels; level++) {
        struct outlook *outlook = &beam->outlook[level];
        grains += beam->guide->grains[start + (size_t)level];
        outlook->needed += sign * hits_needed(beam, &beam->group->foes[foe], level);
        outlook->guided += sign * grains;
        outlook->give += sign * beam->guide->give[start + (size_t)level];
    }
}

static void set_centre(struct beam *beam, int foe) {
    const wide *grains = &beam->guide->grains[row_start(beam->group, foe)];
    for (int level = 0; level < beam->group->levels; level++)
        beam->centre[level] = (grains[level] + GRAIN / 2) / GRAIN;
}

static void advance_to(struct beam *beam, int foe) {
    count_as_later(beam, foe, -1);
    set_centre(beam, foe);
    wide hits = 0;
    for (int level = 0; level < beam->group->levels; level++) {
        struct outlook *outlook = &beam->outlook[level];
        hits += beam->centre[level];
        outlook->free -= hits;
        wide most = outlook->free - outlook->needed;
        outlook->most = (int64_t)wide_max(INT64_MIN, wide_min(most, INT64_MAX));
        outlook->expected = wide_to_double(outlook->free * GRAIN - outlook->guided) / (double)GRAIN;
        outlook->weight = 1 / ((outlook->give > 0 ? outlook->give : 0) + 1);
    }
}

static int take_row(void *context, const wide *row, wide cost) {
    struct beam *beam = context;
    if (beam->row_count == beam->row_capacity)
        return -1;
    int64_t *offsets = &beam->offsets[row_start(beam->group, beam->row_count)];
    wide offset = 0;
    for (int level = 0; level < beam->group->levels; level++) {
        offset += row[level] - beam->centre[level];
        if (offset > OFFSET_MAX || offset < -OFFSET_MAX)
            return -1;
        offsets[level] = (int64_t)offset;
    }
    beam->excesses[beam->row_count++] = cost - beam->floor;
    if (beam->welcome > 0 && cost - beam->floor <= beam->fair)
        beam->welcome--;
    return beam->welcome;
}

static void list_rows(struct beam *beam, int depth, const struct frontier *before) {
    const struct group *group = beam->group;
    const struct quote *quote = beam->quote;
    int foe = beam->layers[depth].foe;
    wide slack = 0;
    for (int i = 0; i < before->count; i++)
        slack = wide_max(slack, quote->slack - before->states[i].excess);
    beam->floor = quote->floors[foe];
    beam->fair = wide_div(slack, (group->foe_count - depth + 1) / 2);
    beam->row_count = 0;
    beam->welcome = beam->breadth.rows;
    struct rows rows;
    rows_open(&rows, &group->foes[foe], group->levels, quote->prices, quote->attacks);
    struct listing listing = {beam->centre, beam->floor + slack, beam->breadth.steps, take_row,
                              beam};
    beam->complete &= rows_list(&rows, &listing, &beam->work->budget);
}

/* Writes the strongest row that `used` leaves to the last foe. True if it kills. */
static bool last_row(const struct beam *beam, const int64_t *used, wide *row) {
    const struct foe *foe = &beam->group->foes[beam->layers[beam->group->foe_count - 1].foe];
    wide hits = beam->quote->attacks;
    for (int level = beam->group->levels - 1; level >= 0; level--)
        row[level] = hits = wide_min(hits, beam->outlook[level].free - used[level]);
    wide damage = 0;
    for (int level = beam->group->levels - 1; level >= 0; level--) {
        row[level] -= level > 0 ? row[level - 1] : 0;
        damage = wide_add(damage, wide_mul(row[level], foe->damage[level]));
    }
    return damage >= foe->hp;
}

/* Adds a row's offsets to a state's. Returns how far that strays beyond the guide, or -1 if it
 * leaves the later foes too little. */
static double add_row(const struct beam *beam, const int64_t *before, int row, int64_t *used) {
    const int64_t *offsets = &beam->offsets[row_start(beam->group, row)];
    double stray = 0;
    for (int level = 0; level < beam->group->levels; level++) {
        const struct outlook *outlook = &beam->outlook[level];
        used[level] = before[level] + offsets[level];
        if (used[level] > outlook->most)
            return -1;
        double over = ((double)used[level] - outlook->expected) * outlook->weight;
        stray += over > 0 ? over * over : 0;
    }
    return stray;
}

/* Tries every row on every state. At the last foe but one, it stops at the first state that the
 * last foe can finish, and keeps no other. False if the budget ran out. */
static bool expand(struct beam *beam, const struct frontier *before, struct frontier *after,
                   bool closing) {
    double per_slack = 1 / wide_to_double(beam->quote->slack + 1);
    int64_t used[LEVELS_MAX];
    wide last[LEVELS_MAX];
    frontier_clear(after);
    for (int parent = 0; parent < before->count; parent++) {
        int64_t work = (int64_t)beam->row_count * PAIR_WORK;
        for (int row = 0; row < beam->row_count; row++) {
            struct state state = {.excess = before->states[parent].excess + beam->excesses[row],
                                  .link = {parent, row}};
            if (state.excess > beam->quote->slack)
                continue;
            work += (int64_t)beam->group->levels * PAIR_WORK;
            double stray = add_row(beam, frontier_used(before, parent), row, used);
            if (stray < 0)
                continue;
            state.score = stray + wide_to_double(state.excess) * per_slack;
            work += state.score < after->threshold ? STATE_WORK : 0;
            if (closing && !last_row(beam, used, last))
                continue;
            frontier_add(after, &state, used);
            if (closing)
                return true;
        }
        if (!budget_spend(&beam->work->budget, work))
            return false;
    }
    frontier_trim(after);
    beam->complete &= !after->cut;
    return true;
}

/* Keeps what write_table needs of a layer. False without the memory. */
static bool record_layer(const struct beam *beam, struct layer *layer,
                         const struct frontier *frontier) {
    size_t cells = row_start(beam->group, beam->row_count);
    layer->offsets = ARENA_TRY(beam->work->scratch, int64_t, cells);
    layer->links = ARENA_TRY(beam->work->scratch, struct link, frontier->count);
    if (!layer->offsets || !layer->links)
        return false;
    memcpy(layer->offsets, beam->offsets, cells * sizeof *layer->offsets);
    for (int i = 0; i < frontier->count; i++)
        layer->links[i] = frontier->states[i].link;
    return true;
}

static void write_table(struct beam *beam, const struct frontier *closed, wide *table) {
    const struct group *group = beam->group;
    const struct layer *layer = &beam->layers[group->foe_count - 1];
    last_row(beam, frontier_used(closed, 0), &table[row_start(group, layer->foe)]);
    for (int state = 0; layer > beam->layers;) {
        layer--;
        const int64_t *offsets = &layer->offsets[row_start(group, layer->links[state].row)];
        wide *row = &table[row_start(group, layer->foe)];
        set_centre(beam, layer->foe);
        for (int level = 0; level < group->levels; level++)
            row[level] = beam->centre[level] + offsets[level] - (level ? offsets[level - 1] : 0);
        state = layer->links[state].parent;
    }
}

static enum finding run_layers(struct beam *beam, wide *table) {
    static const int64_t nothing[LEVELS_MAX];
    int last = beam->group->foe_count - 1;
    frontier_clear(&beam->frontiers[0]);
    frontier_add(&beam->frontiers[0], &(struct state){0}, nothing);
    for (int depth = 0; depth < last; depth++) {
        const struct frontier *before = &beam->frontiers[depth % 2];
        struct frontier *after = &beam->frontiers[(depth + 1) % 2];
        advance_to(beam, beam->layers[depth].foe);
        list_rows(beam, depth, before);
        if (!expand(beam, before, after, depth + 1 == last) ||
            !record_layer(beam, &beam->layers[depth], after))
            return FOUND_NO_ROOM;
        if (after->count == 0)
            return beam->complete ? FOUND_NONE_EXISTS : FOUND_NOTHING;
    }
    write_table(beam, &beam->frontiers[last % 2], table);
    return FOUND_TABLE;
}

static bool take_memory(struct beam *beam) {
    struct arena *arena = beam->work->scratch;
    const struct group *group = beam->group;
    beam->row_capacity = beam->breadth.rows * ROWS_PER_WANTED + ROWS_EXTRA;
    beam->layers = ARENA_NEW(arena, struct layer, group->foe_count);
    beam->offsets = ARENA_TRY(arena, int64_t, row_start(group, beam->row_capacity));
    beam->excesses = ARENA_TRY(arena, wide, beam->row_capacity);
    return beam->offsets && beam->excesses &&
           frontier_open(&beam->frontiers[0], arena, group->levels, beam->breadth.states) &&
           frontier_open(&beam->frontiers[1], arena, group->levels, beam->breadth.states);
}

enum finding beam_search(const struct group *group, const struct quote *quote,
                         const struct guide *guide, struct breadth breadth, struct work *work,
                         wide *table) {
    struct beam beam = {.group = group,
                        .quote = quote,
                        .guide = guide,
                        .breadth = breadth,
                        .work = work,
                        .complete = true};
    struct arena_mark mark = arena_mark(work->scratch);
    enum finding finding = FOUND_NO_ROOM;
    if (take_memory(&beam)) {
        order_layers(&beam);
        for (int level = 0; level < group->levels; level++)
            beam.outlook[level].free = quote->attacks * group->reach[level];
        for (int foe = 0; foe < group->foe_count; foe++)
            count_as_later(&beam, foe, 1);
        finding = run_layers(&beam, table);
    }
    arena_release(work->scratch, mark);
    return finding;
}
