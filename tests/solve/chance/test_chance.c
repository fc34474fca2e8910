/* The solver of average and odds. */
#include "rules/chance/check.h"
#include "rules/chance/outcomes.h"
#include "rules/chance/policy.h"
#include "rules/column_values.h"
#include "solve/common/method.h"
#include "solve/solve.h"
#include "solve/special/chance/chance.h"
#include "support/harness.h"
#include "support/random.h"
#include "support/scenarios.h"

#include <gmp.h>
#include <math.h>
#include <stdlib.h>

enum { SKILLS_MAX = 4 };

static decimal some(struct random *random, int low, int high) {
    return random_in(random, low, high) * DECIMAL_ONE;
}

/* Times and hits are whole, and chances are in quarters. */
static struct scenario random_kit(struct random *random, enum kind kind, int hp, bool misses) {
    struct scenario scenario =
        scenario_new(test_arena(), kind, random_int(random, 1, hp > 20 ? SKILLS_MAX : 2), 1);
    scenario.player.mana = random_chance(random, 40) ? some(random, 3, 12) : NO_LIMIT;
    scenario.targets[0].hp = some(random, hp / 2, hp);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        decimal hit = some(random, 3, 8);
        bool is_filler = i == 0 && random_chance(random, 80);
        scenario.player.skills[i].hits = ARENA_COPY(test_arena(), decimal, &hit, 1);
        scenario.player.skills[i].cast = some(random, 1, 2);
        scenario.player.skills[i].cooldown = some(random, 0, is_filler ? 2 : 5);
        scenario.player.skills[i].cost = is_filler ? 0 : some(random, 0, 4);
        scenario.player.skills[i].step = is_filler ? 0 : some(random, 0, 1);
        scenario.player.skills[i].uses =
            !is_filler && random_chance(random, 30) ? random_in(random, 1, 3) : NO_LIMIT;
        struct extras *extras = &scenario.player.extras[i];
        extras->accuracy = misses ? random_in(random, 2, 4) * CHANCE_ONE / 4 : CHANCE_ONE;
        extras->crit = random_in(random, 0, 2) * CHANCE_ONE / 4;
        extras->crit_damage = some(random, 2, 3);
        for (int dice = random_int(random, 1, 2); dice > 0; dice--)
            extras->dice =
                dice_add(test_arena(), extras->dice, 1, random_int(random, 1, 2 + hp / 20));
    }
    return scenario;
}

/* As where a game rounds its crits: each is a little above or below a whole number. */
static void make_crits_odd(struct random *random, struct scenario *scenario) {
    for (int i = 0; i < scenario->player.skill_count; i++) {
        decimal hit = scenario->player.skills[i].hits[0] / DECIMAL_ONE;
        scenario->player.extras[i].crit_damage =
            hit * 3 / 2 * DECIMAL_ONE / hit + random_in(random, 0, 1);
    }
}

struct position {
    decimal hp, now, spent, ready[SKILLS_MAX];
    int casts[SKILLS_MAX];
};

static bool cast_from(const struct scenario *scenario, int i, struct position *at) {
    const struct skill *skill = &scenario->player.skills[i];
    decimal start = wide_max(at->now, at->ready[i]);
    at->ready[i] = start + skill->cooldown;
    at->now = start + skill->cast;
    at->spent += skill->cost + skill->step * at->casts[i];
    return ++at->casts[i] <= skill->uses && at->spent <= scenario->player.mana &&
           at->now <= scenario->time;
}

static bool exact_cost(const struct scenario *scenario, struct position at, mpq_t cost);

static bool add_outcome(const struct scenario *scenario, struct position at, decimal hit,
                        long chance, long of, mpq_t sum) {
    if (chance == 0)
        return true;
    mpq_t cost;
    mpq_t weight;
    mpq_inits(cost, weight, NULL);
    at.hp -= hit;
    bool is_finite = exact_cost(scenario, at, cost);
    mpq_set_si(weight, chance, (unsigned long)of);
    mpq_canonicalize(weight);
    mpq_mul(cost, cost, weight);
    mpq_add(sum, sum, cost);
    mpq_clears(cost, weight, NULL);
    return is_finite;
}

