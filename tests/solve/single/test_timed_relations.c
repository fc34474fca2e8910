/* What must hold between the results of related fights, also beyond the reach of an exhaustive
 * search. */
#include "solve/solve.h"
#include "support/harness.h"
#include "support/scenarios.h"
#include "support/timed_oracle.h"

enum { SHAPES = 5, EFFORT = 1000000 };

/* Cooldown, fight, burst, a group, or a group with chains that rise. */
static struct scenario draw(struct random *random, int shape, int length) {
    static const enum kind kinds[SHAPES] = {KIND_COOLDOWN, KIND_FIGHT, KIND_BURST, KIND_FIGHT,
                                            KIND_FIGHT};
    struct scenario scenario =
        timed_random(random, kinds[shape], shape < 3 ? 1 : random_int(random, 2, 3));
    if (shape == 4)
        shuffle_chains(random, &scenario);
    for (int i = 0; i < scenario.target_count; i++)
        scenario.targets[i].hp = wide_mul(scenario.targets[i].hp, length);
    scenario.player.mana = wide_mul(scenario.player.mana, length);
    scenario.time = wide_mul(scenario.time, length);
    return scenario;
}

/* Where the best score lies, signed so that less is better in every kind. */
struct range {
    decimal low, high;
};

static struct range range_of(const struct scenario *scenario, int64_t effort) {
    struct result result = solve_soundly(scenario, effort);
    if (result.obstacle != OBSTACLE_NONE)
        return (struct range){NO_LIMIT, NO_LIMIT};
    if (scenario->kind == KIND_BURST)
        return (struct range){-result.bound, -result.answer};
    return (struct range){result.bound, result.has_plan ? result.answer : NO_LIMIT};
}

static void assert_no_worse(struct range easier, struct range harder,
                            const struct scenario *scenario) {
    if (easier.low > harder.high)
        ck_abort_msg("%s is past %s: %s", show(easier.low).text, show(harder.high).text,
                     scenario_text(scenario));
}

static void scale(struct scenario *scenario, decimal factor) {
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct skill *skill = &scenario->player.skills[i];
        decimal *hits = ARENA_NEW(test_arena(), decimal, skill->hit_count);
        for (int at = 0; at < skill->hit_count; at++)
            hits[at] = skill->hits[at] * factor;
        skill->hits = hits;
        decimal *values[] = {&skill->cost, &skill->step, &skill->max_cost, &skill->cooldown,
                             &skill->cast};
        for (size_t at = 0; at < sizeof values / sizeof *values; at++)
            *values[at] = wide_mul(*values[at], factor);
    }
    for (int i = 0; i < scenario->target_count; i++) {
        scenario->targets[i].hp = wide_mul(scenario->targets[i].hp, factor);
        scenario->targets[i].armor *= factor;
    }
    scenario->chip *= factor;
    scenario->player.mana = wide_mul(scenario->player.mana, factor);
    scenario->time = wide_mul(scenario->time, factor);
}

START_TEST(scaling_and_reordering_change_nothing) {
    const decimal factor = 999999999989;
    struct random random = {(uint64_t)_i};
    for (int round = 0; round < 100; round++) {
        struct scenario scenario = draw(&random, _i, 3);
        struct range before = range_of(&scenario, EFFORT);
        before = (struct range){wide_mul(before.low, factor), wide_mul(before.high, factor)};
        scale(&scenario, factor);
        struct skill first = scenario.player.skills[0];
        scenario.player.skills[0] = scenario.player.skills[scenario.player.skill_count - 1];
        scenario.player.skills[scenario.player.skill_count - 1] = first;
        struct range after = range_of(&scenario, EFFORT);
        assert_no_worse(before, after, &scenario);
        assert_no_worse(after, before, &scenario);
        test_reset();
    }
}
END_TEST

START_TEST(a_skill_never_hurts_and_more_hp_never_helps) {
    struct random random = {10 + (uint64_t)_i};
    for (int round = 0; round < 100; round++) {
        struct scenario scenario = draw(&random, _i, 3);
        struct range before = range_of(&scenario, EFFORT);
        struct scenario fewer = scenario;
        fewer.player.skill_count -= fewer.player.skill_count > 1;
        assert_no_worse(before, range_of(&fewer, EFFORT), &scenario);
        /* A foe that outlives a hit can carry a chain that rises, so there more HP can help. */
        scenario.targets[0].hp = wide_add(scenario.targets[0].hp, DECIMAL_ONE);
        if (_i < 4 && scenario.targets[0].hp > DECIMAL_ONE)
            assert_no_worse(before, range_of(&scenario, EFFORT), &scenario);
        test_reset();
    }
}
END_TEST

