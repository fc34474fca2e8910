/* By Wald's identity, the mean damage of the casts must add up to the HP. A linear program finds
 * the least mean time in which it can. Its variables are the mean numbers of casts of each
 * skill, under each set of buffs. They have three sorts of limit:
 * - Clocks. Casts, gcds, each cooldown, the auto and each effect's ticks fit in the time. Spare
 *   charges are allowed for.
 * - Buffs. What lands under a buff fits, on each clock, in the durations that were cast.
 * - Stocks: the pool with its regen and gains, `uses`, and an opener for each step of a combo.
 *
 * All else is decided for the player. An effect has all its stacks. The enemy's heals and
 * effects, and all thresholds, are left out. The simplex method only suggests a price for each
 * limit. Prices are then raised until no cast makes a profit, which proves the bound.
 *
 * A death refills every stock. So the same program, with the best draw every time, finds the
 * soonest that the enemy can kill, and stocks are refilled at most that often. With the player's
 * best draws it also bounds the one fight that is won. The greater bound counts. */
#include "solve/duel/race_rate.h"

#include "solve/common/simplex.h"
#include "solve/duel/draws.h"

#include <math.h>

enum { BUFFS_MAX = 6, ENTRIES_MAX = 400000, STACKS_MAX = 1000000, WORK_MAX = 10000000 };

/* Casts take up time on clocks. After these comes one for each cooldown. */
enum { CLOCK_AUTO, CLOCK_CAST, CLOCK_GCD };

/* The cost of a best hit that is left undealt, in turns. */
#define SHORTFALL_COST 1e6

/* More than all rounding, as a share of what is added up. */
#define SLOP 1e-9

struct question {
    enum side side; /* that must deal the other's HP */
    bool is_lucky;  /* every draw is its best, so the bound holds for each single fight */
    double life;    /* the shortest time between two starts of the fight */
};

/* What the casts take of it is at most `stock`, plus `flow` for each step of time. */
struct limit {
    double stock, flow;
};

struct rate_program {
    const struct instance *instance;
    const struct instance_fighter *fighter;
    struct question question;
    struct work *work;
    double hp;
    struct draws draws;
    struct state *buffed, *best; /* with the buffs of the column in hand, and with all */
    int buffs[BUFFS_MAX];        /* the effects whose time is counted; the others always run */
    int buff_count;
    /* The rows: the clocks; the clocks again, while each buff runs; and then these. */
    int clocks, first_uses, first_combo, first_tick, pool, damage, rows;
    struct limit *limits;
    double *entries; /* column by column */
    int columns;
    bool failed;
};

static double *column_of(const struct rate_program *program, int column) {
    return program->entries + (size_t)column * (size_t)program->rows;
}

/* ---- What a cast deals ---- */

static double chance_of(const struct rate_program *program, wide chance) {
    if (program->question.is_lucky)
        return chance > 0 ? 1 : 0;
    return wide_to_double(chance) / (double)CHANCE_ONE;
}

static double mean_blow(struct rate_program *program, enum blow_type type, int skill) {
    int number = draws_find(&program->draws, program->instance, program->buffed,
                            (struct blow){type, program->question.side, skill}, program->work);
    program->failed |= number == NONE;
    if (number == NONE || program->draws.items[number].count == 0)
        return 0;
    const struct draw *draw = &program->draws.items[number];
    double most = wide_to_double(draw->amounts[draw->count - 1]);
    double mean = SLOP * most;
    for (int i = 0; i < draw->count; i++)
        mean += wide_to_double(draw->amounts[i]) * (double)draw->chances[i] / (double)SURE;
    return program->question.is_lucky ? most : mean;
}

static double mean_hits(const struct rate_program *program, int skill) {
    const struct extras *extras = skill_extras(program->fighter, skill);
    return chance_of(program, extras->accuracy) * wide_to_double(extras->strikes);
}

static double mean_damage(struct rate_program *program, int skill) {
    if (rolled_most(skill_damage(program->fighter, skill)) == 0)
        return 0;
    double crit = chance_of(program, skill_extras(program->fighter, skill)->crit);
    double hit = (1 - crit + SLOP) * mean_blow(program, BLOW_STRIKE, skill);
    if (crit > 0)
        hit += crit * mean_blow(program, BLOW_CRITICAL, skill);
    return fmin(hit * mean_hits(program, skill), program->hp);
}

/* At least the chance that the skill's effect takes hold. */
static double hold_chance(const struct rate_program *program, int skill) {
    return fmin(1, mean_hits(program, skill)) *
           chance_of(program, skill_extras(program->fighter, skill)->effect.chance);
}