static bool cost_of_cast(const struct scenario *scenario, struct position at, int i, mpq_t sum) {
    const struct extras *extras = &scenario->player.extras[i];
    long hits = (long)(extras->accuracy * 4 / CHANCE_ONE);
    long crits = (long)(extras->crit * 4 / CHANCE_ONE);
    long first = extras->dice.count > 0 ? extras->dice.sides[0] : 1;
    long second = extras->dice.count > 1 ? extras->dice.sides[1] : 1;
    long throws = first * second;
    mpq_set_si(sum, 0, 1);
    bool is_finite = add_outcome(scenario, at, 0, 4 - hits, 4, sum);
    for (long total = 0; total < roll_totals(extras); total++) {
        long ways = 0;
        for (long face = 0; face < first; face++)
            ways += face <= total && total - face < second;
        decimal hit = scenario->player.skills[i].hits[0] + total * DECIMAL_ONE;
        is_finite &= add_outcome(scenario, at, hit, hits * (4 - crits) * ways, 16 * throws, sum);
        is_finite &= add_outcome(scenario, at, hit * extras->crit_damage / DECIMAL_ONE,
                                 hits * crits * ways, 16 * throws, sum);
    }
    return is_finite;
}

/* The mean time of the kill, or the chance of none, by trying every policy. */
static bool exact_cost(const struct scenario *scenario, struct position at, mpq_t cost) {
    bool is_finite = kind_maximises(scenario->kind);
    mpq_set_si(cost, (long)(is_finite ? (at.hp > 0) * DECIMAL_ONE : at.now), DECIMAL_ONE);
    mpq_canonicalize(cost);
    if (at.hp <= 0)
        return true;
    mpq_t other;
    mpq_init(other);
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct position next = at;
        if (cast_from(scenario, i, &next) && cost_of_cast(scenario, next, i, other) &&
            (!is_finite || mpq_cmp(other, cost) < 0)) {
            mpq_set(cost, other);
            is_finite = true;
        }
    }
    mpq_clear(other);
    return is_finite;
}

static double plain(decimal value) {
    return (double)value / (double)DECIMAL_ONE;
}

START_TEST(small_fights_agree_with_exact_fractions) {
    struct random random = {(uint64_t)_i};
    bool is_odds = _i % 2;
    mpq_t cost;
    mpq_init(cost);
    for (int round = 0; round < 150; round++) {
        struct scenario scenario =
            random_kit(&random, is_odds ? KIND_ODDS : KIND_AVERAGE, 16, is_odds);
        scenario.time = is_odds ? some(&random, 1, 5) : NO_LIMIT;
        if (_i >= 2)
            make_crits_odd(&random, &scenario);
        bool is_finite =
            exact_cost(&scenario, (struct position){.hp = scenario.targets[0].hp}, cost);
        struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
        double truth = is_odds ? 1 - mpq_get_d(cost) : mpq_get_d(cost);
        ck_assert_int_eq(result_status(&result), is_finite ? STATUS_OPTIMAL : STATUS_INFEASIBLE);
        ck_assert_msg(!is_finite || fabs(plain(result.answer) - truth) < 0.6e-6,
                      "round %d: %s, not %f", round, show(result.answer).text, truth);
        test_reset();
    }
    mpq_clear(cost);
}
END_TEST

static struct result solve_without(const struct scenario *scenario, const char *method,
                                   int64_t effort) {
    struct method_table table = {0};
    struct work work = test_work(effort);
    work.methods = &table;
    method_find(&table, method)->off = true;
    struct result result = solve(scenario, &work);
    assert_sound(scenario, &result);
    return result;
}

