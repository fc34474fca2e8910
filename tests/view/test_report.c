#include "view/page/html.h"
#include "view/page/report.h"
#include "view/plans.h"

#include <stdio.h>

static void add(struct report *report, const struct solved_row *solved) {
    struct results results = {0};
    struct arena_mark mark = arena_mark(test_arena());
    entry_make(&results, test_arena(), solved, report_wants_card(report, solved));
    arena_release(test_arena(), mark);
    report_add(report, results_get(&results, 0));
    results_free(&results);
}

/* Also frees the report. */
static const char *page_of(struct report *report) {
    struct text page = {0};
    report_write(&page, report, &(struct assumptions){.source = span_of("<enemies>.csv")}, 0);
    report_free(report);
    return take_string(&page);
}

static struct solved_row duel(void) {
    return solved_row_of("cooldown hp=20 damage=10|5 cooldown=4|0", "s1|s2|s1");
}

/* The page takes an answer on trust, so one plan serves for all. */
static void set_answer(struct solved_row *solved, int answer, int bound) {
    solved->result.answer = answer * DECIMAL_ONE;
    solved->result.bound = bound * DECIMAL_ONE;
}

static void add_kit(struct report *report, struct solved_row *solved, const char *kit, int answer) {
    solved->kit = span_of(kit);
    set_answer(solved, answer, answer);
    add(report, solved);
}

static void add_point(struct report *report, struct solved_row *solved, int hp, int answer,
                      int bound) {
    struct swept swept = {span_of("hp"), hp * DECIMAL_ONE, hp * DECIMAL_ONE, DECIMAL_ONE};
    struct solved_row point = *solved;
    point.swept = &swept;
    point.swept_count = 1;
    set_answer(&point, answer, bound);
    add(report, &point);
    solved->later_value = true;
}

START_TEST(a_timeline_draws_casts_cooldowns_and_hp) {
    struct report *report = report_new();
    struct solved_row solved = duel();
    add(report, &solved);
    const char *page = page_of(report);
    assert_has(page, "class=cast d=\"M0 0h195V40H0zM800 0h195V40H800z\"");
    assert_has(page, "class=cool d=\"M0 20H800M800 20H1000\"");
    assert_has(page, "class=hp d=\"M0 40V0H200V20H400V30H1000V40H1000V40z\"");
    assert_has(page, "&times;2, 80%");
}
END_TEST

START_TEST(kits_are_shaded_by_how_far_they_are_behind) {
    struct report *report = report_new();
    struct solved_row solved = duel();
    add_kit(report, &solved, "A", 11);
    add_kit(report, &solved, "B", 10);
    add_kit(report, &solved, "C", 21);
    solved = solved_row_of("burst time=1 damage=1", "s1");
    solved.line = 1;
    add_kit(report, &solved, "C", 100);
    solved.missed = true;
    add_kit(report, &solved, "A", 80);
    const char *page = page_of(report);
    assert_has(page, "<td class=\"h0\"><a href=#s2>10</a><td class=\"h1\"><a href=#s1>11</a>"
                     "<td class=\"h5\"><a href=#s3>21</a>\n");
    assert_has(
        page, "<td><td class=\"h2 missed\"><a href=#s5>80</a><td class=\"h0\"><a href=#s4>100</a>");
    assert_has(page, "<td class=wins>1 of 2<td class=wins>0 of 2<td class=wins>1 of 2");
}
END_TEST

/* One enemy, with an answer for each of the kits A, B, C...; 0 is infeasible. */
static void add_enemy(struct report *report, const char *name, const int *answers, int count) {
    static int64_t line;
    line++;
    for (int i = 0; i < count; i++) {
        struct solved_row solved = duel();
        char kit[] = {(char)('A' + i), '\0'};
        solved.name = span_of(name);
        solved.line = line;
        solved.result.obstacle = answers[i] ? OBSTACLE_NONE : OBSTACLE_POOL;
        solved.result.has_plan = answers[i] != 0;
        add_kit(report, &solved, kit, answers[i]);
    }
}

