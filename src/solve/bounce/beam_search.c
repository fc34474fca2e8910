/* Builds a table foe by foe. A state is the hits used so far, up to each level;
 * the last foe takes the best of what is left.
 *
 * In a table that fits, the rows' costs above their floors add up to at most the quote's slack, and
 * each level leaves the later foes the hits that they cannot do without. A state that breaks either
 * rule is dropped safely. Of the rest, the search keeps those that have spent little slack and take
 * little that the guide gives to later foes. If it had to leave out no row and no state, finding
 * nothing is a proof.
 *
 * Counts are held as offsets from the rounded guide, so the cost is foes x states x rows however
 * large they are. */
#include "solve/bounce/beam_search.h"

#include "solve/bounce/beam_layer.h"
#include "solve/bounce/pricing_exact.h"
#include "solve/common/double_double.h"

#include <stdlib.h>

enum { PAIR_WORK = 3, STATE_WORK = 70, ROW_WORK = 6, LAYER_WORK = 60 };

/* Rows that lie further from the guide are left out, so that sums of offsets fit 64 bits. */
#define OFFSET_MAX ((wide)1 << 46)

/* A foe's place in the search, and what it takes to trace a table back through it. */
struct layer {
    int foe;
    wide spread;
    int64_t *offsets;   /* per row and level: its hits up to the level, less the centre's */
    struct link *links; /* per state */
};

/* What the foes after the present one leave it and the earlier ones, up to some level. */
struct outlook {
    wide free;       /* the hits of all attacks, less the centres so far */
    wide needed;     /* by the later foes in any case */
    wide guided;     /* to the later foes, in grains */
    int64_t most;    /* free - needed */
    double expected; /* free - guided */
};

/* The present foe's rows. */
struct menu {
    int levels;
    wide centre[LEVELS_MAX];
    wide floor;
    wide fair;   /* an excess that the later foes could all afford too */
    int welcome; /* how many more rows within that are wanted */
    int count, capacity;
    int64_t *offsets;
    wide *excesses;
};

struct beam {
    const struct group *group;
    const struct quote *quote;
    const struct guide *guide;
    struct breadth breadth;
    struct work *work;
    struct layer *layers;
    struct outlook outlook[LEVELS_MAX];
    struct menu menu;
    struct frontier frontiers[2];
    bool complete; /* nothing was left out so far */
};

static int compare_layers(const void *left, const void *right) {
    const struct layer *a = left;
    const struct layer *b = right;
    if (a->spread != b->spread)
        return a->spread < b->spread ? -1 : 1;
    return a->foe - b->foe;
}

static void order_layers(struct beam *beam) {
    const struct group *group = beam->group;
    for (int foe = 0; foe < group->foe_count; foe++)
        beam->layers[foe] = (struct layer){.foe = foe, .spread = beam->guide->spreads[foe]};
    if (beam->breadth.by_spread)
        qsort(beam->layers, (size_t)group->foe_count, sizeof *beam->layers, compare_layers);
}

/* The fewest hits up to `level` with which the foe can die. */
static wide hits_needed(const struct beam *beam, const struct foe *foe, int level) {
    wide weaker = level + 1 < beam->group->levels ? foe->damage[level + 1] : 0;
    return wide_div_up(foe->hp - wide_mul(beam->quote->attacks, weaker), foe->damage[0] - weaker);
}

/* Counts a foe among the later ones (`sign` 1), or no longer (-1). */
static void count_as_later(struct beam *beam, int foe, int sign) {
    const wide *guided = &beam->guide->grains[row_start(beam->group, foe)];
    wide grains = 0;
    for (int level = 0; level < beam->group->levels; level++) {
        grains += guided[level];
        beam->outlook[level].needed += sign * hits_needed(beam, &beam->group->foes[foe], level);
        beam->outlook[level].guided += sign * grains;
    }
}

/* Rounds the running sums of a row in grains, each after adding `bias`. */
static void round_row(const wide *grains, int levels, wide bias, wide *row) {
    for (int level = 0; level < levels; level++) {
        row[level] = (bias + grains[level]) / GRAIN;
        bias += grains[level] - row[level] * GRAIN;
    }
}