/* With no graph of all states, the policy comes from the beam, and the bound from a relaxation. */
START_TEST(the_beam_and_the_relaxation_enclose_exact_fractions) {
    enum { ROUNDS = 60 };
    struct random random = {8};
    mpq_t cost;
    mpq_init(cost);
    int best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct scenario scenario = random_kit(&random, KIND_AVERAGE, 21, false);
        scenario.targets[0].hp = some(&random, 6, 14);
        scenario.player.skills[0].cost = scenario.player.skills[0].step = 0;
        scenario.player.skills[0].uses = NO_LIMIT;
        for (int i = 0; i < scenario.player.skill_count; i++)
            scenario.player.skills[i].cast += random_in(&random, 0, 99) * DECIMAL_ONE / 100;
        exact_cost(&scenario, (struct position){.hp = scenario.targets[0].hp}, cost);
        double truth = mpq_get_d(cost);
        struct result result =
            solve_without(&scenario, "chance/exact-states", BUDGET_PER_EFFORT / 50);
        ck_assert_msg(plain(result.bound) <= truth + 1e-6 && truth <= plain(result.answer) + 1e-6,
                      "%f: %s", truth, scenario_text(&scenario));
        best += plain(result.answer) <= truth + 2e-6;
        test_reset();
    }
    ck_assert_int_ge(best, ROUNDS * 9 / 10);
    mpq_clear(cost);
}
END_TEST

START_TEST(a_kit_in_hundredths_ends_near_its_bound) {
    struct scenario scenario =
        scenario_of("average hp=9669 damage=98-148|381-572|245-368|135-203|199-298 crit=10% "
                    "cast=1.14|1.54|0.46|0.9|1.02 cooldown=0|7.3|6.4|2.5|3.3");
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT / 10);
    ck_assert(result.has_plan);
    ck_assert_double_lt(plain(result.answer), 1.04 * plain(result.bound));
}
END_TEST

static double simulate(const struct scenario *scenario, const struct policy *policy,
                       struct random *random) {
    struct policy_play play = policy_play_start(policy, scenario);
    struct position at = {0};
    for (const struct choice *choice; (choice = policy_play_choose(&play));) {
        const struct extras *extras = &scenario->player.extras[choice->skill];
        int64_t total = 0;
        if (!cast_from(scenario, choice->skill, &at))
            ck_abort_msg("an illegal cast: %s", scenario_text(scenario));
        for (int die = 0; die < extras->dice.count; die++)
            total += random_in(random, 0, extras->dice.sides[die] - 1);
        bool hits = random_in(random, 1, CHANCE_ONE) <= extras->accuracy;
        bool crits = random_in(random, 1, CHANCE_ONE) <= extras->crit;
        policy_play_hit(
            &play, choice->next,
            exact_hit(scenario, choice->skill,
                      (struct cast_outcome){.misses = !hits, .is_critical = crits, .roll = total}));
    }
    return kind_maximises(scenario->kind) ? play.hp <= 0 : plain(at.now);
}

START_TEST(simulated_fights_reach_the_answer) {
    enum { FIGHTS = 4000 };
    struct random random = {5};
    for (int round = 0; round < 30; round++) {
        struct scenario scenario =
            random_kit(&random, round % 2 ? KIND_ODDS : KIND_AVERAGE, 120, true);
        scenario.time = round % 2 ? some(&random, 10, 24) : NO_LIMIT;
        if (round % 3 == 0)
            make_crits_odd(&random, &scenario);
        struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
        double sum = 0;
        double squares = 0;
        for (int fight = 0; result.policy && fight < FIGHTS; fight++) {
            double score = simulate(&scenario, result.policy, &random) - plain(result.answer);
            sum += score;
            squares += score * score;
        }
        ck_assert_msg(fabs(sum) <= 5 * sqrt(squares) + 8, "round %d", round);
        test_reset();
    }
}
END_TEST

START_TEST(a_row_without_chance_is_a_fight) {
    struct random random = {6};
    for (int round = 0; round < 60; round++) {
        struct scenario scenario = random_kit(&random, KIND_AVERAGE, 200, false);
        scenario.player.extras =
            scenario_new(test_arena(), KIND_AVERAGE, scenario.player.skill_count, 1).player.extras;
        struct result mean = solve_soundly(&scenario, BUDGET_PER_EFFORT);
        struct scenario other = scenario;
        other.kind = KIND_FIGHT;
        other.player.extras = NULL;
        struct result fight = solve_soundly(&other, BUDGET_PER_EFFORT);
        ck_assert(result_status(&mean) == result_status(&fight) && mean.answer == fight.answer);
        scenario.kind = KIND_ODDS;
        scenario.time = wide_max(fight.answer - round % 2, 0);
        ck_assert(solve_soundly(&scenario, BUDGET_PER_EFFORT).answer ==
                  (fight.has_plan && round % 2 == 0 ? DECIMAL_ONE : 0));
        test_reset();
    }
}
END_TEST

