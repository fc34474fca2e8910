/* A depth-first search over attacks. Each state is priced anew by tolls.h: that rules it out, or
 * advises the attacks to try first. All other attacks follow, except those after which the same
 * tolls could no longer be paid. Foes that are alike are tried once, and dead ends are remembered.
 *
 * With few steps, a state tries only a few attacks, so that the search does not stay at the bottom.
 * Its reply is then open, never no.
 *
 * Cost: a linear program a step; at worst, exponentially many steps. */
#include "solve/rising/branch_and_bound.h"

enum { DEPTH_MAX = 400 };

struct level {
    struct quote quote;
    wide spare[TOLLS_MOVES_MAX]; /* per move: the time from its earliest start to the deadline */
    wide slack;
    struct attack attack; /* in hand */
    int64_t width;        /* how many more attacks may be searched from here */
    bool cut;             /* one was left open */
};

struct hunt {
    const struct pack *pack;
    const struct cells *cells;
    struct work *work;
    struct tolls *tolls;
    struct memo failures;
    wide *hp, *casts;   /* side by side, as the memory's key */
    int kind[FOES_MAX]; /* per foe: the first that every hit hurts as much */
    struct level *levels[DEPTH_MAX + 1];
    int length; /* of the plan found */
    int64_t steps, width;
};

static bool hurt_alike(const struct cells *cells, int a, int b) {
    for (int first = 0; first < cell_count(cells); first += cells->foes)
        if (cells->dealt[first + a] != cells->dealt[first + b])
            return false;
    return true;
}

struct hunt *hunt_open(const struct pack *pack, const struct cells *cells, struct work *work) {
    size_t key_size = (size_t)(cells->foes + cells->moves) * sizeof(wide);
    struct hunt *hunt = ARENA_NEW(work->scratch, struct hunt, 1);
    *hunt =
        (struct hunt){.pack = pack,
                      .cells = cells,
                      .work = work,
                      .tolls = tolls_open(cells, work),
                      .failures = memo_new(work, key_size, cells->moves, work->scratch->cap / 4),
                      .hp = arena_take(work->scratch, 1, key_size),
                      .levels = {ARENA_NEW(work->scratch, struct level, 1)}};
    hunt->casts = hunt->hp + cells->foes;
    for (int foe = 0; foe < cells->foes; foe++)
        while (!hurt_alike(cells, hunt->kind[foe], foe))
            hunt->kind[foe]++;
    return hunt;
}

/* Fills in `next`, the spare times after a cast of `move`. False if the other casts do not fit. */
static bool time_allows(const struct hunt *hunt, const wide *spare, int move, wide *next) {
    const struct move *moves = hunt->pack->duel.moves;
    wide after = spare[move] - moves[move].cast;
    wide busy = 0;
    for (int i = 0; i < hunt->cells->moves; i++) {
        wide casts = hunt->casts[i] - (i == move);
        next[i] = i == move ? spare[i] - moves[i].cooldown : wide_min(spare[i], after);
        next[i] = casts > 0 ? next[i] : 0;
        busy += moves[i].cast * casts;
        if (next[i] < move_span(&moves[i], casts))
            return false;
    }
    return busy <= after;
}

static enum reply visit(struct hunt *hunt, int depth);

/* Searches on after the level's attack. Open means that the level must stop. */
static enum reply try_attack(struct hunt *hunt, int depth) {
    struct level *level = hunt->levels[depth];
    const struct attack *attack = &level->attack;
    wide slack = level->slack - level->quote.pays[attack->move];
    for (int at = 0; at < attack->length; at++)
        slack = wide_add(
            slack, level->quote.relief[cell_of(hunt->cells, attack->move, at, attack->foes[at])]);
    if (slack < 0 || !time_allows(hunt, level->spare, attack->move, hunt->levels[depth + 1]->spare))
        return REPLY_NO;
    if (level->width == 0)
        return REPLY_OPEN;
    wide before[FOES_MAX];
    for (int at = 0; at < attack->length; at++) {
        int foe = attack->foes[at];
        before[at] = hunt->hp[foe];
        hunt->hp[foe] = wide_max(
            0, before[at] - hunt->cells->dealt[cell_of(hunt->cells, attack->move, at, foe)]);
    }
    hunt->casts[attack->move]--;
    int64_t steps = hunt->steps;
    enum reply reply = visit(hunt, depth + 1);
    hunt->casts[attack->move]++;
    for (int at = 0; at < attack->length; at++)
        hunt->hp[attack->foes[at]] = before[at];
    level->width -= hunt->steps != steps;
    level->cut = level->cut || reply == REPLY_OPEN;
    return reply == REPLY_OPEN && hunt->steps > 0 ? REPLY_NO : reply;
}

static bool is_advised(const struct quote *quote, const struct attack *attack) {
    for (int i = 0; i < quote->advice_count; i++) {
        const struct attack *advised = &quote->advice[i].attack;
        if (advised->move == attack->move && advised->length == attack->length &&
            memcmp(advised->foes, attack->foes, (size_t)attack->length) == 0)
            return true;
    }
    return false;
}

/* Whether a chain may go on to this foe, and to no earlier one just like it. */
static bool is_next_choice(const struct hunt *hunt, int foe, uint64_t struck) {
    for (int other = hunt->kind[foe]; other < foe; other++)
        if (!(struck >> other & 1) && hunt->kind[other] == hunt->kind[foe] &&
            hunt->hp[other] == hunt->hp[foe])
            return false;
    return hunt->hp[foe] > 0 && !(struck >> foe & 1);
}

/* Tries all attacks that go on from the first `at` hits of the level's one, which leave `slack`.
 * The hits from position i on can add at most `hope[i]` to that. */
