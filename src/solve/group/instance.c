/* Each of these duels is easier than the pack, so its time is a bound:
 * - the k foes of greatest need, which can take only the k strongest hits of any one cast;
 * - any one foe, where defences differ;
 * - all foes, counting hits instead of damage, which sees what is lost on small ones.
 *
 * Cost: hits x targets, up to CELLS_MAX; past that, units and needs are left coarse. */
#include "solve/group/instance.h"

#include "solve/single/count_bound.h"
#include "solve/single/evaluate_plan.h"
#include "solve/single/lp_bound.h"

#include <stdlib.h>

/* The most hits tried as the measure of needs. */
enum { WEIGHINGS_MAX = 16 };

enum { CELLS_MAX = 400000, CELL_WORK = 40, TIMING_WORK = 200000000 };

/* Greater values are rounded up for a matching, which works in 64 bits. */
enum { GAIN_BITS = 52 };

/* Groups of up to this many foes are all tried, and larger ones at doubling sizes. */
enum { SMALL_GROUP = 8 };

int hit_by_strength(const void *first, const void *second) {
    const struct hit *a = first;
    const struct hit *b = second;
    if (a->damage != b->damage)
        return a->damage > b->damage ? -1 : 1;
    return a->skill != b->skill ? a->skill - b->skill : a->position - b->position;
}

static int by_need(const void *first, const void *second) {
    const struct foe *a = first;
    const struct foe *b = second;
    if (a->need != b->need)
        return a->need > b->need ? -1 : 1;
    return a->target - b->target;
}

/* Lists the hits, each valued on a target that takes at least as much as any real one. */
static void list_hits(struct pack *pack, struct arena *arena) {
    struct scenario soft = *pack->scenario;
    struct target softest = soft.targets[0];
    for (int i = 1; i < soft.target_count; i++) {
        softest.armor = wide_min(softest.armor, soft.targets[i].armor);
        softest.resist = wide_min(softest.resist, soft.targets[i].resist);
    }
    soft.targets = &softest;
    for (int i = 0; i < soft.skill_count; i++)
        pack->hit_count += soft.skills[i].hit_count;
    pack->hits = ARENA_NEW(arena, struct hit *, soft.skill_count);
    struct hit *hits = pack->all_hits = ARENA_NEW(arena, struct hit, pack->hit_count);
    for (int i = 0; i < soft.skill_count; hits += soft.skills[i++].hit_count) {
        const struct skill *skill = &soft.skills[i];
        for (int at = 0; at < skill->hit_count; at++)
            hits[at] =
                (struct hit){skill->hits[at], hit_after_defence(&soft, skill->hits[at], 0), i, at};
        qsort(hits, (size_t)skill->hit_count, sizeof *hits, hit_by_strength);
        pack->hits[i] = hits;
    }
}

static void round_hp_up(const struct pack *pack, struct foe *foe) {
    decimal unit = 0;
    for (int i = 0; i < pack->hit_count; i++)
        unit = wide_gcd(hit_after_defence(pack->scenario, pack->all_hits[i].damage, foe->target),
                        unit);
    foe->unit = wide_max(unit, 1);
    foe->need = foe->hp = wide_div_up(foe->hp, foe->unit) * foe->unit;
}

/* The share of the foe's need that `dealt` meets, rounded up. */
static decimal value_on(const struct foe *foe, decimal dealt) {
    if (foe->need == foe->hp)
        return dealt;
    decimal product = wide_mul(dealt, foe->need);
    return product == WIDE_MAX ? dealt * wide_div_up(foe->need, foe->hp)
                               : wide_div_up(product, foe->hp);
}

/* Sets the needs so that a hit of `damage` is worth as much on every foe, as far as it hurts them.
 * Any needs would be true. */