static void set_centre(struct beam *beam, int foe) {
    round_row(&beam->guide->grains[row_start(beam->group, foe)], beam->group->levels, GRAIN / 2,
              beam->menu.centre);
}

static void advance_to(struct beam *beam, int foe) {
    count_as_later(beam, foe, -1);
    set_centre(beam, foe);
    wide hits = 0;
    for (int level = 0; level < beam->group->levels; level++) {
        struct outlook *outlook = &beam->outlook[level];
        hits += beam->menu.centre[level];
        outlook->free -= hits;
        wide most = outlook->free - outlook->needed;
        outlook->most = (int64_t)wide_max(INT64_MIN, wide_min(most, INT64_MAX));
        outlook->expected = wide_to_double(outlook->free * GRAIN - outlook->guided) / (double)GRAIN;
    }
}

static int take_row(void *context, const wide *row, wide cost) {
    struct menu *menu = context;
    if (menu->count == menu->capacity)
        return -1;
    int64_t *offsets = &menu->offsets[(size_t)menu->count * (size_t)menu->levels];
    wide offset = 0;
    for (int level = 0; level < menu->levels; level++) {
        offset += row[level] - menu->centre[level];
        if (offset > OFFSET_MAX || offset < -OFFSET_MAX)
            return -1;
        offsets[level] = (int64_t)offset;
    }
    menu->excesses[menu->count++] = cost - menu->floor;
    if (menu->welcome > 0 && cost - menu->floor <= menu->fair)
        menu->welcome--;
    return menu->welcome;
}

/* The blend's own rows are cheap and surround the guide, where a small foe may have no near one. */
static void take_blended_rows(struct beam *beam, int foe) {
    const struct group *group = beam->group;
    int levels = beam->menu.levels;
    for (int i = 0; i < beam->guide->table_count; i++) {
        wide row[LEVELS_MAX];
        round_row(&beam->guide->tables[i][row_start(group, foe)], levels, GRAIN - 1, row);
        wide cost = 0;
        for (int level = 0; level < levels; level++)
            cost += row[level] * beam->quote->prices[level];
        take_row(&beam->menu, row, cost);
    }
}

static void list_rows(struct beam *beam, int depth, const struct frontier *before) {
    int foe = beam->layers[depth].foe;
    const struct group *group = beam->group;
    const struct quote *quote = beam->quote;
    struct menu *menu = &beam->menu;
    wide slack = 0;
    for (int i = 0; i < before->count; i++)
        slack = wide_max(slack, quote->slack - before->states[i].excess);
    menu->floor = quote->floors[foe];
    menu->fair = wide_div(slack, (group->foe_count - depth + 1) / 2);
    menu->count = 0;
    take_blended_rows(beam, foe);
    menu->welcome = beam->breadth.rows;
    struct rows rows;
    rows_open(&rows, &group->foes[foe], group->levels, quote->prices, quote->attacks);
    struct listing listing = {menu->centre, menu->floor + slack, beam->breadth.steps, take_row,
                              menu};
    beam->complete &= walk_list(&rows, &listing, &beam->work->budget);
    budget_spend(&beam->work->budget,
                 (int64_t)group->levels * (LAYER_WORK + menu->count * ROW_WORK));
}

/* Writes the strongest row that `used` leaves to the last foe. True if it kills. */
static bool last_row(const struct beam *beam, const int64_t *used, wide *row) {
    const struct foe *foe = &beam->group->foes[beam->layers[beam->group->foe_count - 1].foe];
    wide hits = beam->quote->attacks;
    int levels = beam->group->levels;
    for (int level = levels; level-- > 0;)
        row[level] = hits = wide_min(hits, beam->outlook[level].free - used[level]);
    wide damage = 0;
    wide stronger = 0;
    for (int level = 0; level < levels; level++) {
        row[level] -= stronger;
        stronger += row[level];
        damage = wide_add(damage, wide_mul(row[level], foe->damage[level]));
    }
    return damage >= foe->hp;
}

/* Adds a row's offsets to a state's. Returns how far that strays beyond the guide, or -1 if it
 * leaves the later foes too little. */
