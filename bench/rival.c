/* rival CLASS ROWS SEED: plays each row by priority, as a simulator would, and prints a line for
 * it:
 *
 *     row score cpu-seconds
 *
 * Under chance that is a plain Monte Carlo, to a standard error of 0.1%: of the mean, or of
 * certainty. */
#include "sample.h"
#include "solve/solve.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>

enum { SKILLS_MAX = 16, BATCH = 100, FIGHTS_MIN = 1000 };

struct move {
    double least, accuracy, crit, crit_damage, mean, cast, cooldown, cost;
    uint64_t sides;
};

struct kit {
    struct move moves[SKILLS_MAX];
    int count;
    double hp, pool, deadline;
    bool asks_odds;
};

static double plain(decimal value) {
    return (double)value / (double)DECIMAL_ONE;
}

/* The classes have no defence, no limit on uses and no dice. */
static struct kit kit_of(const struct scenario *scenario) {
    struct kit kit = {.count = scenario->player.skill_count,
                      .hp = plain(scenario->targets[0].hp),
                      .pool = plain(scenario->player.mana),
                      .deadline = plain(scenario->time) + 1e-9,
                      .asks_odds = kind_maximises(scenario->kind)};
    for (int i = 0; i < kit.count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        const struct extras *extras = &scenario->player.extras[i];
        struct move *move = &kit.moves[i];
        *move = (struct move){plain(skill->hits[0]),
                              (double)extras->accuracy / (double)CHANCE_ONE,
                              (double)extras->crit / (double)CHANCE_ONE,
                              plain(extras->crit_damage),
                              0,
                              plain(skill->cast),
                              plain(skill->cooldown),
                              plain(skill->cost),
                              (uint64_t)extras->dice.highest + 1};
        move->mean = (move->least + (double)(move->sides - 1) / 2) * move->accuracy *
                     (1 + move->crit * (move->crit_damage - 1));
    }
    return kit;
}

/* One random number serves all three draws. */
static double roll(const struct move *move, struct random *random) {
    uint64_t bits = random_next(random);
    double damage = move->least + (double)((bits >> 40) * move->sides >> 24);
    if ((double)(bits & 0xfffff) >= move->accuracy * 0x100000)
        return 0;
    return (double)(bits >> 20 & 0xfffff) < move->crit * 0x100000 ? damage * move->crit_damage
                                                                  : damage;
}

static double fight(const struct kit *kit, struct random *random) {
    double ready[SKILLS_MAX] = {0};
    double now = 0;
    double pool = kit->pool;
    double hp = kit->hp;
    while (hp > 0) {
        int best = -1;
        for (int i = 0; i < kit->count; i++) {
            const struct move *move = &kit->moves[i];
            if (ready[i] <= now + 1e-9 && move->cost <= pool && now + move->cast <= kit->deadline &&
                (best < 0 || move->mean > kit->moves[best].mean))
                best = i;
        }
        if (best < 0)
            return 0; /* every class has a filler, so the deadline has come */
        ready[best] = now + kit->moves[best].cooldown;
        now += kit->moves[best].cast;
        pool -= kit->moves[best].cost;
        hp -= roll(&kit->moves[best], random);
    }
    return kit->asks_odds ? 1 : now;
}

static double monte_carlo(const struct scenario *scenario, struct random random) {
    struct kit kit = kit_of(scenario);
    double sum = 0;
    double squares = 0;
    for (int64_t fights = BATCH;; fights += BATCH) {
        for (int i = 0; i < BATCH; i++) {
            double score = fight(&kit, &random);
            sum += score;
            squares += score * score;
        }
        double mean = sum / (double)fights;
        double error = sqrt(fmax(0, squares / (double)fights - mean * mean) / (double)fights);
        if (fights >= FIGHTS_MIN && error <= 0.001 * (kit.asks_odds ? 1 : mean))
            return mean;
    }
}

bool run(struct sample *sample) {
    for (int64_t row = 1; row <= sample->rows; row++) {
        struct scenario scenario = sample_row(sample, row);
        double start = cpu_seconds();
        decimal naive = 0;
        budget_start(&sample->work.budget, sample->effort, 0);
        if (!kind_reads(scenario.kind, RULE_CHANCE) &&
            !solve_naive(&scenario, &sample->work, &naive)) {
            fprintf(stderr, "rival: there is none for this row of %s\n", sample->row_class->name);
            return false;
        }
        double score = kind_reads(scenario.kind, RULE_CHANCE)
                           ? monte_carlo(&scenario, (struct random){(uint64_t)row})
                           : plain(naive);
        printf("%s %.6f %.9f\n", show_whole(row).text, score, cpu_seconds() - start);
        arena_reset(sample->arena);
    }
    return true;
}
