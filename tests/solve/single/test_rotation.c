/* The methods for longer fights, each on its own. */
#include "rules/column_values.h"
#include "rules/replay.h"
#include "solve/special/single/count_bound.h"
#include "solve/special/single/evaluate_plan.h"
#include "solve/special/single/labelling/search.h"
#include "solve/special/single/lp_bound.h"
#include "solve/special/single/methods.h"
#include "support/harness.h"
#include "support/scenarios.h"
#include "support/timed_oracle.h"

typedef bool method(const struct single *single, struct work *work, struct incumbent *incumbent,
                    int64_t effort);

static bool lp_alone(const struct single *single, struct work *work, struct incumbent *incumbent,
                     int64_t effort) {
    (void)effort;
    count_lp_bound(single, work, incumbent);
    return true;
}

static bool blocks_alone(const struct single *single, struct work *work,
                         struct incumbent *incumbent, int64_t effort) {
    block_heuristic(single, work, incumbent, effort);
    return true;
}

enum { LABELLING, PERIODIC, BLOCKS, RELAXED_CYCLE, LP, SWEEP, METHOD_COUNT };
static method *const methods[METHOD_COUNT] = {labelling_search,    periodic_search, blocks_alone,
                                              relaxed_cycle_bound, lp_alone,        sweep_bound};
static const enum kind kinds[] = {KIND_COOLDOWN, KIND_FIGHT, KIND_BURST};

/* Whether the instance is one that the methods may be given. */
static bool is_open(const struct single *single) {
    return single->skill_count > 0 &&
           (single->maximises ||
            (single->hp > 0 && count_bound_within(single, INT64_MAX) >= single->hp));
}

static struct result run(method *solver, const struct scenario *scenario, struct work work,
                         int64_t effort) {
    struct single single = single_of(scenario);
    struct incumbent incumbent = count_bound_incumbent(&single);
    bool needs_plan = solver == periodic_search || solver == sweep_bound;
    if (needs_plan && !single.maximises)
        greedy_play(&single, &work, &incumbent, NULL);
    solver(&single, &work, &incumbent, effort);
    decimal unit = single.maximises ? single.damage_unit : single.tick;
    struct result result = {.has_plan = incumbent.has_plan,
                            .plan = incumbent.plan,
                            .answer = wide_mul(incumbent.score, unit),
                            .bound = wide_mul(incumbent.bound, unit)};
    assert_sound(scenario, &result);
    return result;
}

START_TEST(each_method_agrees_with_exhaustive_search) {
    struct random random = {(uint64_t)_i};
    int winnable = 0;
    int proven = 0;
    for (int round = 0; round < 150; round++, test_reset()) {
        struct scenario scenario = timed_random(&random, kinds[_i], 1);
        struct single single = single_of(&scenario);
        if (!is_open(&single))
            continue;
        decimal truth = timed_oracle(&scenario);
        for (int i = 0; i < METHOD_COUNT; i++) {
            struct result result = run(methods[i], &scenario, test_work(INT32_MAX), 300000);
            assert_consistent(&scenario, &result, truth);
            proven += i == LABELLING && truth != NO_LIMIT && result.bound == truth &&
                      result.answer == truth;
        }
        winnable += truth != NO_LIMIT;
    }
    ck_assert_int_ge(proven, winnable * 9 / 10);
}
END_TEST

START_TEST(little_work_or_memory_leaves_true_bounds) {
    struct random random = {(uint64_t)_i + 10};
    for (int round = 0; round < 200; round++, test_reset()) {
        struct scenario scenario = timed_random(&random, kinds[_i], 1);
        struct single single = single_of(&scenario);
        if (!is_open(&single))
            continue;
        decimal truth = timed_oracle(&scenario);
        for (int i = 0; i < METHOD_COUNT; i++) {
            struct work work = test_work(round % 2 ? INT32_MAX : random_in(&random, 0, 30000));
            work.scratch->cap = round % 2
                                    ? work.scratch->asked + (size_t)random_in(&random, 0, 99999)
                                    : WORK_MEMORY_CAP;
            struct result result = run(methods[i], &scenario, work, 50000);
            assert_consistent(&scenario, &result, truth);
        }
    }
}
END_TEST

/* The best opening reaches a state before it joins a best cycle, and a worse one after. */
START_TEST(a_late_way_into_the_best_cycle_is_kept) {
    static const char *const cases[][2] = {
        {"burst time=111 damage=32|30|26|49 cast=2|1|2|2 cooldown=3|7|4|6", "2258"},
        {"burst time=95 damage=4|13|47|46 cast=4|3|1|1 cooldown=16|11|5|8", "1565"},
    };
    struct scenario scenario = scenario_of(cases[_i][0]);
    struct result result = run(periodic_search, &scenario, test_work(INT32_MAX), 1000000);
    assert_decimal(result.answer, cases[_i][1]);
    assert_decimal(result.bound, cases[_i][1]);
}
END_TEST

