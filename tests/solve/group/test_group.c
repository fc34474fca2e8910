/* Fights on a group, and chains that rise. */
#include "solve/common/hungarian.h"
#include "solve/common/method.h"
#include "solve/solve.h"
#include "solve/special/single/single.h"
#include "support/harness.h"
#include "support/scenarios.h"
#include "support/timed_oracle.h"

START_TEST(groups_agree_with_exhaustive_search) {
    struct random random = {(uint64_t)_i};
    for (int round = 0; round < 100; round++) {
        enum kind kind = _i == 2 ? KIND_BOUNCE : KIND_FIGHT;
        struct scenario scenario = timed_random(&random, kind, random_int(&random, 2, 4));
        if (_i > 0)
            shuffle_chains(&random, &scenario);
        assert_exact(&scenario);
        test_reset();
    }
}
END_TEST

/* Long enough for attacks to be taken in bulk, and with HP too fine for a table of prices. */
START_TEST(long_rising_bounces_agree_with_exhaustive_search) {
    struct random random = {3};
    for (int round = 0; round < 40; round++) {
        struct scenario scenario = timed_random(&random, KIND_BOUNCE, 2 + (round % 4 == 0));
        decimal hits[] = {random_in(&random, 0, 3) * DECIMAL_ONE + round % 2, 5 * DECIMAL_ONE,
                          random_in(&random, 4, 9) * DECIMAL_ONE};
        scenario.player.skills[0].hits = hits;
        scenario.player.skills[0].hit_count = 3;
        for (int i = 0; i < scenario.target_count; i++)
            scenario.targets[i] = (struct target){.hp = scenario.targets[i].hp *
                                                        (scenario.target_count == 2 ? 4 : 2)};
        hits[0] += hits[0] == 1 ? DECIMAL_ONE : 0;
        assert_exact(&scenario);
        test_reset();
    }
}
END_TEST

/* Gives the targets HP and different armor, through which every skill's first hit gets. */
static void make_uneven(struct random *random, struct scenario *scenario) {
    decimal weakest = NO_LIMIT;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct skill *skill = &scenario->player.skills[i];
        skill->hit_count = (int)wide_min(skill->hit_count, scenario->target_count);
        weakest = skill->hits[0] > 0 ? wide_min(weakest, skill->hits[0]) : weakest;
    }
    for (int i = 0; i < scenario->target_count && weakest != NO_LIMIT; i++)
        scenario->targets[i] =
            (struct target){.hp = wide_max(scenario->targets[i].hp, DECIMAL_ONE),
                            .armor = i == 0 ? 0 : weakest / 4 * random_in(random, 1, 2)};
}

/* A fight this small is proven before the cutting-stock methods get their turn. */
START_TEST(cutting_stock_alone_encloses_the_answer) {
    struct random random = {7};
    int proven = 0;
    for (int round = 0; round < 60; round++) {
        struct scenario scenario = timed_random(&random, KIND_FIGHT, random_int(&random, 2, 3));
        if (round % 2)
            shuffle_chains(&random, &scenario);
        make_uneven(&random, &scenario);
        struct method_table methods = {0};
        method_find(&methods, "group/count-search")->off = true;
        struct work work = test_work(BUDGET_PER_EFFORT / 400);
        work.methods = &methods;
        struct result result = solve(&scenario, &work);
        assert_sound(&scenario, &result);
        assert_consistent(&scenario, &result, timed_oracle(&scenario));
        proven += status_is_proven(result_status(&result));
        test_reset();
    }
    ck_assert_int_gt(proven, 40);
}
END_TEST

/* A chain kills three for 30 mana, and two single hits kill one for 20. */
START_TEST(a_wave_is_solved_at_any_size) {
    static const struct {
        int targets;
        const char *answer;
    } waves[] = {{64, "101"}, {65, "101"}, {70, "121"}};
    struct scenario scenario =
        scenario_of("fight hp=60 damage=50|80>80>80 cost=10|30 cooldown=0|20 mana=1200");
    struct target target = scenario.targets[0];
    scenario.target_count = waves[_i].targets;
    scenario.targets = ARENA_NEW(test_arena(), struct target, scenario.target_count);
    for (int i = 0; i < scenario.target_count; i++)
        scenario.targets[i] = target;
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
    ck_assert_int_eq(result_status(&result), STATUS_OPTIMAL);
    assert_decimal(result.answer, waves[_i].answer);
}
END_TEST

static const char *const known[][2] = {
    /* The small target carries the chain 100 times, and the large one takes the rest in ones. */
    {"bounce hp=100|5000 damage=1|10", "4100"},
    {"bounce hp=1000000|50000000 damage=1|10", "41000000"},
    /* These two waste next to nothing: the sum of the HP over the sum of the hits, rounded up. */
    {"bounce hp=1523|3042|6479|7086|1966|5829|1894|3696 damage=1|3|9", "2425"},
    {"bounce hp=834799|918294|459120|341583|130093|919254|344332|111443 damage=1|3|9", "312225"},
    {"fight hp=10|10 damage=1>9 cooldown=5 cast=2 cost=1 mana=2", "7"},
    {"fight hp=10|10 damage=1>9 cooldown=5 cast=2 cost=1 mana=1", "infeasible"},
    /* One cast a target; the skill that looks best to the surrogates has to wait. */
    {"fight hp=763|543|78|717|961|525|550|167|360|755|776|325|3|965|860 "
     "damage=44864|2>3>1>4>2|691580630843>370171225915 cooldown=0|6.9|0 cast=3|3|11.891118",
     "45"},
    /* Every cast of the first skill must reach all four, so the large hits have to be spread. */
    {"fight hp=1087|1087|1087|1087 damage=46>39>33>28|530>265>133|182 cooldown=0|6.5|2.5 "
     "cast=0.5|2|1",
     "13"},
    /* Armor takes most of the free skill's hit, so the pool has to be spent on the armored. */
    {"fight hp=610|230|220|250|610|700 armor=0|15|5|8|8|20 damage=28|52|110>55>27|144|50 "
     "cast=1|2.5|2.5|2.5|2.5 cooldown=0|4|6|15|5 cost=0|10|25|15|35 mana=150",
     "88"},
    /* A chain's hits cannot all go to the target on which they count most. */
    {"fight hp=1475|1455|605 armor=20|30|5 damage=42|152>152>152>152|83>41>20>10 cast=1|1|2.5 "
     "cooldown=0|20|20 cost=0|50|50 mana=400",
     "101"},
};

