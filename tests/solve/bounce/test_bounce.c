#include "rules/column_values.h"
#include "solve/solve.h"
#include "solve/special/rising/methods.h"
#include "support/harness.h"
#include "support/random.h"
#include "support/scenarios.h"

enum { SMALL_TARGETS = 5, HITS_MAX = 6 };

struct shape {
    int targets, hits;
    int64_t hp, damage; /* the most */
    decimal unit;       /* of every number */
    bool defended, rising;
};

static decimal *hits_of(const struct scenario *scenario) {
    return (decimal *)scenario->player.skills[0].hits;
}

static struct scenario random_scenario(struct random *random, struct shape shape) {
    struct scenario scenario =
        scenario_new(test_arena(), KIND_BOUNCE, 1, random_int(random, 1, shape.targets));
    int hits = random_int(random, 1, shape.hits);
    decimal *chain = ARENA_ZERO(test_arena(), decimal, hits + 1);
    for (int i = 0; i < hits; i++) {
        decimal hit = random_in(random, i == 0, shape.damage) * shape.unit;
        int place = i;
        for (; !shape.rising && place > 0 && chain[place - 1] < hit; place--)
            chain[place] = chain[place - 1];
        chain[place] = hit;
    }
    scenario.player.skills[0].hits = chain;
    scenario.player.skills[0].hit_count = hits;
    scenario.chip = shape.defended ? random_in(random, 0, 1) * shape.unit : 0;
    for (int i = 0; i < scenario.target_count; i++) {
        struct target *target = &scenario.targets[i];
        target->hp = random_chance(random, 5) ? 0 : random_in(random, 1, shape.hp) * shape.unit;
        if (shape.defended) {
            target->armor = random_in(random, 0, shape.damage / 4) * shape.unit;
            target->resist = random_in(random, -1, 2) * DECIMAL_ONE / 4;
        }
    }
    return scenario;
}

static struct scenario game_scenario(struct random *random) {
    struct shape shape = {14, HITS_MAX, 2000, 200, DECIMAL_ONE, random_chance(random, 50), false};
    struct scenario scenario = random_scenario(random, shape);
    scenario.chip = 5 * DECIMAL_ONE;
    return scenario;
}

/* The answer, or NO_LIMIT if there is none. It must be proven. */
static decimal proven_answer(const struct scenario *scenario) {
    struct result result = solve_soundly(scenario, BUDGET_PER_EFFORT);
    if (!status_is_proven(result_status(&result)))
        ck_abort_msg("not proven: %.1500s", scenario_text(scenario));
    return result.has_plan ? result.answer : NO_LIMIT;
}

static void assert_order(decimal low, decimal high, const struct scenario *scenario) {
    if (low > high)
        ck_abort_msg("%s > %s: %.1500s", show(low).text, show(high).text, scenario_text(scenario));
}

static void assert_same(decimal a, decimal b, const struct scenario *scenario) {
    assert_order(a, b, scenario);
    assert_order(b, a, scenario);
}

/* A breadth-first search over the targets' HP, attack by attack, in whole units. */
struct oracle {
    int targets, hits;
    int damage[HITS_MAX][SMALL_TARGETS];
    int place[SMALL_TARGETS + 1]; /* a state is a number with one digit per target */
    int *attacks;                 /* per state; 0 if not reached, else one more than it takes */
    int *queue;
    int queued;
};

static void try_hits(struct oracle *oracle, int state, int hit, unsigned struck, int attacks) {
    if (oracle->attacks[state] == 0) {
        oracle->attacks[state] = attacks;
        oracle->queue[oracle->queued++] = state;
    }
    for (int i = 0; i < oracle->targets && hit < oracle->hits; i++) {
        int hp = state % oracle->place[i + 1] / oracle->place[i];
        int dealt = hp < oracle->damage[hit][i] ? hp : oracle->damage[hit][i];
        if (hp > 0 && !(struck >> i & 1))
            try_hits(oracle, state - dealt * oracle->place[i], hit + 1, struck | 1U << i, attacks);
    }
}

/* HP, and hits after defence, must be whole multiples of `unit`. */
static decimal exhaustive_answer(const struct scenario *scenario, decimal unit) {
    struct oracle oracle = {.targets = scenario->target_count,
                            .hits = scenario->player.skills[0].hit_count,
                            .place = {1}};
    for (int i = 0; i < oracle.targets; i++) {
        const struct target *target = &scenario->targets[i];
        oracle.place[i + 1] = oracle.place[i] * (int)(target->hp / unit + 1);
        for (int hit = 0; hit < oracle.hits; hit++) {
            decimal raw = scenario->player.skills[0].hits[hit];
            decimal pierced = wide_min(raw, wide_max(raw - target->armor, scenario->chip));
            oracle.damage[hit][i] =
                (int)(pierced * (DECIMAL_ONE - target->resist) / DECIMAL_ONE / unit);
        }
    }
    int states = oracle.place[oracle.targets];
    oracle.attacks = ARENA_ZERO(test_arena(), int, states);
    oracle.queue = ARENA_NEW(test_arena(), int, states);
    try_hits(&oracle, states - 1, oracle.hits, 0, 1);
    for (int next = 0; next < oracle.queued && oracle.attacks[0] == 0; next++)
        try_hits(&oracle, oracle.queue[next], 0, 0, oracle.attacks[oracle.queue[next]] + 1);
    return oracle.attacks[0] ? (oracle.attacks[0] - 1) * DECIMAL_ONE : NO_LIMIT;
}

