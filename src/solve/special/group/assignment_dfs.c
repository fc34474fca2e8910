/* While chains do not rise, order does not matter to the kills. The casts suffice exactly when the
 * hits can be shared out in a table, a row a target, in which each row kills, and takes no more
 * hits of a skill than that skill has casts.
 *
 * The search fills the rows from the smallest target up, and the last row greedily, which is exact.
 * A row stops at the kill. It is dropped when its reduced cost is more than all the casts have to
 * spare, or it leaves too little for the largest targets, or it leaves a supply of hits that has
 * failed before.
 *
 * Matchings then turn the table into casts. Where one skips a hit or a dead target, its later hits
 * move up and only get stronger.
 *
 * Cost: exponential in the number of hits. */
#include "solve/special/group/methods.h"

#include "solve/common/hungarian.h"

#include <stdlib.h>

/* The search is exponential in the hits of all chains together, so it declines more than these. */
enum { HITS_MAX = 96 };

/* Turns the steps that the decomposition allows a vector into counts to try, which are cheap. */
enum { TRIES_PER_STEP = 50 };

struct assignment {
    const struct target_group *group;
    struct work *work;
    int hit_count;
    struct hit hits[HITS_MAX]; /* of all skills, the strongest first */
    int skill_of[HITS_MAX];    /* per hit */
    int longest_chain;
    decimal *dealt;          /* per row and hit; row i is for the i-th largest target */
    wide *prices;            /* per row and hit */
    bool by_damage;          /* the prices are the hits' values */
    wide dues[MATCHING_MAX]; /* per row: no hits that kill have a lower price */
    int *cells;              /* per row and hit: the table */
    int *room;               /* per row and skill: how many more hits it may take */
    const int *counts;
    /* The memory's key: the row in hand, the casts of skills that chain, and `supply`. */
    int *key;
    int *supply; /* per hit: how many are left */
    struct nogoods failures;
    int64_t tries;
};

static size_t cell(const struct assignment *table, int row, int hit) {
    return (size_t)row * (size_t)table->hit_count + (size_t)hit;
}

static int *room_of(const struct assignment *table, int row, int hit) {
    return &table->room[row * table->group->surrogate.skill_count + table->skill_of[hit]];
}

/* False if there are too many. */
static bool list_hits(struct assignment *table) {
    const struct target_group *group = table->group;
    for (int skill = 0; skill < group->surrogate.skill_count; skill++) {
        const struct hit *hits = group->hits[group->surrogate.skills[skill].id];
        for (int at = 0; at < group_chain_length(group, skill) && hits[at].value > 0; at++) {
            if (table->hit_count == HITS_MAX)
                return false;
            table->hits[table->hit_count++] = hits[at];
            if (at == table->longest_chain)
                table->longest_chain++;
        }
    }
    qsort(table->hits, (size_t)table->hit_count, sizeof *table->hits, hit_by_strength);
    for (int hit = 0; hit < table->hit_count; hit++)
        table->skill_of[hit] = group_skill_of(group, table->hits[hit].id);
    return true;
}

/* Returns what the casts have to spare at these prices. */
static wide price_by_damage(struct assignment *table) {
    wide spare = 0;
    for (int row = 0; row < table->group->size; row++) {
        table->dues[row] = table->group->by_hp[row].hp;
        spare -= table->dues[row];
        for (int hit = 0; hit < table->hit_count && !table->by_damage; hit++)
            table->prices[cell(table, row, hit)] = table->hits[hit].value;
    }
    table->by_damage = true;
    for (int hit = 0; hit < table->hit_count; hit++)
        spare += table->hits[hit].value * table->supply[hit];
    return spare;
}

static wide price_by_multipliers(struct assignment *table, const struct multipliers *multipliers) {
    const struct aggregate *aggregate = multipliers->aggregate;
    wide spare = 0;
    table->by_damage = false;
    for (int row = 0; row < table->group->size; row++) {
        int target = table->group->by_hp[row].index;
        const int64_t *prices = multipliers_prices(multipliers, aggregate->type_of[target]);
        table->dues[row] = multipliers->dues[target];
        spare -= table->dues[row];
        for (int hit = 0; hit < table->hit_count; hit++)
            table->prices[cell(table, row, hit)] =
                prices[aggregate_level(aggregate, table->skill_of[hit], table->hits[hit].position)];
    }
    for (int skill = 0; skill < table->group->surrogate.skill_count; skill++)
        spare += multipliers_cast_value(multipliers, skill) * table->counts[skill];
    return spare;
}

