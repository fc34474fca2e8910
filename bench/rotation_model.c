/* rotation_model CLASS ROW SEED: prints a rotation with a GCD, dots and regen as a time-indexed
 * integer program in LP format, in half seconds. The objective is the damage, negated.
 *
 * x starts a skill in a step. For a dot, one y with it says how many ticks land, and holds the dot
 * for that long. `full` is the pool after a step's regen, and `left` after its costs. */
#include "sample.h"

#include <stdio.h>

static int steps(decimal time) {
    return (int)(2 * time / DECIMAL_ONE);
}

static int units(decimal value) {
    return (int)(value / DECIMAL_ONE);
}

static int last_start(const struct scenario *scenario, int i) {
    return steps(scenario->time - scenario->player.skills[i].cast);
}

static int most_ticks(const struct scenario *scenario, int i, int start) {
    const struct extras *extras = &scenario->player.extras[i];
    return extras->effect.dot == 0
               ? 0
               : (int)wide_min(extras->effect.duration / extras->effect.tick,
                               (last_start(scenario, i) - start) / steps(extras->effect.tick));
}

static void print_objective(const struct scenario *scenario) {
    puts("Minimize\n objective:");
    for (int i = 0; i < scenario->player.skill_count; i++) {
        for (int t = 0; t <= last_start(scenario, i); t++) {
            printf(" - %d x%d_%d\n", units(scenario->player.skills[i].hits[0]), i, t);
            for (int k = 1; k <= most_ticks(scenario, i, t); k++)
                printf(" - %d y%d_%d_%d\n", k * units(scenario->player.extras[i].effect.dot), i, t,
                       k);
        }
    }
}

/* The skill's starts in the `span` steps that end with `to`. */
static void print_starts(const struct scenario *scenario, int i, int to, int span) {
    for (int t = to < span ? 0 : to - span + 1; t <= to && t <= last_start(scenario, i); t++)
        printf(" + x%d_%d", i, t);
}

static void print_dot(const struct scenario *scenario, int i, int t) {
    for (int k = 0; k <= most_ticks(scenario, i, t); k++)
        printf(" + y%d_%d_%d", i, t, k);
    printf(" - x%d_%d = 0\n + x%d_%d", i, t, i, t);
    for (int start = 0; start < t; start++)
        for (int k = (t - start) / steps(scenario->player.extras[i].effect.tick) + 1;
             k <= most_ticks(scenario, i, start); k++)
            printf(" + y%d_%d_%d", i, start, k);
    puts(" <= 1");
}

static void print_skill(const struct scenario *scenario, int i, int t) {
    const struct skill *skill = &scenario->player.skills[i];
    if (skill->cooldown > 0) {
        print_starts(scenario, i, t, steps(skill->cooldown));
        puts(" <= 1");
    }
    if (scenario->player.extras[i].effect.dot > 0)
        print_dot(scenario, i, t);
    if (scenario->player.extras[i].gcd > 0)
        return;
    /* An instant off the GCD may not fall within another cast. */
    printf(" + x%d_%d", i, t);
    for (int other = 0; other < scenario->player.skill_count; other++)
        print_starts(scenario, other, t - 1, steps(scenario->player.skills[other].cast) - 1);
    puts(" <= 1");
}

static void print_step(const struct scenario *scenario, int t) {
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (scenario->player.extras[i].gcd > 0)
            print_starts(
                scenario, i, t,
                steps(wide_max(scenario->player.skills[i].cast, scenario->player.extras[i].gcd)));
    printf(" <= 1\n + left%d - full%d", t, t);
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (t <= last_start(scenario, i))
            printf(" + %d x%d_%d", units(scenario->player.skills[i].cost), i, t);
    puts(" = 0");
    if (t > 0)
        printf(" + full%d - left%d <= %d\n", t, t - 1,
               t % steps(scenario->player.regen_tick) ? 0 : units(scenario->player.regen));
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (t <= last_start(scenario, i))
            print_skill(scenario, i, t);
}

bool run(struct sample *sample) {
    struct scenario scenario = sample_row(sample, sample->rows);
    if (strcmp(sample->row_class->name, "rotation-caster") != 0) {
        fputs("rotation_model: it has only the rules of rotation-caster\n", stderr);
        return false;
    }
    print_objective(&scenario);
    puts("Subject To");
    for (int t = 0; t <= steps(scenario.time); t++)
        print_step(&scenario, t);
    puts("Bounds");
    for (int t = 0; t <= steps(scenario.time); t++)
        printf(" 0 <= full%d <= %d\n 0 <= left%d <= %d\n", t, units(scenario.player.mana), t,
               units(scenario.player.mana));
    puts("Binary");
    for (int i = 0; i < scenario.player.skill_count; i++) {
        for (int t = 0; t <= last_start(&scenario, i); t++) {
            printf(" x%d_%d\n", i, t);
            for (int k = 0;
                 scenario.player.extras[i].effect.dot > 0 && k <= most_ticks(&scenario, i, t); k++)
                printf(" y%d_%d_%d\n", i, t, k);
        }
    }
    puts("End");
    return true;
}