/* A dot keeps the buffs of its cast, but may meet any defence. */
static double tick_damage(const struct rate_program *program, int skill) {
    const struct instance *instance = program->instance;
    enum side side = program->question.side;
    int effect = program->fighter->skills[skill].effect;
    if (effect == NONE || instance->opposition->effects[effect].tick == 0)
        return 0;
    state_turn(instance, program->best)->effects[effect].worth =
        blow_dot_worth(instance, program->buffed, side, skill);
    return wide_to_double(
        blow_amount(instance, program->best, (struct blow){BLOW_TICK, side, effect}, 0));
}

/* ---- The program ---- */

static int clock_while(const struct rate_program *program, int buff, int clock) {
    return (1 + buff) * program->clocks + clock;
}

/* The clocks that a skill takes up. Its time on each may reach `overhang` past its landing. */
struct pacing {
    int clock;
    double time, overhang;
};
enum { PACINGS = 3 };

static void find_pacings(const struct rate_program *program, int number,
                         struct pacing pacings[PACINGS]) {
    const struct instance_skill *skill = &program->fighter->skills[number];
    /* The enemy's action takes no time, and its swing serves as a gcd. */
    bool of_player = program->question.side == SIDE_PLAYER;
    double cast = of_player ? (double)skill->cast : 0;
    double busy = of_player && skill->gcd == 0 ? 0 : (double)skill_busy(skill);
    double cooldown = (double)skill->cooldown;
    pacings[0] = (struct pacing){CLOCK_CAST, cast, 0};
    pacings[1] = (struct pacing){CLOCK_GCD, busy, busy - cast};
    pacings[2] = skill->timer == NONE ? (struct pacing){CLOCK_CAST, 0, 0}
                                      : (struct pacing){CLOCK_GCD + skill->timer, cooldown,
                                                        (double)skill->reserve + cooldown - cast};
}

static void set_limits(struct rate_program *program) {
    const struct instance_fighter *fighter = program->fighter;
    struct limit *limits = program->limits;
    for (int clock = 0; clock < program->clocks; clock++)
        limits[clock].flow = 1;
    for (int row = program->first_tick; row < program->pool; row++)
        limits[row].flow = 1;
    limits[CLOCK_AUTO].stock = (double)time_max(0, fighter->swing - 1);
    limits[program->pool].stock = wide_to_double(fighter->start_pool);
    if (fighter->regen_tick)
        limits[program->pool].flow = wide_to_double(fighter->regen) / (double)fighter->regen_tick;
    for (int skill = 0; skill < fighter->count; skill++) {
        struct pacing pacings[PACINGS];
        find_pacings(program, skill, pacings);
        for (const struct pacing *pacing = pacings; pacing < pacings + PACINGS; pacing++)
            limits[pacing->clock].stock = fmax(limits[pacing->clock].stock, pacing->overhang);
        if (fighter->skills[skill].uses < NEVER)
            limits[program->first_uses + skill].stock = (double)fighter->skills[skill].uses;
    }
    for (int row = 0; row < program->damage; row++)
        limits[row].flow += limits[row].stock / program->question.life;
}

/* `running` has a bit for each buff. */
static void take_time(const struct rate_program *program, double *column, unsigned running,
                      int clock, double time) {
    column[clock] += time;
    for (int buff = 0; buff < program->buff_count; buff++)
        if (running >> buff & 1)
            column[clock_while(program, buff, clock)] += time;
}

static void give_buff(const struct rate_program *program, double *column, int number) {
    const struct instance_skill *skill = &program->fighter->skills[number];
    for (int buff = 0; buff < program->buff_count; buff++)
        for (int clock = 0; program->buffs[buff] == skill->effect && clock < program->clocks;
             clock++)
            column[clock_while(program, buff, clock)] -=
                hold_chance(program, number) *
                ((double)skill->duration + program->limits[clock].stock);
}