static void set_needs(struct pack *pack, decimal damage) {
    decimal most = 1;
    for (int i = 0; i < pack->size; i++)
        most = wide_max(most, hit_after_defence(pack->scenario, damage, i));
    for (int i = 0; i < pack->size; i++) {
        struct foe *foe = &pack->foes[i];
        decimal dealt =
            wide_max(hit_after_defence(pack->scenario, damage, i), wide_div_up(most, WEIGHT_MAX));
        decimal product = wide_mul(foe->hp, most);
        foe->need = product == WIDE_MAX || dealt == most ? foe->hp : wide_div(product, dealt);
    }
}

static void value_hits(struct pack *pack) {
    for (int at = 0; at < pack->hit_count; at++) {
        struct hit *hit = &pack->all_hits[at];
        hit->value = 0;
        for (int i = 0; i < pack->size; i++)
            hit->value =
                wide_max(hit->value, value_on(&pack->foes[i], pack_dealt(pack, hit->damage, i)));
    }
}

static void weigh_by(struct pack *pack, decimal damage) {
    set_needs(pack, damage);
    value_hits(pack);
}

struct best_cast pack_best_cast(const struct pack *pack, int skill, int size) {
    const struct hit *hits = pack->hits[skill];
    int length = (int)wide_min(pack->scenario->skills[skill].hit_count, size);
    decimal unit = (hits[0].value >> GAIN_BITS) + 1;
    int64_t gains[FOES_MAX][FOES_MAX];
    struct matching matching = {.foes = size};
    struct best_cast cast = {0};
    for (int at = 0; at < length; at++) {
        for (int row = 0; row < size; row++) {
            const struct foe *foe = &pack->by_need[row];
            decimal value = value_on(foe, pack_dealt(pack, hits[at].damage, foe->target));
            gains[at][row] = (int64_t)wide_div_up(value, unit);
        }
        cast.value = unit * matching_add(&matching, gains[at]);
    }
    for (int i = 0; i < size; i++) {
        cast.rows[i] = matching.picks[i];
        cast.hit_shares[i] = unit * matching.hit_share[i];
        cast.foe_shares[i] = unit * matching.foe_share[i];
    }
    return cast;
}

/* The most need of the `size` largest foes that one cast meets. */
static decimal cast_value(const struct pack *pack, int skill, int size) {
    decimal value = 0;
    for (int at = 0; at < pack->scenario->skills[skill].hit_count && at < size; at++)
        value += pack->hits[skill][at].value;
    return pack_is_matched(pack) ? wide_min(value, pack_best_cast(pack, skill, size).value) : value;
}

/* The duel against the `size` foes of greatest need. */
static struct duel duel_of_largest(const struct pack *pack, struct arena *arena, int size) {
    const struct scenario *scenario = pack->scenario;
    decimal *damage = ARENA_NEW(arena, decimal, scenario->skill_count);
    decimal hp = 0;
    for (int i = 0; i < scenario->skill_count; i++)
        damage[i] = cast_value(pack, i, size);
    for (int i = 0; i < size; i++)
        hp += pack->by_need[i].need;
    return duel_new(arena, scenario, damage, hp);
}

/* The duel against one foe, with its own defence. */
static struct duel duel_of_foe(const struct pack *pack, struct arena *arena, int foe) {
    decimal *damage = ARENA_NEW(arena, decimal, pack->scenario->skill_count);
    for (int i = 0; i < pack->scenario->skill_count; i++)
        damage[i] = pack_dealt(pack, pack->hits[i][0].damage, foe);
    return duel_new(arena, pack->scenario, damage, pack->foes[foe].hp);
}

/* The duel in which every hit deals 1, and a foe needs as many as of the strongest. */
static struct duel duel_of_hits(const struct pack *pack, struct arena *arena) {
    const struct scenario *scenario = pack->scenario;
    decimal *damage = ARENA_ZERO(arena, decimal, scenario->skill_count);
    decimal strongest = 0;
    decimal hp = 0;
    for (int i = 0; i < scenario->skill_count; i++) {
        strongest = wide_max(strongest, pack->hits[i][0].damage);
        for (int at = 0; at < scenario->skills[i].hit_count; at++)
            damage[i] += pack->hits[i][at].value > 0;
    }
    for (int i = 0; i < pack->size; i++)
        hp += wide_div_up(pack->foes[i].hp, wide_max(1, pack_dealt(pack, strongest, i)));
    return duel_new(arena, scenario, damage, hp);
}

