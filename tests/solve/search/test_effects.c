/* The solver of ttk and rotation. */
#include "rules/column_values.h"
#include "rules/replay.h"
#include "solve/bounds/price_tuning.h"
#include "solve/common/method.h"
#include "solve/search/beam_search.h"
#include "solve/search/oracle.h"
#include "solve/search/reachability.h"
#include "solve/search/rounds.h"
#include "solve/solve.h"
#include "support/harness.h"
#include "support/scenarios.h"

enum { SHORT = 6, MEDIUM = 16 };

static decimal proven_answer(const struct scenario *scenario) {
    struct result result = solve_soundly(scenario, BUDGET_PER_EFFORT);
    ck_assert_msg(status_is_proven(result_status(&result)), "not proven: %s",
                  scenario_text(scenario));
    return result.has_plan ? result.answer : NO_LIMIT;
}

START_TEST(each_rule_agrees_with_exhaustive_search) {
    struct random random = {(uint64_t)_i};
    for (int round = 0; round < (_i == WITH_ALL ? 400 : 60); round++) {
        struct scenario scenario =
            kit_random(&random, (enum kit_rule)_i, round % 2 ? KIND_TTK : KIND_ROTATION, SHORT);
        decimal truth = kit_oracle(&scenario, SHORT);
        decimal answer = proven_answer(&scenario);
        ck_assert_msg(truth == NO_LIMIT ? answer > SHORT * DECIMAL_ONE : answer == truth,
                      "round %d: %s, not %s: %s", round, show(answer).text, show(truth).text,
                      scenario_text(&scenario));
        test_reset();
    }
}
END_TEST

static struct result solve_as_unknown(const struct scenario *scenario, int64_t effort) {
    struct work work = test_work(effort);
    struct instance instance = instance_new(work.scratch, scenario);
    struct result result = {0};
    instance.has_known_rules = false;
    rounds_solve_instance(&instance, 0, &work, &result);
    if (result.has_plan) {
        struct verdict verdict = replay(test_arena(), scenario, &result.plan);
        ck_assert_msg(verdict.fault == FAULT_NONE && verdict.score == result.answer, "%s",
                      scenario_text(scenario));
    }
    return result;
}

static struct result solve_without(const struct scenario *scenario, const char *const *names) {
    struct method_table methods = {0};
    struct work work = test_work(BUDGET_PER_EFFORT / 10);
    work.methods = &methods;
    for (; *names; names++)
        method_find(&methods, *names)->off = true;
    struct result result = solve(scenario, &work);
    assert_sound(scenario, &result);
    return result;
}

static void assert_encloses(const struct scenario *scenario, struct result result, decimal truth) {
    decimal answer = result.has_plan ? result.answer : NO_LIMIT;
    decimal bound = result.obstacle == OBSTACLE_NONE ? result.bound : NO_LIMIT;
    ck_assert_msg(wide_min(answer, bound) <= truth && truth <= wide_max(answer, bound),
                  "%s is not from %s to %s: %s", show(truth).text, show(answer).text,
                  show(bound).text, scenario_text(scenario));
}

START_TEST(general_search_agrees_with_exhaustive_search) {
    struct random random = {100 + (uint64_t)_i};
    for (int round = 0; round < (_i == WITH_ALL ? 100 : 20); round++) {
        struct scenario scenario =
            kit_random(&random, (enum kit_rule)_i, round % 2 ? KIND_TTK : KIND_ROTATION, SHORT);
        decimal truth = kit_oracle(&scenario, SHORT);
        struct result hasty = solve_as_unknown(&scenario, BUDGET_PER_EFFORT / 10000);
        if (truth == NO_LIMIT) {
            ck_assert(!hasty.has_plan || hasty.answer > SHORT * DECIMAL_ONE);
        } else {
            struct result result = solve_as_unknown(&scenario, BUDGET_PER_EFFORT);
            ck_assert_msg(result_status(&result) == STATUS_OPTIMAL && result.answer == truth,
                          "round %d: %s, not %s: %s", round, show(result.answer).text,
                          show(truth).text, scenario_text(&scenario));
            assert_encloses(&scenario, hasty, truth);
        }
        test_reset();
    }
}
END_TEST

