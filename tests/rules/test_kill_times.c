#include "rules/chance/kill_times.h"
#include "support/harness.h"
#include "support/scenarios.h"

/* Under the policy that casts each skill once, in turn, and counts whole HP. */
static struct kill_times times_of(const char *settings) {
    struct scenario scenario = scenario_of(settings);
    int skills = scenario.player.skill_count;
    int *first = ARENA_NEW(test_arena(), int, skills + 2);
    struct choice *choices = ARENA_NEW(test_arena(), struct choice, skills + 1);
    for (int i = 0; i < skills + 2; i++)
        first[i] = i;
    for (int i = 0; i < skills; i++)
        choices[i] = (struct choice){.skill = i, .next = i + 1};
    choices[skills] = (struct choice){.skill = POLICY_GIVES_UP};
    struct policy policy = {.unit = DECIMAL_ONE * DECIMAL_ONE,
                            .depth = POLICY_DEPTH_MAX,
                            .node_count = skills + 1,
                            .first = first,
                            .choices = choices};
    struct clocks clocks;
    ck_assert_int_eq(clocks_find(test_arena(), &scenario, &policy, &clocks), AUDIT_PASSED);
    struct kill_times times;
    ck_assert(kill_times_find(test_arena(), &clocks, &times));
    return times;
}

/* One die kills in 2 of 6 fights, and two fail in 6 of 36. */
START_TEST(small_rolls_are_followed_exactly) {
    struct kill_times times = times_of("odds hp=5 damage=1d6|1d6");
    ck_assert_int_eq(times.fights, 0);
    ck_assert_int_eq(times.count, 2);
    ck_assert_double_eq_tol(times.kills[0].chance, 1.0 / 3, 1e-12);
    ck_assert_double_eq_tol(times.kills[1].chance, 1.0 / 2, 1e-12);
    assert_decimal(times.kills[1].time, "2");
}
END_TEST

START_TEST(rolls_that_are_too_wide_to_list_are_sampled) {
    struct kill_times times = times_of("odds hp=1 damage=1~999999|1~999999|1~999999|1~999999|"
                                       "1~999999|1~999999|1~999999|1~999999");
    ck_assert_int_gt(times.fights, 0);
    ck_assert_int_eq(times.count, times.fights);
    assert_decimal(times.kills[times.count - 1].time, "1");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, small_rolls_are_followed_exactly);
    tcase_add_test(tests, rolls_that_are_too_wide_to_list_are_sampled);
}
