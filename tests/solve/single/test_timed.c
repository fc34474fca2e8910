/* Cooldown, fight and burst against one target, through solve. */
#include "rules/column_values.h"
#include "support/harness.h"
#include "support/scenarios.h"
#include "support/timed_oracle.h"

static const enum kind kinds[] = {KIND_COOLDOWN, KIND_FIGHT, KIND_BURST};

START_TEST(one_target_agrees_with_exhaustive_search) {
    struct random random = {(uint64_t)_i};
    for (int round = 0; round < 400; round++) {
        struct scenario scenario = timed_random(&random, kinds[_i], 1);
        assert_exact(&scenario);
        test_reset();
    }
}
END_TEST

START_TEST(one_second_casts_agree_with_exhaustive_search) {
    struct random random = {3};
    for (int round = 0; round < 300; round++) {
        struct scenario scenario = timed_random(&random, KIND_COOLDOWN, 1);
        for (int i = 0; i < scenario.player.skill_count; i++) {
            scenario.player.skills[i].cast = DECIMAL_ONE;
            scenario.player.skills[i].cooldown = random_in(&random, 0, 8) * DECIMAL_ONE;
        }
        scenario.targets[0].hp *= 2;
        assert_exact(&scenario);
        test_reset();
    }
}
END_TEST

static const char *const known[][2] = {
    {"cooldown hp=1270 damage=245|200|750 cooldown=8|7|50 cast=0.35|0.45|0.3", "7.45"},
    /* Waiting pays: a cast of the weak skill would hold up the strong one. */
    {"cooldown hp=20 damage=10|1 cooldown=3|0 cast=2|2", "5"},
    {"cooldown hp=12 damage=5|7 cooldown=4|9 cast=0", "0"},
    {"cooldown hp=30 damage=10 cooldown=1 cast=2", "6"},
    {"fight hp=30 damage=10|1 cost=1|0 step=5|0 mana=7", "12"},
    {"fight hp=30 damage=10|1 cost=1|0 step=5|0 max_cost=3| mana=7", "3"},
    {"fight hp=30 damage=10|1 uses=1|", "21"},
    {"fight hp=0|30|0 damage=1>50 armor=9|0|9", "30"},
    {"burst damage=5|7 cooldown=4|9 cast=0 time=0", "12"},
    {"burst damage=5 cast=2 time=1", "0"},
    {"burst damage=0 time=10", "0"},
    {"burst damage=5 cost=3 mana=2 time=10", "0"},
    /* Values at the ends of their range. */
    {"cooldown hp=1000000000000000 damage=0.000001 cooldown=1000", "999999999999999999999001"},
    {"cooldown hp=4 damage=1|1 cooldown=1000000000000000 cast=0.000001|0.000002",
     "1000000000000000.000003"},
    {"cooldown hp=1000000000000000 damage=0.000001 cooldown=1000000000000000", "error"},
    {"burst damage=1000000000000000 cast=0.000001 time=1000000000000000", "error"},
    {"burst damage=3|5 cost=2|3 cooldown=7|9 mana=1000000 time=1000000000", "1666666"},
    {"burst damage=3|5 cast=2|3 time=1000000000000", "1666666666666"},
    {"fight hp=1000000000001 damage=3|5 cast=2|3", "600000000001"},
};

START_TEST(known_answers_are_proven) {
    assert_answer(known[_i][0], known[_i][1]);
}
END_TEST

static const struct {
    const char *settings, *amount;
    enum obstacle obstacle;
    int target;
} impossible[] = {
    {"cooldown hp=5 damage=3|0 cooldown=0 armor=3", "0", OBSTACLE_NO_DAMAGE, 0},
    {"fight hp=0|5 damage=1>9 armor=1", "0", OBSTACLE_NO_DAMAGE, 1},
    {"fight hp=5|0|5 damage=3>2 armor=0|0|3", "0", OBSTACLE_NO_DAMAGE, 2},
    {"fight hp=50 damage=7.5|4 uses=2|3", "27", OBSTACLE_USES, 0},
    {"fight hp=50 damage=7 uses=0", "0", OBSTACLE_USES, 0},
    {"fight hp=50 damage=7|4 cost=5|3 mana=2", "0", OBSTACLE_POOL, 0},
    {"fight hp=50 damage=7|4 cost=5|3 mana=11", "15", OBSTACLE_POOL, 0},
    {"fight hp=100000000000 damage=7|4 cost=5|3 mana=1000001", "1400001", OBSTACLE_POOL, 0},
    {"fight hp=20|20 damage=9>3 uses=3", "36", OBSTACLE_USES, 0},
    {"fight hp=20|20 damage=9>3|5 cost=4|3 mana=11", "29", OBSTACLE_POOL, 0},
    {"fight hp=11|1 damage=6|6 uses=1", "0", OBSTACLE_NO_SPLIT, 0},
    {"fight hp=100000|100000|100000 damage=0>10", "0", OBSTACLE_NO_SPLIT, 0},
    {"fight hp=100|5000 damage=1>10 armor=0|5", "0", OBSTACLE_NO_SPLIT, 0},
};

START_TEST(an_impossible_fight_says_why) {
    struct scenario scenario = scenario_of(impossible[_i].settings);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
    ck_assert_int_eq(result.obstacle, impossible[_i].obstacle);
    ck_assert_int_eq(result.target, impossible[_i].target);
    assert_decimal(result.amount, impossible[_i].amount);
}
END_TEST

START_TEST(the_longest_list_of_skills_gets_a_plan) {
    struct random random = {4};
    struct scenario scenario = scenario_new(test_arena(), kinds[_i], LIST_MAX, 1);
    decimal *damage = ARENA_NEW(test_arena(), decimal, LIST_MAX);
    for (int i = 0; i < LIST_MAX; i++) {
        damage[i] = random_in(&random, 1, 1000) * DECIMAL_ONE;
        scenario.player.skills[i].hits = &damage[i];
        scenario.player.skills[i].cooldown = random_in(&random, 1, 100) * DECIMAL_ONE;
        scenario.player.skills[i].cast = random_in(&random, 1, 3000000);
    }
    *(kinds[_i] == KIND_BURST ? &scenario.time : &scenario.targets[0].hp) = DECIMAL_VALUE_MAX;
    ck_assert(solve_soundly(&scenario, 1000000).has_plan);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, one_target_agrees_with_exhaustive_search, 0, 3);
    tcase_add_test(tests, one_second_casts_agree_with_exhaustive_search);
    tcase_add_loop_test(tests, known_answers_are_proven, 0, sizeof known / sizeof *known);
    tcase_add_loop_test(tests, an_impossible_fight_says_why, 0,
                        sizeof impossible / sizeof *impossible);
    tcase_add_loop_test(tests, the_longest_list_of_skills_gets_a_plan, 1, 3);
}