/* Too long for the oracle: bounds and dominance each confirm the other's proofs. */
START_TEST(methods_agree_on_longer_fights) {
    static const char *const bounds[] = {"effects/prices", NULL};
    static const char *const dominance[] = {"effects/dominance", NULL};
    static const char *const cuts[] = {"effects/boost-counts", "effects/reduced-costs", NULL};
    static const char *const search[] = {"effects/beam-search", NULL};
    struct random random = {20};
    for (int round = 0; round < 60; round++) {
        struct scenario scenario =
            kit_random(&random, WITH_ALL, round % 2 ? KIND_TTK : KIND_ROTATION, MEDIUM);
        decimal truth = proven_answer(&scenario);
        assert_encloses(&scenario, solve_without(&scenario, bounds), truth);
        assert_encloses(&scenario, solve_without(&scenario, dominance), truth);
        assert_encloses(&scenario, solve_without(&scenario, cuts), truth);
        if (round < 12)
            assert_encloses(&scenario, solve_without(&scenario, search), truth);
        assert_encloses(&scenario, solve_soundly(&scenario, 1), truth);
        test_reset();
    }
}
END_TEST

/* Regen too small to pay for anything makes the grid so fine that prices need a stride. */
static void refine_grid(struct scenario *scenario, int round) {
    scenario->player.mana = scenario->player.mana == NO_LIMIT ? DECIMAL_ONE : scenario->player.mana;
    scenario->player.regen = 1;
    scenario->player.regen_tick = round % 4 == 1 ? 997 : 100;
}

START_TEST(tuned_bounds_are_never_below_the_answer) {
    struct random random = {21};
    for (int round = 0; round < 80; round++) {
        struct scenario scenario = kit_random(&random, WITH_ALL, KIND_ROTATION, MEDIUM);
        double truth = (double)proven_answer(&scenario);
        if (round % 2 && scenario.player.regen == 0)
            refine_grid(&scenario, round);
        struct work work = test_work(BUDGET_PER_EFFORT);
        struct instance instance = instance_new(work.scratch, &scenario);
        struct lagrangian bound =
            lagrangian_new(work.scratch, &instance, instance.limit,
                           ARENA_ZERO(work.scratch, int64_t, instance.player.count), true);
        prices_tune(&bound, &work, bound.relaxation.stride > 1 ? 40 : 300);
        ck_assert_msg(bound.root >= truth, "round %d: %s", round, scenario_text(&scenario));
        test_reset();
    }
}
END_TEST

static void assert_proves(const struct scenario *scenario, decimal truth) {
    decimal answer = proven_answer(scenario);
    ck_assert_msg(answer == truth, "%s, not %s: %s", show(answer).text, show(truth).text,
                  scenario_text(scenario));
}

START_TEST(a_fine_grid_agrees_with_exhaustive_search) {
    struct random random = {25};
    for (int round = 0; round < 400; round++) {
        struct scenario scenario = kit_random(&random, round % 3 ? WITH_ALL : WITH_BUFF,
                                              round % 2 ? KIND_TTK : KIND_ROTATION, SHORT);
        decimal truth = kit_oracle(&scenario, SHORT);
        if (truth != NO_LIMIT && scenario.player.regen == 0) {
            refine_grid(&scenario, 1);
            assert_proves(&scenario, truth);
        }
        test_reset();
    }
}
END_TEST

static void jitter(struct random *random, decimal *time) {
    if (*time > 0)
        *time += random_in(random, 0, 9) * DECIMAL_ONE / 20;
}

/* In twentieths of a second, it is still possible to try each start of a buff. */
START_TEST(learned_starts_agree_with_trying_every_start) {
    static const char *const learning[] = {"effects/buff-starts", "effects/boost-counts",
                                           "effects/reduced-costs", NULL};
    struct random random = {26};
    for (int round = 0; round < 200; round++) {
        struct scenario scenario = kit_random(&random, round % 3 ? WITH_ALL : WITH_BUFF,
                                              round % 2 ? KIND_TTK : KIND_ROTATION, 9);
        for (int i = 0; i < scenario.player.skill_count; i++) {
            jitter(&random, &scenario.player.skills[i].cast);
            jitter(&random, &scenario.player.extras[i].gcd);
            jitter(&random, &scenario.player.extras[i].effect.duration);
        }
        struct result every = solve_without(&scenario, learning);
        if (result_status(&every) == STATUS_OPTIMAL &&
            (round % 2 == 0 || every.answer < MEDIUM * DECIMAL_ONE))
            assert_proves(&scenario, every.answer);
        test_reset();
    }
}
END_TEST

