#include "rules/step.h"
#include "support/harness.h"
#include "support/scenarios.h"

/* Casts as soon as the rules allow, and returns the cast's own damage. */
static wide cast(struct fight *fight, int skill, struct cast_outcome outcome) {
    struct earliest earliest = fight_earliest(fight, skill);
    ck_assert_int_eq(earliest.fault, FAULT_NONE);
    fight_advance(fight, earliest.time);
    fight_start(fight, skill);
    fight_advance(fight, fight->now + fight->player.fighter->skills[skill].cast);
    return fight_land(fight, skill, outcome);
}

static const struct cast_outcome plain = {0};

START_TEST(a_fight_chooses_whether_hits_are_rounded) {
    struct scenario scenario = scenario_of("average hp=1 damage=0.000003 resist=50%");
    struct fight rounded = fight_new(test_arena(), &scenario, SCALE_ROUNDED, NULL);
    struct fight exact = fight_new(test_arena(), &scenario, SCALE_EXACT, NULL);
    ck_assert(cast(&rounded, 0, plain) == 2);
    ck_assert(cast(&exact, 0, plain) == 3 * SCALE_EXACT / 2);
}
END_TEST

START_TEST(an_outcome_is_rolled_then_crits_then_meets_defence) {
    struct scenario scenario =
        scenario_of("average hp=100 damage=2d6 crit=10% crit_damage=1.5 armor=2 resist=25%");
    struct fight fight = fight_new(test_arena(), &scenario, SCALE_EXACT, NULL);
    ck_assert(cast(&fight, 0, (struct cast_outcome){.misses = true}) == 0);
    wide hit = cast(&fight, 0, (struct cast_outcome){.is_critical = true, .roll = 6});
    assert_decimal(hit / SCALE_EXACT, "7.5");
    ck_assert(fight.player.dealt == hit);
    assert_decimal(fight.now, "2");
}
END_TEST

START_TEST(buffs_and_dots_work_in_either_unit_and_are_dropped_when_over) {
    struct scenario scenario =
        scenario_of("ttk hp=1000 damage=0|10 buff=50%|0 dot=0|4 duration=1|3 cooldown=9|0 armor=1");
    const wide scales[] = {SCALE_ROUNDED, SCALE_EXACT};
    for (int i = 0; i < 2; i++) {
        struct fight fight = fight_new(test_arena(), &scenario, scales[i], NULL);
        cast(&fight, 0, plain);
        ck_assert(cast(&fight, 1, plain) == 14 * DECIMAL_ONE * scales[i]);
        ck_assert_int_eq(fight.player.effect_count, 2);
        fight_advance(&fight, 100 * DECIMAL_ONE);
        ck_assert(fight.player.dealt == (14 + 3 * 5) * DECIMAL_ONE * scales[i]);
        ck_assert_int_eq(fight.player.effect_count, 0);
    }
}
END_TEST

START_TEST(a_snapshot_keeps_what_limits_the_casts_to_come) {
    struct scenario scenario =
        scenario_of("average hp=100 damage=1d6|1 cooldown=5|0 cost=4|0 step=1|0 mana=9 uses=any|1");
    struct fight fight = fight_new(test_arena(), &scenario, SCALE_EXACT, NULL);
    wide *snapshot = ARENA_NEW(test_arena(), wide, snapshot_length(&scenario));
    cast(&fight, 0, plain);
    cast(&fight, 1, plain);
    fight_save(&fight, snapshot);
    fight_restart(&fight);
    fight_load(&fight, snapshot);
    assert_decimal(fight_earliest(&fight, 0).time - fight.now, "3");
    assert_decimal(fight_cost(&fight, 0), "5");
    ck_assert_int_eq(fight_earliest(&fight, 1).fault, FAULT_USES);
    cast(&fight, 0, plain);
    ck_assert_int_eq(fight_earliest(&fight, 0).fault, FAULT_UNAFFORDABLE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_fight_chooses_whether_hits_are_rounded);
    tcase_add_test(tests, an_outcome_is_rolled_then_crits_then_meets_defence);
    tcase_add_test(tests, buffs_and_dots_work_in_either_unit_and_are_dropped_when_over);
    tcase_add_test(tests, a_snapshot_keeps_what_limits_the_casts_to_come);
}
