/* A mix is a number of casts for each move. The counts search lists the mixes that meet all needs
 * in time, and the table says which of them kill; where a chain rises, the hunt has the last word.
 * That list is long in a long fight, so bursts offer a shortcut to good plans: the mix of most
 * value within some time is the likeliest to kill in it.
 *
 * Cost: that of the counts search, times that of the table or the hunt. */
#include "solve/group/count_search.h"

#include "solve/group/assignment_dfs.h"
#include "solve/group/deal.h"
#include "solve/group/greedy_targeting.h"
#include "solve/rising/branch_and_bound.h"
#include "solve/single/decomposition/search.h"
#include "solve/single/single.h"

/* The most bursts that are tried, and the work and the table's steps for each. */
enum { BURSTS_MAX = 16, BURST_WORK = 10000000, BURST_STEPS = 4000 };

struct mixes {
    const struct pack *pack;
    struct work *work;
    struct table *table; /* NULL if the pack is too large, and then so are the next two */
    struct counts *counts;
    struct hunt *hunt; /* only if a chain rises */
    struct goal goal;
};

static enum reply kills(void *context, const int *counts, wide deadline, int64_t steps) {
    const struct mixes *mixes = context;
    const struct pack *pack = mixes->pack;
    enum reply reply = table_find(mixes->table, counts, steps);
    if (reply == REPLY_NO || !pack->rising)
        return reply;
    if (!mixes->hunt)
        return REPLY_OPEN;
    wide hp[FOES_MAX];
    wide casts[TOLLS_MOVES_MAX];
    for (int foe = 0; foe < pack->size; foe++)
        hp[foe] = pack_hp_units(pack, foe);
    for (int move = 0; move < pack->duel.move_count; move++)
        casts[move] = counts[move];
    return hunt_find(mixes->hunt, hp, casts, deadline, steps / 4);
}

static void offer_casts(void *context, const int *order, int length, struct best *best) {
    const struct mixes *mixes = context;
    struct plan plan = {0};
    if (mixes->hunt)
        hunt_add_attacks(mixes->hunt, &plan);
    else
        plan = table_plan(mixes->table, order, length);
    pack_offer(mixes->pack, mixes->work, best, plan);
}

struct mixes *mixes_open(const struct pack *pack, struct work *work) {
    struct mixes *mixes = ARENA_NEW(work->scratch, struct mixes, 1);
    *mixes = (struct mixes){.pack = pack,
                            .work = work,
                            .table = table_open(pack, work),
                            .goal = {mixes, kills, offer_casts}};
    if (!mixes->table)
        return mixes;
    struct cells *cells = pack->rising ? ARENA_NEW(work->scratch, struct cells, 1) : NULL;
    if (cells && cells_fill(cells, pack))
        mixes->hunt = hunt_open(pack, cells, work);
    mixes->counts = counts_open(&pack->duel, &mixes->goal, work);
    return mixes;
}

void mixes_search(const struct mixes *mixes, struct best *best) {
    if (mixes->counts && best_is_open(best))
        counts_run(mixes->counts, mixes->work, best);
}

/* Whether the casts of most value within `ticks` kill the pack. They are offered in any case,
 * with what more it takes. */
static bool play_burst(const struct mixes *mixes, wide ticks, struct best *best) {
    const struct pack *pack = mixes->pack;
    struct work *work = mixes->work;
    struct duel burst = pack->duel;
    burst.burst = true;
    burst.hp = NO_LIMIT;
    burst.horizon = ticks;
    struct arena_mark mark = arena_mark(work->scratch);
    int64_t outer = budget_open_slice(&work->budget, BURST_WORK);
    struct best most = single_start(&burst, work);
    single_finish(&burst, work, &most);
    budget_close_slice(&work->budget, outer);
    arena_release(work->scratch, mark);
    if (most.bound < pack->duel.hp)
        duel_bound(&pack->duel, best, ticks + 1);
    aim_order(pack, work, best, &most.plan);
    if (best->has_plan && best->score <= ticks)
        return true;
    if (most.score < pack->duel.hp || plan_casts(&most.plan) > DEAL_CASTS_MAX)
        return false;
    int length = (int)plan_casts(&most.plan);
    const int *order = deal_moves(pack, work, &most.plan);
    int *counts = ARENA_ZERO(work->scratch, int, burst.move_count);
    for (int i = 0; i < length; i++)
        counts[order[i]]++;
    return table_find(mixes->table, counts, BURST_STEPS) == REPLY_YES &&
           pack_offer(pack, work, best, table_plan(mixes->table, order, length));
}

/* The bound itself is tried first. While there is no plan, the time is doubled. */
void mixes_try_bursts(const struct mixes *mixes, struct best *best) {
    if (!mixes->table || mixes->pack->rising || plan_casts(&best->plan) > DEAL_CASTS_MAX)
        return;
    wide failed = -1;
    wide ticks = best->bound;
    for (int i = 0; i < BURSTS_MAX && failed < ticks && ticks <= DECIMAL_VALUE_MAX; i++) {
        if (!best_is_open(best) || !budget_spend(&mixes->work->budget, 0))
            return;
        failed = wide_max(play_burst(mixes, ticks, best) ? failed : ticks, best->bound - 1);
        ticks = best->has_plan ? failed + (best->score - failed) / 2 : 2 * failed + 1;
    }
}
