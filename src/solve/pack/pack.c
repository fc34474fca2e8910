/* Each of these duels is easier than the pack, so its time is a bound:
 * - the k foes of greatest need, which can take only the k strongest hits of any one cast;
 * - all foes, counting hits instead of damage, which sees what is lost on small ones.
 *
 * Cost: hits x targets, up to CELLS_MAX; past that, units and needs are left coarse. */
#include "solve/pack/pack.h"

#include "solve/rotation/measure.h"
#include "solve/timed/bound.h"

#include <stdlib.h>

/* A need is held to this, so that no sum of them can overflow. */
#define NEED_MAX (DECIMAL_VALUE_MAX * 1000000000)

enum { CELLS_MAX = 2000000, CELL_WORK = 40, TIMING_WORK = 200000000 };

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

/* A target that takes at least as much from every hit as any real one. */
static struct target softest_target(const struct scenario *scenario) {
    struct target softest = scenario->targets[0];
    for (int i = 1; i < scenario->target_count; i++) {
        softest.hp = wide_max(softest.hp, scenario->targets[i].hp);
        softest.armor = wide_min(softest.armor, scenario->targets[i].armor);
        softest.resist = wide_min(softest.resist, scenario->targets[i].resist);
    }
    return softest;
}

/* Fills in `hits`, and returns how many there are. */
static int64_t list_hits(struct pack *pack, struct arena *arena) {
    struct target softest = softest_target(pack->scenario);
    struct scenario soft = *pack->scenario;
    soft.targets = &softest;
    int64_t count = 0;
    for (int i = 0; i < soft.skill_count; i++) {
        const struct skill *skill = &soft.skills[i];
        struct hit *hits = ARENA_NEW(arena, struct hit, skill->hit_count);
        for (int at = 0; at < skill->hit_count; at++) {
            decimal value = wide_min(hit_after_defence(&soft, skill->hits[at], 0), softest.hp);
            hits[at] = (struct hit){skill->hits[at], value, i, at};
        }
        qsort(hits, (size_t)skill->hit_count, sizeof *hits, hit_by_strength);
        pack->hits[i] = hits;
        count += skill->hit_count;
    }
    return count;
}

/* Rounds the foe's HP up to its unit, and raises its need by the least that a hit loses on it. */
static void refine_foe(const struct pack *pack, struct foe *foe) {
    const struct scenario *scenario = pack->scenario;
    decimal unit = 0;
    for (int i = 0; i < scenario->skill_count; i++)
        for (int at = 0; at < scenario->skills[i].hit_count; at++)
            unit =
                wide_gcd(hit_after_defence(scenario, pack->hits[i][at].damage, foe->target), unit);
    foe->unit = wide_max(unit, 1);
    foe->hp = wide_div_up(foe->hp, foe->unit) * foe->unit;
    foe->need = NO_LIMIT;
    for (int i = 0; i < scenario->skill_count; i++)
        for (int at = 0; at < scenario->skills[i].hit_count; at++) {
            const struct hit *hit = &pack->hits[i][at];
            decimal dealt = pack_dealt(pack, hit->damage, foe->target);
            if (dealt > 0)
                foe->need = wide_min(foe->need, wide_div_up(wide_mul(foe->hp, hit->value), dealt));
        }
    foe->need = wide_min(wide_max(foe->need, scenario->targets[foe->target].hp), NEED_MAX);
}

/* The duel against the `size` foes of greatest need. */
static struct duel duel_of_largest(const struct pack *pack, struct arena *arena, int size) {
    const struct scenario *scenario = pack->scenario;
    decimal *damage = ARENA_ZERO(arena, decimal, scenario->skill_count);
    decimal hp = 0;
    for (int i = 0; i < scenario->skill_count; i++)
        for (int at = 0; at < scenario->skills[i].hit_count && at < size; at++)
            damage[i] += pack->hits[i][at].value;
    for (int i = 0; i < size; i++)
        hp += pack->by_need[i].need;
    return duel_new(arena, scenario, damage, hp);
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
        hp += wide_div_up(pack->foes[i].hp, pack_dealt(pack, strongest, i));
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

struct pack pack_new(const struct scenario *scenario, struct work *work) {
    struct pack pack = {.scenario = scenario,
                        .size = scenario->target_count,
                        .foes = ARENA_NEW(work->scratch, struct foe, scenario->target_count),
                        .hits = ARENA_NEW(work->scratch, struct hit *, scenario->skill_count)};
    int64_t cells = list_hits(&pack, work->scratch) * pack.size;
    for (int i = 0; i < pack.size; i++) {
        decimal hp = scenario->targets[i].hp;
        pack.foes[i] = (struct foe){.target = i, .hp = hp, .unit = 1, .need = hp};
        if (cells <= CELLS_MAX)
            refine_foe(&pack, &pack.foes[i]);
    }
    budget_spend(&work->budget, cells <= CELLS_MAX ? cells * CELL_WORK : 0);
    pack.by_need = ARENA_COPY(work->scratch, struct foe, pack.foes, pack.size);
    qsort(pack.by_need, (size_t)pack.size, sizeof *pack.by_need, by_need);
    pack.duel = duel_of_largest(&pack, work->scratch, pack.size);
    for (int i = 0; i < pack.duel.move_count; i++) {
        struct move *move = &pack.duel.moves[i];
        const struct hit *hits = pack.hits[move->skill];
        move->uses =
            wide_min(move->uses, cells <= CELLS_MAX ? casts_of_use(&pack, move->skill) : NEED_MAX);
        for (int at = 0; at < pack_chain_length(&pack, i); at++)
            pack.rising = pack.rising || hits[at].position != at;
    }
    return pack;
}

static void keep_harder(struct duel *hardest, wide *bound, struct duel duel) {
    wide its_bound = bound_score(&duel);
    if (its_bound > *bound) {
        *hardest = duel;
        *bound = its_bound;
    }
}

struct duel pack_hardest_duel(const struct pack *pack, struct work *work) {
    struct duel hardest = pack->duel;
    wide bound = bound_score(&hardest);
    int longest = 0;
    for (int i = 0; i < hardest.move_count; i++)
        longest = pack_chain_length(pack, i) > longest ? pack_chain_length(pack, i) : longest;
    for (int size = 1; size < longest; size += size < SMALL_GROUP ? 1 : size)
        keep_harder(&hardest, &bound, duel_of_largest(pack, work->scratch, size));
    keep_harder(&hardest, &bound, duel_of_hits(pack, work->scratch));
    return hardest;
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