static void compare_with_exhaustive(uint64_t seed, struct shape shape, int cases) {
    struct random random = {seed};
    for (int i = 0; i < cases; i++) {
        struct scenario scenario = random_scenario(&random, shape);
        decimal unit = shape.defended ? shape.unit / 4 : shape.unit;
        assert_same(proven_answer(&scenario), exhaustive_answer(&scenario, unit), &scenario);
        test_reset();
    }
}

START_TEST(small_groups_match_an_exhaustive_search) {
    compare_with_exhaustive(1, (struct shape){3, 4, 40, 12, DECIMAL_ONE, false, false}, 600);
    compare_with_exhaustive(2, (struct shape){5, 5, 10, 6, DECIMAL_ONE / 8, false, false}, 300);
    compare_with_exhaustive(3, (struct shape){4, 4, 9, 8, DECIMAL_ONE, true, false}, 300);
}
END_TEST

START_TEST(rising_chains_match_an_exhaustive_search) {
    compare_with_exhaustive(10, (struct shape){4, 4, 16, 8, DECIMAL_ONE, false, true}, 400);
    compare_with_exhaustive(11, (struct shape){3, 3, 9, 8, DECIMAL_ONE, true, true}, 300);
}
END_TEST

START_TEST(a_carried_plan_and_its_bound_enclose_the_answer) {
    struct random random = {9};
    for (int i = 0; i < 1000; i++) {
        struct shape shape = {4, 4, i % 2 ? 6 : 16, 8, DECIMAL_ONE, i % 2, true};
        struct scenario scenario = random_scenario(&random, shape);
        for (int j = 0; j < scenario.target_count; j++)
            scenario.targets[j].hp += (j == 0 && i % 3 == 0 ? 25 : 1) * DECIMAL_ONE;
        scenario.player.skills[0].hit_count =
            (int)wide_min(scenario.player.skills[0].hit_count, scenario.target_count);
        struct work work = test_work(BUDGET_PER_EFFORT);
        struct result result = {0};
        repair_solve(&scenario, &work, &result);
        assert_sound(&scenario, &result);
        assert_order(result.obstacle == OBSTACLE_NONE ? result.bound : NO_LIMIT,
                     exhaustive_answer(&scenario, shape.defended ? DECIMAL_ONE / 4 : DECIMAL_ONE),
                     &scenario);
        test_reset();
    }
}
END_TEST

START_TEST(known_answers) {
    assert_answer("bounce hp=12|10|4 damage=9|3|1", "2");
    assert_answer("bounce hp=60 damage=9|3|1", "7");
    assert_answer("bounce hp=0|10|0|10 damage=9|3|1", "2");
    assert_answer("bounce hp=25|17 damage=9|7|5|3|1", "3");
    assert_answer("bounce hp=41|5|5|5 damage=5|5|5", "9");
    assert_answer("bounce hp=10|10|10 damage=5|0|0", "6");
    assert_answer("bounce hp=10|10 damage=5|4|100", "3");
    assert_answer("bounce hp=10|10 damage=5|3 armor=9|0 chip=1", "10");
    assert_answer("bounce hp=10|0 damage=5|3 resist=0|1", "2");
}
END_TEST

START_TEST(a_target_that_cannot_be_hurt_is_named) {
    struct scenario scenario = scenario_of("bounce hp=0|5|5 damage=9|3 armor=9|0|9");
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
    ck_assert_int_eq(result.obstacle, OBSTACLE_NO_DAMAGE);
    ck_assert_int_eq(result.target, 2);
}
END_TEST

START_TEST(thirds_are_proven) {
    assert_answer("bounce hp=798|1875|1607|1517|806|100|1003|738|560|886 damage=10|3.33|1.11",
                  "686");
    assert_answer(
        "bounce hp=688525|970954|658549|356934|393821|329822|855253 damage=10|3.333|1.111",
        "294507");
    assert_answer(
        "bounce hp=12019|6317|12019|12019|6317|6317|6317|12019|6317|6317 damage=13|4.333|1.444",
        "4580");
}
END_TEST

