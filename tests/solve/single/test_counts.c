/* The counts search by itself, with no first plan and no other method to cover for it. */
#include "solve/special/single/decomposition/search.h"
#include "solve/special/single/single.h"
#include "support/harness.h"
#include "support/scenarios.h"
#include "support/timed_oracle.h"

/* Runs the search to its end, in slices that start at `slice` and grow. */
static struct result search(const struct scenario *scenario, const struct single *single,
                            int64_t slice) {
    struct work work = test_work(BUDGET_PER_EFFORT);
    struct incumbent incumbent = incumbent_new(single->maximises);
    incumbent.has_plan = single->maximises;
    struct decomposition *counts = decomposition_open(single, NULL, &work);
    for (bool more = true; more && !budget_over(&work.budget); slice += slice / 8) {
        int64_t outer = budget_open_slice(&work.budget, slice);
        more = decomposition_run(counts, &work, &incumbent);
        budget_close_slice(&work.budget, outer);
    }
    struct result result = {.obstacle =
                                incumbent.bound == NO_LIMIT ? OBSTACLE_POOL : OBSTACLE_NONE};
    single_report(single, &incumbent, &result);
    assert_sound(scenario, &result);
    return result;
}

START_TEST(it_agrees_with_exhaustive_search_however_it_is_sliced) {
    static const enum kind kinds[] = {KIND_COOLDOWN, KIND_FIGHT, KIND_BURST};
    struct random random = {100 + (uint64_t)_i};
    for (int round = 0; round < 400; round++) {
        struct scenario scenario = timed_random(&random, kinds[_i], 1);
        struct single single = single_of(&scenario);
        if (single.skill_count > 0 && single.hp > 0) {
            struct result result = search(&scenario, &single, round % 2 ? 100 : BUDGET_PER_EFFORT);
            assert_consistent(&scenario, &result, timed_oracle(&scenario));
            ck_assert(status_is_proven(result_status(&result)));
        }
        test_reset();
    }
}
END_TEST

START_TEST(it_proves_tens_of_casts_with_no_common_tick) {
    struct scenario scenario = scenario_of(
        "cooldown hp=6096 damage=52|228|582|357|168|140 cast=0.65|2.14|2.48|1.53|1.67|0.88 "
        "cooldown=0|5.384615|9.230769|2.307692|1.538462|1.538462");
    struct single single = single_of(&scenario);
    struct result result = search(&scenario, &single, 10000);
    assert_decimal(result.answer, "28.02");
    assert_decimal(result.bound, "28.02");
}
END_TEST

START_TEST(it_declines_a_vast_fight_at_once) {
    struct scenario scenario = scenario_of("cooldown hp=1000000000 damage=3|5 cooldown=2|3");
    struct single single = single_of(&scenario);
    struct work work = test_work(BUDGET_PER_EFFORT);
    struct incumbent incumbent = incumbent_new(false);
    ck_assert(!decomposition_run(decomposition_open(&single, NULL, &work), &work, &incumbent));
    ck_assert_int_eq(work.budget.spent, 0);
    ck_assert(incumbent.bound == 0);
}
END_TEST

START_TEST(a_dead_end_covers_only_its_key_and_smaller_reserves) {
    struct work work = test_work(BUDGET_PER_EFFORT);
    struct nogoods nogoods = nogoods_new(&work, sizeof(int), 2, WORK_MEMORY_CAP);
    enum { KEYS = 600, WIDTH = 9 };
    for (int i = 0; i < KEYS * WIDTH; i++)
        nogoods_add(&nogoods, &(int){i / WIDTH}, (wide[]){i % WIDTH, WIDTH - 1 - i % WIDTH});
    nogoods_add(&nogoods, &(int){0}, (wide[]){(wide)1 << 64, WIDTH});
    for (int key = 0; key <= KEYS; key += 50)
        for (int i = 0; i < WIDTH * WIDTH; i++)
            ck_assert_int_eq(nogoods_rule_out(&nogoods, &key, (wide[]){i / WIDTH, i % WIDTH}),
                             key < KEYS && i / WIDTH + i % WIDTH < WIDTH);
    ck_assert(!nogoods_rule_out(&nogoods, &(int){1}, (wide[]){(wide)1 << 64, 0}));
}
END_TEST

START_TEST(dead_ends_that_fit_their_room_outlast_those_that_do_not) {
    enum { KEYS = 5000, ROOM = 20000 };
    struct work work = test_work(BUDGET_PER_EFFORT);
    struct nogoods nogoods = nogoods_new(&work, 3 * sizeof(int), 1, ROOM);
    for (int i = 0; i < KEYS; i++)
        nogoods_add(&nogoods, (int[]){1, 2, i}, (wide[]){i});
    ck_assert_uint_le(nogoods.room, ROOM);
    ck_assert(nogoods_rule_out(&nogoods, (int[]){1, 2, 7}, (wide[]){7}));
    ck_assert(!nogoods_rule_out(&nogoods, (int[]){1, 2, 7}, (wide[]){8}));
    ck_assert(!nogoods_rule_out(&nogoods, (int[]){1, 2, KEYS - 1}, (wide[]){0}));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_agrees_with_exhaustive_search_however_it_is_sliced, 0, 3);
    tcase_add_test(tests, it_proves_tens_of_casts_with_no_common_tick);
    tcase_add_test(tests, it_declines_a_vast_fight_at_once);
    tcase_add_test(tests, a_dead_end_covers_only_its_key_and_smaller_reserves);
    tcase_add_test(tests, dead_ends_that_fit_their_room_outlast_those_that_do_not);
}
