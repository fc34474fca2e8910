#include "rules/plan_text.h"
#include "support/harness.h"
#include "support/scenarios.h"

static struct scenario three_skills(void) {
    return scenario_of("fight hp=9 damage=1|1|1");
}

static struct plan plan_of(const struct scenario *scenario, const char *text) {
    struct plan plan;
    struct span where;
    ck_assert_int_eq(plan_read(test_arena(), scenario, span_of(text), &plan, &where), PLAN_OK);
    return plan;
}

static const char *text_of(const struct scenario *scenario, struct plan plan) {
    struct text text = {0};
    plan_write(&text, scenario, &plan);
    const char *string = test_string(text_span(&text));
    text_free(&text);
    return string;
}

START_TEST(names_with_special_characters_read_back) {
    struct scenario scenario = scenario_of("fight hp=9|9 damage=1>1");
    scenario.player.skills[0].name = span_of("a|b\\");
    scenario.targets[1].name = span_of("{x} > y*2");
    const char *text = "{a\\|b\\\\>\\{x\\} \\> y\\*2>t1*2|a\\|b\\\\>t1}*3";
    ck_assert_str_eq(text_of(&scenario, plan_of(&scenario, text)), text);
}
END_TEST

START_TEST(a_kind_without_chains_takes_one_target_in_a_step) {
    struct scenario scenario = scenario_of("ttk hp=20 damage=10");
    ck_assert_str_eq(text_of(&scenario, plan_of(&scenario, "s1>t1*2")), "s1*2");
    struct plan plan;
    struct span where;
    ck_assert_int_eq(plan_read(test_arena(), &scenario, span_of("s1>t1>t1"), &plan, &where),
                     PLAN_STRAY);
    ck_assert_str_eq(test_string(where), ">t1");
}
END_TEST

START_TEST(a_prefix_stops_within_a_group) {
    struct scenario scenario = three_skills();
    struct plan plan = plan_of(&scenario, "s3|{s1*2|s2}*10|s3");
    ck_assert_str_eq(text_of(&scenario, plan_prefix(test_arena(), &plan, 8)), "s3|{s1*2|s2}*2|s1");
    ck_assert_str_eq(text_of(&scenario, plan_prefix(test_arena(), &plan, 0)), "");
    ck_assert(plan_casts(&plan) == 32);
}
END_TEST

START_TEST(runs_that_repeat_are_folded) {
    struct scenario scenario = three_skills();
    struct plan plan =
        plan_of(&scenario, "s3|s1|s2*2|s1|s2*2|s1|s2*2|s1|s2*2|s1|s2*2|s1|s2*2|s1|s2");
    ck_assert_str_eq(text_of(&scenario, plan_fold(test_arena(), &plan)), "s3|{s1|s2*2}*6|s1|s2");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, names_with_special_characters_read_back);
    tcase_add_test(tests, a_kind_without_chains_takes_one_target_in_a_step);
    tcase_add_test(tests, a_prefix_stops_within_a_group);
    tcase_add_test(tests, runs_that_repeat_are_folded);
}
