/* While chains do not rise, order does not matter to the kills. The casts suffice exactly when the
 * hits can be shared out in a table, a row a foe, in which each row kills, and takes no more hits
 * of a move than that move has casts.
 *
 * The search fills the rows from the smallest foe up, and the last row greedily, which is exact. A
 * row stops at the kill. It is dropped when it wastes more value than all the casts have to spare,
 * or leaves too little for the largest foes, or leaves hits that have failed before. Where
 * the steps run out first, trade.h may still find a table.
 *
 * Cost: exponential in the number of hits. */
#include "solve/group/assignment_dfs.h"

#include "solve/common/hungarian.h"
#include "solve/group/assignment_local_search.h"
#include "solve/group/deal.h"

#include <stdlib.h>

enum { HITS_MAX = 96, TRIES_PER_STEP = 50, TRADE_WORK_PER_STEP = 1000 };

struct table {
    const struct pack *pack;
    struct work *work;
    int hit_count;
    struct hit hits[HITS_MAX]; /* of all moves, the strongest first */
    int move_of[HITS_MAX];     /* per hit */
    int longest_chain;
    decimal hit_shares[HITS_MAX]; /* per hit: its part of a cast's value */
    decimal *row_shares;          /* per row and move: the foe's part, which is lost with its row */
    decimal *dealt;               /* per row and hit; row i is for the foe of i-th greatest need */
    int *cells;                   /* per row and hit: the table */
    int *room;                    /* per row and move: how many more hits it may take */
    const int *counts;
    /* The memory's key: the row in hand, the casts of moves that chain, and `supply`. */
    int *key;
    int *supply; /* per hit: how many are left */
    struct memo failures;
    int64_t tries;
};

static size_t cell(const struct table *table, int row, int hit) {
    return (size_t)row * (size_t)table->hit_count + (size_t)hit;
}

static int *room_of(const struct table *table, int row, int hit) {
    return &table->room[row * table->pack->duel.move_count + table->move_of[hit]];
}

/* False if there are too many. */
static bool list_hits(struct table *table) {
    const struct pack *pack = table->pack;
    for (int move = 0; move < pack->duel.move_count; move++) {
        const struct hit *hits = pack->hits[pack->duel.moves[move].skill];
        for (int at = 0; at < pack_chain_length(pack, move) && hits[at].value > 0; at++) {
            if (table->hit_count == HITS_MAX)
                return false;
            table->hits[table->hit_count++] = hits[at];
            table->longest_chain += at == table->longest_chain;
        }
    }
    qsort(table->hits, (size_t)table->hit_count, sizeof *table->hits, hit_by_strength);
    for (int hit = 0; hit < table->hit_count; hit++)
        while (pack->duel.moves[table->move_of[hit]].skill != table->hits[hit].skill)
            table->move_of[hit]++;
    return true;
}

/* Splits each move's value between its hits and the foes. */
static void share_values(struct table *table) {
    const struct pack *pack = table->pack;
    int moves = pack->duel.move_count;
    table->row_shares = ARENA_ZERO(table->work->scratch, decimal, (pack->size * moves));
    for (int hit = 0; hit < table->hit_count; hit++)
        table->hit_shares[hit] = table->hits[hit].value;
    for (int move = 0; move < moves && pack_is_matched(pack); move++) {
        struct best_cast cast = pack_best_cast(pack, pack->duel.moves[move].skill, pack->size);
        for (int hit = 0, at = 0; hit < table->hit_count; hit++)
            if (table->move_of[hit] == move)
                table->hit_shares[hit] = cast.hit_shares[at++];
        for (int row = 0; row < pack->size; row++)
            table->row_shares[row * moves + move] = cast.foe_shares[row];
    }
}

/* A foe's need, less its share of the casts: what the shares of its hits must come to. */
static decimal row_need(const struct table *table, int row) {
    int moves = table->pack->duel.move_count;
    decimal need = table->pack->by_need[row].need;
    for (int move = 0; move < moves; move++)
        need -= table->row_shares[row * moves + move] * table->counts[move];
    return wide_max(need, 0);
}