START_TEST(known_answers_are_proven) {
    assert_answer(known[_i][0], known[_i][1]);
}
END_TEST

static const struct {
    int targets;
    int64_t hp_max;
    int gap_percent;
    const char *skills;
} crowds[] = {
    {30, 2000, 15, "fight hp=1 damage=57>30|282>141|305>198>129|1028 cooldown=0|8.5|6|15.5"},
    {30, 1000000000, 2,
     "fight hp=1 damage=57>30|282>141|1028 cooldown=0|8.5|15.5 cost=0|43|115 mana=700000000"},
    {3, 1000000000000000, 2, "fight hp=1 damage=57>30|282>141|1028 cooldown=0|8.5|15.5"},
    {30, 100000, 5, "fight hp=1 damage=60>80|100>120>140>160|600 cooldown=0|6|9"},
    {300, 1000000, 2, "bounce hp=1 damage=1|3|9"},
};

START_TEST(a_large_group_gets_a_short_plan_near_its_bound) {
    struct random random = {(uint64_t)_i};
    struct scenario scenario = scenario_of(crowds[_i].skills);
    scenario.target_count = crowds[_i].targets;
    scenario.targets = ARENA_ZERO(test_arena(), struct target, scenario.target_count);
    for (int i = 0; i < scenario.target_count; i++)
        scenario.targets[i].hp =
            random_in(&random, crowds[_i].hp_max / 4, crowds[_i].hp_max) * DECIMAL_ONE;
    ck_assert(solve_soundly(&scenario, 1).has_plan);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT / 10);
    ck_assert_int_le(result.plan.length, 8000);
    ck_assert_int_lt((intmax_t)(100 * (result.answer - result.bound) / result.answer),
                     crowds[_i].gap_percent);
}
END_TEST

START_TEST(a_target_that_needs_carriers_is_killed_first) {
    struct scenario scenario =
        scenario_of("fight hp=9000|9000|5000|100 damage=5>5>9 armor=0|0|0|6");
    ck_assert(solve_soundly(&scenario, 1).has_plan);
}
END_TEST

START_TEST(a_crowd_with_one_target_beyond_the_pool_is_infeasible) {
    struct scenario scenario = scenario_of("fight hp=1 damage=5|6>1|90 cost=0|0|9 mana=8");
    scenario.target_count = 100;
    scenario.targets = ARENA_ZERO(test_arena(), struct target, scenario.target_count);
    for (int i = 1; i < scenario.target_count; i++)
        scenario.targets[i].hp = DECIMAL_VALUE_MAX;
    scenario.targets[0] = (struct target){.hp = 1, .armor = 6 * DECIMAL_ONE};
    ck_assert_int_eq(solve_soundly(&scenario, 1).obstacle, OBSTACLE_NO_SPLIT);
}
END_TEST

enum { SIDE = 5 };

static int64_t best_gain(int64_t gains[SIDE][SIDE], int hits, unsigned taken) {
    int64_t best = hits == 0 ? 0 : INT64_MIN;
    for (int target = 0; target < SIDE && hits > 0; target++) {
        if (taken >> target & 1)
            continue;
        int64_t gain = gains[hits - 1][target] + best_gain(gains, hits - 1, taken | 1U << target);
        best = gain > best ? gain : best;
    }
    return best;
}

START_TEST(a_matching_is_the_best_after_each_hit) {
    struct random random = {5};
    for (int round = 0; round < 200; round++) {
        int64_t gains[SIDE][SIDE];
        struct matching matching = {.targets = SIDE};
        for (int hit = 0; hit < SIDE; hit++) {
            for (int target = 0; target < SIDE; target++)
                gains[hit][target] = random_in(&random, -9, 9);
            ck_assert_int_eq(matching_add(&matching, gains[hit]), best_gain(gains, hit + 1, 0));
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, groups_agree_with_exhaustive_search, 0, 3);
    tcase_add_test(tests, long_rising_bounces_agree_with_exhaustive_search);
    tcase_add_test(tests, cutting_stock_alone_encloses_the_answer);
    tcase_add_loop_test(tests, a_wave_is_solved_at_any_size, 0, 3);
    tcase_add_loop_test(tests, known_answers_are_proven, 0, sizeof known / sizeof *known);
    tcase_add_loop_test(tests, a_large_group_gets_a_short_plan_near_its_bound, 0,
                        sizeof crowds / sizeof *crowds);
    tcase_add_test(tests, a_target_that_needs_carriers_is_killed_first);
    tcase_add_test(tests, a_crowd_with_one_target_beyond_the_pool_is_infeasible);
    tcase_add_test(tests, a_matching_is_the_best_after_each_hit);
}