START_TEST(findings_name_the_leader_the_last_survivors_and_outliers) {
    struct report *report = report_new();
    add_enemy(report, "Rat", (int[]){4, 2, 3}, 3);
    add_enemy(report, "Bat", (int[]){4, 2, 3}, 3);
    add_enemy(report, "Imp", (int[]){20, 2, 3}, 3);
    add_enemy(report, "Orc", (int[]){40, 20, 30}, 3);
    add_enemy(report, "God", (int[]){0, 0, 0}, 3);
    const char *page = page_of(report);
    assert_has(page, "<li><b>B</b> is best against 4 of the 4 with an answer.");
    assert_has(page, "<b>A</b> comes last: it cannot kill 1 of 5, and otherwise is typically 100%");
    assert_has(page, "<li>No kit can kill <b>God</b>.");
    assert_has(page, "<b>Orc</b> stands out, with 10 times the median enemy's seconds to kill.");
    assert_has(page, "<b>A vs Imp</b> is an outlier: 20 seconds to kill, which is 5 times what");
}
END_TEST

/* One enemy, with a bound and an answer for each of three kits. */
static void add_open_enemy(struct report *report, const char *name, const int ranges[3][2]) {
    static int64_t line;
    line++;
    for (int i = 0; i < 3; i++) {
        struct solved_row solved = duel();
        char kit[] = {(char)('A' + i), '\0'};
        solved.name = span_of(name);
        solved.kit = span_of(kit);
        solved.line = line;
        set_answer(&solved, ranges[i][1], ranges[i][0]);
        add(report, &solved);
    }
}

START_TEST(findings_claim_nothing_that_the_gaps_leave_open) {
    struct report *report = report_new();
    add_open_enemy(report, "Rat", (const int[3][2]){{1, 4}, {2, 2}, {3, 3}});
    add_open_enemy(report, "Bat", (const int[3][2]){{1, 4}, {2, 2}, {3, 3}});
    add_open_enemy(report, "Imp", (const int[3][2]){{1, 20}, {2, 2}, {3, 3}});
    add_open_enemy(report, "Orc", (const int[3][2]){{5, 40}, {5, 20}, {5, 30}});
    const char *page = page_of(report);
    assert_has(page,
               "not proven which kit is best against <b>Rat</b>, <b>Bat</b>, <b>Imp</b> and <b>O");
    assert_has(page, "<td class=wins>0&ndash;4 of 4<td class=wins>0&ndash;1 of 4");
    assert_lacks(page, "</b> is best");
    assert_lacks(page, "comes last");
    assert_lacks(page, "stands out");
    assert_lacks(page, "outlier");
}
END_TEST

START_TEST(findings_claim_what_holds_throughout_the_gaps) {
    struct report *report = report_new();
    add_open_enemy(report, "Rat", (const int[3][2]){{40, 44}, {18, 20}, {30, 30}});
    add_open_enemy(report, "Bat", (const int[3][2]){{40, 44}, {18, 20}, {30, 30}});
    add_open_enemy(report, "Imp", (const int[3][2]){{200, 220}, {18, 20}, {30, 30}});
    add_open_enemy(report, "Orc", (const int[3][2]){{400, 440}, {180, 200}, {190, 300}});
    const char *page = page_of(report);
    assert_has(page, "<li><b>B</b> is best against at least 3 of 4 enemies.");
    assert_has(page, "not proven which kit is best against <b>Orc</b>.");
    assert_has(page, "<b>A</b> comes last: it is typically at least 100% behind");
    assert_has(page, "<b>Orc</b> stands out, with at least 6.3 times the median");
    assert_has(page,
               "outlier: 200&ndash;220 seconds to kill (not proven), which is at least 3.5 t");
}
END_TEST