static void assert_encloses(struct result result, struct result truth) {
    if (truth.obstacle != OBSTACLE_NONE || result.obstacle != OBSTACLE_NONE) {
        ck_assert(!result.has_plan && !truth.has_plan);
        return;
    }
    decimal answer = result.has_plan ? result.answer : NO_LIMIT;
    ck_assert(wide_min(answer, result.bound) <= wide_max(truth.answer, truth.bound) + 1 &&
              wide_min(truth.answer, truth.bound) - 1 <= wide_max(answer, result.bound));
}

/* Less effort or a method less may widen the range, but it still holds the answer; so does priority
 * play. */
START_TEST(weaker_runs_enclose_the_answer) {
    static const char *const methods[] = {"chance/tail", "chance/fillers-first",
                                          "chance/exact-states", "chance/exact-hp"};
    struct random random = {7};
    for (int round = 0; round < 48; round++) {
        struct scenario scenario =
            random_kit(&random, round % 3 ? KIND_AVERAGE : KIND_ODDS, round % 3 ? 900 : 100, true);
        scenario.time = round % 3 ? NO_LIMIT : some(&random, 10, 20);
        struct result truth = solve_soundly(&scenario, BUDGET_PER_EFFORT);
        assert_encloses(solve_without(&scenario, methods[round % 4], BUDGET_PER_EFFORT / 10),
                        truth);
        assert_encloses(solve_soundly(&scenario, 1000 << round % 12), truth);
        decimal naive;
        struct work work = test_work(BUDGET_PER_EFFORT);
        if (chance_naive(&scenario, &work, &naive))
            ck_assert(round % 3 ? naive >= truth.bound - 1 : naive <= truth.bound + 1);
        test_reset();
    }
}
END_TEST

START_TEST(an_unrolled_graph_gives_the_same_answer) {
    struct random random = {11};
    for (int round = 0; round < 100; round++) {
        struct scenario scenario =
            random_kit(&random, round % 2 ? KIND_AVERAGE : KIND_ODDS, 40, false);
        scenario.time = round % 2 ? NO_LIMIT : some(&random, 4, 10);
        struct result truth = solve_soundly(&scenario, BUDGET_PER_EFFORT);
        struct result result = solve_without(&scenario, "chance/exact-states", BUDGET_PER_EFFORT);
        ck_assert_int_eq(result_status(&result), result_status(&truth));
        ck_assert(wide_max(result.answer - truth.answer, truth.answer - result.answer) <= 1);
        test_reset();
    }
}
END_TEST

static const char *const known[][2] = {
    /* Each HP takes two casts. */
    {"average hp=1e9 damage=1 accuracy=50%", "2000000000"},
    /* The mean is 2/3 of the HP and 2/9 more. */
    {"average hp=999999999 damage=1-2", "666666666.222222"},
    {"average hp=5 damage=5 accuracy=0.1%", "1000"},
    {"average hp=10 damage=10 accuracy=99% uses=50", "infeasible"},
    {"odds hp=7 damage=2d6 time=1", "0.583333"},
    /* 6 of the 48 throws reach 12. */
    {"odds hp=12 damage=1d8+1d6 time=1", "0.125"},
    {"odds hp=15 damage=2d6+1d4-1 time=1", "0.006944"},
    /* Only a 1 on the second die and a 7 or 8 on the first, or a 2 and an 8. */
    {"odds hp=10 damage=4+1d8-1d4 time=1", "0.09375"},
    {"average hp=5 damage=5 accuracy=0.0009765625", "1024"},
    {"odds hp=5 damage=5 accuracy=0.0000004 time=100", "0.00004"},
    {"average hp=5 damage=5 accuracy=0.999999999999 uses=3", "infeasible"},
    {"average hp=5 damage=5 armor=5 crit=0.999999999999 uses=3", "infeasible"},
    {"odds hp=0 damage=1 accuracy=0 time=0", "1"},
    {"odds hp=1e12 damage=1 accuracy=1%", "1"},
    {"odds hp=1e12 damage=1-6 time=100", "0"},
    {"odds hp=10 damage=10 accuracy=50% uses=2", "0.75"},
    {"odds hp=10 damage=1-6 time=1e9", "1"},
    {"odds hp=10 damage=5 resist=100% crit=50% time=9", "0"},
    {"average hp=150 damage=7,15 cost=0,10 mana=30 crit=12.5%,0 crit_damage=1.428572", "17.732332"},
    {"average hp=400 damage=31,75,90,52,140 cast=0.591667,1.233333,0.916667,0.75,1.616667 "
     "cooldown=0,4.1,6,3.5,12 crit=12.5%",
     "4.712146"},
    /* A crit deals 9.999997, so it always takes two hits, of two casts each. */
    {"average hp=10 damage=7 accuracy=50% crit=50% crit_damage=1.428571", "4"},
    {"average hp=10 damage=7 accuracy=50% crit=50% crit_damage=1.428572", "3"},
    /* Hits are not rounded: each of these takes 0.4 of the HP. */
    {"average hp=0.000001 damage=0.000001 resist=60%", "3"},
};