/* Up to four skills for about `seconds`. With `fine`, their times share no tick to speak of. */
static struct scenario long_random(struct random *random, enum kind kind, int seconds, bool fine) {
    struct scenario scenario = scenario_new(test_arena(), kind, random_int(random, 1, 4), 1);
    bool limited = kind != KIND_COOLDOWN && random_chance(random, 50);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        struct skill *skill = &scenario.player.skills[i];
        decimal damage = DECIMAL_ONE * random_int(random, 1, 40);
        skill->hits = ARENA_COPY(test_arena(), decimal, &damage, 1);
        skill->cast = DECIMAL_ONE * random_int(random, 0, 3);
        skill->cooldown = DECIMAL_ONE * random_int(random, skill->cast == 0, 8);
        skill->cast += fine ? random_int(random, 0, 9) * 100000 : 0;
        skill->cooldown += fine ? random_int(random, 0, 999999) : 0;
        if (limited && i > 0) {
            skill->cost = DECIMAL_ONE * random_int(random, 0, 4);
            skill->step = DECIMAL_ONE * random_chance(random, 30);
            skill->max_cost = skill->cost + DECIMAL_ONE * random_int(random, 0, 6);
            skill->uses = random_chance(random, 30) ? random_int(random, 1, seconds / 8) : NO_LIMIT;
        }
    }
    scenario.player.mana = limited ? DECIMAL_ONE * random_int(random, 0, seconds / 2) : NO_LIMIT;
    if (kind == KIND_BURST)
        scenario.time = DECIMAL_ONE * random_int(random, seconds / 2, seconds);
    else
        scenario.targets[0].hp = DECIMAL_ONE * random_int(random, seconds, 4 * seconds);
    return scenario;
}

START_TEST(no_method_beats_the_bound_of_another) {
    struct random random = {(uint64_t)_i + 20};
    int proven_twice = 0;
    for (int round = 0; round < 40; round++, test_reset()) {
        struct scenario scenario = long_random(&random, kinds[_i], 150, round % 3 == 0);
        struct result results[METHOD_COUNT];
        for (int i = 0; i < METHOD_COUNT; i++)
            results[i] = run(methods[i], &scenario, test_work(INT32_MAX), 1000000);
        for (int i = 0; i < METHOD_COUNT * METHOD_COUNT; i++) {
            const struct result *played = &results[i / METHOD_COUNT];
            decimal bound = results[i % METHOD_COUNT].bound;
            if (played->has_plan &&
                (kinds[_i] == KIND_BURST ? played->answer > bound : played->answer < bound))
                ck_abort_msg("method %d beats method %d: %s", i / METHOD_COUNT, i % METHOD_COUNT,
                             scenario_text(&scenario));
        }
        proven_twice += result_status(&results[LABELLING]) == STATUS_OPTIMAL &&
                        result_status(&results[PERIODIC]) == STATUS_OPTIMAL;
    }
    ck_assert_int_ge(proven_twice, 10);
}
END_TEST

/* With every skill on its line, a sweep relaxes nothing. */
START_TEST(a_sweep_with_room_for_all_skills_is_exact) {
    struct random random = {50};
    for (int round = 0; round < 60; round++, test_reset()) {
        struct scenario scenario = scenario_new(test_arena(), KIND_BURST, 4, 1);
        scenario.time = DECIMAL_ONE * random_int(&random, 8, 16);
        for (int i = 0; i < scenario.player.skill_count; i++) {
            struct skill *skill = &scenario.player.skills[i];
            decimal damage = DECIMAL_ONE * random_int(&random, 1, 40);
            skill->hits = ARENA_COPY(test_arena(), decimal, &damage, 1);
            skill->cast = DECIMAL_ONE * random_int(&random, 1, 4);
            skill->cooldown = DECIMAL_ONE * random_int(&random, 0, 9);
        }
        struct result result = run(sweep_bound, &scenario, test_work(INT32_MAX), 10000000);
        assert_decimal(result.bound, show(timed_oracle(&scenario)).text);
    }
}
END_TEST

/* A few ticks, or with `fine` about as long but off every common tick. */
static decimal odd_time(struct random *random, int low, int high, bool fine) {
    decimal time = DECIMAL_ONE * random_int(random, low, high);
    return fine && random_chance(random, 60) ? time + random_int(random, 0, 999999) : time;
}

/* Damage of any size, casts of no time, cooldowns inside the cast or past the end, and limits. */
static struct scenario odd_random(struct random *random, enum kind kind) {
    bool fine = random_chance(random, 35);
    decimal size = random_chance(random, 50) ? 1 : random_in(random, 1, 10000000000000);
    struct scenario scenario =
        scenario_new(test_arena(), kind, random_int(random, 1, fine ? 4 : 6), 1);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        struct skill *skill = &scenario.player.skills[i];
        decimal damage = size * random_int(random, 8, 40) + random_int(random, 0, 1);
        skill->hits = ARENA_COPY(test_arena(), decimal, &damage, 1);
        skill->cast = odd_time(random, 0, random_chance(random, 10) ? 14 : 3, fine);
        skill->cooldown = odd_time(random, skill->cast < DECIMAL_ONE ? 3 : 0,
                                   random_chance(random, 15) ? 40 : 8, fine);
        if (kind != KIND_COOLDOWN && random_chance(random, 40)) {
            skill->cost = DECIMAL_ONE * random_int(random, 0, 4);
            skill->step = DECIMAL_ONE * random_int(random, 0, 2);
            skill->uses = random_chance(random, 50) ? random_int(random, 1, 3) : NO_LIMIT;
        }
    }
    if (kind != KIND_COOLDOWN && random_chance(random, 40))
        scenario.player.mana = DECIMAL_ONE * random_int(random, 0, 20);
    if (kind == KIND_BURST)
        scenario.time = odd_time(random, 0, fine ? 8 : 12, fine);
    else
        scenario.targets[0].hp = size * random_int(random, 1, 150);
    return scenario;
}