START_TEST(an_unproven_figure_has_only_the_digits_that_are_known) {
    static const struct {
        enum kind kind;
        int64_t value, bound;
        const char *shown;
    } cases[] = {{KIND_AVERAGE, 89982539, 87042991, "87&ndash;90"},
                 {KIND_AVERAGE, 48680262, 48047714, "48.04&ndash;48.69"},
                 {KIND_AVERAGE, 17732340, 17732310, "&asymp;17.732"},
                 {KIND_AVERAGE, 8305745151, 5445558111, "5445&ndash;8306"},
                 {KIND_DUEL, 712345, 748001, "71.2%&ndash;74.9%"},
                 {KIND_DUEL, 999900, 1000000, "99.99%&ndash;100%"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct text text = {0};
        answer_add(&text, (struct answer){cases[i].value, cases[i].bound, STATUS_FEASIBLE,
                                          .kind = cases[i].kind});
        const char *shown = take_string(&text);
        ck_assert_str_eq(shown, cases[i].shown);
    }
}
END_TEST

START_TEST(a_skill_is_idle_only_if_no_plan_of_its_kit_uses_it) {
    static const char kit[] = "cooldown hp=10 damage=10|10|10 cooldown=0 skills=Jab|Hook|Kick";
    struct report *report = report_new();
    struct solved_row jab = solved_row_of(kit, "Jab");
    struct solved_row hook = solved_row_of(kit, "Hook");
    add_kit(report, &jab, "A", 1);
    hook.line = 1;
    add_kit(report, &hook, "A", 1);
    add_kit(report, &hook, "B", 1);
    assert_has(page_of(report),
               "No printed plan uses <b>Kick</b> of A; nor <b>Jab</b> or <b>Kick</b> of B.");
}
END_TEST

START_TEST(a_plan_that_is_not_proven_shows_no_skill_to_be_idle) {
    struct report *report = report_new();
    struct solved_row jab =
        solved_row_of("cooldown hp=10 damage=10|10 cooldown=0 skills=Jab|Hook", "Jab");
    set_answer(&jab, 2, 1);
    add(report, &jab);
    assert_lacks(page_of(report), "No printed plan uses");
}
END_TEST

START_TEST(many_close_kits_go_down_the_page_on_a_scale_that_parts_them) {
    struct report *report = report_new();
    int answers[26];
    for (int i = 0; i < 26; i++)
        answers[i] = 1100 - 4 * i;
    add_enemy(report, "Rat", answers, 26);
    const char *page = page_of(report);
    assert_has(page, "<tbody>\n<tr><th scope=row>Z<td class=\"h0\">");
    assert_has(page, "up to 3%<li class=h2>up to 5%<li class=h3>up to 7%<li class=h4>up to 9%");
    ck_assert_int_eq(occurrences(page, " class=extra>"), 25);
}
END_TEST

START_TEST(the_charts_of_a_sweep_share_a_scale) {
    struct report *report = report_new();
    for (int top = 2; top <= 5; top += 3) {
        struct solved_row solved = duel();
        add_point(report, &solved, 0, 1, 1);
        add_point(report, &solved, 10, top, top);
    }
    const char *page = page_of(report);
    ck_assert_int_eq(occurrences(page, "<span>5</span><span>1</span>"), 2);
    assert_has(page, "class=optimal d=\"M0 200H1000V150H1000\"");
}
END_TEST

START_TEST(a_timeline_draws_buffs_dots_waits_and_the_pool) {
    struct report *report = report_new();
    struct solved_row solved = solved_row_of(
        "rotation time=5 damage=0|10 buff=50%|0 dot=0|2 duration=2 cost=0|4 mana=8", "s1|~1|s2");
    solved.resource = span_of("rage");
    add(report, &solved);
    const char *page = page_of(report);
    assert_has(page, "class=buff d=\"M200 0h395V40H200z\"/></svg><td>40% of time");
    assert_has(page, "class=dot d=\"M600 0h395V40H600z\"/></svg><td>2 ticks");
    assert_has(page, "class=waiting d=\"M200 0h195V40H200zM600 0h395V40H600z\"");
    assert_has(page, ">rage<td>");
    assert_has(page, "H400V20H1000V40z\"/></svg><td>4 spent");
}
END_TEST

START_TEST(failed_and_unproven_rows_are_listed) {
    struct report *report = report_new();
    struct solved_row solved = duel();
    set_answer(&solved, 5, 3);
    add(report, &solved);
    add(report, &(struct solved_row){.file = "a", .line = 3, .message = span_of("no hp")});
    const char *page = page_of(report);
    assert_has(page,
               "<tr><td>Ogre<td><td>3&ndash;5 s, not proven best; the plan found gives 5 s<td>\n");
    assert_has(page, "<tr><td>a:3<td>a:3<td>error<td>no hp\n");
    assert_has(page, "</small>3&ndash;5<");
}
END_TEST

START_TEST(no_text_of_a_user_becomes_markup) {
    struct span name = span_of("<x a=\"'&\xff");
    struct report *report = report_new();
    struct solved_row solved = solved_row_of("fight hp=1|1 damage=1>1", "s1>t1>t2");
    solved.name = solved.kit = solved.message = name;
    solved.scenario->player.skills[0].name = solved.scenario->targets[1].name = name;
    solved.swept = &(struct swept){.name = name, .one = DECIMAL_ONE};
    solved.swept_count = 1;
    solved.file = name.bytes;
    solved.missed = true;
    add(report, &solved);
    const char *page = page_of(report);
    assert_has(page, "&lt;x a=&quot;&#39;&amp;\\xff");
    assert_lacks(page, "<x");
    assert_lacks(page, "<enemies");
}
END_TEST

START_TEST(long_text_is_cut_between_characters) {
    struct text text = {0};
    html_add(&text, span_of("체력"), 5);
    const char *cut = take_string(&text);
    ck_assert_str_eq(cut, "체&hellip;");
}
END_TEST

START_TEST(only_a_change_between_proven_answers_is_a_breakpoint) {
    struct report *report = report_new();
    struct solved_row solved = duel();
    add_point(report, &solved, 0, 1, 1);
    add_point(report, &solved, 10, 1, 1);
    add_point(report, &solved, 20, 2, 2);
    add_point(report, &solved, 30, 4, 2);
    add_point(report, &solved, 40, 5, 5);
    add_point(report, &solved, 50, 5, 5);
    const char *page = page_of(report);
    assert_has(page, ">1 breakpoint ");
    assert_has(page, "class=dots d=\"M400 150h0\"");
    assert_has(page, "class=optimal d=\"M0 200H400V150H600M800 0H1000\"");
    assert_has(page, "class=feasible d=\"M600 50H800\"");
    assert_has(page, "class=gap d=\"M600 50H800V150H600z\"");
    assert_has(page, "<tr><td>20<td>2<");
    assert_lacks(page, "<tr><td>30<");
    assert_lacks(page, "<tr><td>40<");
}
END_TEST

START_TEST(a_chart_of_many_steps_is_thinned_but_reaches_its_end) {
    struct report *report = report_new();
    struct solved_row solved = duel();
    for (int hp = 0; hp <= 1001; hp++)
        add_point(report, &solved, hp, hp, hp);
    const char *page = page_of(report);
    assert_has(page, "Showing the first 40 of 1001 breakpoints.");
    assert_has(page, "one step in 4.");
    assert_has(page, "<span>1001</span><span>0</span>");
}
END_TEST

START_TEST(a_large_report_stays_small_and_says_what_it_left_out) {
    struct report *report = report_new();
    struct solved_row solved = duel();
    solved.missed = true;
    for (solved.line = 0; solved.line < 10000; solved.line++) {
        add_kit(report, &solved, "A", 1);
        add_kit(report, &solved, "B", 2);
    }
    const char *page = page_of(report);
    assert_has(page, "Showing the first 11802 of 20000 answers.");
    assert_has(page, "Showing the first 1000 of 20000 timelines.");
    assert_has(page, "Showing the first 200 of 20000 rows.");
    ck_assert_int_eq(occurrences(page, "<a href=#s"), occurrences(page, "<article id=s"));
    ck_assert_uint_lt(strlen(page), 2200000);
}
END_TEST

START_TEST(a_logarithmic_height_between_two_units_is_rounded_up) {
    struct report *report = report_new();
    for (int power = 1; power <= 16; power++) {
        struct solved_row solved = duel();
        add_point(report, &solved, 0, 1, 1);
        add_point(report, &solved, 10, 1 << power, 1 << power);
    }
    const char *page = page_of(report);
    for (int power = 1; power <= 16; power++) {
        char path[32];
        snprintf(path, sizeof path, "M0 200H1000V%dH1000", 200 - (25 * power + 1) / 2);
        assert_has(page, path);
    }
}
END_TEST

/* One enemy, with the least and the most per cent of chance for each of the kits A, B and C. */
static void add_chances(struct report *report, enum kind kind, const int percents[3][2]) {
    static int64_t line;
    line++;
    for (int i = 0; i < 3; i++) {
        char kit[] = {(char)('A' + i), '\0'};
        struct entry entry = {.line = line, .parts[PART_KIT] = span_of(kit)};
        entry.parts[PART_NAME] = span_of("Ogre");
        entry.parts[PART_MEASURE] = span_of("chance");
        entry.answer = (struct answer){.value = percents[i][0] * DECIMAL_ONE / 100,
                                       .bound = percents[i][1] * DECIMAL_ONE / 100,
                                       .status = percents[i][0] == percents[i][1] ? STATUS_OPTIMAL
                                                                                  : STATUS_FEASIBLE,
                                       .kind = kind};
        report_add(report, &entry);
    }
}

START_TEST(chances_are_ranked_and_compared_in_points) {
    static const enum kind kinds[] = {KIND_DUEL, KIND_ODDS};
    for (int i = 0; i < 2; i++) {
        struct report *report = report_new();
        add_chances(report, kinds[i], (const int[3][2]){{40, 40}, {45, 45}, {60, 60}});
        add_chances(report, kinds[i], (const int[3][2]){{50, 50}, {50, 50}, {60, 60}});
        add_chances(report, kinds[i], (const int[3][2]){{4, 4}, {2, 2}, {0, 0}});
        const char *page = page_of(report);
        assert_has(page, "<span>C</span><th scope=col><span>B</span><th scope=col><span>A</span>");
        assert_has(page, "<b>C</b> is best most often, against 2 of 3 enemies.");
        assert_has(page, "<b>A</b> comes last: it is on average 10 points behind");
    }
}
END_TEST

START_TEST(a_leader_is_not_said_to_come_last) {
    struct report *report = report_new();
    add_enemy(report, "Rat", (int[]){10, 11}, 2);
    add_enemy(report, "Bat", (int[]){10, 11}, 2);
    add_enemy(report, "Orc", (int[]){0, 11}, 2);
    const char *page = page_of(report);
    assert_has(page, "<b>A</b> is best most often, against 2 of 3 enemies.\n"
                     "<li><b>A</b>, however, cannot kill 1 of 3.");
    assert_lacks(page, "comes last");

    report = report_new();
    add_enemy(report, "Rat", (int[]){10, 11}, 2);
    add_enemy(report, "Bat", (int[]){20, 11}, 2);
    add_enemy(report, "God", (int[]){0, 0}, 2);
    assert_has(page_of(report), "with an answer.\n<li>No kit can kill <b>God</b>.");
}
END_TEST

START_TEST(a_count_of_failures_is_a_least_where_an_answer_is_unknown) {
    struct report *report = report_new();
    add_enemy(report, "Rat", (int[]){0, 10}, 2);
    struct solved_row solved = duel();
    solved.line = -1;
    add_kit(report, &solved, "B", 10);
    solved.result.has_plan = false;
    add_kit(report, &solved, "A", 20);
    assert_has(page_of(report), "<b>A</b> comes last: it cannot kill at least 1 of 2,");
}
END_TEST

START_TEST(a_count_of_certain_fights_is_a_least_where_a_gap_allows_more) {
    struct report *report = report_new();
    add_chances(report, KIND_DUEL, (const int[3][2]){{0, 0}, {0, 5}, {100, 100}});
    const char *page = page_of(report);
    assert_has(page, "<li>At least 1 of 3 fights cannot be won");
    assert_has(page, "<li>1 of 3 fights cannot be lost");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_timeline_draws_casts_cooldowns_and_hp);
    tcase_add_test(tests, kits_are_shaded_by_how_far_they_are_behind);
    tcase_add_test(tests, findings_name_the_leader_the_last_survivors_and_outliers);
    tcase_add_test(tests, findings_claim_nothing_that_the_gaps_leave_open);
    tcase_add_test(tests, findings_claim_what_holds_throughout_the_gaps);
    tcase_add_test(tests, an_unproven_figure_has_only_the_digits_that_are_known);
    tcase_add_test(tests, a_skill_is_idle_only_if_no_plan_of_its_kit_uses_it);
    tcase_add_test(tests, a_plan_that_is_not_proven_shows_no_skill_to_be_idle);
    tcase_add_test(tests, many_close_kits_go_down_the_page_on_a_scale_that_parts_them);
    tcase_add_test(tests, the_charts_of_a_sweep_share_a_scale);
    tcase_add_test(tests, a_timeline_draws_buffs_dots_waits_and_the_pool);
    tcase_add_test(tests, failed_and_unproven_rows_are_listed);
    tcase_add_test(tests, no_text_of_a_user_becomes_markup);
    tcase_add_test(tests, long_text_is_cut_between_characters);
    tcase_add_test(tests, only_a_change_between_proven_answers_is_a_breakpoint);
    tcase_add_test(tests, a_chart_of_many_steps_is_thinned_but_reaches_its_end);
    tcase_add_test(tests, a_large_report_stays_small_and_says_what_it_left_out);
    tcase_add_test(tests, a_logarithmic_height_between_two_units_is_rounded_up);
    tcase_add_test(tests, chances_are_ranked_and_compared_in_points);
    tcase_add_test(tests, a_leader_is_not_said_to_come_last);
    tcase_add_test(tests, a_count_of_failures_is_a_least_where_an_answer_is_unknown);
    tcase_add_test(tests, a_count_of_certain_fights_is_a_least_where_a_gap_allows_more);
}
