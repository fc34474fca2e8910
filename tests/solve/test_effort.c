/* What every solver promises about the work that it is given. */
#include "solve/solve.h"
#include "support/harness.h"
#include "support/random.h"
#include "support/scenarios.h"

static const char *const open_rows[] = {
    "ttk hp=16478 damage=31|21|85|127 cast=2|0.5|1.5|0.5 cooldown=0|60|8|30 dot=0|55|0|149 tick=3 "
    "buff=0|0|0|50% duration=10|4|10|6 armor=8 chip=1",
    "rotation time=200 damage=31|21|85|127 cast=1.9|0.5|1.5|0.7 cooldown=0|17|8|30 dot=0|55|0|9 "
    "buff=0|10%|0|50% duration=10|4|10|6 auto=11 swing=2.3",
    /* The policy's opening alone goes deeper than its tail. */
    "average hp=963 damage=1-5|56-60 crit=0.2 crit_damage=1.333333 cost=0|1 mana=5 cooldown=0|3",
    /* Its waits are rounded, so a fight can be ready sooner than the policy. */
    "average hp=47 damage=9|9|11|3 accuracy=0.5|0.5|1|0.5 cast=1|0.5|0|1 "
    "cooldown=3.993|4.993|5.493|4.497",
    "odds hp=900 time=20 damage=19-30|90|110|30 accuracy=0.9|0.5|1|0.5 cast=1|0.53|0.7|1 "
    "cooldown=0|4.99|5.49|2.47",
    "cooldown hp=90000 damage=31|210|850|127|333|471 cast=1.9|0.5|1.5|0.7|1.1|2 "
    "cooldown=0|7|18|3.3|9.1|13",
    "fight hp=311|502|207|415|190|333|281 damage=17|41>20>9|90 cooldown=0|3|7 cost=0|5|20 mana=150",
};

static void assert_no_worse(const struct scenario *scenario, const struct result *less,
                            const struct result *more) {
    int sign = kind_maximises(scenario->kind) ? 1 : -1;
    ck_assert_msg(sign * more->bound <= sign * less->bound, "bound %s after %s: %s",
                  show(more->bound).text, show(less->bound).text, scenario_text(scenario));
    if (less->has_plan)
        ck_assert_msg(more->has_plan && sign * more->answer >= sign * less->answer,
                      "answer %s after %s: %s", show(more->answer).text, show(less->answer).text,
                      scenario_text(scenario));
}

START_TEST(more_effort_is_never_worse) {
    struct random random = {(uint64_t)_i};
    struct scenario scenario = scenario_of(open_rows[_i]);
    struct result less = solve_soundly(&scenario, 1);
    for (int64_t effort = 1000000; effort < 60000000;
         effort += effort * random_in(&random, 8, 15) / 10) {
        struct result more = solve_soundly(&scenario, effort);
        assert_no_worse(&scenario, &less, &more);
        less = more;
    }
}
END_TEST

START_TEST(rounded_waits_pass_the_check) {
    struct scenario scenario = scenario_of(open_rows[3]);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT / 4);
    ck_assert(result.has_plan);
    ck_assert(result.bound >= 9 * DECIMAL_ONE && result.answer <= 10 * DECIMAL_ONE);
}
END_TEST

static int64_t work_spent(const struct scenario *scenario, int64_t effort) {
    struct work work = test_work(effort);
    struct result result = solve(scenario, &work);
    assert_sound(scenario, &result);
    return work.budget.spent;
}

START_TEST(first_play_of_many_effects_is_cut_short) {
    struct text row = {0};
    text_add(&row, "rotation time=150000 dot=3 buff=0.1% duration=40 damage=1");
    for (int i = 1; i < FIGHT_SKILLS_MAX; i++)
        text_printf(&row, "|%d", i);
    struct scenario scenario = scenario_of(test_string(text_span(&row)));
    text_free(&row);
    ck_assert_int_lt(work_spent(&scenario, 1000), 2 * BUDGET_FALLBACK);
}
END_TEST

START_TEST(wide_rolls_are_cut_short) {
    struct text row = {0};
    text_add(&row, "average hp=90000000 crit=10% damage=1-1000000");
    for (int i = 1; i < 300; i++)
        text_printf(&row, _i == 0 ? "|%d-1000000" : "|100d10+%d", i);
    struct scenario scenario = scenario_of(test_string(text_span(&row)));
    text_free(&row);
    ck_assert_int_lt(work_spent(&scenario, 1000), 2 * BUDGET_FALLBACK);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, more_effort_is_never_worse, 0, sizeof open_rows / sizeof *open_rows);
    tcase_add_test(tests, rounded_waits_pass_the_check);
    tcase_add_test(tests, first_play_of_many_effects_is_cut_short);
    tcase_add_loop_test(tests, wide_rolls_are_cut_short, 0, 2);
}
