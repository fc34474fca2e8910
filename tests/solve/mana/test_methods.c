/* Each method alone, and the usual choice, against plain searches and against each other. */
#include "solve/special/mana/mana.h"
#include "solve/special/mana/methods.h"
#include "support/harness.h"
#include "support/mana_oracle.h"
#include "support/scenarios.h"
#include "support/timed_oracle.h"

static void by_dense_dp(struct mana_search *search) {
    if (dense_dp_suits(search->whole))
        dense_dp_search(search);
}

static void by_core(struct mana_search *search, typeof(core_dp_search) *method, int64_t turn) {
    struct knapsack_lp lp;
    bool kills = knapsack_lp_solve(search->whole, search->work, &lp);
    mana_search_bound(search, kills ? method(search, search->whole, &lp, turn) : NO_LIMIT);
}

static void by_core_dp(struct mana_search *search) {
    by_core(search, core_dp_search, BUDGET_PER_EFFORT);
}

/* A short turn freezes its list early. */
static void by_halves(struct mana_search *search) {
    by_core(search, core_dp_search, 20000);
}

static void by_cardinality(struct mana_search *search) {
    by_core(search, cardinality_search, BUDGET_PER_EFFORT);
}

static void branch_with(struct mana_search *search, int64_t patience) {
    struct knapsack_lp lp;
    bool done = !knapsack_lp_solve(search->whole, search->work, &lp) ||
                lp_bound_settles(search, search->whole, &lp) ||
                knapsack_branch_and_bound(search, search->whole, &lp, patience);
    mana_search_bound(search, done ? NO_LIMIT : lp.bound);
}

static void by_branching(struct mana_search *search) {
    branch_with(search, 0);
}

static void by_branching_and_core_dp(struct mana_search *search) {
    branch_with(search, 2000);
}

static mana_method *const methods[] = {by_dense_dp,    by_core_dp,   by_halves,
                                       by_cardinality, by_branching, by_branching_and_core_dp};
enum { DENSE, CORE, HALVES, CARDINALITY, BRANCHING, BOTH, METHOD_COUNT };

/* Holds every method to the truth, and counts in `proofs` those that prove it. */
static void try_methods(const struct scenario *scenario, decimal truth, int *proofs) {
    for (int i = 0; i < METHOD_COUNT; i++) {
        struct work work = test_work(1000000);
        struct result result = {0};
        mana_solve_by(methods[i], scenario, 0, &work, &result);
        assert_sound(scenario, &result);
        assert_consistent(scenario, &result, truth);
        proofs[i] += status_is_proven(result_status(&result));
    }
}

static void check_against(const struct scenario *scenario, decimal truth, int *proofs) {
    if (mana_proven(scenario) != truth)
        ck_abort_msg("not %s: %s", show(truth).text, scenario_text(scenario));
    try_methods(scenario, truth, proofs);
    test_reset();
}

START_TEST(small_rows_match_exhaustive_search) {
    struct random random = {1};
    enum { ROWS = 4000 };
    int proofs[METHOD_COUNT] = {0};
    for (int i = 0; i < ROWS; i++) {
        struct scenario scenario = mana_random(&random, (struct mana_size){5, 30, 10});
        if (random_chance(&random, 20))
            scenario.targets[0].resist = random_in(&random, -2, 4) * DECIMAL_ONE / 4;
        check_against(&scenario, mana_oracle(&scenario), proofs);
    }
    for (int i = 0; i < METHOD_COUNT; i++)
        ck_assert_int_ge(proofs[i], i == DENSE || i == HALVES ? ROWS * 9 / 10 : ROWS);
}
END_TEST

START_TEST(middling_rows_match_the_textbook_table) {
    struct random random = {2};
    enum { ROWS = 600 };
    int proofs[METHOD_COUNT] = {0};
    for (int i = 0; i < ROWS; i++) {
        struct mana_size size =
            i % 2 ? (struct mana_size){12, 300, 24} : (struct mana_size){5, 12, 200};
        struct scenario scenario = mana_random(&random, size);
        check_against(&scenario, mana_textbook(&scenario), proofs);
    }
    for (int i = CORE; i < METHOD_COUNT; i++)
        ck_assert_int_ge(proofs[i], ROWS * 8 / 10);
}
END_TEST

