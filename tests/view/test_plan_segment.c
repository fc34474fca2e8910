#include "support/random.h"
#include "view/plan_segment.h"
#include "view/plans.h"

START_TEST(a_short_plan_is_cut_cast_by_cast) {
    struct scenario scenario =
        scenario_of("fight hp=25 damage=10|6 cooldown=5|0 cast=1|0.5 cost=4|1 step=2|0 armor=1");
    struct plan plan = plan_of(&scenario, "s1|s2*2|s1");
    struct playback playback = playback_of(test_arena(), &scenario, &plan);
    struct plan_segments cut = plan_segments_outline(test_arena(), &playback);
    ck_assert_int_eq(cut.count, 4);
    assert_decimal(cut.items[2].start, "1.5");
    assert_decimal(cut.items[2].left[0], "6");
    const struct plan_segment *last = &cut.items[3];
    ck_assert_int_eq(last->step->skill, 0);
    assert_decimal(last->wait, "3");
    assert_decimal(last->start, "5");
    assert_decimal(last->end, "6");
    assert_decimal(last->damage, "9");
    assert_decimal(last->spent, "12");
    ck_assert_int_eq(last->alive, 0);
}
END_TEST

START_TEST(a_vast_group_gives_one_round_and_the_rest) {
    struct scenario scenario = scenario_of("cooldown hp=3000000000001 damage=1|2 cooldown=3|3");
    struct plan plan = plan_of(&scenario, "{s1|s2}*1000000000000|s1");
    struct playback playback = playback_of(test_arena(), &scenario, &plan);
    struct plan_segments cut = plan_segments_outline(test_arena(), &playback);
    ck_assert_int_eq(cut.count, 4);
    ck_assert_int_eq(cut.items[1].depth, 1);
    const struct plan_segment *rest = &cut.items[2];
    ck_assert(!rest->step && rest->rounds == 999999999999 && rest->period == 2);
    assert_decimal(rest->start, "3");
    assert_decimal(rest->end, "2999999999999");
    assert_decimal(rest->wait, "999999999999");
    assert_decimal(rest->left[0], "1");
}
END_TEST

START_TEST(totals_that_overflow_end_the_segments) {
    struct scenario scenario = scenario_of("cooldown hp=5 damage=1|0 cooldown=1|1000000000000000");
    struct plan plan = plan_of(&scenario, "s1|{s2*1000000000000|s2}*1000000000000|s1");
    struct playback playback = playback_of(test_arena(), &scenario, &plan);
    struct plan_segments cut = plan_segments_outline(test_arena(), &playback);
    ck_assert_int_ge(cut.count, 1);
    ck_assert(cut.items[cut.count - 1].end < WIDE_MAX);
    ck_assert(cut.items[cut.count - 1].last < plan_casts(&plan));
}
END_TEST

static struct plan random_plan(struct random *random, int depth) {
    struct plan plan = {0};
    for (int items = random_int(random, 2, depth == 0 ? 40 : 3); items > 0; items--) {
        if (depth < 2 && random_chance(random, 15))
            plan_add_group(test_arena(), &plan, random_plan(random, depth + 1),
                           random_int(random, 2, 3));
        else
            plan_add_cast(test_arena(), &plan, random_int(random, 0, 2), random_int(random, 1, 2));
    }
    return plan;
}

static void assert_sums_up(const struct plan_segment *segment, const struct plan_segment *casts) {
    decimal wait = 0;
    decimal damage = 0;
    for (wide i = segment->first - 1; i < segment->last; i++) {
        wait += casts[i].wait;
        damage += casts[i].damage;
        ck_assert(!segment->step || segment->step->skill == casts[i].step->skill);
        ck_assert(!segment->rounds ||
                  casts[i - segment->period].step->skill == casts[i].step->skill);
    }
    ck_assert(segment->wait == wait && segment->damage == damage);
    ck_assert(segment->start == casts[segment->first - 1].start);
    ck_assert(segment->end == casts[segment->last - 1].end);
}

START_TEST(an_outline_covers_the_plan_and_agrees_with_its_casts) {
    struct random random = {6};
    for (int round = 0; round < 40; round++) {
        test_reset();
        struct scenario scenario =
            scenario_of("fight hp=1000000 damage=7|3|11 cooldown=2.5|0|7 cast=1|0.25|0");
        struct plan plan = random_plan(&random, 0);
        struct playback playback = playback_of(test_arena(), &scenario, &plan);
        struct plan_segments casts = plan_segments_opening(test_arena(), &playback, 10000);
        struct plan_segments outline = plan_segments_outline(test_arena(), &playback);
        ck_assert_int_le(outline.count, OUTLINE_SEGMENTS_MAX);
        wide done = 0;
        for (int i = 0; i < outline.count; i++) {
            ck_assert(outline.items[i].first == done + 1);
            assert_sums_up(&outline.items[i], casts.items);
            done = outline.items[i].last;
        }
        ck_assert(done == plan_casts(&plan));
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_short_plan_is_cut_cast_by_cast);
    tcase_add_test(tests, a_vast_group_gives_one_round_and_the_rest);
    tcase_add_test(tests, totals_that_overflow_end_the_segments);
    tcase_add_test(tests, an_outline_covers_the_plan_and_agrees_with_its_casts);
}