struct table *table_open(const struct pack *pack, struct work *work) {
    struct table *table = ARENA_ZERO(work->scratch, struct table, 1);
    table->pack = pack;
    table->work = work;
    if (pack->size > FOES_MAX || !list_hits(table))
        return NULL;
    int moves = pack->duel.move_count;
    table->dealt = ARENA_NEW(work->scratch, decimal, cell(table, pack->size, 0));
    table->cells = ARENA_NEW(work->scratch, int, cell(table, pack->size, 0));
    table->room = ARENA_NEW(work->scratch, int, (pack->size * moves));
    table->key = ARENA_ZERO(work->scratch, int, 1 + moves + table->hit_count);
    table->supply = table->key + 1 + moves;
    /* The supply of the weakest hit is the reserve, not part of the key. */
    size_t key_size = (size_t)(moves + table->hit_count) * sizeof(int);
    table->failures = memo_new(work, key_size, 1, work->scratch->cap / 4);
    for (int row = 0; row < pack->size; row++)
        for (int hit = 0; hit < table->hit_count; hit++)
            table->dealt[cell(table, row, hit)] =
                pack_dealt(pack, table->hits[hit].damage, pack->by_need[row].target);
    share_values(table);
    return table;
}

/* Whether the hits left could kill the `size` largest foes, which get `size` hits of a cast. It
 * uses the first row's room, which must be free. */
static bool serves_largest(const struct table *table, int size) {
    decimal missing = 0;
    for (int row = 0; row < size; row++)
        missing += table->pack->by_need[row].need;
    for (int move = 0; move < table->pack->duel.move_count; move++)
        table->room[move] = size * table->counts[move];
    for (int hit = 0; hit < table->hit_count && missing > 0; hit++) {
        int *room = room_of(table, 0, hit);
        int count = table->supply[hit] < *room ? table->supply[hit] : *room;
        *room -= count;
        missing -= table->hits[hit].value * count;
    }
    return missing <= 0;
}

/* The most of a hit that a row can take before the foe, which has `hp` left, is dead. */
static int most_of(const struct table *table, int row, int hit, decimal hp) {
    decimal dealt = table->dealt[cell(table, row, hit)];
    int room = *room_of(table, row, hit);
    int count = table->supply[hit] < room ? table->supply[hit] : room;
    if (dealt == 0)
        return 0;
    return dealt * count < hp ? count : (int)wide_div_up(hp, dealt);
}

/* Whether the row can still kill with the hits from `first` on, were there no limit on room. */
static bool can_finish(const struct table *table, int row, int first, decimal hp) {
    table->work->budget.spent += 10 + 2 * (int64_t)(table->hit_count - first);
    for (int hit = first; hit < table->hit_count && hp > 0; hit++) {
        int room = *room_of(table, row, hit);
        hp -= table->dealt[cell(table, row, hit)] *
              (table->supply[hit] < room ? table->supply[hit] : room);
    }
    return hp <= 0;
}

static enum reply fill_rows(struct table *table, int row, decimal spare);

/* Tries the counts of a row from `hit` on. `spare` is the value that this row and those after it
 * may use beyond the needs of the latter. */
static enum reply fill_cells(struct table *table, int row, int hit, decimal hp, decimal spare) {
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
        decimal spare_left = spare - table->hit_shares[hit] * count;
        *cells = count;
        table->supply[hit] -= count;
        *room_of(table, row, hit) -= count;
        bool finishes = can_finish(table, row, hit + 1, hp_left);
        if (finishes && spare_left >= 0)
            reply = fill_cells(table, row, hit + 1, hp_left, spare_left);
        table->supply[hit] += count;
        *room_of(table, row, hit) += count;
        fewer = row > 0 && (finishes || pack_chain_length(table->pack, table->move_of[hit]) > 1);
    }
    return reply;
}