static double add_row(const struct beam *beam, const int64_t *before, int row, int64_t *used) {
    const int64_t *offsets = &beam->menu.offsets[row_start(beam->group, row)];
    double stray = 0;
    for (int level = 0; level < beam->group->levels; level++) {
        used[level] = before[level] + offsets[level];
        if (used[level] > beam->outlook[level].most)
            return -1;
        double over = (double)used[level] - beam->outlook[level].expected;
        stray += over > 0 ? over * over : 0;
    }
    return stray;
}

/* Tries every row on every state. When `closing`, it stops at the first state that the last foe
 * can finish, and keeps no other. False if the budget ran out. */
static bool expand(struct beam *beam, const struct frontier *before, struct frontier *after,
                   bool closing) {
    const struct menu *menu = &beam->menu;
    double per_slack = 1 / wide_to_double(beam->quote->slack + 1);
    int64_t used[LEVELS_MAX];
    wide last[LEVELS_MAX];
    frontier_clear(after);
    for (int parent = 0; parent < before->count; parent++) {
        int64_t work = (int64_t)menu->count * PAIR_WORK;
        for (int row = 0; row < menu->count; row++) {
            wide excess = before->states[parent].excess + menu->excesses[row];
            if (excess > beam->quote->slack)
                continue;
            work += (int64_t)menu->levels * PAIR_WORK;
            double stray = add_row(beam, frontier_used(before, parent), row, used);
            if (stray < 0)
                continue;
            double score = stray * beam->breadth.caution + wide_to_double(excess) * per_slack;
            if (score >= after->threshold)
                continue;
            work += STATE_WORK;
            if (closing && !last_row(beam, used, last))
                continue;
            frontier_add(after, &(struct state){excess, score, {parent, row}}, used);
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

/* False without the memory. */
static bool record_layer(const struct beam *beam, struct layer *layer,
                         const struct frontier *frontier) {
    size_t cells = row_start(beam->group, beam->menu.count);
    layer->offsets = ARENA_TRY(beam->work->scratch, int64_t, cells);
    layer->links = ARENA_TRY(beam->work->scratch, struct link, frontier->count);
    if (!layer->offsets || !layer->links)
        return false;
    memcpy(layer->offsets, beam->menu.offsets, cells * sizeof *layer->offsets);
    for (int i = 0; i < frontier->count; i++)
        layer->links[i] = frontier->states[i].link;
    return true;
}

static void write_table(struct beam *beam, const struct frontier *closed, wide *table) {
    const struct group *group = beam->group;
    const struct layer *layer = &beam->layers[group->foe_count - 1];
    last_row(beam, frontier_used(closed, 0), &table[row_start(group, layer->foe)]);
    for (int state = 0; layer > beam->layers;) {
        int foe = (--layer)->foe;
        struct link link = layer->links[state];
        const int64_t *offsets = &layer->offsets[row_start(group, link.row)];
        wide *row = &table[row_start(group, foe)];
        set_centre(beam, foe);
        for (int level = 0; level < group->levels; level++)
            row[level] =
                beam->menu.centre[level] + offsets[level] - (level ? offsets[level - 1] : 0);
        state = link.parent;
    }
}

static enum finding run_layers(struct beam *beam, wide *table) {
    static const int64_t nothing[LEVELS_MAX];
    int last = beam->group->foe_count - 1;
    for (int level = 0; level < beam->group->levels; level++)
        beam->outlook[level] =
            (struct outlook){.free = beam->quote->attacks * beam->group->reach[level]};
    for (int foe = 0; foe <= last; foe++)
        count_as_later(beam, foe, 1);
    order_layers(beam);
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
    struct menu *menu = &beam->menu;
    menu->levels = group->levels;
    menu->capacity = 8 * (beam->breadth.rows + group->levels); /* unfair rows take room too */
    menu->offsets = ARENA_TRY(arena, int64_t, row_start(group, menu->capacity));
    menu->excesses = ARENA_TRY(arena, wide, menu->capacity);
    beam->layers = ARENA_NEW(arena, struct layer, group->foe_count);
    return menu->offsets && menu->excesses &&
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
    enum finding finding = take_memory(&beam) ? run_layers(&beam, table) : FOUND_NO_ROOM;
    arena_release(work->scratch, mark);
    return finding;
}
