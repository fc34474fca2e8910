/* The mana solver as a whole: known answers, relations between rows, and its limits. */
#include "rules/column_values.h"
#include "solve/solve.h"
#include "support/harness.h"
#include "support/mana_oracle.h"
#include "support/scenarios.h"
#include "support/timed_oracle.h"

static const struct mana_size game = {20, 2000, 1000};

START_TEST(each_column_counts) {
    assert_answer("mana hp=95 damage=3|10|35 cost=1|5|10 step=5", "85");
    assert_answer("mana hp=10 damage=3|5 cost=1|9", "18");
    assert_answer("mana hp=10 damage=3|5 cost=1|9 overkill=1", "11");
    assert_answer("mana hp=10 damage=3|5 cost=1|9 overkill=any", "4");
    assert_answer("mana hp=10 damage=3|5 cost=1|9 overkill=any uses=2|", "11");
    assert_answer("mana hp=2452 damage=180 cost=40 step=40 max_cost=400 overkill=any", "3800");
    assert_answer("mana hp=6 damage=10|2 cost=5|1 armor=4 chip=1 resist=0.5", "10");
    assert_answer("mana hp=7 damage=0|1 cost=0|2", "14");
}
END_TEST

START_TEST(free_casts_stop_at_the_kill) {
    assert_answer("mana hp=100 damage=1|30|7 cost=0 overkill=any", "0");
    assert_answer("mana hp=1000000 damage=1|999999|7 cost=0|1|0 uses=5||9 overkill=any", "1");
}
END_TEST

START_TEST(answers_reach_ten_to_the_thirty) {
    assert_answer("mana hp=999999999999 damage=2|3 cost=7|5 step=90|100",
                  "3719008264439049586776918");
    assert_answer("mana hp=1000000000000000 damage=1 cost=1000000000000000",
                  "1000000000000000000000000000000");
    assert_answer("mana hp=1000000000000000 damage=0.999999 cost=1000000000000000 overkill=any",
                  "error");
    assert_answer("mana hp=1000000000000000 damage=0.000001|0.000003 cost=1 step=1000000000000000",
                  "error");
    assert_answer("mana hp=1000000000000000 damage=0.000001|1000000000000000 cost=0|7 "
                  "step=1000000000000000",
                  "7");
}
END_TEST

START_TEST(odd_skills_among_round_ones_are_proven) {
    assert_answer("mana hp=743878995 damage=146|8567|3600|6900|700|8500|3300 "
                  "cost=927166|246627|384966|176899|792175|11331|588938 "
                  "step=600|570|110|151|828|4|317 uses=59613|44130||55113||14166|53545",
                  "357843570989");
}
END_TEST

static void assert_obstacle(const char *settings, enum obstacle obstacle, const char *amount) {
    struct scenario scenario = scenario_of(settings);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
    ck_assert_int_eq(result.obstacle, obstacle);
    assert_decimal(result.amount, amount);
}

START_TEST(an_infeasible_row_says_why) {
    assert_obstacle("mana hp=9 damage=0|3 cost=1 armor=3", OBSTACLE_NO_DAMAGE, "0");
    assert_obstacle("mana hp=9 damage=3 cost=1 uses=0", OBSTACLE_USES, "0");
    assert_obstacle("mana hp=99 damage=3|4.5 cost=1 uses=2|1 overkill=any", OBSTACLE_USES, "10.5");
    assert_obstacle("mana hp=1001 damage=25|10 cost=1 overkill=3", OBSTACLE_FACTOR, "5");
    assert_obstacle("mana hp=7 damage=3|5 cost=1", OBSTACLE_NO_TOTAL, "0");
    assert_obstacle("mana hp=1000000000003 damage=50|150|1 cost=1 step=1 uses=||2",
                    OBSTACLE_NO_TOTAL, "0");
}
END_TEST

static struct scenario scaled(const struct scenario *scenario, wide damage_times, wide cost_times) {
    struct scenario copy = scenario_copy(test_arena(), scenario);
    for (int i = 0; i < copy.player.skill_count; i++) {
        struct skill *skill = &copy.player.skills[i];
        decimal hit = skill->hits[0] * damage_times;
        skill->hits = ARENA_COPY(test_arena(), decimal, &hit, 1);
        skill->cost *= cost_times;
        skill->step *= cost_times;
        skill->max_cost = wide_mul(skill->max_cost, cost_times);
    }
    copy.targets[0].hp *= damage_times;
    copy.targets[0].armor *= damage_times;
    copy.chip *= damage_times;
    copy.overkill = wide_mul(copy.overkill, damage_times);
    return copy;
}

static struct scenario reversed(const struct scenario *scenario) {
    struct scenario copy = scenario_copy(test_arena(), scenario);
    for (int i = 0; i < copy.player.skill_count; i++)
        copy.player.skills[i] = scenario->player.skills[copy.player.skill_count - 1 - i];
    return copy;
}