/* The answer is the total HP over the damage of one attack, rounded up. Most targets must get
 * none of the last hit, whose missing millionths would cost each a third in overkill. */
START_TEST(a_table_far_from_the_average_rows_is_found) {
    assert_answer("bounce hp=30836|30836|30836|30836|30836|30836|30836 damage=9|3|1|0.333333",
                  "16189");
}
END_TEST

START_TEST(the_largest_values_do_not_overflow) {
    assert_answer("bounce hp=1000000000000000|1000000000000000|1000000000000000|1000000000000000 "
                  "damage=0.000009|0.000003|0.000001",
                  "307692307692307692308");
    assert_answer("bounce hp=1000000000000000|1000000000000000|1000000000000000 resist=-100000% "
                  "damage=1000000000000000|0.000003|0.000001",
                  "3");
}
END_TEST

START_TEST(scaling_and_reordering_change_nothing) {
    struct random random = {4};
    for (int i = 0; i < 100; i++) {
        struct scenario scenario = game_scenario(&random);
        decimal answer = proven_answer(&scenario);
        for (int j = 1; j < scenario.target_count; j++) {
            struct target *other = &scenario.targets[random_int(&random, 0, j)];
            struct target target = *other;
            *other = scenario.targets[j];
            scenario.targets[j] = target;
        }
        assert_same(proven_answer(&scenario), answer, &scenario);
        wide factor = random_in(&random, 2, 100000000000);
        scenario.chip *= factor;
        for (int j = 0; j < scenario.player.skills[0].hit_count; j++)
            hits_of(&scenario)[j] *= factor;
        for (int j = 0; j < scenario.target_count; j++) {
            scenario.targets[j].hp *= factor;
            scenario.targets[j].armor *= factor;
        }
        assert_same(proven_answer(&scenario), answer, &scenario);
        test_reset();
    }
}
END_TEST

START_TEST(a_further_hit_never_hurts_and_more_hp_never_helps) {
    struct random random = {5};
    for (int i = 0; i < 100; i++) {
        struct scenario scenario = game_scenario(&random);
        decimal answer = proven_answer(&scenario);
        int hits = scenario.player.skills[0].hit_count++;
        hits_of(&scenario)[hits] = hits_of(&scenario)[hits - 1] / 2;
        decimal longer = proven_answer(&scenario);
        assert_order(longer, answer, &scenario);
        scenario.targets[0].hp += random_in(&random, 1, 300) * DECIMAL_ONE;
        assert_order(longer, proven_answer(&scenario), &scenario);
        test_reset();
    }
}
END_TEST

START_TEST(a_row_that_is_not_proven_has_used_its_effort) {
    struct scenario scenario =
        scenario_of("bounce hp=4243089|9492956|2166526|4243089|2166526 damage=9|3|1|0.333333");
    for (size_t cap = 1 << 14; cap <= WORK_MEMORY_CAP; cap <<= 6) {
        struct work work = test_work(30000000);
        work.scratch->cap = cap;
        struct result result = solve(&scenario, &work);
        work.scratch->cap = WORK_MEMORY_CAP;
        assert_sound(&scenario, &result);
        ck_assert(result.bound == 1673414 * DECIMAL_ONE);
        ck_assert(result.answer == result.bound || budget_over(&work.budget));
    }
}
END_TEST

START_TEST(more_effort_is_never_worse) {
    struct random random = {6};
    for (int i = 0; i < 60; i++) {
        struct scenario scenario = game_scenario(&random);
        decimal best = proven_answer(&scenario);
        struct result before = {.answer = NO_LIMIT};
        for (int64_t effort = 1; effort < 10000000; effort *= 5) {
            struct result result = solve_soundly(&scenario, effort);
            ck_assert(result.has_plan);
            assert_order(before.bound, result.bound, &scenario);
            assert_order(result.bound, best, &scenario);
            assert_order(result.answer, before.answer, &scenario);
            before = result;
        }
        test_reset();
    }
}
END_TEST

START_TEST(little_memory_gives_a_plan_and_a_true_bound) {
    struct random random = {7};
    for (int i = 0; i < 40; i++) {
        struct scenario scenario = game_scenario(&random);
        decimal best = proven_answer(&scenario);
        for (size_t cap = 0; cap < 100000; cap += cap / 3 + 500) {
            struct work work = test_work(BUDGET_PER_EFFORT);
            work.scratch->cap = cap;
            struct result result = solve(&scenario, &work);
            ck_assert(result.has_plan);
            assert_sound(&scenario, &result);
            assert_order(result.bound, best, &scenario);
        }
        test_reset();
    }
}
END_TEST

/* `settings` gives the chain. */
static struct scenario crowd(const char *settings, int targets, int64_t low, int64_t high) {
    struct random random = {8};
    struct scenario scenario = scenario_of(settings);
    scenario.target_count = targets;
    scenario.targets = ARENA_ZERO(test_arena(), struct target, targets);
    for (int i = 0; i < targets; i++)
        scenario.targets[i].hp = random_in(&random, low, high) * DECIMAL_ONE;
    return scenario;
}

