#include "view/plans.h"
#include "view/terminal/explain.h"

static const char DUEL[] = "cooldown hp=20 damage=10|5 cooldown=4|0";

static const char *explained(const struct solved_row *solved, const struct attempt *own,
                             bool colour) {
    struct text text = {0};
    explain_write(&(struct terminal){&text, test_arena(), colour}, solved, own);
    return take_string(&text);
}

static const char *with_own_plan(const struct solved_row *solved, const char *plan) {
    struct plan whole = plan_of(solved->scenario, plan);
    struct verdict verdict = replay(test_arena(), solved->scenario, &whole);
    struct attempt own = {.plan = whole, .score = verdict.score};
    if (verdict.fault != FAULT_NONE) {
        own.plan = plan_prefix(test_arena(), &whole, verdict.cast - 1);
        own.reason = span_of("the reason");
    }
    return explained(solved, &own, false);
}

START_TEST(a_duel_has_steps_a_chart_and_shares) {
    struct solved_row solved = solved_row_of(DUEL, "s1|s2|s1");
    ck_assert_str_eq(explained(&solved, NULL, false),
                     "Ogre\n"
                     "cooldown: 20 HP\n"
                     "Answer: 5 s, proven best\n"
                     "\n"
                     "  #  wait  start  end  cast  damage  HP left\n"
                     "  1            0    1  s1        10       10\n"
                     "  2            1    2  s2         5        5\n"
                     "  3     2      4    5  s1        10     dead\n"
                     "\n"
                     "      0                                                        5 s\n"
                     "  s1  #===========------------------------------------#===========\n"
                     "  s2  ............#===========....................................\n"
                     "      #= casting  - cooldown  . ready\n"
                     "\n"
                     "  skill  casts  damage  share\n"
                     "  s1         2      20    80%\n"
                     "  s2         1       5    20%\n");
}
END_TEST

START_TEST(colour_adds_only_escapes) {
    struct solved_row solved = solved_row_of(DUEL, "s1|s2|s1");
    const char *coloured = explained(&solved, NULL, true);
    assert_has(coloured, "\033[32m");
    struct text plain = {0};
    for (const char *at = coloured; *at; at++) {
        if (*at == '\033')
            at += strcspn(at, "m");
        else
            text_add_char(&plain, *at);
    }
    const char *stripped = take_string(&plain);
    ck_assert_str_eq(stripped, explained(&solved, NULL, false));
}
END_TEST

START_TEST(names_cannot_drive_the_terminal_and_wide_ones_align) {
    struct solved_row solved = solved_row_of(DUEL, "s1|s2|s1");
    solved.name = solved.kit = solved.message = span_of("a\033[2Jb");
    solved.scenario->player.skills[0].name = span_of("화염구");
    solved.scenario->player.skills[1].name = span_of("a\tb\n");
    const char *text = explained(&solved, NULL, false);
    assert_lacks(text, "\033");
    assert_has(text, "  화염구      2      20    80%\n"
                     "  a\\tb\\n      1       5    20%\n");
}
END_TEST

START_TEST(an_own_plan_is_measured_against_the_best) {
    struct solved_row solved = solved_row_of(DUEL, "s1|s2*2");
    assert_has(with_own_plan(&solved, "s2*4"), "4 s, which is 1 s (33.3%) worse than the best\n");
    assert_has(with_own_plan(&solved, "s2*4"), "The best plan:");
    assert_has(with_own_plan(&solved, "s2*2|s1"), "3 s, as good as the best\n");
    assert_lacks(with_own_plan(&solved, "s2*2|s1"), "The best plan");

    solved = solved_row_of("burst time=2 damage=10|5 cooldown=4|0", "s1|s2");
    assert_has(with_own_plan(&solved, "s2*2"), "which is 5 damage (33.3%) worse");
}
END_TEST

START_TEST(an_unproven_best_gives_only_limits_on_the_distance) {
    struct solved_row solved = solved_row_of(DUEL, "s2*4");
    solved.result.bound = 2 * DECIMAL_ONE;
    assert_has(with_own_plan(&solved, "s1*2"), "at least 1 s (25%) and at most 3 s (150%) worse");
    assert_has(with_own_plan(&solved, "s2*4"), "which is at most 2 s (100%) worse");
    assert_has(with_own_plan(&solved, "s1|s2*2"), "which is at most 1 s (50%) worse");
    solved.result.has_plan = false;
    assert_has(with_own_plan(&solved, "s1*2"), "which is at most 3 s (150%) worse");
}
END_TEST

START_TEST(an_illegal_plan_is_shown_up_to_its_fault) {
    struct solved_row solved = solved_row_of("mana hp=7 damage=5|2 cost=3|2", "s1|s2");
    assert_has(with_own_plan(&solved, "s1*3"), "illegal\n"
                                               "  the reason\n"
                                               "\n"
                                               "  #  cast  damage  mana spent  HP left\n"
                                               "  1  s1         5           3        2\n"
                                               "\n"
                                               "The best plan:\n");
}
END_TEST

START_TEST(a_crowd_shows_totals_and_the_targets_hit) {
    struct solved_row solved = solved_row_of("bounce hp=9|3|1|9|3|1|2", "t1>t2>t3|t4>t5>t7|t6>t7");
    assert_has(explained(&solved, NULL, false),
               "  2  t4 (0) > t5 (0) > t7 (1)      13      2        2\n");
}
END_TEST

START_TEST(many_skills_are_summed_up_behind_the_strongest) {
    struct solved_row solved =
        solved_row_of("mana hp=171 cost=1 damage=1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18",
                      "s1|s2|s3|s4|s5|s6|s7|s8|s9|s10|s11|s12|s13|s14|s15|s16|s17|s18");
    const char *text = explained(&solved, NULL, false);
    assert_has(text, "share\n  s3 ");
    assert_has(text, "  2 others      2       3   1.8%\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_duel_has_steps_a_chart_and_shares);
    tcase_add_test(tests, colour_adds_only_escapes);
    tcase_add_test(tests, names_cannot_drive_the_terminal_and_wide_ones_align);
    tcase_add_test(tests, an_own_plan_is_measured_against_the_best);
    tcase_add_test(tests, an_unproven_best_gives_only_limits_on_the_distance);
    tcase_add_test(tests, an_illegal_plan_is_shown_up_to_its_fault);
    tcase_add_test(tests, a_crowd_shows_totals_and_the_targets_hit);
    tcase_add_test(tests, many_skills_are_summed_up_behind_the_strongest);
}
