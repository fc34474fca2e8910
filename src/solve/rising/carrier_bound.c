/* Call the few largest targets bosses, and the rest carriers. The carriers can take only their HP
 * and one hit of overkill each. An attack of some length gives the bosses at best its strongest
 * hits, and the carriers all the others. Charge any rate for damage to carriers: the bosses' HP,
 * less the charge on all that the carriers can take, must then be dealt by attacks that are each
 * worth no more than the best length. The rates worth trying are those that make two lengths equal.
 *
 * Cost: targets x hits, and hits cubed, for each number of bosses. */
#include "solve/rising/carrier_bound.h"

#include "solve/common/formulas.h"

enum { BOSSES_MAX = 8, LENGTH_MAX = 32, RATE_ONE = 1 << 20, HIT_WORK = 10 };

struct split {
    int hits;
    decimal bosses_hp, carriers_hp;
    /* Per length of an attack, less 1: */
    decimal gain[LENGTH_MAX]; /* the most damage to bosses */
    decimal wear[LENGTH_MAX]; /* the least to carriers */
};

/* How many of the first `length` hits rank above this one. */
static int stronger_hits(const decimal *chain, int length, int hit) {
    int count = 0;
    for (int other = 0; other < length; other++)
        count += chain[other] > chain[hit] || (chain[other] == chain[hit] && other < hit);
    return count;
}

static struct split split_of(const struct scenario *scenario, int hits, const bool *is_boss,
                             int bosses) {
    const decimal *chain = scenario->skills[0].hits;
    struct split split = {.hits = hits};
    decimal most[LENGTH_MAX] = {0};
    decimal least[LENGTH_MAX];
    for (int hit = 0; hit < hits; hit++)
        least[hit] = DECIMAL_TOTAL_MAX;
    for (int i = 0; i < scenario->target_count; i++) {
        decimal hp = scenario->targets[i].hp;
        decimal strongest = 0;
        for (int hit = 0; hit < hits && hp > 0; hit++) {
            decimal damage = hit_after_defence(scenario, chain[hit], i);
            strongest = wide_max(strongest, damage);
            most[hit] = is_boss[i] ? wide_max(most[hit], damage) : most[hit];
            least[hit] = is_boss[i] ? least[hit] : wide_min(least[hit], damage);
        }
        split.bosses_hp += is_boss[i] ? hp : 0;
        split.carriers_hp += is_boss[i] ? 0 : hp + strongest;
    }
    for (int last = 0; last < hits; last++)
        for (int hit = 0; hit <= last; hit++)
            if (stronger_hits(chain, last + 1, hit) < bosses)
                split.gain[last] += most[hit];
            else
                split.wear[last] += least[hit];
    return split;
}

/* A charge that saturates only weakens the bound. */
static wide bound_at_rate(const struct split *split, wide rate) {
    wide worth = 1;
    for (int last = 0; last < split->hits; last++)
        worth = wide_max(worth, split->gain[last] * RATE_ONE - wide_mul(split->wear[last], rate));
    return wide_div_up(split->bosses_hp * RATE_ONE - wide_mul(split->carriers_hp, rate), worth);
}

static wide split_bound(const struct split *split) {
    wide bound = 0;
    for (int longer = 1; longer < split->hits; longer++)
        for (int shorter = 0; shorter < longer; shorter++) {
            decimal gain = split->gain[longer] - split->gain[shorter];
            decimal wear = split->wear[longer] - split->wear[shorter];
            if (wear > 0)
                bound = wide_max(bound, bound_at_rate(split, wide_div_up(gain * RATE_ONE, wear)));
        }
    return bound;
}

wide carrier_bound(const struct scenario *scenario, int hits, struct work *work) {
    if (hits > LENGTH_MAX)
        return 0;
    const struct target *targets = scenario->targets;
    bool *is_boss = ARENA_ZERO(work->scratch, bool, scenario->target_count);
    wide bound = 0;
    for (int bosses = 1; bosses < hits && bosses <= BOSSES_MAX; bosses++) {
        int largest = -1;
        for (int i = 0; i < scenario->target_count; i++)
            if (!is_boss[i] && (largest < 0 || targets[i].hp > targets[largest].hp))
                largest = i;
        is_boss[largest] = true;
        struct split split = split_of(scenario, hits, is_boss, bosses);
        bound = wide_max(bound, split_bound(&split));
        budget_spend(&work->budget,
                     (int64_t)(scenario->target_count + hits * hits) * hits * HIT_WORK);
    }
    return bound;
}