START_TEST(more_effort_is_never_worse) {
    struct random random = {20 + (uint64_t)_i};
    for (int round = 0; round < 40; round++) {
        struct scenario scenario = draw(&random, _i, 6);
        struct range before = range_of(&scenario, 1);
        for (int64_t effort = 1000; effort <= EFFORT; effort *= 5) {
            struct range after = range_of(&scenario, effort);
            if (after.low < before.low || after.high > before.high)
                ck_abort_msg("worse at %d: %s", (int)effort, scenario_text(&scenario));
            before = after;
        }
        test_reset();
    }
}
END_TEST

START_TEST(little_work_or_memory_gives_true_bounds) {
    struct random random = {30 + (uint64_t)_i};
    for (int round = 0; round < 20; round++) {
        struct scenario scenario = draw(&random, _i, 1);
        decimal truth = timed_oracle(&scenario);
        struct result result = solve_soundly(&scenario, random_in(&random, 0, 10000));
        assert_consistent(&scenario, &result, truth);
        struct work work = test_work(EFFORT / 10);
        work.scratch->cap = (size_t)random_in(&random, 0, 40000);
        result = solve(&scenario, &work);
        assert_sound(&scenario, &result);
        assert_consistent(&scenario, &result, truth);
        test_reset();
    }
}
END_TEST

/* A fight, and the same question as a kind with one rule. */
static const char *const twins[][2] = {
    {"fight hp=5529 damage=111|215|320|516 cooldown=0|8.7|5.2|6.1 cast=1.06|1.19|2.25|1.72 "
     "cost=0|5|5|5 mana=900",
     "cooldown hp=5529 damage=111|215|320|516 cooldown=0|8.7|5.2|6.1 cast=1.06|1.19|2.25|1.72"},
    {"fight hp=5336161428880 damage=6089|9814|7035 cooldown=5|6|3 cost=1|2|3 mana=100000000000",
     "cooldown hp=5336161428880 damage=6089|9814|7035 cooldown=5|6|3"},
    {"fight hp=987654321 damage=1013|2741|977|5003 cast=3|8|2.9|15",
     "mana hp=987654321 damage=1013|2741|977|5003 cost=3|8|2.9|15 overkill=any"},
    {"fight hp=987654321 damage=1013|2741|977 cast=3|8|2.9 cost=3|8|2.9 mana=2900000",
     "mana hp=987654321 damage=1013|2741|977 cost=3|8|2.9 overkill=any"},
    {"fight hp=54|18|6|0|77 damage=0|9>3>1 cooldown=0|1 cast=1 cost=2 mana=99",
     "bounce hp=54|18|6|0|77"},
    {"fight hp=912345678901|512345678901|77777777777|4 damage=200>115>66",
     "bounce hp=912345678901|512345678901|77777777777|4 damage=200|115|66"},
};

START_TEST(a_fight_with_one_rule_is_that_kind) {
    struct result results[2];
    int64_t spent[2];
    for (int i = 0; i < 2; i++) {
        struct scenario scenario = scenario_of(twins[_i][i]);
        struct work work = test_work(BUDGET_PER_EFFORT);
        results[i] = solve(&scenario, &work);
        spent[i] = work.budget.spent;
        assert_sound(&scenario, &results[i]);
        ck_assert_int_eq(result_status(&results[i]), STATUS_OPTIMAL);
    }
    assert_decimal(results[0].answer, show(results[1].answer).text);
    ck_assert_int_le(spent[0], 2 * spent[1] + 200000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, scaling_and_reordering_change_nothing, 0, SHAPES);
    tcase_add_loop_test(tests, a_skill_never_hurts_and_more_hp_never_helps, 0, SHAPES);
    tcase_add_loop_test(tests, more_effort_is_never_worse, 0, SHAPES);
    tcase_add_loop_test(tests, little_work_or_memory_gives_true_bounds, 0, SHAPES);
    tcase_add_loop_test(tests, a_fight_with_one_rule_is_that_kind, 0, sizeof twins / sizeof *twins);
}
