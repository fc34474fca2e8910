/* The bound from interpolated HP, against exact layers. */
#include "rules/column_values.h"
#include "solve/special/chance/interpolation.h"
#include "support/harness.h"
#include "support/random.h"
#include "support/scenarios.h"

/* The first skill is a filler. */
static struct scenario random_kit(struct random *random, int least_sides, int most_sides) {
    struct scenario scenario =
        scenario_new(test_arena(), KIND_AVERAGE, random_int(random, 1, 3), 1);
    scenario.targets[0].hp = random_in(random, 1, 900) * DECIMAL_ONE;
    for (int i = 0; i < scenario.player.skill_count; i++) {
        decimal hit = random_in(random, 10, 40 + 60 * i) * DECIMAL_ONE;
        scenario.player.skills[i].hits = ARENA_COPY(test_arena(), decimal, &hit, 1);
        scenario.player.skills[i].cast = random_in(random, 1, 3) * DECIMAL_ONE;
        scenario.player.skills[i].cooldown = i == 0 ? 0 : random_in(random, 0, 8) * DECIMAL_ONE;
        struct extras *extras = &scenario.player.extras[i];
        extras->accuracy = random_chance(random, 50) ? CHANCE_ONE : CHANCE_ONE * 3 / 4;
        extras->crit = random_in(random, 0, 2) * CHANCE_ONE / 4;
        extras->dice =
            dice_add(test_arena(), extras->dice, 1, random_int(random, least_sides, most_sides));
    }
    return scenario;
}

/* 0 if the work is too little. */
static double interpolated_bound(const struct scenario *scenario, int64_t allowed) {
    struct work work = test_work(BUDGET_PER_EFFORT);
    struct hit_survey survey = hits_survey(scenario, &work);
    struct cast_graph graph;
    struct hit_table hits;
    ck_assert(cast_graph_build(&graph, scenario, &survey, (struct graph_shape){.nodes_max = 10000},
                               &work));
    ck_assert(hits_in_layers(scenario, &survey, survey.unit, true, &work, &hits));
    struct interpolation pass = {&graph, &hits, scenario->player.skill_count, .work = &work};
    return interpolation_run(&pass, allowed) ? pass.bound : 0;
}

static const int sides[][2] = {{1, 1}, {2, 8}, {15, 40}};

START_TEST(every_spacing_gives_a_bound) {
    enum { ROUNDS = 100 };
    struct random random = {(uint64_t)_i};
    double shares = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct scenario scenario = random_kit(&random, sides[_i][0], sides[_i][1]);
        struct result exact = solve_soundly(&scenario, BUDGET_PER_EFFORT);
        double truth = (double)exact.answer / (double)DECIMAL_ONE;
        double bound = 0;
        for (int64_t allowed = 500; allowed < 2000000; allowed *= 2) {
            bound = interpolated_bound(&scenario, allowed);
            ck_assert_msg(bound <= truth + 1e-6, "%f: %s", bound, scenario_text(&scenario));
        }
        shares += bound / truth / ROUNDS;
        test_reset();
    }
    ck_assert_double_gt(shares, 0.97);
}
END_TEST

/* Hits from none to past the HP, fixed ones beside rolls, tiny chances, and casts of no time. */
static void make_odd(struct random *random, struct scenario *scenario) {
    static const decimal ticks[] = {1, DECIMAL_ONE, 100000 * DECIMAL_ONE};
    static const int accuracies[] = {1, 50, 500, 999, 1000, 1000};
    decimal tick = ticks[random_int(random, 0, 2)];
    scenario->targets[0].hp = random_in(random, 1, 30 << random_int(random, 0, 6)) * DECIMAL_ONE;
    if (random_chance(random, 30))
        scenario->targets[0].armor = random_in(random, 1, 9) * DECIMAL_ONE;
    scenario->chip = random_in(random, 0, 1) * DECIMAL_ONE;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct skill *skill = &scenario->player.skills[i];
        struct extras *extras = &scenario->player.extras[i];
        decimal hit =
            random_in(random, i == 0 ? 10 : 0, 10 << random_int(random, 0, 6)) * DECIMAL_ONE;
        skill->hits = ARENA_COPY(test_arena(), decimal, &hit, 1);
        skill->cast = random_in(random, 0, 3) * tick;
        skill->cooldown = random_in(random, skill->cast == 0, i == 0 ? 2 : 6) * tick;
        skill->uses = i > 0 && random_chance(random, 20) ? 2 : NO_LIMIT;
        extras->accuracy = accuracies[random_int(random, i == 0, 5)] * (CHANCE_ONE / 1000);
        extras->crit = random_chance(random, 20) ? 1 : extras->crit;
        extras->crit_damage = random_in(random, 1, 5) * DECIMAL_ONE;
        extras->dice = (struct dice){0};
        for (int dice = random_int(random, 0, 2); dice > 0; dice--)
            extras->dice = dice_add(test_arena(), extras->dice, 1,
                                    random_int(random, 2, 2 << random_int(random, 0, 5)));
    }
}

START_TEST(odd_kits_keep_their_bounds) {
    enum { ROUNDS = 150 };
    struct random random = {(uint64_t)_i};
    int bounded = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct scenario scenario = random_kit(&random, 1, 1);
        make_odd(&random, &scenario);
        struct result exact = solve_soundly(&scenario, BUDGET_PER_EFFORT / 100);
        double truth = (double)exact.answer / (double)DECIMAL_ONE;
        double bound = 0;
        for (int64_t allowed = 200; exact.has_plan && allowed < 1000000; allowed *= 2) {
            bound = interpolated_bound(&scenario, allowed);
            ck_assert_msg(bound <= truth + 1e-6, "%f: %s", bound, scenario_text(&scenario));
        }
        bounded += bound > truth / 2;
        test_reset();
    }
    ck_assert_int_gt(bounded, ROUNDS / 2);
}
END_TEST

/* The rounding of floats adds up over the many knots of these fights. */
static const char *const long_fights[] = {
    "average hp=300000 damage=1 accuracy=70% cast=0.1",
    "average hp=300000 damage=1-3 cast=0.7",
    "average hp=3000000 damage=40-90|100-300 accuracy=90% crit=10% cast=0.3|1.1 cooldown=0|2",
};

START_TEST(floats_never_lift_the_bound) {
    struct scenario scenario = scenario_of(long_fights[_i]);
    double truth = (double)solve_soundly(&scenario, BUDGET_PER_EFFORT).bound / (double)DECIMAL_ONE;
    double bound = interpolated_bound(&scenario, BUDGET_PER_EFFORT / 20);
    ck_assert_double_le(bound, truth);
    ck_assert_double_gt(bound, truth / 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, odd_kits_keep_their_bounds, 0, 2);
    tcase_add_loop_test(tests, floats_never_lift_the_bound, 0,
                        sizeof long_fights / sizeof *long_fights);
    tcase_add_loop_test(tests, every_spacing_gives_a_bound, 0, sizeof sides / sizeof *sides);
}