static enum reply try_chains(struct hunt *hunt, int depth, int at, uint64_t struck, wide slack,
                             const wide *hope) {
    struct level *level = hunt->levels[depth];
    struct attack *attack = &level->attack;
    if (at == pack_chain_length(hunt->pack, attack->move))
        return REPLY_NO;
    if (!budget_spend(&hunt->work->budget, 20 * (int64_t)hunt->cells->foes))
        return REPLY_OPEN;
    enum reply reply = REPLY_NO;
    for (int foe = 0; foe < hunt->cells->foes && reply == REPLY_NO; foe++) {
        int cell = cell_of(hunt->cells, attack->move, at, foe);
        if (!is_next_choice(hunt, foe, struck))
            continue;
        wide next = wide_add(slack, level->quote.relief[cell]);
        if (next < -hope[at + 1])
            continue;
        attack->foes[at] = (unsigned char)foe;
        reply = try_chains(hunt, depth, at + 1, struck | UINT64_C(1) << foe, next, hope);
        if (reply != REPLY_NO || next < 0 || hunt->cells->dealt[cell] == 0)
            continue;
        attack->length = at + 1;
        hunt->work->budget.spent += 100;
        if (!is_advised(&level->quote, attack))
            reply = try_attack(hunt, depth);
    }
    return reply;
}

static enum reply try_move(struct hunt *hunt, int depth, int move) {
    struct level *level = hunt->levels[depth];
    wide hope[FOES_MAX + 1] = {0};
    for (int at = pack_chain_length(hunt->pack, move) - 1; at >= 0; at--)
        for (int foe = 0; foe < hunt->cells->foes; foe++)
            if (hunt->hp[foe] > 0)
                hope[at] = wide_max(hope[at],
                                    hope[at + 1] +
                                        level->quote.relief[cell_of(hunt->cells, move, at, foe)]);
    level->attack.move = move;
    return try_chains(hunt, depth, 0, 0, level->slack - level->quote.pays[move], hope);
}

static bool kills(const struct hunt *hunt, const struct attack *attack) {
    for (int at = 0; at < attack->length; at++)
        if (hunt->cells->dealt[cell_of(hunt->cells, attack->move, at, attack->foes[at])] >=
            hunt->hp[attack->foes[at]])
            return true;
    return false;
}

/* Those that kill come last, as the others may need their foes. */
static enum reply try_advice(struct hunt *hunt, int depth) {
    struct level *level = hunt->levels[depth];
    int count = level->quote.advice_count;
    enum reply reply = REPLY_NO;
    for (int i = 0; i < 2 * count && reply == REPLY_NO; i++) {
        level->attack = level->quote.advice[i % count].attack;
        if (kills(hunt, &level->attack) == (i >= count))
            reply = try_attack(hunt, depth);
    }
    return reply;
}

static bool all_zero(const wide *values, int count) {
    for (int i = 0; i < count; i++)
        if (values[i] != 0)
            return false;
    return true;
}

static enum reply visit(struct hunt *hunt, int depth) {
    const struct cells *cells = hunt->cells;
    struct level *level = hunt->levels[depth];
    hunt->length = depth;
    if (all_zero(hunt->hp, cells->foes))
        return REPLY_YES;
    if (all_zero(hunt->casts, cells->moves) ||
        memo_rules_out(&hunt->failures, hunt->hp, level->spare))
        return REPLY_NO;
    if (depth < DEPTH_MAX && !hunt->levels[depth + 1])
        hunt->levels[depth + 1] = ARENA_TRY(hunt->work->scratch, struct level, 1);
    if (depth == DEPTH_MAX || !hunt->levels[depth + 1] || !budget_spend(&hunt->work->budget, 500))
        hunt->steps = 0;
    if (--hunt->steps < 0)
        return REPLY_OPEN;
    tolls_quote(hunt->tolls, hunt->hp, hunt->casts, false, &level->quote);
    level->slack = quote_slack(&level->quote, hunt->casts, cells->moves);
    level->width = hunt->width;
    level->cut = false;
    enum reply reply = level->slack < 0 ? REPLY_NO : try_advice(hunt, depth);
    for (int move = 0; move < cells->moves && reply == REPLY_NO && level->slack >= 0; move++)
        if (hunt->casts[move] > 0)
            reply = try_move(hunt, depth, move);
    if (reply != REPLY_NO)
        return reply;
    if (!level->cut)
        memo_add(&hunt->failures, hunt->hp, level->spare);
    return level->cut ? REPLY_OPEN : REPLY_NO;
}

enum reply hunt_find(struct hunt *hunt, const wide *hp, const wide *casts, wide deadline,
                     int64_t steps) {
    memcpy(hunt->hp, hp, (size_t)hunt->cells->foes * sizeof *hp);
    for (int move = 0; move < hunt->cells->moves; move++) {
        hunt->casts[move] = casts[move];
        hunt->levels[0]->spare[move] = casts[move] > 0 ? deadline : 0;
    }
    hunt->steps = steps;
    hunt->width = 2 + steps / 32;
    return visit(hunt, 0);
}

void attack_add(const struct pack *pack, struct work *work, struct plan *plan,
                const struct attack *attack, wide times) {
    int targets[FOES_MAX];
    for (int at = 0; at < attack->length; at++)
        targets[at] = attack->foes[at];
    plan_add_step(work->keep, plan, pack->duel.moves[attack->move].skill, targets, attack->length,
                  times);
}

void hunt_add_attacks(const struct hunt *hunt, struct plan *plan) {
    for (int depth = 0; depth < hunt->length; depth++)
        attack_add(hunt->pack, hunt->work, plan, &hunt->levels[depth]->attack, 1);
}
