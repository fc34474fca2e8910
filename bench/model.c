/* model CLASS ROW SEED: prints one row as an ordinary integer program, in LP format. The objective
 * is a whole number; the first line is a comment that gives its unit. */
#include "sample.h"
#include "solve/common/formulas.h"

#include <stdio.h>

/* Past this many rows or columns a model is refused. */
enum { MOST_SIZE = 1000000 };

static long long units(decimal value) {
    return (long long)(value / DECIMAL_ONE);
}

static void start_model(decimal unit) {
    printf("\\ unit %s\nMinimize\n objective:", show(unit).text);
}

/* No skill is cast more often than kills, or than the cost of a `known` plan would pay for. */
static long long most_casts(const struct skill *skill, decimal hp, decimal known) {
    wide low = 0;
    wide high = wide_min(skill->uses, wide_div_up(hp, skill->hits[0]));
    while (low < high) {
        wide middle = (low + high + 1) / 2;
        if (cost_total(skill_cost(skill), middle) <= known)
            low = middle;
        else
            high = middle - 1;
    }
    return (long long)low;
}

/* x counts a skill's casts. Their cost y is convex, so it is the least value on or above one line
 * for each cast's cost. */
static bool print_mana(const struct scenario *scenario, decimal known) {
    const struct skill *skills = scenario->player.skills;
    decimal hp = scenario->targets[0].hp;
    start_model(DECIMAL_ONE);
    for (int i = 0; i < scenario->player.skill_count; i++)
        printf(" + y%d\n", i);
    puts("Subject To");
    for (int i = 0; i < scenario->player.skill_count; i++)
        printf(" + %lld x%d\n", units(skills[i].hits[0]), i);
    printf(" - over = %lld\n", units(hp));
    int lines = 0;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct cost price = skill_cost(&skills[i]);
        long long casts = most_casts(&skills[i], hp, known);
        for (long long k = 0; k < casts; k++) {
            decimal cost = cost_next(price, k);
            if (k > 0 && cost == cost_next(price, k - 1))
                break;
            if (++lines > MOST_SIZE)
                return false;
            printf(" %lld x%d - y%d <= %lld\n", units(cost), i, i,
                   units(cost * k - cost_total(price, k)));
        }
    }
    puts("Bounds");
    if (scenario->overkill != NO_LIMIT)
        printf(" 0 <= over <= %lld\n", units(scenario->overkill));
    for (int i = 0; i < scenario->player.skill_count; i++) {
        long long casts = most_casts(&skills[i], hp, known);
        printf(" 0 <= x%d <= %lld\n", i, casts);
        printf(" 0 <= y%d <= %lld\n", i, units(cost_total(skill_cost(&skills[i]), casts)));
    }
    puts("General");
    for (int i = 0; i < scenario->player.skill_count; i++)
        printf(" x%d\n", i);
    return true;
}

/* How many of one hit of the chain kill a target alone; 0 if it does no harm. */
static long long hits_to_kill(const struct scenario *scenario, int target, int hit) {
    decimal damage = hit_after_defence(scenario, scenario->player.skills[0].hits[hit], target);
    return damage == 0 ? 0 : (long long)wide_div_up(scenario->targets[target].hp, damage);
}

/* x counts how often a target takes each hit. No target and no hit is used more than `attacks`
 * times. This is exact when the hits do not rise. */
static bool print_bounce(const struct scenario *scenario) {
    const struct skill *chain = scenario->player.skills;
    for (int h = 1; h < chain->hit_count; h++)
        if (chain->hits[h] > chain->hits[h - 1])
            return false;
    start_model(DECIMAL_ONE);
    puts(" attacks\nSubject To");
    for (int t = 0; t < scenario->target_count; t++) {
        for (int h = 0; h < chain->hit_count; h++)
            printf(" + %lld x%d_%d", units(hit_after_defence(scenario, chain->hits[h], t)), t, h);
        printf(" >= %lld\n", units(scenario->targets[t].hp));
        for (int h = 0; h < chain->hit_count; h++)
            printf(" + x%d_%d", t, h);
        puts(" - attacks <= 0");
    }
    for (int h = 0; h < chain->hit_count; h++) {
        for (int t = 0; t < scenario->target_count; t++)
            printf(" + x%d_%d\n", t, h);
        puts(" - attacks <= 0");
    }
    puts("Bounds");
    long long most_attacks = 0;
    for (int t = 0; t < scenario->target_count; t++) {
        most_attacks += hits_to_kill(scenario, t, 0);
        for (int h = 0; h < chain->hit_count; h++)
            printf(" 0 <= x%d_%d <= %lld\n", t, h, hits_to_kill(scenario, t, h));
    }
    printf(" 0 <= attacks <= %lld\nGeneral\n attacks\n", most_attacks);
    for (int t = 0; t < scenario->target_count; t++)
        for (int h = 0; h < chain->hit_count; h++)
            printf(" x%d_%d\n", t, h);
    return true;
}