/* The effort decides how many skills are joint, from none to all. */
START_TEST(a_sweep_bounds_odd_kits_at_any_effort) {
    struct random random = {(uint64_t)_i + 60};
    int exact = 0;
    for (int round = 0; round < 60; round++, test_reset()) {
        struct scenario scenario = odd_random(&random, kinds[_i]);
        struct single single = single_of(&scenario);
        if (!is_open(&single))
            continue;
        int64_t effort = INT64_C(1) << random_int(&random, 8, 20);
        struct result result = run(sweep_bound, &scenario, test_work(INT32_MAX), effort);
        decimal truth = timed_oracle(&scenario);
        assert_consistent(&scenario, &result, truth);
        exact += result.bound == truth;
    }
    ck_assert_int_ge(exact, 20);
}
END_TEST

START_TEST(more_effort_is_never_worse) {
    struct random random = {(uint64_t)_i + 30};
    int sign = kinds[_i] == KIND_BURST ? -1 : 1;
    for (int round = 0; round < 12; round++, test_reset()) {
        struct scenario scenario = long_random(&random, kinds[_i], round % 2 ? 400 : 4000000, true);
        struct result less = solve_soundly(&scenario, 1);
        for (int64_t effort = 3000; effort < 10000000; effort *= 7) {
            struct result more = solve_soundly(&scenario, effort);
            ck_assert(sign * more.bound >= sign * less.bound);
            ck_assert(!less.has_plan ||
                      (more.has_plan && sign * more.answer <= sign * less.answer));
            less = more;
        }
    }
}
END_TEST

static struct plan random_plan(struct random *random, int skills, int depth) {
    struct plan plan = {0};
    for (int items = random_int(random, 1, 5); items > 0; items--) {
        if (depth > 0 && random_chance(random, 40))
            plan_add_group(test_arena(), &plan, random_plan(random, skills, depth - 1),
                           random_in(random, 1, random_chance(random, 50) ? 30 : 100000000));
        else
            plan_add_cast(test_arena(), &plan, random_int(random, 0, skills - 1),
                          random_int(random, 1, 2));
    }
    return plan;
}

START_TEST(a_plan_measures_as_it_replays) {
    struct random random = {40};
    for (int round = 0; round < 300; round++, test_reset()) {
        struct scenario scenario = long_random(&random, KIND_COOLDOWN, 100, round % 2);
        struct single single = single_of(&scenario);
        struct plan plan = random_plan(&random, scenario.player.skill_count, 2);
        struct work work = test_work(INT32_MAX);
        struct evaluation evaluation = evaluate_plan(&single, &work, &plan);
        struct tally tally;
        ck_assert(evaluation.legal && replay_tally(test_arena(), &scenario, &plan, &tally));
        assert_decimal(evaluation.ticks * single.tick, show(tally.time).text);
    }
}
END_TEST

/* The second cooldown takes over from the first only after a million repeats. */
START_TEST(a_rhythm_that_changes_late_is_measured_exactly) {
    struct scenario scenario = scenario_of("cooldown hp=1 damage=1|1 cooldown=10.000001|10 cast=1");
    struct single single = single_of(&scenario);
    struct plan group = {0};
    struct plan plan = {0};
    plan_add_cast(test_arena(), &group, 1, 1);
    plan_add_cast(test_arena(), &group, 0, 1);
    plan_add_group(test_arena(), &plan, group, 1000000000000);
    struct work work = test_work(100000);
    struct evaluation evaluation = evaluate_plan(&single, &work, &plan);
    ck_assert(evaluation.legal);
    assert_decimal(evaluation.ticks * single.tick, "10000000999991.999999");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_method_agrees_with_exhaustive_search, 0, 3);
    tcase_add_loop_test(tests, little_work_or_memory_leaves_true_bounds, 0, 3);
    tcase_add_loop_test(tests, a_late_way_into_the_best_cycle_is_kept, 0, 2);
    tcase_add_loop_test(tests, no_method_beats_the_bound_of_another, 0, 3);
    tcase_add_test(tests, a_sweep_with_room_for_all_skills_is_exact);
    tcase_add_loop_test(tests, a_sweep_bounds_odd_kits_at_any_effort, 0, 3);
    tcase_add_loop_test(tests, more_effort_is_never_worse, 0, 3);
    tcase_add_test(tests, a_plan_measures_as_it_replays);
    tcase_add_test(tests, a_rhythm_that_changes_late_is_measured_exactly);
}