START_TEST(known_answers_are_proven) {
    assert_answer(known[_i][0], known[_i][1]);
}
END_TEST

/* The least chances are past what a proof can follow, but bounds must hold. Means are in seconds.
 */
static const struct {
    const char *scenario;
    double mean;
} long_shots[] = {
    {"average hp=10 damage=10 accuracy=1e-12", 1e12},
    {"average hp=10 damage=10 armor=10 accuracy=1e-12 crit=1e-12", 1e24},
    {"average hp=1 damage=1-1000 armor=1999 accuracy=1e-12 crit=1e-12", 1e27},
    {"average hp=1e15 damage=1 accuracy=1e-12 cast=1e15", 1e42},
    {"average hp=1 damage=100d2 armor=199", 0x1p100},
};

START_TEST(tiny_chances_keep_their_bounds) {
    struct scenario scenario = scenario_of(long_shots[_i].scenario);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT / 100);
    ck_assert(result_status(&result) != STATUS_INFEASIBLE);
    ck_assert(plain(result.bound) <= long_shots[_i].mean);
    ck_assert(!result.has_plan || plain(result.answer) >= long_shots[_i].mean);
}
END_TEST

static const char *const checked[] = {
    "average hp=30 damage=4-9|12 cooldown=0|3 accuracy=80%",
    "odds hp=30 damage=4-9|12 cooldown=0|3 accuracy=80% time=4",
    "average hp=60 damage=4-9|12 cooldown=0|3 accuracy=80% crit=20% crit_damage=1.333333",
    "odds hp=40 damage=4-9|12 cooldown=0|3 accuracy=80% crit=20% crit_damage=1.333333 time=5",
};

START_TEST(the_check_refuses_a_false_answer) {
    struct scenario scenario = scenario_of(checked[_i]);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
    ck_assert_int_eq(policy_check(test_arena(), &scenario, &result), AUDIT_PASSED);
    result.answer = result.bound += _i % 2 ? 3 : -3;
    ck_assert_int_eq(policy_check(test_arena(), &scenario, &result), AUDIT_FAILED);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, small_fights_agree_with_exact_fractions, 0, 4);
    tcase_add_test(tests, the_beam_and_the_relaxation_enclose_exact_fractions);
    tcase_add_test(tests, a_kit_in_hundredths_ends_near_its_bound);
    tcase_add_test(tests, simulated_fights_reach_the_answer);
    tcase_add_test(tests, a_row_without_chance_is_a_fight);
    tcase_add_test(tests, an_unrolled_graph_gives_the_same_answer);
    tcase_add_test(tests, weaker_runs_enclose_the_answer);
    tcase_add_loop_test(tests, known_answers_are_proven, 0, sizeof known / sizeof *known);
    tcase_add_loop_test(tests, tiny_chances_keep_their_bounds, 0,
                        sizeof long_shots / sizeof *long_shots);
    tcase_add_loop_test(tests, the_check_refuses_a_false_answer, 0,
                        sizeof checked / sizeof *checked);
}