static bool is_refuted(struct scenario *scenario, decimal hp) {
    struct work work = test_work(BUDGET_PER_EFFORT / 500);
    scenario->kind = KIND_TTK;
    scenario->time = NO_LIMIT;
    scenario->targets[0].hp = hp;
    struct instance instance = instance_new(work.scratch, scenario);
    return reachability_refute(&instance, &work, &(struct result){0});
}

/* With one use of each skill or two, a minute is time for any play. */
START_TEST(coarse_grids_refute_only_what_no_play_reaches) {
    struct random random = {28};
    int refuted = 0;
    for (int round = 0; round < 100; round++) {
        struct scenario scenario = kit_random(&random, WITH_BUFF, KIND_ROTATION, SHORT);
        scenario.time = 60 * DECIMAL_ONE;
        for (int i = 0; i < scenario.player.skill_count; i++) {
            scenario.player.skills[i].uses = random_in(&random, 1, 2);
            scenario.player.skills[i].cast += random_in(&random, 0, 999999);
        }
        decimal most = proven_answer(&scenario);
        ck_assert_msg(most == 0 || !is_refuted(&scenario, most), "%s", scenario_text(&scenario));
        refuted += is_refuted(&scenario, most + 1);
        test_reset();
    }
    ck_assert_int_ge(refuted, 80);
}
END_TEST

/* However narrow it is, and with a goal far below the best. */
START_TEST(a_search_for_a_bound_alone_agrees_with_exhaustive_search) {
    struct random random = {27};
    for (int round = 0; round < 200; round++) {
        struct scenario scenario = kit_random(&random, WITH_ALL, KIND_ROTATION, SHORT);
        struct work work = test_work(BUDGET_PER_EFFORT);
        struct instance instance = instance_new(work.scratch, &scenario);
        struct lagrangian bound =
            lagrangian_new(work.scratch, &instance, instance.limit,
                           ARENA_ZERO(work.scratch, int64_t, instance.player.count), true);
        prices_tune(&bound, &work, round % 20);
        struct buff_starts starts = {.instance = &instance};
        struct schedule_beam beam = {&bound, &starts, 1 + round % 4, .only_bounds = true};
        ck_assert(beam_search(&beam, &work));
        decimal truth = kit_oracle(&scenario, SHORT);
        ck_assert_msg(beam.score == truth ||
                          (beam.score < truth && beam.best_dropped_bound >= (double)truth),
                      "round %d: %s", round, scenario_text(&scenario));
        test_reset();
    }
}
END_TEST

static void improve(struct scenario *scenario, int way) {
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct extras *extras = &scenario->player.extras[i];
        extras->effect.duration += way == 0 && extras->effect.duration > 0 ? DECIMAL_ONE : 0;
        extras->charges += way == 1 && extras->charges > 1;
    }
    scenario->player.regen += way == 2 && scenario->player.mana != NO_LIMIT ? DECIMAL_ONE : 0;
}

START_TEST(a_longer_buff_another_charge_or_more_regen_never_hurts) {
    struct random random = {22};
    for (int round = 0; round < 90; round++) {
        struct scenario scenario = kit_random(&random, WITH_ALL, KIND_ROTATION, MEDIUM);
        decimal before = proven_answer(&scenario);
        improve(&scenario, round % 3);
        ck_assert_msg(proven_answer(&scenario) >= before, "%s", scenario_text(&scenario));
        test_reset();
    }
}
END_TEST