/* Fills this row and those before it. `spare` is the value left beyond all their needs. */
static enum reply fill_rows(struct table *table, int row, decimal spare) {
    const struct foe *foe = &table->pack->by_need[row];
    table->work->budget.spent += 20 + 6 * (int64_t)table->hit_count * table->longest_chain;
    for (int size = 1; size <= row + 1 && size < table->longest_chain; size++)
        if (!serves_largest(table, size))
            return REPLY_NO;
    wide weakest = table->supply[table->hit_count - 1];
    table->key[0] = row;
    if (row > 0 && memo_rules_out(&table->failures, table->key, &weakest))
        return REPLY_NO;
    int moves = table->pack->duel.move_count;
    memcpy(table->room + (size_t)row * (size_t)moves, table->counts, (size_t)moves * sizeof(int));
    enum reply reply = fill_cells(table, row, 0, foe->hp, spare + row_need(table, row));
    table->key[0] = row;
    if (row > 0 && reply == REPLY_NO)
        memo_add(&table->failures, table->key, &weakest);
    return reply;
}

enum reply table_find(struct table *table, const int *counts, int64_t steps) {
    const struct pack *pack = table->pack;
    decimal spare = 0;
    for (int move = 0; move < pack->duel.move_count; move++)
        table->key[1 + move] = pack_chain_length(pack, move) > 1 ? counts[move] : 0;
    for (int hit = 0; hit < table->hit_count; hit++) {
        table->supply[hit] = counts[table->move_of[hit]];
        spare += table->hit_shares[hit] * table->supply[hit];
    }
    table->counts = counts;
    for (int row = 0; row < pack->size; row++)
        spare -= row_need(table, row);
    table->tries = (int64_t)wide_min((wide)steps * TRIES_PER_STEP, INT64_MAX);
    enum reply reply = fill_rows(table, pack->size - 1, spare);
    struct allotment allotment = {pack,         table->hit_count, table->move_of, counts,
                                  table->dealt, table->cells,     table->room};
    int64_t effort = (int64_t)wide_min((wide)steps * TRADE_WORK_PER_STEP, INT64_MAX);
    if (reply == REPLY_OPEN && !pack->rising &&
        trade_hits(&allotment, &table->work->budget, effort))
        return REPLY_YES;
    return reply;
}

static int row_sum(const struct table *table, int row, int move) {
    int sum = 0;
    for (int hit = 0; hit < table->hit_count; hit++)
        sum += table->move_of[hit] == move ? table->cells[cell(table, row, hit)] : 0;
    return sum;
}

static int column_sum(const struct table *table, int hit) {
    int sum = 0;
    for (int row = 0; row < table->pack->size; row++)
        sum += table->cells[cell(table, row, hit)];
    return sum;
}

/* Takes the next cast of a move out of the table, and writes whom it hits. A row or hit
 * that needs every one of the `casts` left must be in it; by Koenig's theorem all can be. */
static int take_cast(struct table *table, int move, int casts, int *targets) {
    int64_t gains[FOES_MAX][FOES_MAX];
    int chain[FOES_MAX] = {0};
    bool full[FOES_MAX] = {0};
    struct matching matching = {.foes = table->pack->size};
    for (int row = 0; row < matching.foes; row++)
        full[row] = row_sum(table, row, move) == casts;
    for (int hit = 0; hit < table->hit_count; hit++) {
        if (table->move_of[hit] != move)
            continue;
        int urgent = column_sum(table, hit) == casts;
        for (int row = 0; row < matching.foes; row++)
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
            targets[length++] = table->pack->by_need[matching.picks[at]].target;
        }
    }
    return length;
}

struct plan table_plan(struct table *table, const int *order, int length) {
    const struct pack *pack = table->pack;
    int casts[HITS_MAX];
    decimal taken[FOES_MAX] = {0};
    struct plan plan = {0};
    memcpy(casts, table->counts, (size_t)pack->duel.move_count * sizeof *casts);
    for (int i = 0; i < length; i++) {
        int targets[FOES_MAX];
        struct plan_item step = {.skill = pack->duel.moves[order[i]].skill,
                                 .target_count =
                                     take_cast(table, order[i], casts[order[i]]--, targets),
                                 .targets = targets};
        deal_cast(pack, table->work->keep, &plan, taken, &step);
    }
    table->work->budget.spent += 10 * (int64_t)length * (int64_t)cell(table, pack->size, 0);
    return plan;
}
