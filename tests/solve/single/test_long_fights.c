/* Fights far too long to play cast by cast. */
#include "support/harness.h"
#include "support/scenarios.h"

static int steps_written(const struct plan *plan) {
    int steps = 0;
    for (int i = 0; i < plan->length; i++)
        steps += plan_is_group(&plan->items[i]) ? steps_written(&plan->items[i].group) : 1;
    return steps;
}

static const char *const proven[][2] = {
    {"cooldown hp=613657264 damage=1757|9574|6503|3933 cooldown=2|11|10|9", "227957"},
    {"cooldown hp=15026564 damage=1936|2159|5998|8311|4745|9579 cooldown=1|5|12|8|8|9", "3514"},
    {"cooldown hp=64500779982860 damage=9002|1160|7319 cooldown=5|9|9", "23955721439"},
    /* 10^14 + 1 casts of the first, which take no time, and 9 * 10^14 of the second. */
    {"burst time=900000000000000 damage=5|1 cooldown=9|0 cast=0|1", "1400000000000005"},
    /* The pool pays for ten casts of 100; the rest of the HP goes at 5 a second. */
    {"fight hp=1000000001000 damage=5|100 cooldown=0|3 cost=0|10 mana=100", "200000000010"},
};

START_TEST(is_proven_with_a_short_plan) {
    struct scenario scenario = scenario_of(proven[_i][0]);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
    assert_decimal(result.answer, proven[_i][1]);
    assert_decimal(result.bound, proven[_i][1]);
    ck_assert_int_le(steps_written(&result.plan), 1000);
}
END_TEST

static const char *const bounded[] = {
    "cooldown hp=779623087 damage=96|1004|369|572|435 cast=1.13|2.31|1.02|1.96|2.3 "
    "cooldown=0|14.074074|4.444444|8.148148|5.185185",
    "burst time=1000000000000 damage=102|1629|160|335 cooldown=0|7|7|26 cast=1|3|0|1 "
    "cost=83|47|73|48 mana=18318933904328",
    "fight hp=85921059612 damage=138|830|451|860 cooldown=0|5|12|117 cast=1|2|1|1 "
    "cost=84|84|64|15 step=1|10|10|10 max_cost=252|252|192|45 mana=50864118096",
    "cooldown hp=1000000000000000 damage=1|900|50000000 cooldown=0|700.000001|86400 "
    "cast=0.013|1.7|3",
};

START_TEST(is_within_five_percent_with_a_short_plan) {
    struct scenario scenario = scenario_of(bounded[_i]);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT / 16);
    decimal gap = wide_max(result.answer - result.bound, result.bound - result.answer);
    ck_assert(result.has_plan && gap <= result.answer / 20);
    ck_assert_int_le(steps_written(&result.plan), 1000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, is_proven_with_a_short_plan, 0, sizeof proven / sizeof *proven);
    tcase_add_loop_test(tests, is_within_five_percent_with_a_short_plan, 0,
                        sizeof bounded / sizeof *bounded);
}
