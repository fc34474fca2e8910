#include "rules/replay.h"
#include "support/harness.h"
#include "support/scenarios.h"

START_TEST(a_vast_group_is_timed_at_once) {
    struct scenario scenario =
        scenario_of("cooldown hp=2000000000000 damage=1|1 cooldown=10|10.000001");
    struct plan group = {0};
    struct plan plan = {0};
    plan_add_cast(test_arena(), &group, 0, 1);
    plan_add_cast(test_arena(), &group, 1, 1);
    plan_add_group(test_arena(), &plan, group, 1000000000000);
    struct verdict verdict = replay(test_arena(), &scenario, &plan);
    ck_assert_int_eq(verdict.fault, FAULT_NONE);
    assert_decimal(verdict.score, "10000000999991.999999");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_vast_group_is_timed_at_once);
}
