/* Each method alone, and the usual choice, against plain searches and against each other. */
#include "solve/mana/branch_and_bound.h"
#include "solve/mana/cardinality_bound.h"
#include "solve/mana/core_dp.h"
#include "solve/mana/dense_dp.h"
#include "solve/mana/mana.h"
#include "support/harness.h"
#include "support/mana_oracle.h"
#include "support/scenarios.h"
#include "support/timed_oracle.h"

static wide by_table(struct mana_search *search) {
    if (!dense_dp_suits(search->whole))
        return 0;
    dense_dp_search(search);
    return search->cost;
}

static wide offsets_for(struct mana_search *search, int64_t turn) {
    struct knapsack_lp lp;
    if (!knapsack_lp_solve(search->whole, search->work, &lp))
        return NO_LIMIT;
    return core_dp_search(search, search->whole, &lp, turn);
}

static wide by_offsets(struct mana_search *search) {
    return offsets_for(search, BUDGET_PER_EFFORT);
}

/* A short turn shelves its list early. */
static wide by_shelved_offsets(struct mana_search *search) {
    return offsets_for(search, 20000);
}

static wide by_tilt(struct mana_search *search) {
    struct knapsack_lp lp;
    if (!knapsack_lp_solve(search->whole, search->work, &lp))
        return NO_LIMIT;
    return cardinality_search(search, search->whole, &lp, BUDGET_PER_EFFORT);
}

static wide split_with(struct mana_search *search, int64_t patience) {
    struct knapsack_lp lp;
    if (!knapsack_lp_solve(search->whole, search->work, &lp) ||
        lp_bound_settles(search, search->whole, &lp))
        return search->cost;
    return knapsack_branch_and_bound(search, search->whole, &lp, patience) ? search->cost
                                                                           : lp.bound;
}

static wide by_splits(struct mana_search *search) {
    return split_with(search, 0);
}

static wide by_splits_and_offsets(struct mana_search *search) {
    return split_with(search, 2000);
}

static mana_method *const methods[] = {by_table, by_offsets, by_shelved_offsets,
                                       by_tilt,  by_splits,  by_splits_and_offsets};
enum { TABLE, OFFSETS, SHELVED, TILT, SPLITS, BOTH, METHOD_COUNT };

/* Holds every method to the truth, and counts in `proofs` those that prove it. */
static void try_methods(const struct scenario *scenario, decimal truth, int *proofs) {
    for (int i = 0; i < METHOD_COUNT; i++) {
        struct work work = test_work(1000000);
        struct result result = {0};
        mana_solve_by(methods[i], scenario, &work, &result);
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
        ck_assert_int_ge(proofs[i], i == TABLE || i == SHELVED ? ROWS * 9 / 10 : ROWS);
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
    for (int i = OFFSETS; i < METHOD_COUNT; i++)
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
        for (int index = i % 3; index < scenario.skill_count; index++) {
            decimal hit = wide_div_up(scenario.skills[index].hits[0], period) * period;
            scenario.skills[index].hits = ARENA_COPY(test_arena(), decimal, &hit, 1);
        }
        scenario.targets[0].armor = random_in(&random, 1, 7) * DECIMAL_ONE;
        check_against(&scenario, mana_textbook(&scenario), proofs);
    }
    ck_assert_int_ge(proofs[TILT], ROWS * 9 / 10);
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
        for (int index = 0; index < scenario.skill_count; index++) {
            struct skill *skill = &scenario.skills[index];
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
    ck_assert_int_ge(proofs[SPLITS], ROWS * 99 / 100);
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
    for (int i = OFFSETS; i < METHOD_COUNT; i++)
        ck_assert_int_ge(proofs[i], ROWS * 6 / 10);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, small_rows_match_exhaustive_search);
    tcase_add_test(tests, middling_rows_match_the_textbook_table);
    tcase_add_test(tests, round_damage_behind_armor_matches_the_textbook_table);
    tcase_add_test(tests, long_numbers_match_exhaustive_search);
    tcase_add_test(tests, the_methods_agree_on_vast_rows);
}
