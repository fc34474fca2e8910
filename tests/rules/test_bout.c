#include "rules/duel/audit.h"
#include "rules/duel/plan_play.h"
#include "rules/plan_text.h"
#include "support/harness.h"
#include "support/scenarios.h"

static struct verdict play(const char *settings, const char *steps) {
    struct scenario scenario = scenario_of(settings);
    struct plan plan = {0};
    struct span where;
    ck_assert_int_eq(plan_read(test_arena(), &scenario, span_of(steps), &plan, &where), PLAN_OK);
    return plan_play(test_arena(), &scenario, &plan);
}

static void assert_score(const char *settings, const char *steps, const char *score) {
    struct verdict verdict = play(settings, steps);
    ck_assert_int_eq(verdict.fault, FAULT_NONE);
    assert_decimal(verdict.score, score);
}

/* Casts the first skill whose timers allow it, or else waits a second. */
static struct move choose_first(const struct strategy *strategy, const struct fight *fight,
                                enum moment moment) {
    (void)strategy;
    (void)moment;
    for (int skill = 0; skill < fight->player.fighter->skill_count; skill++) {
        struct earliest earliest = caster_earliest(&fight->player, skill, fight->now);
        if (earliest.fault == FAULT_NONE && earliest.time == fight->now)
            return (struct move){.skill = skill};
    }
    return (struct move){MOVE_PASSES, fight->now + DECIMAL_ONE};
}

static const struct strategy first_ready = {.choose = choose_first};

static struct fight_sample sample_of(const char *settings, int fights) {
    struct scenario scenario = scenario_of(settings);
    return sample_fights(test_arena(), &scenario, &first_ready, fights);
}

static struct bout_log log_of(const char *settings) {
    struct scenario scenario = scenario_of(settings);
    return sample_typical_log(test_arena(), &scenario, &first_ready);
}

START_TEST(the_player_strikes_first_within_an_instant) {
    assert_score("duel hp=30 damage=10 player_hp=30 enemy_damage=10", "s1*3", "1");
    assert_score("duel hp=30 damage=10 player_hp=30 enemy_damage=10 enemy_start=0", "s1*3", "0");
    assert_score("duel hp=30 damage=10 time=2", "s1*3", "0");
    assert_score("race hp=30 damage=10 cooldown=2 player_hp=50 enemy_damage=10", "s1*3", "5");
}
END_TEST

START_TEST(a_guard_or_a_stun_of_one_turn_meets_one_action) {
    assert_score("duel hp=10 damage=0|10 guard=100%|0 duration=1 player_hp=1 enemy_damage=5",
                 "s1|s2", "1");
    assert_score("duel hp=20 damage=0|10 stun=100%|0 duration=1 player_hp=1 enemy_damage=5",
                 "s1|s2*2", "0");
}
END_TEST

START_TEST(a_plan_is_refused_at_its_first_fault) {
    const char *race = "race hp=30 damage=10|10 uses=any|1 player_hp=40 enemy_damage=10";
    ck_assert_int_eq(play(race, "s2*2").fault, FAULT_USES);
    ck_assert(play(race, "s1*5").cast == 4);
    struct verdict slow = play(race, "~2|s1*3");
    ck_assert_int_eq(slow.fault, FAULT_PLAYER_DIES);
    assert_decimal(slow.amount, "4");
    ck_assert_int_eq(play("race hp=30 damage=10", "s1").fault, FAULT_SURVIVOR);
    ck_assert_int_eq(play("race hp=30 damage=10 own_below=50%", "s1").fault, FAULT_OWN_HP_TOO_HIGH);
    ck_assert_int_eq(
        play("duel hp=9 damage=9 player_hp=9 enemy_damage=1|2 enemy_start=0", "s1").fault,
        FAULT_LEFT_TO_CHANCE);
    ck_assert_int_eq(play("duel hp=9 damage=9 accuracy=50%", "s1").fault, FAULT_LEFT_TO_CHANCE);
}
END_TEST

START_TEST(a_wait_does_not_hide_a_cast_after_the_win) {
    assert_score("race hp=20 damage=10", "s1*2|~1", "2");
    struct verdict verdict = play("race hp=20 damage=10", "s1*2|~1|s1");
    ck_assert_int_eq(verdict.fault, FAULT_DEAD_TARGET);
    ck_assert(verdict.cast == 4);
}
END_TEST