START_TEST(round_damage_behind_armor_matches_the_textbook_table) {
    struct random random = {5};
    enum { ROWS = 400 };
    int proofs[METHOD_COUNT] = {0};
    for (int i = 0; i < ROWS; i++) {
        struct scenario scenario = mana_random(&random, (struct mana_size){9, 100, 80});
        decimal period = random_in(&random, CARDINALITY_PERIOD_MIN, 25) * DECIMAL_ONE;
        for (int index = i % 3; index < scenario.player.skill_count; index++) {
            decimal hit = wide_div_up(scenario.player.skills[index].hits[0], period) * period;
            scenario.player.skills[index].hits = ARENA_COPY(test_arena(), decimal, &hit, 1);
        }
        scenario.targets[0].armor = random_in(&random, 1, 7) * DECIMAL_ONE;
        check_against(&scenario, mana_textbook(&scenario), proofs);
    }
    ck_assert_int_ge(proofs[CARDINALITY], ROWS * 9 / 10);
}
END_TEST

/* Damage and costs whose products pass 64 bits, and then 128. */
START_TEST(long_numbers_match_exhaustive_search) {
    struct random random = {3};
    enum { ROWS = 1500 };
    int proofs[METHOD_COUNT] = {0};
    for (int i = 0; i < ROWS; i++) {
        struct scenario scenario = mana_random(&random, (struct mana_size){5, 30, 8});
        wide times = (wide)1 << random_int(&random, 0, 42);
        for (int index = 0; index < scenario.player.skill_count; index++) {
            struct skill *skill = &scenario.player.skills[index];
            decimal hit =
                skill->hits[0] == 0 ? 0 : skill->hits[0] * times + random_in(&random, 0, 1);
            skill->hits = ARENA_COPY(test_arena(), decimal, &hit, 1);
            skill->cost = skill->cost * times + random_in(&random, 0, 3);
            skill->step *= i % 2 ? times : 1;
            skill->max_cost = wide_add(wide_mul(skill->max_cost, times), 3);
        }
        scenario.targets[0].hp = scenario.targets[0].hp * times + random_in(&random, 0, 3);
        scenario.targets[0].armor = 0;
        scenario.overkill = wide_mul(scenario.overkill, times);
        check_against(&scenario, mana_oracle(&scenario), proofs);
    }
    ck_assert_int_ge(proofs[BRANCHING], ROWS * 99 / 100);
}
END_TEST

START_TEST(the_methods_agree_on_vast_rows) {
    struct random random = {4};
    enum { ROWS = 300 };
    int proofs[METHOD_COUNT] = {0};
    for (int i = 0; i < ROWS; i++) {
        struct scenario scenario = mana_random(&random, (struct mana_size){8, 200, 1000000000});
        try_methods(&scenario, mana_proven(&scenario), proofs);
        test_reset();
    }
    for (int i = CORE; i < METHOD_COUNT; i++)
        ck_assert_int_ge(proofs[i], ROWS * 6 / 10);
}
END_TEST

START_TEST(no_switch_makes_an_answer_wrong) {
    static const char *const names[] = {"mana/dense-dp",           "mana/core",
                                        "mana/branch-and-bound",   "mana/modular-dp",
                                        "mana/meet-in-the-middle", "mana/cardinality-bound"};
    struct random random = {6};
    for (int i = 0; i < 600; i++) {
        struct scenario scenario = mana_random(&random, (struct mana_size){12, 300, 24});
        struct method_table table = {0};
        method_find(&table, names[0])->off = true;
        method_find(&table, names[i % 6])->off = true;
        struct work work = test_work(1000000);
        work.methods = &table;
        struct result result = {0};
        mana_solve(&scenario, 0, &work, &result);
        assert_sound(&scenario, &result);
        assert_consistent(&scenario, &result, mana_textbook(&scenario));
        test_reset();
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, no_switch_makes_an_answer_wrong);
    tcase_add_test(tests, small_rows_match_exhaustive_search);
    tcase_add_test(tests, middling_rows_match_the_textbook_table);
    tcase_add_test(tests, round_damage_behind_armor_matches_the_textbook_table);
    tcase_add_test(tests, long_numbers_match_exhaustive_search);
    tcase_add_test(tests, the_methods_agree_on_vast_rows);
}