/* No plan needs more casts of a skill than this, since each of them hurts someone. */
static wide casts_of_use(const struct pack *pack, int skill) {
    wide casts = 0;
    for (int foe = 0; foe < pack->size; foe++) {
        decimal weakest = NO_LIMIT;
        for (int at = 0; at < pack->scenario->skills[skill].hit_count; at++) {
            decimal dealt = pack_dealt(pack, pack->hits[skill][at].damage, foe);
            weakest = dealt > 0 ? dealt : weakest;
        }
        casts += weakest == NO_LIMIT ? 0 : wide_div_up(pack->foes[foe].hp, weakest);
    }
    return wide_max(casts, 1);
}

/* Brings `by_need` and the duel up to date. */
static void sum_up(struct pack *pack, struct arena *arena) {
    memcpy(pack->by_need, pack->foes, (size_t)pack->size * sizeof *pack->foes);
    qsort(pack->by_need, (size_t)pack->size, sizeof *pack->by_need, by_need);
    pack->duel = duel_of_largest(pack, arena, pack->size);
}

static bool defences_differ(const struct scenario *scenario) {
    const struct target *targets = scenario->targets;
    for (int i = 1; i < scenario->target_count; i++)
        if (targets[i].armor != targets[0].armor || targets[i].resist != targets[0].resist)
            return true;
    return false;
}

/* Weighs the foes by the hit that gives the best bound. */
static void choose_weights(struct pack *pack, struct work *work) {
    int tries = pack->uneven ? (int)wide_min(pack->hit_count, WEIGHINGS_MAX) : 0;
    decimal best = DECIMAL_VALUE_MAX;
    wide best_bound = -1;
    for (int i = 0; i < tries; i++) {
        struct arena_mark mark = arena_mark(work->scratch);
        weigh_by(pack, pack->all_hits[i].damage);
        sum_up(pack, work->scratch);
        wide bound = bound_score(&pack->duel);
        if (bound > best_bound) {
            best = pack->all_hits[i].damage;
            best_bound = bound;
        }
        arena_release(work->scratch, mark);
        work->budget.spent += (int64_t)pack->hit_count * pack->size * CELL_WORK;
    }
    weigh_by(pack, best);
}

static void limit_uses(struct pack *pack) {
    for (int i = 0; i < pack->duel.move_count; i++) {
        struct move *move = &pack->duel.moves[i];
        move->uses = wide_min(move->uses, casts_of_use(pack, move->skill));
    }
}

struct pack pack_new(const struct scenario *scenario, struct work *work) {
    struct pack pack = {.scenario = scenario,
                        .size = scenario->target_count,
                        .foes = ARENA_NEW(work->scratch, struct foe, scenario->target_count),
                        .by_need = ARENA_NEW(work->scratch, struct foe, scenario->target_count)};
    list_hits(&pack, work->scratch);
    bool fine = (int64_t)pack.hit_count * pack.size <= CELLS_MAX;
    for (int i = 0; i < pack.size; i++) {
        decimal hp = scenario->targets[i].hp;
        pack.foes[i] = (struct foe){.target = i, .hp = hp, .unit = 1, .need = hp};
        if (fine)
            round_hp_up(&pack, &pack.foes[i]);
    }
    work->budget.spent += (int64_t)pack.hit_count * (fine ? pack.size : 1) * CELL_WORK;
    pack.uneven = fine && defences_differ(scenario);
    if (fine)
        choose_weights(&pack, work);
    sum_up(&pack, work->scratch);
    if (fine)
        limit_uses(&pack);
    for (int i = 0; i < pack.duel.move_count; i++)
        for (int at = 0; at < pack_chain_length(&pack, i); at++)
            pack.rising = pack.rising || pack.hits[pack.duel.moves[i].skill][at].position != at;
    return pack;
}

