#include "view/page/html.h"
#include "view/page/report.h"
#include "view/plans.h"

static void add(struct report *report, const struct subject *subject) {
    struct text bytes = {0};
    struct arena_mark mark = arena_mark(test_arena());
    report_pack(report, &bytes, test_arena(), subject);
    arena_release(test_arena(), mark);
    report_add(report, text_span(&bytes));
    text_free(&bytes);
}

/* Also frees the report. */
static const char *page_of(struct report *report) {
    struct text page = {0};
    report_write(&page, report, span_of("<enemies>.csv"), 0);
    report_free(report);
    return take_string(&page);
}

static struct subject duel(void) {
    return subject_of("cooldown hp=20 damage=10|5 cooldown=4|0", "s1|s2|s1");
}

/* The page takes an answer on trust, so one plan serves for all. */
static void set_answer(struct subject *subject, int answer, int bound) {
    subject->result.answer = answer * DECIMAL_ONE;
    subject->result.bound = bound * DECIMAL_ONE;
}

static void add_kit(struct report *report, struct subject *subject, const char *kit, int answer) {
    subject->kit = span_of(kit);
    set_answer(subject, answer, answer);
    add(report, subject);
}

static void add_point(struct report *report, struct subject *subject, int hp, int answer,
                      int bound) {
    struct swept swept = {span_of("hp"), hp * DECIMAL_ONE, hp * DECIMAL_ONE};
    struct subject point = *subject;
    point.swept = &swept;
    point.swept_count = 1;
    set_answer(&point, answer, bound);
    add(report, &point);
    subject->later_value = true;
}

START_TEST(a_timeline_draws_casts_cooldowns_and_hp) {
    struct report *report = report_new();
    struct subject subject = duel();
    add(report, &subject);
    const char *page = page_of(report);
    assert_has(page, "class=cast d=\"M0 0h195V40H0zM800 0h195V40H800z\"");
    assert_has(page, "class=cool d=\"M0 20H800M800 20H1000\"");
    assert_has(page, "class=hp d=\"M0 40V0H200V20H400V30H1000V40H1000V40z\"");
    assert_has(page, "&times;2, 80%");
}
END_TEST

START_TEST(kits_are_shaded_by_how_far_they_are_behind) {
    struct report *report = report_new();
    struct subject subject = duel();
    add_kit(report, &subject, "A", 11);
    add_kit(report, &subject, "B", 10);
    add_kit(report, &subject, "C", 21);
    subject = subject_of("burst time=1 damage=1", "s1");
    subject.line = 1;
    add_kit(report, &subject, "C", 100);
    subject.missed = true;
    add_kit(report, &subject, "A", 80);
    const char *page = page_of(report);
    assert_has(page, "<td class=\"h1\"><a href=#s1>11</a><td class=\"h0\"><a href=#s2>10</a>"
                     "<td class=\"h5\"><a href=#s3>21</a>\n");
    assert_has(
        page, "<td class=\"h2 missed\"><a href=#s5>80</a><td><td class=\"h0\"><a href=#s4>100</a>");
    assert_has(page, "<td>0 of 2<td>1 of 2<td>1 of 2");
}
END_TEST

START_TEST(failed_and_unproven_rows_are_listed) {
    struct report *report = report_new();
    struct subject subject = duel();
    set_answer(&subject, 5, 3);
    add(report, &subject);
    add(report, &(struct subject){.file = "a", .line = 3, .message = span_of("no hp")});
    const char *page = page_of(report);
    assert_has(page, "<tr><td>Ogre<td><td>5 s, not proven best; no plan beats 3 s<td>\n");
    assert_has(page, "<tr><td>a:3<td>a:3<td>error<td>no hp\n");
    assert_has(page, "&le;5");
}
END_TEST

START_TEST(no_text_of_a_user_becomes_markup) {
    struct span name = span_of("<x a=\"'&\xff");
    struct report *report = report_new();
    struct subject subject = subject_of("fight hp=1|1 damage=1>1", "s1>t1>t2");
    subject.name = subject.kit = subject.message = name;
    subject.scenario->skills[0].name = subject.scenario->targets[1].name = name;
    subject.swept = &(struct swept){.name = name};
    subject.swept_count = 1;
    subject.file = name.bytes;
    subject.missed = true;
    add(report, &subject);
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
    struct subject subject = duel();
    add_point(report, &subject, 0, 1, 1);
    add_point(report, &subject, 10, 1, 1);
    add_point(report, &subject, 20, 2, 2);
    add_point(report, &subject, 30, 4, 2);
    add_point(report, &subject, 40, 5, 5);
    add_point(report, &subject, 50, 5, 5);
    const char *page = page_of(report);
    assert_has(page, ">1 breakpoint ");
    assert_has(page, "class=dots d=\"M400 150h0\"");
    assert_has(page, "class=optimal d=\"M0 200H400V150H600M800 0H1000\"");
    assert_has(page, "class=feasible d=\"M600 50H800\"");
    assert_has(page, "<tr><td>20<td>2<");
    assert_lacks(page, "<tr><td>30<");
    assert_lacks(page, "<tr><td>40<");
}
END_TEST

START_TEST(a_chart_of_many_steps_is_thinned_but_reaches_its_end) {
    struct report *report = report_new();
    struct subject subject = duel();
    for (int hp = 0; hp <= 1001; hp++)
        add_point(report, &subject, hp, hp, hp);
    const char *page = page_of(report);
    assert_has(page, "Showing the first 40 of 1001 breakpoints.");
    assert_has(page, "one step in 4.");
    assert_has(page, "<span>1001</span><span>0</span>");
}
END_TEST

START_TEST(a_large_report_stays_small_and_says_what_it_left_out) {
    struct report *report = report_new();
    struct subject subject = duel();
    subject.missed = true;
    for (subject.line = 0; subject.line < 10000; subject.line++) {
        add_kit(report, &subject, "A", 1);
        add_kit(report, &subject, "B", 2);
    }
    const char *page = page_of(report);
    assert_has(page, "Showing the first 11802 of 20000 answers.");
    assert_has(page, "Showing the first 300 of 20000 timelines.");
    assert_has(page, "Showing the first 200 of 20000 rows.");
    ck_assert_int_eq(occurrences(page, "<a href=#s"), occurrences(page, "<article id=s"));
    ck_assert_uint_lt(strlen(page), 1200000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_timeline_draws_casts_cooldowns_and_hp);
    tcase_add_test(tests, kits_are_shaded_by_how_far_they_are_behind);
    tcase_add_test(tests, failed_and_unproven_rows_are_listed);
    tcase_add_test(tests, no_text_of_a_user_becomes_markup);
    tcase_add_test(tests, long_text_is_cut_between_characters);
    tcase_add_test(tests, only_a_change_between_proven_answers_is_a_breakpoint);
    tcase_add_test(tests, a_chart_of_many_steps_is_thinned_but_reaches_its_end);
    tcase_add_test(tests, a_large_report_stays_small_and_says_what_it_left_out);
}