/* A fight on a grid of ticks, which lasts at most `horizon` of them. */
struct grid {
    const struct scenario *scenario;
    decimal tick;
    int horizon;
};

static int ticks(const struct grid *grid, decimal time) {
    return (int)(time / grid->tick);
}

/* The horizon is the time of priority play, or 0 if that is too long to model. */
static struct grid grid_of(struct arena *arena, const struct scenario *scenario) {
    struct grid grid = {scenario, DECIMAL_ONE, 0};
    const struct skill *skills = scenario->player.skills;
    for (int i = 0; i < scenario->player.skill_count; i++)
        grid.tick = wide_gcd(wide_gcd(grid.tick, skills[i].cast), skills[i].cooldown);
    decimal *ready = ARENA_ZERO(arena, decimal, scenario->player.skill_count);
    decimal now = 0;
    for (decimal hp = scenario->targets[0].hp; hp > 0;) {
        int best = 0;
        for (int i = 1; i < scenario->player.skill_count; i++) {
            decimal later = wide_max(ready[i], now) - wide_max(ready[best], now);
            bool stronger =
                skills[i].hits[0] * skills[best].cast > skills[best].hits[0] * skills[i].cast;
            best = later < 0 || (later == 0 && stronger) ? i : best;
        }
        now = wide_max(now, ready[best]);
        ready[best] = now + skills[best].cooldown;
        now += skills[best].cast;
        hp -= skills[best].hits[0];
        if (now * scenario->player.skill_count > MOST_SIZE * grid.tick)
            return grid;
    }
    grid.horizon = ticks(&grid, now);
    return grid;
}

static int last_start(const struct grid *grid, int skill) {
    return grid->horizon - ticks(grid, grid->scenario->player.skills[skill].cast);
}

/* Prints the sum of a skill's starts in the `span` ticks that end with tick `to`. */
static void print_starts(const struct grid *grid, int skill, int to, int span) {
    for (int t = to < span ? 0 : to - span + 1; t <= to && t <= last_start(grid, skill); t++)
        printf(" + x%d_%d\n", skill, t);
}

/* The time-indexed model: x says that a skill starts at a tick, and `on` that the fight still
 * goes on. */
static void print_cooldown(const struct grid *grid) {
    const struct scenario *scenario = grid->scenario;
    start_model(grid->tick);
    for (int t = 0; t < grid->horizon; t++)
        printf(" + on%d\n", t);
    puts("Subject To");
    for (int i = 0; i < scenario->player.skill_count; i++)
        for (int t = 0; t <= last_start(grid, i); t++)
            printf(" + %lld x%d_%d\n", units(scenario->player.skills[i].hits[0]), i, t);
    printf(" >= %lld\n", units(scenario->targets[0].hp));
    for (int t = 0; t < grid->horizon; t++) {
        for (int i = 0; i < scenario->player.skill_count; i++)
            print_starts(grid, i, t, ticks(grid, scenario->player.skills[i].cast));
        printf(" - on%d <= 0\n", t);
        if (t > 0)
            printf(" + on%d - on%d <= 0\n", t, t - 1);
    }
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        for (int t = 1; t <= last_start(grid, i) && skill->cooldown > skill->cast; t++) {
            print_starts(grid, i, t, ticks(grid, skill->cooldown));
            puts(" <= 1");
        }
    }
    puts("Binary");
    for (int t = 0; t < grid->horizon; t++)
        printf(" on%d\n", t);
    for (int i = 0; i < scenario->player.skill_count; i++)
        for (int t = 0; t <= last_start(grid, i); t++)
            printf(" x%d_%d\n", i, t);
}

static bool has_only_cooldowns(enum kind kind) {
    return kind_objective(kind) == OBJECTIVE_TIME &&
           !kind_reads(kind, RULE_COST | RULE_EFFECTS | RULE_CHANCE);
}

static bool print_model(struct sample *sample, const struct scenario *scenario) {
    if (kind_objective(scenario->kind) == OBJECTIVE_COST) {
        struct result ours = sample_solve(sample, scenario);
        return print_mana(scenario, ours.has_plan ? ours.answer : NO_LIMIT);
    }
    if (has_only_cooldowns(scenario->kind)) {
        struct grid grid = grid_of(sample->arena, scenario);
        if (grid.horizon > 0)
            print_cooldown(&grid);
        return grid.horizon > 0;
    }
    return kind_has_one_attack(scenario->kind) && print_bounce(scenario);
}

bool run(struct sample *sample) {
    struct scenario scenario = sample_row(sample, sample->rows);
    if (!print_model(sample, &scenario)) {
        fprintf(stderr, "model: there is none for this row of %s\n", sample->row_class->name);
        return false;
    }
    puts("End");
    return true;
}