START_TEST(related_rows_have_related_answers) {
    struct random random = {1};
    for (int i = 0; i < 200; i++) {
        struct scenario scenario = mana_random(&random, game);
        decimal answer = mana_proven(&scenario);
        struct scenario other = scaled(&scenario, 1000003, 77);
        ck_assert(mana_proven(&other) == wide_mul(answer, 77));
        other = reversed(&scenario);
        ck_assert(mana_proven(&other) == answer);
        other.player.skill_count -= other.player.skill_count > 1;
        ck_assert(mana_proven(&other) >= answer);
        scenario.overkill = NO_LIMIT;
        decimal with_overkill = mana_proven(&scenario);
        ck_assert(with_overkill <= answer);
        scenario.targets[0].hp += random_in(&random, 1, 3000) * DECIMAL_ONE;
        ck_assert(mana_proven(&scenario) >= with_overkill);
        test_reset();
    }
}
END_TEST

START_TEST(more_effort_is_never_worse) {
    struct random random = {2};
    int unproven = 0;
    for (int i = 0; i < 150; i++) {
        struct scenario scenario = mana_random(&random, game);
        decimal truth = mana_proven(&scenario);
        struct result last = {0};
        for (int64_t effort = 1; !status_is_proven(result_status(&last));
             effort += effort / 2 + 500) {
            struct result result = solve_soundly(&scenario, effort);
            assert_consistent(&scenario, &result, truth);
            ck_assert(!last.has_plan || (result.has_plan && result.answer <= last.answer));
            ck_assert(result.obstacle != OBSTACLE_NONE || result.bound >= last.bound);
            unproven += !status_is_proven(result_status(&result));
            last = result;
        }
        test_reset();
    }
    ck_assert_int_ge(unproven, 300);
}
END_TEST

START_TEST(a_tiny_memory_cap_leaves_true_bounds) {
    struct random random = {3};
    int unproven = 0;
    for (int i = 0; i < 300; i++) {
        struct scenario scenario = mana_random(&random, game);
        decimal truth = mana_proven(&scenario);
        struct work work = test_work(3000000);
        work.scratch->cap = (size_t)1 << random_int(&random, 8, 17);
        struct result result = solve(&scenario, &work);
        assert_sound(&scenario, &result);
        assert_consistent(&scenario, &result, truth);
        unproven += !status_is_proven(result_status(&result));
        test_reset();
    }
    ck_assert_int_ge(unproven, 30);
}
END_TEST

START_TEST(the_longest_list_is_solved) {
    struct scenario scenario = scenario_new(test_arena(), KIND_MANA, LIST_MAX, 1);
    decimal *hits = ARENA_NEW(test_arena(), decimal, LIST_MAX);
    for (int i = 0; i < LIST_MAX; i++) {
        hits[i] = (i + 1) * DECIMAL_ONE;
        scenario.player.skills[i].hits = &hits[i];
        scenario.player.skills[i].cost = DECIMAL_ONE;
        scenario.player.skills[i].uses = 1;
    }
    /* The strongest 101 deal 1,004,950, and the strongest 100 only 995,050. */
    scenario.targets[0].hp = 1000000 * DECIMAL_ONE;
    assert_decimal(mana_proven(&scenario), "101");
}
END_TEST

/* The cheap small skill must step back about 10^19 casts, to let the large one mend the total. */
START_TEST(a_tiny_skill_makes_way_for_a_vast_one) {
    assert_answer("mana hp=513517164073429.15739 cost=0|0.000001|0|0 step=0|0|0.000003|0 "
                  "damage=90532382822643.843494|0.337545|735663403985.457982|0.000006",
                  "0");
}
END_TEST

/* The one mix is 673 free casts and the dear one, whose price times the free damage overflows. */
START_TEST(a_cast_whose_loss_overflows_is_still_tried) {
    assert_answer("mana hp=361997281732505.463932 damage=537886004933.831377|412036.947211 "
                  "cost=0|381899561628584.542619 step=0|0.000001 uses=1000|1",
                  "381899561628584.542619");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_column_counts);
    tcase_add_test(tests, free_casts_stop_at_the_kill);
    tcase_add_test(tests, answers_reach_ten_to_the_thirty);
    tcase_add_test(tests, odd_skills_among_round_ones_are_proven);
    tcase_add_test(tests, an_infeasible_row_says_why);
    tcase_add_test(tests, related_rows_have_related_answers);
    tcase_add_test(tests, more_effort_is_never_worse);
    tcase_add_test(tests, a_tiny_memory_cap_leaves_true_bounds);
    tcase_add_test(tests, the_longest_list_is_solved);
    tcase_add_test(tests, a_tiny_skill_makes_way_for_a_vast_one);
    tcase_add_test(tests, a_cast_whose_loss_overflows_is_still_tried);
}
