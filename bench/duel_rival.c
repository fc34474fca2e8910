/* duel_rival CLASS ROWS SEED: a plain Monte Carlo of priority play, to a standard error of 0.1% of
 * certainty. It prints a line for each row:
 *
 *     row chance cpu-seconds
 *
 * It knows only the rules of duel-potions, duel-dice and duel-auto: one enemy skill, casts of one
 * second, and no defence or effects. The player heals when two hits could kill it. */
#include "sample.h"
#include "support/random.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

enum { SKILLS_MAX = 4, BATCH = 100, FIGHTS_MIN = 1000 };

struct move {
    double least, accuracy, crit, crit_damage, mean;
    struct dice dice;
    int64_t cooldown, uses;
    bool heals;
};

struct duel {
    struct move moves[SKILLS_MAX], attack;
    int count;
    double hp, enemy_hp, heals_at;
    int64_t swing;
};

static double plain(decimal value) {
    return (double)value / (double)DECIMAL_ONE;
}

static struct move move_of(const struct fighter *fighter, int i) {
    const struct skill *skill = &fighter->skills[i];
    const struct extras *extras = &fighter->extras[i];
    bool heals = rolled_most(extras->heal) > 0;
    struct move move = {.least = plain(heals ? extras->heal.least : skill->hits[0]),
                        .accuracy = (double)extras->accuracy / (double)CHANCE_ONE,
                        .crit = (double)extras->crit / (double)CHANCE_ONE,
                        .crit_damage = plain(extras->crit_damage),
                        .dice = heals ? extras->heal.dice : extras->dice,
                        .cooldown = (int64_t)skill->cooldown,
                        .uses = (int64_t)wide_min(skill->uses, INT64_MAX),
                        .heals = heals};
    move.mean = (move.least + (double)move.dice.highest / 2) * move.accuracy *
                (1 + move.crit * (move.crit_damage - 1));
    return move;
}

static struct duel duel_of(const struct scenario *scenario) {
    struct duel duel = {.attack = move_of(&scenario->opposition->enemy, 0),
                        .count = scenario->player.skill_count,
                        .hp = plain(scenario->opposition->player.hp),
                        .enemy_hp = plain(scenario->targets[0].hp),
                        .swing = (int64_t)scenario->opposition->swing};
    duel.heals_at = 2 * (duel.attack.least + duel.attack.dice.highest);
    for (int i = 0; i < duel.count; i++)
        duel.moves[i] = move_of(&scenario->player, i);
    return duel;
}

/* One random number serves the accuracy, the crit and two dice, with 16 bits each. */
static double roll(const struct move *move, struct random *random) {
    uint64_t bits = random_next(random);
    if ((double)(bits & 0xffff) >= move->accuracy * 0x10000)
        return 0;
    assert(move->dice.count <= 2);
    double amount = move->least;
    for (int i = 0; i < move->dice.count; i++)
        amount += (double)((bits >> (32 + 16 * i) & 0xffff) * (uint64_t)move->dice.sides[i] >> 16);
    return (double)(bits >> 16 & 0xffff) < move->crit * 0x10000 ? amount * move->crit_damage
                                                                : amount;
}

struct progress {
    int64_t now, ready[SKILLS_MAX], casts[SKILLS_MAX];
    double hp;
};

/* The first skill of every class is a filler. */
static int choose(const struct duel *duel, const struct progress *progress) {
    int best = 0;
    for (int i = 1; i < duel->count; i++) {
        const struct move *move = &duel->moves[i];
        if (progress->ready[i] > progress->now || progress->casts[i] == move->uses)
            continue;
        if (move->heals && progress->hp <= duel->heals_at)
            return i;
        if (!move->heals && move->mean > duel->moves[best].mean)
            best = i;
    }
    return best;
}

static bool wins(const struct duel *duel, struct random *random) {
    struct progress progress = {.hp = duel->hp};
    double enemy_hp = duel->enemy_hp;
    int64_t next_swing = duel->swing;
    while (enemy_hp > 0) {
        for (; next_swing == progress.now; next_swing += duel->swing)
            progress.hp -= roll(&duel->attack, random);
        int skill = choose(duel, &progress);
        const struct move *move = &duel->moves[skill];
        progress.ready[skill] = progress.now + move->cooldown;
        progress.casts[skill]++;
        progress.now += (int64_t)DECIMAL_ONE;
        for (; next_swing < progress.now; next_swing += duel->swing)
            progress.hp -= roll(&duel->attack, random);
        if (progress.hp <= 0)
            return false;
        if (move->heals)
            progress.hp = fmin(duel->hp, progress.hp + roll(move, random));
        else
            enemy_hp -= roll(move, random);
    }
    return true;
}

static double monte_carlo(const struct scenario *scenario, struct random random) {
    struct duel duel = duel_of(scenario);
    int64_t won = 0;
    for (int64_t fights = BATCH;; fights += BATCH) {
        for (int i = 0; i < BATCH; i++)
            won += wins(&duel, &random);
        double chance = (double)won / (double)fights;
        if (fights >= FIGHTS_MIN && sqrt(chance * (1 - chance) / (double)fights) <= 0.001)
            return chance;
    }
}

bool run(struct sample *sample) {
    for (int64_t row = 1; row <= sample->rows; row++) {
        struct scenario scenario = sample_row(sample, row);
        if (scenario.kind != KIND_DUEL || scenario.opposition->enemy.skill_count != 1) {
            fprintf(stderr, "duel_rival: there is none for %s\n", sample->row_class->name);
            return false;
        }
        double start = cpu_seconds();
        double chance = monte_carlo(&scenario, (struct random){(uint64_t)row});
        printf("%s %.6f %.9f\n", show_whole(row).text, chance, cpu_seconds() - start);
        arena_reset(sample->arena);
    }
    return true;
}
