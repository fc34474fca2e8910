#include "solve/search/dominance.h"

#include <assert.h>
#include <math.h>

/* The times left for which `enough` is worked out. More would merge hardly any more states. */
enum { POOL_SAMPLES = 64 };

enum { MEASURE_WORK = 70, WORK_PER_MEASURE = 6, COMPARE_WORK = 15, WORK_PER_DOT = 20 };

/* The timers come after these measures. Amounts are cut off at 64 bits, and a combo is only open or
 * not, so effect_dominance_confirm has the last word on them. */
enum { BY_POOL, BY_DEALT, BY_TOTAL, BY_COMBO, EXTRA_MEASURES };

/* Covers the rounding of a sum of a few hundred doubles. */
#define RELATIVE_MARGIN 1e-9

/* Above any pool, and within a `wide`. */
#define SPENT_MAX 1e37

/* The most that casts which start within `time` can cost: a Lagrangian bound, which
 * tries the cost for its time of each skill as the price of the GCD. */
static double most_spent(const struct instance *instance, int64_t time) {
    double least = INFINITY;
    for (int pivot = -1; pivot < instance->player.count; pivot++) {
        const struct instance_skill *by = pivot < 0 ? NULL : &instance->player.skills[pivot];
        if (by && (!by->is_seen || skill_busy(by) == 0))
            continue;
        double rate = by ? (double)by->cost.first / (double)skill_busy(by) : 0;
        double total = 0;
        int64_t longest = 0;
        for (const struct instance_skill *skill = instance->player.skills;
             skill < instance->player.skills + instance->player.count; skill++) {
            int64_t busy = skill->is_seen ? skill_busy(skill) : 0;
            int64_t casts = time_min(
                skill->uses, skill->cooldown ? time / skill->cooldown + skill->charges : NEVER);
            casts = time_min(casts, skill_busy(skill) ? time / skill_busy(skill) + 1 : NEVER);
            double cost =
                (double)wide_min(cost_next(skill->cost, skill->counted), instance->player.pool);
            total += (double)casts * fmax(0, cost - rate * (double)busy);
            longest = time_max(longest, busy);
        }
        least = fmin(least, total + rate * (double)(time + longest));
    }
    return least * (1 + RELATIVE_MARGIN) + 1;
}

static int64_t sample_span(const struct effect_dominance *dominance) {
    return dominance->horizon / POOL_SAMPLES + 1;
}

/* A pool is enough if, with its regen, it pays for the most that can be spent by any later time. */
static void find_enough(struct effect_dominance *dominance) {
    const struct instance *instance = dominance->instance;
    wide enough = 0;
    for (int i = 0; i < POOL_SAMPLES; i++) {
        int64_t from = i * sample_span(dominance);
        if (enough < instance->player.pool) {
            wide regained =
                instance->player.regen_tick
                    ? wide_mul(instance->player.regen, from / instance->player.regen_tick)
                    : 0;
            double spent = fmin(most_spent(instance, from + sample_span(dominance) - 1), SPENT_MAX);
            enough = wide_max(enough, (wide)spent - regained);
        }
        dominance->enough[i] = enough;
    }
}

struct effect_dominance effect_dominance_new(struct arena *arena, const struct instance *instance,
                                             int64_t horizon) {
    const struct instance_fighter *player = &instance->player;
    int width = player->timer_count + EXTRA_MEASURES;
    struct effect_dominance dominance = {instance,
                                         horizon,
                                         width,
                                         ARENA_ZERO(arena, int64_t, player->first_buff),
                                         ARENA_NEW(arena, wide, POOL_SAMPLES),
                                         MEASURE_WORK + WORK_PER_MEASURE * width,
                                         COMPARE_WORK + WORK_PER_DOT * player->dot_count};
    for (int timer = 0; timer < player->first_buff; timer++) {
        int64_t latest = -NEVER;
        for (const struct instance_skill *skill = player->skills;
             skill < player->skills + player->count; skill++)
            if (timer == GCD_TIMER ? skill->gcd > 0 : skill->timer == timer)
                latest = time_max(latest, (timer == GCD_TIMER ? 0 : skill->reserve) - skill->cast);
        dominance.shortest[timer] = latest + 1;
    }
    find_enough(&dominance);
    return dominance;
}

static wide useful_pool(const struct effect_dominance *dominance, const struct state *state) {
    assert(state->time <= dominance->horizon);
    if (state->player.pool == 0)
        return 0;
    int64_t sample = (dominance->horizon - state->time) / sample_span(dominance);
    return wide_min(state->player.pool, dominance->enough[sample]);
}

/* It never falls as the amount rises. */
static int64_t rounded(wide amount) {
    return (int64_t)wide_min(amount, NEVER);
}

/* Timers that have run out are all alike, and so are those that outlast the horizon. */
void effect_dominance_measure(const struct effect_dominance *dominance, const struct state *state,
                              int64_t *measures) {
    const struct instance *instance = dominance->instance;
    const struct running_dot *dots = state_dots(instance, state);
    wide total = state->dealt;
    for (int dot = 0; dot < instance->player.dot_count; dot++)
        total = wide_add(
            total, wide_mul(dots[dot].worth,
                            dot_ticks_by(&dots[dot],
                                         instance->player.skills[instance->player.dots[dot]].tick,
                                         dominance->horizon)));
    measures[BY_POOL] = -rounded(useful_pool(dominance, state));
    measures[BY_DEALT] = -rounded(state->dealt);
    measures[BY_TOTAL] = -rounded(total);
    measures[BY_COMBO] = state->player.opener == NONE;
    measures += EXTRA_MEASURES;
    int timer = 0;
    for (; timer < instance->player.first_buff; timer++)
        measures[timer] =
            time_max(state->time, time_min(state->player.timers[timer],
                                           dominance->horizon + dominance->shortest[timer]));
    for (; timer < instance->player.first_counter; timer++)
        measures[timer] =
            -time_max(state->time - 1, time_min(state->player.timers[timer], dominance->horizon));
    for (; timer < instance->player.timer_count; timer++)
        measures[timer] = state->player.timers[timer];
}

/* The most by which the ticks of `other` can be ahead of those of `own`, wherever both are cut off.
 * That is at the first or last tick of `other`, or on either side of where `own` starts or ends. */
static wide shortfall(const struct running_dot *own, const struct running_dot *other, int64_t tick,
                      int64_t horizon) {
    int64_t last = time_min(other->last, horizon);
    if (other->next > last)
        return 0;
    int64_t moments[] = {other->next, last, time_min(last, own->last - 1)};
    wide most = 0;
    for (int i = 0; i < 3; i++) {
        int64_t ticks = dot_ticks_by(other, tick, moments[i]);
        int64_t time = other->next + (ticks - 1) * tick;
        most = wide_max(most, wide_mul(other->worth, ticks) -
                                  wide_mul(own->worth, dot_ticks_by(own, tick, time)));
    }
    return most;
}

bool effect_dominance_confirm(const struct effect_dominance *dominance, const struct state *rival,
                              const struct state *state) {
    const struct instance *instance = dominance->instance;
    assert(rival->time == state->time);
    if ((state->player.opener != NONE && state->player.opener != rival->player.opener) ||
        rival->player.pool < useful_pool(dominance, state))
        return false;
    wide lead = rival->dealt - state->dealt;
    for (int dot = 0; dot < instance->player.dot_count && lead >= 0; dot++)
        lead -=
            shortfall(&state_dots(instance, rival)[dot], &state_dots(instance, state)[dot],
                      instance->player.skills[instance->player.dots[dot]].tick, dominance->horizon);
    return lead >= 0;
}