/* A skill with a dot has two columns: with none of its ticks, and with all that could count. */
static void add_skill(struct rate_program *program, int number, unsigned running) {
    const struct instance_skill *skill = &program->fighter->skills[number];
    double *column = column_of(program, program->columns++);
    struct pacing pacings[PACINGS];
    find_pacings(program, number, pacings);
    for (int i = 0; i < PACINGS; i++)
        take_time(program, column, running, pacings[i].clock, pacings[i].time);
    give_buff(program, column, number);
    column[program->first_uses + number] = skill->uses < NEVER ? 1 : 0;
    column[program->first_combo + number] = skill->is_opener ? -1 : 0;
    if (skill->after != NONE && skill->is_seen)
        column[program->first_combo + skill->after] += 1;
    column[program->pool] = wide_to_double(cost_next(skill->cost, 0) - skill->gain);
    column[program->damage] = mean_damage(program, number);
    double each = tick_damage(program, number);
    if (each == 0)
        return;
    int64_t tick = program->instance->opposition->effects[skill->effect].tick;
    int64_t in_all = skill->duration / tick;
    double ticks = hold_chance(program, number) * fmin((double)in_all, program->hp / each);
    column = memcpy(column_of(program, program->columns++), column,
                    (size_t)program->rows * sizeof *column);
    column[program->first_tick + skill->effect] = ticks * (double)tick;
    column[program->damage] += ticks * each;
}

static void add_columns(struct rate_program *program, unsigned running) {
    const struct instance *instance = program->instance;
    state_copy(instance, program->buffed, program->best);
    for (int buff = 0; buff < program->buff_count; buff++)
        if (!(running >> buff & 1))
            state_turn(instance, program->buffed)->effects[program->buffs[buff]].stacks = 0;
    for (int skill = 0; skill < program->fighter->count; skill++)
        add_skill(program, skill, running);
    if (program->fighter->swing) {
        double *column = column_of(program, program->columns++);
        take_time(program, column, running, CLOCK_AUTO, (double)program->fighter->swing);
        column[program->damage] = mean_blow(program, BLOW_AUTO, 0);
    }
}

static size_t most_entries(const struct rate_program *program, int buff_count) {
    int count = program->fighter->count;
    int rows = (1 + buff_count) * program->clocks + 2 * count +
               program->instance->opposition->effect_count + 2;
    return (size_t)rows * (size_t)(2 * count + 1) << buff_count;
}

static bool is_timed_buff(const struct rate_program *program, int effect) {
    const struct effect *parts = program->instance->opposition->effects[effect].parts;
    for (int skill = 0; skill < program->fighter->count; skill++)
        if (program->fighter->skills[skill].effect == effect &&
            program->fighter->skills[skill].duration >= NEVER)
            return false;
    return parts->damage_bonus > 0 || parts->buff > 0 || parts->armor_bonus < 0 || parts->guard < 0;
}

/* An effect only helps its caster, so the side's own have all their stacks, and the other's none.
 */
static void choose_buffs(struct rate_program *program) {
    const struct instance_opposition *opposition = program->instance->opposition;
    for (int i = 0; i < opposition->effect_count; i++) {
        if (opposition->effects[i].caster != program->question.side)
            continue;
        wide stacks = opposition->effects[i].parts->stacks;
        program->failed |= stacks > STACKS_MAX;
        state_turn(program->instance, program->best)->effects[i].stacks = (int64_t)stacks;
        if (is_timed_buff(program, i) && program->buff_count < BUFFS_MAX &&
            most_entries(program, program->buff_count + 1) <= ENTRIES_MAX)
            program->buffs[program->buff_count++] = i;
    }
}

static bool build(struct rate_program *program) {
    struct arena *arena = program->work->scratch;
    program->clocks = CLOCK_GCD + program->fighter->first_buff;
    program->buffed = state_new(arena, program->instance);
    program->best = state_new(arena, program->instance);
    choose_buffs(program);
    program->first_uses = clock_while(program, program->buff_count, 0);
    program->first_combo = program->first_uses + program->fighter->count;
    program->first_tick = program->first_combo + program->fighter->count;
    program->pool = program->first_tick + program->instance->opposition->effect_count;
    program->damage = program->pool + 1;
    program->rows = program->damage + 1;
    program->limits = ARENA_ZERO(arena, struct limit, program->rows);
    program->entries = ARENA_ZERO(arena, double, most_entries(program, program->buff_count));
    program->failed |= !draws_open(&program->draws, program->instance, arena);
    set_limits(program);
    program->limits[program->damage].stock = program->hp;
    for (unsigned running = 0; running < 1U << program->buff_count && !program->failed; running++)
        add_columns(program, running);
    return !program->failed;
}

/* ---- Prices ---- */

/* Scales each row to a greatest entry of 1, which suits the tolerances of the simplex method. */
static void scale_rows(struct rate_program *program) {
    for (int row = 0; row < program->rows; row++) {
        double most = 0;
        for (int column = 0; column < program->columns; column++)
            most = fmax(most, fabs(column_of(program, column)[row]));
        for (int column = 0; most > 0 && column < program->columns; column++)
            column_of(program, column)[row] /= most;
        struct limit *limit = &program->limits[row];
        *limit = most > 0 ? (struct limit){limit->stock / most, limit->flow / most}
                          : (struct limit){limit->stock, 0};
    }
}