START_TEST(ttk_and_rotation_agree) {
    struct random random = {23};
    for (int round = 0; round < 60; round++) {
        struct scenario scenario = kit_random(&random, WITH_ALL, KIND_ROTATION, MEDIUM);
        for (int i = 0; i < scenario.player.skill_count; i++)
            scenario.player.extras[i].below = DECIMAL_ONE;
        decimal most = proven_answer(&scenario);
        scenario.kind = KIND_TTK;
        scenario.time = NO_LIMIT;
        scenario.targets[0].hp = most;
        ck_assert_msg(proven_answer(&scenario) <= MEDIUM * DECIMAL_ONE, "%s",
                      scenario_text(&scenario));
        scenario.targets[0].hp++;
        struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT / 20);
        ck_assert_msg(!result.has_plan || result.answer > MEDIUM * DECIMAL_ONE, "%s",
                      scenario_text(&scenario));
        test_reset();
    }
}
END_TEST

static struct plan without_item(const struct plan *plan, int left_out) {
    struct plan rest = {0};
    for (int i = 0; i < plan->length; i++)
        plan_add_item(test_arena(), &rest, &plan->items[i], plan->items[i].count - (i == left_out));
    return rest;
}

START_TEST(every_wait_matters_and_no_plan_loses_to_priority_play) {
    struct random random = {24};
    int waits = 0;
    for (int round = 0; round < 150; round++) {
        struct scenario scenario =
            kit_random(&random, round % 2 ? WITH_BUFF : WITH_ALL, KIND_ROTATION, MEDIUM);
        struct result result = solve_soundly(&scenario, round % 3 ? BUDGET_PER_EFFORT : 1);
        struct work work = test_work(BUDGET_PER_EFFORT);
        decimal naive;
        ck_assert(scenario_has_only(&scenario, COLUMNS_OF_FIGHT) ||
                  (priority_score(&scenario, &work, &naive) && naive <= result.answer));
        for (int i = 0; i < result.plan.length; i++) {
            if (!plan_is_wait(&result.plan.items[i]))
                continue;
            struct plan rest = without_item(&result.plan, i);
            struct verdict verdict = replay(test_arena(), &scenario, &rest);
            ck_assert_msg(verdict.fault != FAULT_NONE || verdict.score < result.answer, "%s",
                          scenario_text(&scenario));
            waits++;
        }
        test_reset();
    }
    ck_assert_int_gt(waits, 5);
}
END_TEST

static const char *const known[][2] = {
    /* Only a buffed hit gets through the armor: two for each buff, 5 apiece. */
    {"ttk hp=100 damage=10|0 armor=10 buff=0|50% duration=2 cooldown=0|20", "183"},
    {"ttk hp=100 damage=10|0 armor=10 buff=0|50% duration=2 uses=|9", "infeasible"},
    {"ttk hp=100 damage=10|0 armor=10 buff=0|50% duration=2 uses=|10", "30"},
    {"ttk hp=100 damage=10|0 armor=10 buff=0|50% duration=2 uses=|9 cast=0.983333|0.216667",
     "infeasible"},
    /* Only the first skill passes the armor, with 3 * 22: its buff ends within its own GCD. */
    {"ttk hp=67 armor=13 damage=35|12 cast=0 gcd=27|32 cooldown=72|39 uses=3| dot=0|13 tick=28 "
     "buff=10%|0 duration=11|63 cost=3 gain=4|3 mana=10 start_mana=3 regen=2 regen_tick=46",
     "infeasible"},
    /* These kill, but only after the limit on a fight, which their buff outlasts. */
    {"ttk hp=100 damage=10|0 armor=10 buff=0|50% duration=1e9 uses=|1 cooldown=100000|0", "error"},
    {"ttk hp=100 damage=10|0 armor=10 buff=0|50% duration=1e9 uses=|1 cast=100000", "error"},
    /* The pool pays for 40 of the second and one of the first. */
    {"ttk hp=12100 damage=100|300 cost=10|25 mana=1010 gcd=1 cooldown=0|30", "1170"},
    {"ttk hp=12101 damage=100|300 cost=10|25 mana=1010 gcd=1", "infeasible"},
    {"ttk hp=100 damage=10|90 uses=4| below=|50% gcd=1", "infeasible"},
    {"ttk hp=100 damage=10|90 uses=5| below=|50% gcd=1", "5"},
    {"ttk hp=10 damage=5|5 after=s2|s1", "infeasible"},
    /* The cost outgrows the pool after three casts, whatever the regen. */
    {"ttk hp=16 damage=5 cost=1 step=1 mana=3 regen=1", "infeasible"},
    {"rotation time=0 damage=5|7 cast=0 gcd=1|0 cooldown=0|9 charges=1|3", "26"},
    {"rotation time=10 damage=0 gcd=1", "0"},
    {"rotation time=10 damage=1e15 buff=1e8% duration=5", "9000010000000000000000"},
    /* Times in frames. */
    {"rotation time=29.8333 damage=350|85|400|0|640|1400|0 "
     "cast=1.591667|0.62|0.62|0.62|0.62|0.62|0 "
     "gcd=2.466667|2.466667|0|0|2.466667|2.466667|0 cooldown=0|0|40|120|0|0|270 uses=|||||1| "
     "cost=0|0|0|0|1|0|0 gain=0|0|0|3|0|0|0 dot=0|86.105|0|0|0|0|0 tick=3 "
     "duration=0|30|0|0|0|0|29.765 buff=0|0|0|0|0|0|8% mana=3 start_mana=0",
     "7592.3406"},
    /* The buff misses a second hit by a millionth of a second, wherever it starts. */
    {"rotation time=9 damage=100|0 cast=0 cooldown=3.000001|60 buff=0|50% duration=0|3", "350"},
    /* Only a buff that waits until 0.333334 or later covers both hits. */
    {"rotation time=4 damage=100|0 cast=0.1|0 cost=1|0 cooldown=0|60 buff=0|50% duration=0|3.1 "
     "mana=1 start_mana=0 regen=1 regen_tick=1.666667",
     "300"},
    {"ttk hp=1e9 damage=10 auto=1 cooldown=100", "error"},
};

