#include "solve/search/dominance.h"

#include <math.h>

enum {
    GRADES = 32,
    BLOCK_WORDS = 4,
    BLOCK = 64 * BLOCK_WORDS,
    UNGRADED = 12,   /* the first states are just compared */
    GRADED_MAX = 24, /* measures */
    TRIES_MAX = 48,  /* comparisons that may fail for one state */
    POOL_SAMPLES = 64,
};

struct grade_block {
    uint64_t words[BLOCK_WORDS];
};

/* After the marks come these, of which all but the combo are rounded, and serve only the grades. */
enum { BY_POOL, BY_DEALT, BY_TOTAL, BY_COMBO, EXTRA_MEASURES };

/* The most that casts which start within `time` can cost: a Lagrangian bound on their GCD lane. */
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
    return least * (1 + 1e-9) + 1;
}

static int64_t sample_span(const struct effect_dominance *dominance) {
    return dominance->horizon / POOL_SAMPLES + 1;
}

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
            double spent = fmin(most_spent(instance, from + sample_span(dominance) - 1), 1e37);
            enough = wide_max(enough, (wide)spent - regained);
        }
        dominance->enough[i] = enough;
    }
}

static int graded(const struct effect_dominance *dominance) {
    return dominance->width < GRADED_MAX ? dominance->width : GRADED_MAX;
}

bool effect_dominance_open(struct effect_dominance *dominance, struct arena *arena,
                           const struct instance *instance, int64_t horizon, int capacity) {
    int width = instance->player.timer_count + EXTRA_MEASURES;
    *dominance = (struct effect_dominance){instance,
                                           horizon,
                                           width,
                                           ARENA_ZERO(arena, int64_t, instance->player.first_buff),
                                           ARENA_NEW(arena, wide, POOL_SAMPLES),
                                           ARENA_NEW(arena, double, width),
                                           ARENA_NEW(arena, double, width),
                                           .capacity = capacity};
    for (int timer = 0; timer < instance->player.first_buff; timer++) {
        int64_t latest = -NEVER;
        for (const struct instance_skill *skill = instance->player.skills;
             skill < instance->player.skills + instance->player.count; skill++)
            if (timer == GCD_TIMER ? skill->gcd > 0 : skill->timer == timer)
                latest = time_max(latest, (timer == GCD_TIMER ? 0 : skill->reserve) - skill->cast);
        dominance->shortest[timer] = latest + 1;
    }
    find_enough(dominance);
    dominance->measures = ARENA_TRY(arena, int64_t, (int64_t)width * (capacity + 1));
    dominance->states = ARENA_TRY(arena, const struct state *, capacity);
    dominance->blocks =
        ARENA_TRY(arena, struct grade_block, (capacity / BLOCK + 1) * graded(dominance) * GRADES);
    return dominance->measures && dominance->states && dominance->blocks;
}

static wide useful_pool(const struct effect_dominance *dominance, const struct state *state) {
    return state->player.pool == 0
               ? 0
               : wide_min(state->player.pool, dominance->enough[(dominance->horizon - state->time) /
                                                                sample_span(dominance)]);
}

/* It never falls as the amount rises. */
static int64_t rounded(wide amount) {
    return (int64_t)wide_min(amount, NEVER);
}

static void measure(const struct effect_dominance *dominance, const struct state *state,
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

void effect_dominance_start(struct effect_dominance *dominance, struct state *const *sample,
                            int count) {
    enum { SAMPLED = 48 };
    dominance->count = 0;
    for (int i = 0; i < count; i += count / SAMPLED + 1) {
        measure(dominance, sample[i], dominance->measures);
        for (int k = 0; k < graded(dominance); k++) {
            double value = (double)dominance->measures[k];
            dominance->low[k] = i == 0 || value < dominance->low[k] ? value : dominance->low[k];
            dominance->scale[k] =
                i == 0 || value > dominance->scale[k] ? value : dominance->scale[k];
        }
    }
    for (int k = 0; k < graded(dominance); k++)
        dominance->scale[k] =
            (GRADES - 3) / fmax(dominance->scale[k] - dominance->low[k], GRADES - 3);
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

static bool dominates(const struct effect_dominance *dominance, int kept,
                      const struct state *state) {
    const struct instance *instance = dominance->instance;
    const int64_t *own = dominance->measures + (size_t)kept * (size_t)dominance->width;
    const int64_t *other =
        dominance->measures + (size_t)dominance->count * (size_t)dominance->width;
    for (int k = dominance->width - 1; k >= 0; k--)
        if (own[k] > other[k])
            return false;
    const struct state *rival = dominance->states[kept];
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

static bool any_graded_dominates(const struct effect_dominance *dominance,
                                 const struct state *state, const int *grades, int64_t *work) {
    int measures = graded(dominance);
    int tries = 0;
    for (int block = (dominance->count - UNGRADED - 1) / BLOCK; block >= 0; block--) {
        const struct grade_block *sets =
            dominance->blocks + (size_t)block * (size_t)measures * GRADES;
        struct grade_block left = sets[grades[0]];
        for (int k = 1; k < measures; k++)
            for (int word = 0; word < BLOCK_WORDS; word++)
                left.words[word] &= sets[k * GRADES + grades[k]].words[word];
        *work += 3 * (int64_t)measures;
        for (int word = 0; word < BLOCK_WORDS; word++) {
            for (uint64_t bits = left.words[word]; bits != 0; bits &= bits - 1) {
                *work += 15 + 20 * dominance->instance->player.dot_count;
                if (dominates(dominance,
                              UNGRADED + block * BLOCK + word * 64 + __builtin_ctzll(bits), state))
                    return true;
                if (++tries == TRIES_MAX)
                    return false;
            }
        }
    }
    return false;
}

static void add_grades(struct effect_dominance *dominance, const int *grades) {
    int place = dominance->count - UNGRADED;
    size_t sets = (size_t)graded(dominance) * GRADES;
    struct grade_block *block = dominance->blocks + (size_t)(place / BLOCK) * sets;
    if (place % BLOCK == 0)
        memset(block, 0, sets * sizeof *block);
    for (int k = 0; k < graded(dominance); k++)
        for (int grade = grades[k]; grade < GRADES; grade++)
            block[k * GRADES + grade].words[place % BLOCK / 64] |= UINT64_C(1) << place % 64;
}

bool effect_dominance_admit(struct effect_dominance *dominance, const struct state *state,
                            struct budget *budget) {
    int64_t *measures = dominance->measures + (size_t)dominance->count * (size_t)dominance->width;
    int grades[GRADED_MAX] = {0};
    int64_t work = 110 + 6 * dominance->width;
    bool dominated = false;
    measure(dominance, state, measures);
    for (int kept = 0; kept < dominance->count && kept < UNGRADED && !dominated; kept++)
        dominated = dominates(dominance, kept, state);
    if (!dominated && dominance->count >= UNGRADED) {
        for (int k = 0; k < graded(dominance); k++) {
            double grade = ((double)measures[k] - dominance->low[k]) * dominance->scale[k] + 1;
            grades[k] = grade < 0 ? 0 : grade >= GRADES ? GRADES - 1 : (int)grade;
        }
        dominated =
            dominance->count > UNGRADED && any_graded_dominates(dominance, state, grades, &work);
    }
    if (!dominated && dominance->count < dominance->capacity) {
        if (dominance->count >= UNGRADED)
            add_grades(dominance, grades);
        work += 16 * (int64_t)graded(dominance);
        dominance->states[dominance->count++] = state;
    }
    budget_spend(budget, work);
    return !dominated;
}
