#include "solve/special/chance/rents.h"

#include <math.h>

#define HIT_PARTS 0x1p20

static double period_of(const struct instance_skill *skill) {
    return (double)time_max(1, time_max(skill->cast, skill->cooldown));
}

/* The ideal damage in a step, if time has this price. The right price makes it least. */
static double set_time_price(struct rents *rents, const struct instance_fighter *player,
                             double price) {
    double rate = rents->time_price = price;
    for (int i = 0; i < player->count; i++) {
        const struct instance_skill *skill = &player->skills[i];
        rents->of_skill[i] =
            fmax(0, rents->means[i] - price * (double)skill->cast) / period_of(skill);
        rate += rents->of_skill[i];
    }
    return rate;
}

/* Sets the rents for this price of the pool. Returns the ideal time of the fight, which the right
 * price makes greatest. */
static double set_pool_price(struct rents *rents, const struct instance_fighter *player,
                             const struct hit_survey *survey, double pool_price) {
    double part = HIT_PARTS / (double)survey->most;
    for (int i = 0; i < player->count; i++)
        rents->means[i] = part * (survey->skills[player->skills[i].index].capped_mean -
                                  pool_price * (double)player->skills[i].cost.first);
    double best = 0;
    double least = set_time_price(rents, player, best);
    for (int i = 0; i < player->count; i++) {
        double price = fmax(0, rents->means[i]) / (double)time_max(1, player->skills[i].cast);
        double rate = set_time_price(rents, player, price);
        if (rate < least) {
            best = price;
            least = rate;
        }
    }
    return part * ((double)survey->hp - pool_price * (double)player->pool) /
           set_time_price(rents, player, best);
}

struct rents rents_find(struct work *work, const struct instance *instance,
                        const struct hit_survey *survey) {
    enum { POOL_PRICES = 64 };
    const struct instance_fighter *player = &instance->player;
    struct rents rents = {.means = ARENA_NEW(work->scratch, double, player->count),
                          .of_skill = ARENA_NEW(work->scratch, double, player->count)};
    double highest = 0;
    for (const struct instance_skill *skill = player->skills;
         skill < player->skills + player->count; skill++)
        if (skill->cost.first > 0)
            highest =
                fmax(highest, survey->skills[skill->index].capped_mean / (double)skill->cost.first);
    int64_t price_work = 5 * (int64_t)player->count * player->count;
    double best = 0;
    for (int i = 0; highest > 0 && i < POOL_PRICES && budget_spend(&work->budget, price_work);
         i++) {
        double price = highest * i / POOL_PRICES;
        double time = set_pool_price(&rents, player, survey, price);
        if (time > rents.fight_time) {
            best = price;
            rents.fight_time = time;
        }
    }
    budget_spend(&work->budget, price_work);
    rents.fight_time = set_pool_price(&rents, player, survey, best);
    return rents;
}

/* About the steps by which rounding shortens the skill's wait, for each step that passes. Skills
 * with no rent fill about half of the time. */
static double rounding_gain(const struct rents *rents, const struct instance_fighter *player,
                            int skill, int64_t grain) {
    double gain = 0;
    for (int i = 0; i < player->count; i++) {
        const struct instance_skill *other = &player->skills[i];
        int64_t left = i == skill ? time_max(0, other->cooldown - other->cast) % grain
                                  : (grain - other->cast % grain) % grain;
        gain += (double)left / period_of(other) / (rents->of_skill[i] > 0 ? 1 : 2);
    }
    return gain;
}

int64_t rents_grain(const struct rents *rents, const struct instance_fighter *player, int skill,
                    double grain) {
    enum { TRIALS = 32 };
    double mean_rent = 0;
    for (int i = 0; i < player->count; i++)
        mean_rent += rents->of_skill[i] / player->count;
    double least = grain * mean_rent / (rents->of_skill[skill] + mean_rent / 4 + 1e-30) + 1;
    int64_t best = (int64_t)least;
    double least_gain = INFINITY;
    for (int i = 0; i < TRIALS; i++) {
        int64_t trial = (int64_t)(least * (1 + 0.5 * i / TRIALS));
        double gain = rounding_gain(rents, player, skill, trial) / (double)trial;
        if (gain < least_gain) {
            best = trial;
            least_gain = gain;
        }
    }
    return best;
}