void pack_set_weights(struct pack *pack, struct work *work, const double *weights) {
    for (int i = 0; i < pack->size; i++) {
        struct foe *foe = &pack->foes[i];
        foe->need = wide_max(foe->hp, (decimal)((double)foe->hp * weights[i]));
    }
    value_hits(pack);
    sum_up(pack, work->scratch);
    limit_uses(pack);
    work->budget.spent += 4 * (int64_t)pack->hit_count * pack->size * CELL_WORK;
}

bool pack_weigh_by_weakest(const struct pack *pack, struct work *work, struct pack *weighed) {
    if (!pack->uneven)
        return false;
    *weighed = *pack;
    weighed->foes = ARENA_COPY(work->scratch, struct foe, pack->foes, pack->size);
    decimal weakest = NO_LIMIT;
    for (int i = 0; i < pack->duel.move_count; i++)
        weakest = wide_min(weakest, pack->hits[pack->duel.moves[i].skill][0].damage);
    set_needs(weighed, weakest);
    return true;
}

/* The longest duel so far. */
struct contest {
    struct duel duel;
    decimal seconds; /* its bound; NO_LIMIT if it cannot be won */
    bool priced;     /* bounds take the pool in full */
};

static void enter_duel(struct contest *contest, struct duel duel, struct work *work) {
    struct best best = {.bound = duel.move_count > 0 ? bound_score(&duel) : NO_LIMIT};
    if (duel.pool != NO_LIMIT && best.bound != NO_LIMIT && duel.move_count <= WEIGHINGS_MAX &&
        contest->priced)
        rates_settle(&duel, work, &best);
    decimal seconds =
        best.bound == NO_LIMIT ? NO_LIMIT : wide_min(wide_mul(best.bound, duel.tick), NO_LIMIT - 1);
    if (seconds > contest->seconds) {
        contest->duel = duel;
        contest->seconds = seconds;
    }
}

struct duel pack_hardest_duel(const struct pack *pack, struct work *work, bool priced) {
    struct contest contest = {.duel = pack->duel, .seconds = -1, .priced = priced};
    enter_duel(&contest, pack->duel, work);
    int longest = 0;
    for (int i = 0; i < pack->duel.move_count; i++)
        longest = pack_chain_length(pack, i) > longest ? pack_chain_length(pack, i) : longest;
    if (pack_is_matched(pack)) /* any hit may be worth less on a smaller group */
        longest = pack->size;
    for (int size = 1; size < longest; size += size < SMALL_GROUP ? 1 : size)
        enter_duel(&contest, duel_of_largest(pack, work->scratch, size), work);
    for (int i = 0; pack->uneven && i < pack->size && i < 4 * SMALL_GROUP; i++)
        enter_duel(&contest, duel_of_foe(pack, work->scratch, pack->by_need[i].target), work);
    enter_duel(&contest, duel_of_hits(pack, work->scratch), work);
    return contest.duel;
}

bool pack_offer(const struct pack *pack, struct work *work, struct best *best, struct plan plan) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct work own = *work; /* a plan in hand is timed even when the row's work has run out */
    budget_start(&own.budget, TIMING_WORK, 0);
    struct measure measure = measure_plan(&pack->duel, &own, &plan);
    work->budget.spent += own.budget.spent;
    arena_release(work->scratch, mark);
    if (!measure.legal || !duel_improves(&pack->duel, best, measure.ticks))
        return false;
    duel_offer(&pack->duel, best, plan, measure.ticks);
    return true;
}

decimal *pack_most_damage(const struct pack *pack, struct arena *arena) {
    struct pack plain = {.scenario = pack->scenario};
    decimal *damage = ARENA_ZERO(arena, decimal, pack->scenario->skill_count);
    list_hits(&plain, arena);
    for (int i = 0; i < plain.hit_count; i++)
        damage[plain.all_hits[i].skill] += plain.all_hits[i].value;
    return damage;
}
