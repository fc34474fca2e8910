#include "rules/column_values.h"
#include "rules/plan_text.h"
#include "rules/replay.h"
#include "support/harness.h"
#include "support/random.h"
#include "support/scenarios.h"

static struct verdict verdict_of(const char *settings, const char *text) {
    struct scenario scenario = scenario_of(settings);
    struct plan plan;
    struct span where;
    ck_assert_int_eq(plan_read(test_arena(), &scenario, span_of(text), &plan, &where), PLAN_OK);
    return replay(test_arena(), &scenario, &plan);
}

/* The second skill drifts by a millionth a round, and only after 8 million rounds delays the first.
 */
START_TEST(a_rhythm_that_settles_late_is_timed_exactly) {
    struct verdict verdict = verdict_of(
        "cooldown hp=2000000000000 damage=1|1 cooldown=10|10.000001", "{s1|s2}*1000000000000");
    ck_assert_int_eq(verdict.fault, FAULT_NONE);
    assert_decimal(verdict.score, "10000000999991.999999");
}
END_TEST

START_TEST(costs_rise_to_their_cap) {
    assert_decimal(verdict_of("mana hp=5 damage=1 cost=10 step=4 max_cost=19", "s1*5").score, "80");
}
END_TEST

START_TEST(defence_rounds_half_up) {
    assert_decimal(verdict_of("burst time=1 damage=0.000003 resist=0.5", "s1").score, "0.000002");
    assert_decimal(verdict_of("burst time=1 damage=10 armor=20 chip=3", "s1").score, "3");
    assert_decimal(verdict_of("burst time=1 damage=2 armor=20 chip=3", "s1").score, "2");
}
END_TEST

START_TEST(the_first_fault_is_found_deep_in_a_vast_plan) {
    struct verdict verdict =
        verdict_of("fight hp=1000000000000000 damage=1|1 cost=0|1 mana=999999999999",
                   "{{s1*2|s2}*1000000}*1000000000");
    ck_assert_int_eq(verdict.fault, FAULT_MANA);
    ck_assert(verdict.cast == 3000000000000);
    ck_assert_int_eq(verdict.step->skill, 1);
}
END_TEST

static struct plan random_plan(struct random *random, int skills, int depth) {
    struct plan plan = {0};
    for (int items = random_int(random, 1, 4); items > 0; items--) {
        if (depth > 0 && random_chance(random, 40))
            plan_add_group(test_arena(), &plan, random_plan(random, skills, depth - 1),
                           random_int(random, 1, 40));
        else
            plan_add_cast(test_arena(), &plan, random_int(random, 0, skills - 1),
                          random_int(random, 1, 3));
    }
    return plan;
}

static void play_cast_by_cast(const struct scenario *scenario, const struct plan *plan,
                              decimal *now, decimal *ready) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        for (wide repeat = 0; repeat < item->count; repeat++) {
            if (plan_is_group(item)) {
                play_cast_by_cast(scenario, &item->group, now, ready);
                continue;
            }
            decimal start = wide_max(*now, ready[item->skill]);
            ready[item->skill] = start + scenario->player.skills[item->skill].cooldown;
            *now = start + scenario->player.skills[item->skill].cast;
        }
    }
}

START_TEST(folded_timing_agrees_with_playing_cast_by_cast) {
    enum { SKILLS = 4 };
    struct random random = {1};
    for (int round = 0; round < 500; round++) {
        struct scenario scenario = scenario_new(test_arena(), KIND_BURST, SKILLS, 1);
        for (int i = 0; i < SKILLS; i++) {
            scenario.player.skills[i].cast = random_int(&random, 0, 5);
            scenario.player.skills[i].cooldown = random_int(&random, 0, 60);
        }
        struct plan plan = random_plan(&random, SKILLS, 2);
        decimal now = 0;
        decimal ready[SKILLS] = {0};
        struct tally tally;
        play_cast_by_cast(&scenario, &plan, &now, ready);
        ck_assert(replay_tally(test_arena(), &scenario, &plan, &tally));
        ck_assert_msg(tally.time == now, "round %d", round);
        test_reset();
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_rhythm_that_settles_late_is_timed_exactly);
    tcase_add_test(tests, costs_rise_to_their_cap);
    tcase_add_test(tests, defence_rounds_half_up);
    tcase_add_test(tests, the_first_fault_is_found_deep_in_a_vast_plan);
    tcase_add_test(tests, folded_timing_agrees_with_playing_cast_by_cast);
}