struct assignment *assignment_open(const struct target_group *group, struct work *work) {
    struct assignment *table = ARENA_ZERO(work->scratch, struct assignment, 1);
    table->group = group;
    table->work = work;
    if (group->size > MATCHING_MAX || !list_hits(table))
        return NULL;
    int skills = group->surrogate.skill_count;
    table->dealt = ARENA_NEW(work->scratch, decimal, cell(table, group->size, 0));
    table->prices = ARENA_NEW(work->scratch, wide, cell(table, group->size, 0));
    table->cells = ARENA_NEW(work->scratch, int, cell(table, group->size, 0));
    table->room = ARENA_NEW(work->scratch, int, (group->size * skills));
    table->key = ARENA_ZERO(work->scratch, int, 1 + skills + table->hit_count);
    table->supply = table->key + 1 + skills;
    /* The supply of the weakest hit is left out of the key: a dead end holds for any smaller one.
     */
    size_t key_size = (size_t)(skills + table->hit_count) * sizeof(int);
    table->failures = nogoods_new(work, key_size, 1, work->scratch->cap / 4);
    for (int row = 0; row < group->size; row++)
        for (int hit = 0; hit < table->hit_count; hit++)
            table->dealt[cell(table, row, hit)] =
                group_dealt(group, table->hits[hit].damage, group->by_hp[row].index);
    return table;
}

/* Whether the hits left could kill the `size` largest targets, which get `size` hits of a cast. It
 * uses the first row's room, which must be free. */
static bool serves_largest(const struct assignment *table, int size) {
    decimal missing = 0;
    for (int row = 0; row < size; row++)
        missing += table->group->by_hp[row].hp;
    for (int skill = 0; skill < table->group->surrogate.skill_count; skill++)
        table->room[skill] = size * table->counts[skill];
    for (int hit = 0; hit < table->hit_count && missing > 0; hit++) {
        int *room = room_of(table, 0, hit);
        int count = table->supply[hit] < *room ? table->supply[hit] : *room;
        *room -= count;
        missing -= table->hits[hit].value * count;
    }
    return missing <= 0;
}

/* The most of a hit that a row can take before the target, which has `hp` left, is dead. */
static int most_of(const struct assignment *table, int row, int hit, decimal hp) {
    decimal dealt = table->dealt[cell(table, row, hit)];
    int room = *room_of(table, row, hit);
    int count = table->supply[hit] < room ? table->supply[hit] : room;
    if (dealt == 0)
        return 0;
    return dealt * count < hp ? count : (int)wide_div_up(hp, dealt);
}

/* Whether the row can still kill with the hits from `first` on, were there no limit on room. */
static bool can_finish(const struct assignment *table, int row, int first, decimal hp) {
    table->work->budget.spent += 10 + 2 * (int64_t)(table->hit_count - first);
    for (int hit = first; hit < table->hit_count && hp > 0; hit++) {
        int room = *room_of(table, row, hit);
        hp -= table->dealt[cell(table, row, hit)] *
              (table->supply[hit] < room ? table->supply[hit] : room);
    }
    return hp <= 0;
}

static enum reply fill_rows(struct assignment *table, int row, decimal spare);

/* Tries the counts of a row from `hit` on. `spare` is the price that this row and those after it
 * may use beyond the dues of the latter. */
static enum reply fill_cells(struct assignment *table, int row, int hit, decimal hp,
                             decimal spare) {
    int *cells = &table->cells[cell(table, row, hit)];
    if (hp <= 0) {
        memset(cells, 0, (size_t)(table->hit_count - hit) * sizeof *cells);
        return row == 0 ? REPLY_YES : fill_rows(table, row - 1, spare);
    }
    if (--table->tries < 0 || !budget_spend(&table->work->budget, 20))
        return REPLY_OPEN;
    if (hit == table->hit_count)
        return REPLY_NO;
    enum reply reply = REPLY_NO;
    bool fewer = true;
    for (int count = most_of(table, row, hit, hp); count >= 0 && fewer && reply == REPLY_NO;
         count--) {
        decimal hp_left = hp - table->dealt[cell(table, row, hit)] * count;
        decimal spare_left = spare - table->prices[cell(table, row, hit)] * count;
        *cells = count;
        table->supply[hit] -= count;
        *room_of(table, row, hit) -= count;
        bool finishes = can_finish(table, row, hit + 1, hp_left);
        if (finishes && spare_left >= 0)
            reply = fill_cells(table, row, hit + 1, hp_left, spare_left);
        table->supply[hit] += count;
        *room_of(table, row, hit) += count;
        /* The last row takes all it can. If another cannot finish, fewer of this hit help only by
         * leaving room for other hits of the same chain. */
        fewer = row > 0 && (finishes || group_chain_length(table->group, table->skill_of[hit]) > 1);
    }
    return reply;
}

