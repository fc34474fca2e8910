#include "support/harness.h"
#include "support/scenarios.h"
#include "support/timed_oracle.h"

static const enum kind kinds[] = {KIND_COOLDOWN, KIND_FIGHT, KIND_BURST};

START_TEST(one_target_agrees_with_exhaustive_search) {
    struct random random = {(uint64_t)_i};
    for (int round = 0; round < 600; round++) {
        struct scenario scenario = timed_random(&random, kinds[_i], 1);
        struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
        assert_consistent(&scenario, &result, timed_oracle(&scenario));
        test_reset();
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, one_target_agrees_with_exhaustive_search, 0, 3);
}
