/* Chooses among the methods for a fight on a group. */
#include "solve/group/group.h"

#include "solve/bounce/bounce.h"
#include "solve/group/count_search.h"
#include "solve/group/greedy_targeting.h"
#include "solve/group/surrogate_weights.h"
#include "solve/rising/rising.h"
#include "solve/single/single.h"

/* The work for the counts before a long fight is suspected, and for each duel of such a fight. */
enum { QUICK_WORK = 30000000, DUEL_WORK = 100000000 };

/* The most skills that are each tried alone. */
enum { ALONE_MAX = 16 };

/* Records the bound on one of the pack's duels. */
static void record_bound(const struct pack *pack, const struct duel *duel, wide bound,
                         struct best *best) {
    if (bound != NO_LIMIT)
        bound = wide_div_up(wide_min(wide_mul(bound, duel->tick), NO_LIMIT - 1), pack->duel.tick);
    duel_bound(&pack->duel, best, bound);
}

/* The duel's own best order, aimed at the pack. As some damage goes to waste, orders that deal more
 * than the duel needs are tried too. */
static void play_long(const struct pack *pack, struct duel duel, struct work *work,
                      struct best *best) {
    static const int surplus_percent[] = {0, 3, 10, 30};
    wide hp = duel.hp;
    for (int i = 0; i < 4 && best_is_open(best) && !budget_over(&work->budget); i++) {
        struct arena_mark mark = arena_mark(work->scratch);
        int64_t outer = budget_open_slice(&work->budget, DUEL_WORK);
        duel.hp = hp + hp * surplus_percent[i] / 100;
        struct best order = single_start(&duel, work);
        single_finish(&duel, work, &order);
        budget_close_slice(&work->budget, outer);
        if (i == 0)
            record_bound(pack, &duel, order.bound, best);
        struct pack weighed;
        if (order.has_plan && !budget_over(&work->budget)) {
            aim_order(pack, work, best, &order.plan);
            if (pack_weigh_by_weakest(pack, work, &weighed))
                aim_order(&weighed, work, best, &order.plan);
        }
        arena_release(work->scratch, mark);
    }
}

/* Where a duel overrates a skill, as its hits are too large or lack carriers, another skill alone
 * can be far quicker than the duel's order. */
static void play_alone(const struct pack *pack, struct work *work, struct best *best) {
    for (int i = 0; i < pack->duel.move_count && i < ALONE_MAX && best_is_open(best); i++)
        if (budget_spend(&work->budget, 0))
            aim_rest(pack, work, best, &(struct plan){0}, pack->duel.moves[i].skill);
}

static void play_long_duels(const struct pack *pack, struct work *work, struct best *best) {
    if (!best_is_open(best))
        return;
    struct duel hardest = pack_hardest_duel(pack, work, true);
    play_long(pack, hardest, work, best);
    if (hardest.moves != pack->duel.moves)
        play_long(pack, pack->duel, work, best);
}

/* A short search settles most fights. The others get better weights and plans, and then all the
 * work that is left. */
static void search_moves(struct pack *pack, struct work *work, struct best *best) {
    if (!best->has_plan || best->score / 2 > best->bound)
        play_alone(pack, work, best);
    struct arena_mark mark = arena_mark(work->scratch);
    struct mixes *mixes = mixes_open(pack, work);
    int64_t outer = budget_open_slice(&work->budget, QUICK_WORK);
    mixes_search(mixes, best);
    budget_close_slice(&work->budget, outer);
    if (best_is_open(best) && pack_is_matched(pack) && best->bound <= DECIMAL_TOTAL_MAX) {
        arena_release(work->scratch, mark);
        balance_weights(pack, work, best);
        mixes = mixes_open(pack, work);
    }
    mixes_try_bursts(mixes, best);
    play_long_duels(pack, work, best);
    mixes_search(mixes, best);
}

/* Whether the skills that can be cast at all hurt everyone. */
static bool hurts_everyone(const struct pack *pack) {
    decimal strongest = 0;
    for (int move = 0; move < pack->duel.move_count; move++)
        strongest = wide_max(strongest, pack->hits[pack->duel.moves[move].skill][0].damage);
    for (int foe = 0; foe < pack->size; foe++)
        if (pack_dealt(pack, strongest, foe) == 0)
            return false;
    return true;
}

/* The last cast must kill all that it hits, so its first hit must hurt. */
static bool can_finish(const struct pack *pack) {
    for (int move = 0; move < pack->duel.move_count; move++)
        for (int at = 0; at < pack_chain_length(pack, move); at++) {
            const struct hit *hit = &pack->hits[pack->duel.moves[move].skill][at];
            if (hit->position == 0 && hit->value > 0)
                return true;
        }
    return false;
}

static struct best search(struct pack *pack, struct work *work) {
    struct duel hardest = pack_hardest_duel(pack, work, false);
    if (hardest.move_count == 0)
        return (struct best){.bound = NO_LIMIT};
    struct best order = single_start(&hardest, work);
    struct best best = {0};
    record_bound(pack, &hardest, order.bound, &best);
    if (order.bound != NO_LIMIT)
        aim_order(pack, work, &best, &order.plan);
    if (!best_is_open(&best))
        return best;
    struct cells *cells = ARENA_NEW(work->scratch, struct cells, 1);
    if (pack->rising && pack->duel.move_count == 1 && cells_fill(cells, pack))
        rising_search(pack, cells, work, &best);
    else
        search_moves(pack, work, &best);
    return best;
}

static void use_skill(struct plan *plan, int skill) {
    for (int i = 0; i < plan->length; i++) {
        plan->items[i].skill = skill;
        use_skill(&plan->items[i].group, skill);
    }
}

/* With one move, the fewest attacks are also the quickest and the cheapest. */
static struct best solve_as_bounce(const struct pack *pack, struct work *work) {
    const struct move *move = &pack->duel.moves[0];
    struct scenario bounce = *pack->scenario;
    struct result result = {0};
    bounce.skills += move->skill;
    bounce.skill_count = 1;
    falling_solve(&bounce, bounce.skills->hit_count, work, &result);
    wide attacks = wide_div(result.answer, DECIMAL_ONE);
    wide least = wide_div_up(result.bound, DECIMAL_ONE);
    if (result.obstacle != OBSTACLE_NONE || least > move->uses)
        return (struct best){.bound = NO_LIMIT};
    use_skill(&result.plan, move->skill);
    return (struct best){result.has_plan && attacks <= move->uses, result.plan,
                         move_span(move, attacks), wide_min(move_span(move, least), NO_LIMIT - 1)};
}

static void explain(const struct pack *pack, struct work *work, struct result *result) {
    const struct scenario *scenario = pack->scenario;
    decimal hp = 0;
    for (int i = 0; i < pack->size; i++)
        hp += scenario->targets[i].hp;
    single_explain(scenario, pack_most_damage(pack, work->scratch), hp, work, result);
}

void pack_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    struct pack pack = pack_new(scenario, work);
    struct best best = {.bound = NO_LIMIT};
    if (pack.duel.move_count == 1 && !pack.rising)
        best = solve_as_bounce(&pack, work);
    else if (can_finish(&pack) && hurts_everyone(&pack))
        best = search(&pack, work);
    if (best.bound == NO_LIMIT)
        explain(&pack, work, result);
    else
        single_report(&pack.duel, &best, result);
}

void group_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    pack_solve(scenario, work, result);
}