START_TEST(a_thousand_vast_targets_get_a_short_plan) {
    struct scenario scenario = crowd("bounce hp=1 damage=140|119|101|86", 1000, 1, 1000000000000);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
    ck_assert_int_eq(result_status(&result), STATUS_OPTIMAL);
    ck_assert_int_le(result.plan.length, 5000);
}
END_TEST

/* Overkill is zero only at some total number of hits, which can be far from the guide's. */
START_TEST(evenly_spaced_hits_are_proven) {
    struct scenario scenario =
        crowd("bounce hp=1 damage=197|158|119|80", 200, 1000000, 100000000000);
    decimal total = 0;
    for (int i = 0; i < scenario.target_count; i++)
        total += scenario.targets[i].hp;
    assert_same(proven_answer(&scenario), wide_div_up(total, 554 * DECIMAL_ONE) * DECIMAL_ONE,
                &scenario);
}
END_TEST

START_TEST(a_rising_chain_on_a_crowd_wastes_no_attack) {
    static const int64_t most[] = {2000, 1000000000000};
    for (int i = 0; i < 2; i++) {
        struct scenario rising = crowd("bounce hp=1 damage=117|125|133|141|149", 30, 20, most[i]);
        struct scenario sorted = crowd("bounce hp=1 damage=149|141|133|125|117", 30, 20, most[i]);
        assert_same(proven_answer(&rising), proven_answer(&sorted), &rising);
    }
}
END_TEST

/* Each of the 100 carriers lasts 10 attacks. The boss then takes only first hits: 98,000 in all. */
START_TEST(a_boss_that_outlasts_its_carriers_gets_a_close_bound) {
    struct scenario scenario = crowd("bounce hp=1 damage=10|30", 101, 100, 100);
    scenario.targets[50].hp = 1000000 * DECIMAL_ONE;
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT / 100);
    assert_order(97000 * DECIMAL_ONE, result.bound, &scenario);
    assert_order(result.bound, 98000 * DECIMAL_ONE, &scenario);
    assert_order(result.answer, 99000 * DECIMAL_ONE, &scenario);
}
END_TEST

START_TEST(hundreds_of_small_targets_are_proven) {
    struct scenario scenario = crowd("bounce hp=1 damage=197|100|83|77|71", 179, 397, 397);
    assert_decimal(proven_answer(&scenario), "138");
}
END_TEST

/* Hits 200, 199... on targets of the same HP take one attack, but only if none is rounded down. */
START_TEST(a_chain_of_too_many_levels_gets_a_true_bound) {
    enum { HITS = 100 };
    struct scenario scenario = crowd("bounce hp=1 damage=1", HITS, 1, 1);
    decimal *chain = ARENA_NEW(test_arena(), decimal, HITS);
    for (int i = 0; i < HITS; i++)
        scenario.targets[i].hp = chain[i] = (200 - i) * DECIMAL_ONE;
    scenario.player.skills[0].hits = chain;
    scenario.player.skills[0].hit_count = HITS;
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT / 10);
    assert_decimal(result.bound, "1");
    assert_order(result.answer, 2 * DECIMAL_ONE, &scenario);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, small_groups_match_an_exhaustive_search);
    tcase_add_test(tests, rising_chains_match_an_exhaustive_search);
    tcase_add_test(tests, a_carried_plan_and_its_bound_enclose_the_answer);
    tcase_add_test(tests, known_answers);
    tcase_add_test(tests, a_target_that_cannot_be_hurt_is_named);
    tcase_add_test(tests, thirds_are_proven);
    tcase_add_test(tests, a_table_far_from_the_average_rows_is_found);
    tcase_add_test(tests, the_largest_values_do_not_overflow);
    tcase_add_test(tests, scaling_and_reordering_change_nothing);
    tcase_add_test(tests, a_further_hit_never_hurts_and_more_hp_never_helps);
    tcase_add_test(tests, a_row_that_is_not_proven_has_used_its_effort);
    tcase_add_test(tests, more_effort_is_never_worse);
    tcase_add_test(tests, little_memory_gives_a_plan_and_a_true_bound);
    tcase_add_test(tests, a_thousand_vast_targets_get_a_short_plan);
    tcase_add_test(tests, evenly_spaced_hits_are_proven);
    tcase_add_test(tests, a_rising_chain_on_a_crowd_wastes_no_attack);
    tcase_add_test(tests, a_boss_that_outlasts_its_carriers_gets_a_close_bound);
    tcase_add_test(tests, hundreds_of_small_targets_are_proven);
    tcase_add_test(tests, a_chain_of_too_many_levels_gets_a_true_bound);
}