/* ((10 + 2) * 1.5 - 3) * 0.9 * 0.5 is 6.75. */
START_TEST(a_hit_meets_bonuses_buffs_defence_guards_and_rounding) {
    struct bout_log log = log_of(
        "duel hp=7 armor=4 resist=10% rounding=up damage=0|10 uses=1|any "
        "damage_bonus=2|0 buff=50%|0 armor_bonus=-1|0 duration=any player_hp=5 enemy_damage=0 "
        "enemy_guard=50% enemy_duration=1");
    ck_assert_int_eq(log.event_count, 3);
    ck_assert(log.events[1].side == SIDE_ENEMY && log.events[1].took_hold);
    assert_decimal(log.events[2].damage, "7");
    assert_decimal(log.events[2].start, "1");
    ck_assert_int_eq(log.end.ending, ENDING_WIN);
}
END_TEST

/* Ticks of 2 at time 2, and of 4 at 3 and 4. */
START_TEST(stacks_multiply_a_tick) {
    assert_score("race hp=10 damage=0 poison=2 stacks=3 duration=2", "s1*2", "4");
}
END_TEST

/* Two tries at one half: 3/4 are won, in 4/3 seconds and with 10 - 5/3 HP on average. */
START_TEST(a_sample_has_the_true_means) {
    struct fight_sample sample =
        sample_of("duel hp=1 damage=1 accuracy=50% player_hp=10 enemy_damage=5", SAMPLE_FIGHTS);
    ck_assert_int_eq(sample.fights, SAMPLE_FIGHTS);
    ck_assert_double_eq_tol(sample.wins, 7500, 150);
    ck_assert_double_eq_tol(sample.time.mean, 4.0 / 3, 0.02);
    ck_assert_double_eq_tol(sample.hp_left.mean, 25.0 / 3, 0.1);
    ck_assert_double_eq_tol(sample.casts[SIDE_PLAYER][0], 1.5, 0.02);
    ck_assert_int_eq(sample.time.bin_count, 2);
    ck_assert_int_eq(sample.time.bins[0] + sample.time.bins[1], sample.wins);
    assert_decimal(sample.ends[sample.typical].time, "1");
}
END_TEST

START_TEST(a_stalemate_is_cut_short) {
    const char *stall = "duel hp=20 damage=1~2 enemy_damage=0 enemy_heal=5";
    struct fight_sample sample = sample_of(stall, SAMPLE_FIGHTS);
    ck_assert(sample.fights >= SAMPLE_FIGHTS_MIN && sample.fights < SAMPLE_FIGHTS);
    ck_assert_int_eq(sample.endings[ENDING_CUT_SHORT], sample.fights);
    ck_assert_int_lt(log_of(stall).event_count, 100);
}
END_TEST

static bool bears_out(const char *settings, enum kind kind, decimal answer) {
    struct fight_sample sample = sample_of(settings, SAMPLE_CHECKED_FIGHTS);
    struct result result = {.has_plan = true, .answer = answer, .bound = answer};
    return sample_bears_out(&sample, kind, &result);
}

START_TEST(an_impossible_score_or_an_illegal_move_fails_the_audit) {
    const char *duel = "duel hp=1 damage=1 accuracy=50% player_hp=1 enemy_damage=1";
    ck_assert(bears_out(duel, KIND_DUEL, DECIMAL_ONE / 2));
    ck_assert(!bears_out(duel, KIND_DUEL, DECIMAL_ONE * 99 / 100));
    ck_assert(!bears_out(duel, KIND_DUEL, DECIMAL_ONE / 100));
    const char *race = "race hp=1 damage=1 accuracy=50% player_hp=1 enemy_damage=1";
    ck_assert(bears_out(race, KIND_RACE, 2 * DECIMAL_ONE));
    ck_assert(!bears_out(race, KIND_RACE, DECIMAL_ONE / 4));
    ck_assert(!bears_out("race hp=3 damage=1", KIND_RACE, 2 * DECIMAL_ONE));
    ck_assert(!bears_out("duel hp=3 damage=1 below=50%", KIND_DUEL, 0));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_player_strikes_first_within_an_instant);
    tcase_add_test(tests, a_guard_or_a_stun_of_one_turn_meets_one_action);
    tcase_add_test(tests, a_plan_is_refused_at_its_first_fault);
    tcase_add_test(tests, a_wait_does_not_hide_a_cast_after_the_win);
    tcase_add_test(tests, a_hit_meets_bonuses_buffs_defence_guards_and_rounding);
    tcase_add_test(tests, stacks_multiply_a_tick);
    tcase_add_test(tests, a_sample_has_the_true_means);
    tcase_add_test(tests, a_stalemate_is_cut_short);
    tcase_add_test(tests, an_impossible_score_or_an_illegal_move_fails_the_audit);
}