/* Offers the time, each cast, and each limit's slack. False if none of them is taken. */
static bool improve(const struct rate_program *program, struct simplex *simplex, double turn) {
    struct budget *budget = &program->work->budget;
    for (int row = 0; row < program->damage; row++)
        simplex_put(simplex, row, -program->limits[row].flow * turn);
    bool improves = simplex_offer(simplex, 1, budget) >= 0;
    for (int column = 0; column < program->columns; column++) {
        for (int row = 0; row < program->rows; row++)
            simplex_put(simplex, row, column_of(program, column)[row]);
        improves |= simplex_offer(simplex, 0, budget) >= 0;
    }
    for (int row = 0; row < program->damage; row++) {
        simplex_put(simplex, row, 1);
        improves |= simplex_offer(simplex, 0, budget) >= 0;
    }
    budget_spend(budget, (int64_t)program->columns * program->rows);
    return improves;
}

/* Per row, and at least 0. That of the damage is what a cast earns. */
static double *suggest_prices(const struct rate_program *program) {
    struct work *work = program->work;
    int64_t turn = 1;
    for (int skill = 0; skill < program->fighter->count; skill++)
        turn = time_max(turn, skill_busy(&program->fighter->skills[skill]));
    struct simplex simplex = simplex_new(work->scratch, program->rows);
    simplex_start(&simplex, 1e-9);
    for (int row = 0; row < program->rows; row++)
        simplex_add_row(&simplex, program->limits[row].stock,
                        row == program->damage ? SHORTFALL_COST : 0);
    int64_t end = work->budget.spent + WORK_MAX;
    while (improve(program, &simplex, (double)turn) && work->budget.spent < end)
        continue;
    for (int row = 0; row < program->rows; row++)
        simplex.duals[row] = fmax(0, (row == program->damage ? 1 : -1) * simplex.duals[row]);
    return simplex.duals;
}

/* Raises the price of one of the cast's clocks until it makes no profit. No cast gives time to a
 * clock, so this makes none of them cheaper. */
static bool remove_profit(const struct rate_program *program, const double *column,
                          double *prices) {
    double profit = (1 + SLOP) * prices[program->damage] * column[program->damage];
    for (int row = 0; row < program->damage; row++)
        profit += SLOP * fabs(prices[row] * column[row]) - prices[row] * column[row];
    for (int clock = 0; clock < program->clocks; clock++)
        if (column[clock] > 0) {
            prices[clock] += fmax(0, profit) / column[clock];
            return isfinite(profit);
        }
    return profit <= 0;
}

static double time_at(const struct rate_program *program, double *prices) {
    for (int column = 0; column < program->columns; column++)
        if (!remove_profit(program, column_of(program, column), prices))
            return 0;
    struct limit worth = {0};
    for (int row = 0; row < program->damage; row++) {
        worth.stock += prices[row] * program->limits[row].stock;
        worth.flow += prices[row] * program->limits[row].flow;
    }
    double due = prices[program->damage] * program->limits[program->damage].stock;
    double unpaid = (1 - SLOP) * due - worth.stock;
    return unpaid > 0 ? fmin(unpaid / worth.flow, (double)NEVER) : 0;
}

static double least_time(const struct instance *instance, struct question question,
                         struct work *work) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct rate_program program = {
        instance, instance_side(instance, question.side), question, work,
        .hp = wide_to_double(instance->opposition->hp[other_side(question.side)])};
    double time = 0;
    if (build(&program)) {
        scale_rows(&program);
        time = time_at(&program, suggest_prices(&program));
    }
    arena_release(work->scratch, mark);
    return question.is_lucky ? ceil(time) : time;
}

double race_rate_bound(const struct instance *instance, struct work *work) {
    const struct instance_opposition *opposition = instance->opposition;
    double life = INFINITY;
    if (opposition->hp[SIDE_PLAYER] != NO_LIMIT && opposition->start != NEVER)
        life = fmax((double)opposition->start,
                    least_time(instance, (struct question){SIDE_ENEMY, true, INFINITY}, work));
    double luckiest = least_time(instance, (struct question){SIDE_PLAYER, true, INFINITY}, work);
    if (life == 0)
        return luckiest;
    return fmax(luckiest, least_time(instance, (struct question){SIDE_PLAYER, false, life}, work));
}