START_TEST(known_answers_are_proven) {
    assert_answer(known[_i][0], known[_i][1]);
}
END_TEST

START_TEST(hasted_and_long_fights_get_a_plan_and_a_close_bound) {
    static const char *const fights[] = {
        "rotation time=180 damage=900|0|500 cast=2.136752|0|1.282051 gcd=1.282051 cooldown=0|0|8 "
        "dot=0|300|0 tick=3 duration=0|18|0",
        "rotation time=3600 damage=900|0|0 cast=2.5|0|0 gcd=1.5|1.5|0 cooldown=0|0|120 dot=0|300|0 "
        "tick=3 buff=0|0|20% duration=0|18|20",
        "ttk hp=3e7 damage=900|1500 cast=2.5|0 gcd=1.5 cooldown=0|10 cost=30|50 mana=500 regen=10"};
    struct scenario scenario = scenario_of(fights[_i]);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT / 4);
    ck_assert(result.has_plan);
    ck_assert_int_lt(
        (intmax_t)(100 *
                   (wide_max(result.answer, result.bound) - wide_min(result.answer, result.bound)) /
                   result.answer),
        12);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_rule_agrees_with_exhaustive_search, 0, WITH_ALL + 1);
    tcase_add_loop_test(tests, general_search_agrees_with_exhaustive_search, 0, WITH_ALL + 1);
    tcase_add_test(tests, methods_agree_on_longer_fights);
    tcase_add_test(tests, tuned_bounds_are_never_below_the_answer);
    tcase_add_test(tests, a_fine_grid_agrees_with_exhaustive_search);
    tcase_add_test(tests, learned_starts_agree_with_trying_every_start);
    tcase_add_test(tests, a_search_for_a_bound_alone_agrees_with_exhaustive_search);
    tcase_add_test(tests, coarse_grids_refute_only_what_no_play_reaches);
    tcase_add_test(tests, a_longer_buff_another_charge_or_more_regen_never_hurts);
    tcase_add_test(tests, ttk_and_rotation_agree);
    tcase_add_test(tests, every_wait_matters_and_no_plan_loses_to_priority_play);
    tcase_add_loop_test(tests, known_answers_are_proven, 0, sizeof known / sizeof *known);
    tcase_add_loop_test(tests, hasted_and_long_fights_get_a_plan_and_a_close_bound, 0, 3);
}