/* Fills this row and those before it. `spare` is the price left beyond all their dues. */
static enum reply fill_rows(struct assignment *table, int row, decimal spare) {
    const struct group_target *target = &table->group->by_hp[row];
    table->work->budget.spent += 20 + 6 * (int64_t)table->hit_count * table->longest_chain;
    for (int size = 1; size <= row + 1 && size < table->longest_chain; size++)
        if (!serves_largest(table, size))
            return REPLY_NO;
    wide weakest = table->supply[table->hit_count - 1];
    table->key[0] = row;
    if (row > 0 && nogoods_rule_out(&table->failures, table->key, &weakest))
        return REPLY_NO;
    int skills = table->group->surrogate.skill_count;
    memcpy(table->room + (size_t)row * (size_t)skills, table->counts, (size_t)skills * sizeof(int));
    enum reply reply = fill_cells(table, row, 0, target->hp, spare + table->dues[row]);
    table->key[0] = row;
    if (row > 0 && reply == REPLY_NO)
        nogoods_add(&table->failures, table->key, &weakest);
    return reply;
}

enum reply assignment_find(struct assignment *table, const int *counts,
                           const struct multipliers *multipliers, int64_t steps) {
    const struct target_group *group = table->group;
    assert(!multipliers || !group->rising);
    for (int skill = 0; skill < group->surrogate.skill_count; skill++)
        table->key[1 + skill] = group_chain_length(group, skill) > 1 ? counts[skill] : 0;
    for (int hit = 0; hit < table->hit_count; hit++)
        table->supply[hit] = counts[table->skill_of[hit]];
    table->counts = counts;
    table->tries = (int64_t)wide_min((wide)steps * TRIES_PER_STEP, INT64_MAX);
    wide spare = multipliers ? price_by_multipliers(table, multipliers) : price_by_damage(table);
    return fill_rows(table, group->size - 1, spare);
}

static int row_sum(const struct assignment *table, int row, int skill) {
    int sum = 0;
    for (int hit = 0; hit < table->hit_count; hit++)
        if (table->skill_of[hit] == skill)
            sum += table->cells[cell(table, row, hit)];
    return sum;
}

static int column_sum(const struct assignment *table, int hit) {
    int sum = 0;
    for (int row = 0; row < table->group->size; row++)
        sum += table->cells[cell(table, row, hit)];
    return sum;
}

/* Takes the next cast of a skill out of the table, and writes whom it hits. A row or hit
 * that needs every one of the `casts` left must be in it; by Koenig's theorem all can be. */
static int take_cast(struct assignment *table, int skill, int casts, int *targets) {
    int64_t gains[MATCHING_MAX][MATCHING_MAX];
    int chain[MATCHING_MAX] = {0};
    bool full[MATCHING_MAX] = {0};
    struct matching matching = {.targets = table->group->size};
    for (int row = 0; row < matching.targets; row++)
        full[row] = row_sum(table, row, skill) == casts;
    for (int hit = 0; hit < table->hit_count; hit++) {
        if (table->skill_of[hit] != skill)
            continue;
        int urgent = column_sum(table, hit) == casts;
        for (int row = 0; row < matching.targets; row++)
            gains[matching.hits][row] =
                table->cells[cell(table, row, hit)] > 0 ? urgent + full[row] : 0;
        chain[matching.hits] = hit;
        matching_add(&matching, gains[matching.hits]);
    }
    int length = 0;
    for (int at = 0; at < matching.hits; at++) {
        int *count = &table->cells[cell(table, matching.picks[at], chain[at])];
        if (*count > 0) {
            --*count;
            targets[length++] = table->group->by_hp[matching.picks[at]].index;
        }
    }
    return length;
}

struct plan assignment_plan(struct assignment *table, const int *order, int length) {
    const struct target_group *group = table->group;
    int casts[HITS_MAX];
    decimal taken[MATCHING_MAX] = {0};
    struct plan plan = {0};
    memcpy(casts, table->counts, (size_t)group->surrogate.skill_count * sizeof *casts);
    for (int i = 0; i < length; i++) {
        int targets[MATCHING_MAX];
        int hits = take_cast(table, order[i], casts[order[i]]--, targets);
        group_add_cast(group, table->work->keep, &plan, taken, order[i], targets, hits);
    }
    table->work->budget.spent += 10 * (int64_t)length * (int64_t)cell(table, group->size, 0);
    return plan;
}
