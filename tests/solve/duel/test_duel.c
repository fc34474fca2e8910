/* The general solver against an exact search, and against the solvers of the one-sided kinds. */
#include "analysis/trend.h"
#include "exact_search.h"
#include "random_rows.h"
#include "rules/column_values.h"
#include "solve/common/method.h"
#include "solve/duel/duel.h"
#include "solve/duel/race_rate.h"
#include "solve/duel/twin.h"
#include "solve/solve.h"
#include "support/harness.h"
#include "support/scenarios.h"

#include <math.h>
#include <stdio.h>

/* An answer has six places, and is proven to within one of the last. */
#define TOLERANCE 1.5e-6

enum { ROWS_A_RULE = 12, RELATED_ROWS = 60 };

static const char *row_of(const char *kind, const char *settings) {
    struct text text = {0};
    text_printf(&text, "%s %s", kind, settings);
    const char *row = test_string(text_span(&text));
    text_free(&text);
    return row;
}

/* It goes round `solve`, which would send a passive enemy to another solver. */
static struct result solve_directly(const char *row, int64_t effort) {
    struct scenario *scenario = ARENA_NEW(test_arena(), struct scenario, 1);
    *scenario = scenario_of(row);
    struct work work = test_work(effort);
    struct result result = {0};
    duel_solve(scenario, 0, &work, &result);
    return result;
}

static double plain(decimal value) {
    return (double)value / (double)DECIMAL_ONE;
}

static double answer_of(const struct result *result) {
    return result_status(result) == STATUS_INFEASIBLE ? INFINITY : plain(result->answer);
}

static void assert_proves(const char *row, double want) {
    struct result result = solve_directly(row, BUDGET_PER_EFFORT);
    double found = answer_of(&result);
    ck_assert_msg(status_is_proven(result_status(&result)) &&
                      (found == want || fabs(found - want) <= TOLERANCE),
                  "%s %f (bound %f), not %f: %s", status_name(result_status(&result)), found,
                  plain(result.bound), want, row);
}

START_TEST(each_rule_agrees_with_exact_search) {
    struct random random = {(uint64_t)_i};
    int compared = 0;
    for (int i = 0; i < ROWS_A_RULE; i++) {
        const char *row = row_of(i % 2 ? "race" : "duel", random_duel(&random, _i));
        struct scenario scenario = scenario_of(row);
        double want = exact_answer(test_arena(), &scenario);
        if (!isnan(want)) {
            assert_proves(row, want);
            compared++;
        }
        test_reset();
    }
    ck_assert_int_ge(compared, ROWS_A_RULE / 2);
}
END_TEST

/* Worked out by hand, so that they test the exact search too. */
static const struct {
    const char *row;
    double answer;
} known[] = {
    {"duel hp=1 damage=1 accuracy=50% player_hp=1 enemy_damage=1 enemy_accuracy=50%", 2.0 / 3},
    {"race hp=1 damage=1 accuracy=50% player_hp=1 enemy_damage=1", 2},
    {"duel hp=2 damage=1 player_hp=2 enemy_damage=1", 1},
    {"duel hp=2 damage=1 player_hp=2 enemy_damage=1 enemy_start=0", 0},
    {"race hp=2 damage=1 player_hp=2 enemy_damage=1 enemy_start=0", INFINITY},
    {"duel hp=5 damage=2 heal=5 player_hp=5 enemy_damage=2 enemy_heal=5", 0},
    {"race hp=5 damage=2 heal=5 player_hp=5 enemy_damage=2 enemy_heal=5", INFINITY},
    /* After a miss nobody can die, and the player cannot give up. */
    {"race hp=1 damage=1 accuracy=50% uses=1 player_hp=2 enemy_damage=1 enemy_uses=1", INFINITY},
    {"race hp=1 damage=1 accuracy=50% uses=1 player_hp=2 enemy_damage=1", 3},
    /* Without its guard, the player dies at time 0. */
    {"race hp=4 damage=2|0 cast=1|0 cooldown=0|5 guard=0|100% duration=1 accuracy=50%|1 "
     "player_hp=3 enemy_damage=5 enemy_start=0 enemy_swing=3",
     5.5},
};

START_TEST(small_fights_have_their_known_answers) {
    struct scenario scenario = scenario_of(known[_i].row);
    double exact = exact_answer(test_arena(), &scenario);
    ck_assert(exact == known[_i].answer || fabs(exact - known[_i].answer) < 1e-9);
    assert_proves(known[_i].row, known[_i].answer);
}
END_TEST

static const struct {
    const char *one_sided, *two_sided;
    unsigned rules;
} relations[] = {{"odds time=6", "duel time=6", IN_AVERAGE},
                 {"odds", "duel", IN_AVERAGE},
                 {"average", "race", IN_AVERAGE},
                 {"ttk", "race", IN_TTK}};

START_TEST(a_passive_enemy_gives_the_one_sided_answer) {
    struct random random = {(uint64_t)_i};
    for (int i = 0; i < RELATED_ROWS; i++) {
        const char *settings = random_one_sided(&random, relations[_i].rules);
        struct scenario scenario = scenario_of(row_of(relations[_i].one_sided, settings));
        struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
        ck_assert_msg(status_is_proven(result_status(&result)), "not proven: %s", settings);
        assert_proves(row_of(relations[_i].two_sided, settings), answer_of(&result));
        test_reset();
    }
}
END_TEST

/* Each side's last skill is never usable, but its wide roll makes the planes too large to be exact.
 */
#define DECOYS " below=1|1|0.000001 enemy_below=1|1|0.000001"
static const char *const coarse_rows[] = {
    "hp=50003 damage=10001|17003|1~999 accuracy=90%|50%|1 player_hp=40009 "
    "enemy_damage=11017|9001|1~999 enemy_accuracy=75%" DECOYS,
    /* Four hits leave 1 HP, or are just enough. */
    "hp=40001 damage=10000~10001|0|1~999 heal=0|20011|0 uses=any|1|any accuracy=75% "
    "player_hp=40001 enemy_damage=10000|10001|1~999 enemy_accuracy=75%" DECOYS,
    /* Less HP is better for the player, and then for the enemy. */
    "hp=60001 damage=9001~9003|30011|1~999 own_below=1|50%|1 accuracy=75% player_hp=40001 "
    "enemy_damage=10000|10001|1~999 enemy_accuracy=75%" DECOYS,
    "hp=40001 damage=10000~10001|7001|1~999 accuracy=75% player_hp=50021 "
    "enemy_damage=5003~5004|25013|1~999 enemy_own_below=1|50%|1 enemy_priority=0|1|0 "
    "enemy_accuracy=75%" DECOYS,
};

static void assert_brackets(const char *row, const struct result *result, double want) {
    double sign = row[0] == 'd' ? 1 : -1;
    ck_assert_msg(result->obstacle == OBSTACLE_NONE || isinf(want), "no answer: %s", row);
    ck_assert_msg(sign * (want - plain(result->bound)) <= TOLERANCE &&
                      (!result->has_plan || sign * (plain(result->answer) - want) <= TOLERANCE),
                  "%f is not between answer %f and bound %f: %s", want, plain(result->answer),
                  plain(result->bound), row);
}

START_TEST(bounds_hold_on_coarse_axes) {
    const char *row = row_of(_i % 2 ? "race" : "duel", coarse_rows[_i / 2]);
    struct scenario scenario = scenario_of(row);
    double want = exact_answer(test_arena(), &scenario);
    ck_assert(!isnan(want));
    struct work work = test_work(BUDGET_PER_EFFORT / 10);
    work.methods = ARENA_ZERO(test_arena(), struct method_table, 1);
    struct result result = {0};
    duel_solve(&scenario, 0, &work, &result);
    int ran = work.methods->count;
    ck_assert_msg(method_find(work.methods, "duel/coarse") < work.methods->methods + ran,
                  "not coarse: %s", row);
    assert_brackets(row, &result, want);
}
END_TEST

START_TEST(bounds_hold_with_little_effort) {
    struct random random = {1000};
    for (int rule = 0; rule < random_rule_count; rule++) {
        const char *row = row_of(_i ? "race" : "duel", random_duel(&random, rule));
        struct scenario scenario = scenario_of(row);
        double want = exact_answer(test_arena(), &scenario);
        for (int64_t effort = 1; effort < 10000000 && !isnan(want); effort *= 100) {
            struct result result = solve_directly(row, effort);
            assert_brackets(row, &result, want);
        }
        test_reset();
    }
}
END_TEST

START_TEST(more_effort_is_never_worse) {
    const char *row = row_of(_i ? "race" : "duel",
                             "hp=1500 damage=80~120|150~210|0 heal=0|0|300 cost=0|10|10 mana=40 "
                             "crit=10% player_hp=900 enemy_damage=60~90|110~170 enemy_weight=3|1");
    int sign = _i ? -1 : 1;
    struct result less = solve_directly(row, 1);
    for (int64_t effort = 10000000; effort < 400000000; effort *= 3) {
        struct result more = solve_directly(row, effort);
        ck_assert_msg(sign * more.bound <= sign * less.bound, "bound %s after %s: %s",
                      show(more.bound).text, show(less.bound).text, row);
        ck_assert_msg(!less.has_plan || (more.has_plan && sign * more.answer >= sign * less.answer),
                      "answer %s after %s: %s", show(more.answer).text, show(less.answer).text,
                      row);
        less = more;
    }
}
END_TEST

/* The enemy goes first and can kill at once, unless the player's instant prevents it. */
static const char *const ambushes[] = {
    "guard=0|0|100% accuracy=75%|50%|1",
    "guard=0|0|100% accuracy=75%|50%|50%",
    "guard=0|0|100% hp=40 damage=1~8|0|0 accuracy=60%|1|75% cooldown=0|0|3 enemy_swing=3",
    "stun=0|0|50% enemy_damage=9~12|9|9",
    "guard=0|0|100% damage=2|3|0~9 accuracy=75%|50%|50%",
};

START_TEST(a_race_is_proven_where_the_player_can_die_at_once) {
    struct random random = {(uint64_t)_i};
    for (int i = 0; i < ROWS_A_RULE; i++) {
        char settings[400];
        (void)snprintf(settings, sizeof settings,
                       "hp=%d damage=1~2|3|0 cast=1|%d|0 cooldown=0|2|%d duration=1 player_hp=5 "
                       "enemy_damage=9|9|9 enemy_start=0 enemy_swing=%d %s",
                       random_int(&random, 3, 12), random_int(&random, 1, 2),
                       random_int(&random, 2, 6), random_int(&random, 1, 4), ambushes[_i]);
        const char *row = row_of("race", settings);
        struct scenario scenario = scenario_of(row);
        assert_proves(row, exact_answer(test_arena(), &scenario));
        test_reset();
    }
}
END_TEST

static double rate_bound_of(const struct scenario *scenario) {
    struct instance instance = instance_new(test_arena(), scenario);
    struct work work = test_work(BUDGET_PER_EFFORT);
    return race_rate_bound(&instance, &work) * plain(instance.grid);
}

/* Every other row has an enemy that never acts, and more HP, which leaves the bound little slack.
 */
START_TEST(the_rate_bound_is_at_most_the_exact_answer) {
    struct random random = {2000 + (uint64_t)_i};
    int positive = 0;
    for (int i = 0; i < ROWS_A_RULE; i++) {
        const char *row = row_of("race", random_duel(&random, _i));
        if (i % 2)
            row = row_of(row, "hp=24 enemy_weight=0");
        struct scenario scenario = scenario_of(row);
        double want = exact_answer(test_arena(), &scenario);
        double bound = rate_bound_of(&scenario);
        ck_assert_msg(isnan(want) || bound <= want + 1e-9, "bound %f, answer %f: %s", bound, want,
                      row);
        positive += !isnan(want) && bound > 0;
        test_reset();
    }
    ck_assert_int_ge(positive, ROWS_A_RULE / 3);
}
END_TEST

START_TEST(a_race_with_too_many_nodes_has_a_near_bound) {
    struct result result = solve_directly(
        "race hp=2440 damage=50|150|25|0 crit=30%|30%|0|0 cast=1|1.9|1.4|0.9 cooldown=0|6|0|14 "
        "dot=0|0|25|0 tick=2 buff=0|0|0|20% duration=0|0|6|5",
        1);
    ck_assert(result.has_plan && result.bound < result.answer);
    ck_assert_double_gt(plain(result.bound), 0.85 * plain(result.answer));
}
END_TEST

/* The bound of a near frontier is small, and must not set the scale of later passes. */
START_TEST(a_long_race_has_an_answer_near_its_bound) {
    struct result result = solve_directly(
        "race hp=9000 damage=50~70|150|25|0|0|300|90 crit=30% cast=1|1.9|1.4|0.9|0|2.3|0.7 "
        "cooldown=0|6|0|14|30|17|4.5 dot=0|0|25|0|0|0|0 tick=2 buff=0|0|0|20%|60%|0|0 "
        "duration=0|0|6|5|8|0|0 auto=20 swing=1.7",
        BUDGET_PER_EFFORT / 2);
    ck_assert(result.has_plan && result.answer < 2 * result.bound);
}
END_TEST

/* The general solver finds no answer here, and the twin's is too large for a proof. */
START_TEST(an_open_twin_keeps_its_answer_and_bound) {
    struct scenario race =
        scenario_of("race hp=10 damage=10 accuracy=1e-9 player_hp=5 enemy_damage=0");
    struct work work = test_work(BUDGET_PER_EFFORT / 10);
    struct result result = solve(&race, &work);
    ck_assert(result.has_plan && result.solved_as && !result.strategy);
    ck_assert_double_le(plain(result.bound), 1e9);
    ck_assert_double_ge(plain(result.bound), 1e9 - 0.001);
    ck_assert_double_ge(plain(result.answer), 1e9);
    ck_assert_double_le(plain(result.answer), 1.00001e9);
}
END_TEST

START_TEST(only_an_idle_enemy_has_a_twin) {
    static const char *const enemies[] = {"enemy_damage=0|0 enemy_cooldown=0|3 enemy_swing=0.5",
                                          "enemy_damage=0|1", "enemy_damage=0~1",
                                          "enemy_damage=0 enemy_heal=0~1",
                                          "enemy_damage=0 enemy_guard=50% enemy_duration=1"};
    for (size_t i = 0; i < sizeof enemies / sizeof *enemies; i++) {
        struct scenario race = scenario_of(row_of("race hp=9 damage=2 player_hp=5", enemies[i]));
        ck_assert_msg((twin_of(test_arena(), &race) != NULL) == (i == 0), "%s", enemies[i]);
    }
}
END_TEST

/* Each pair is an answer and a bound. */
static const struct {
    const char *row;
    int of_twin[2], general[2], merged[2];
} merges[] = {
    {"race", {8, 3}, {9, 5}, {8, 5}},        {"race", {9, 5}, {8, 3}, {8, 5}},
    {"race", {9, 5}, {7, 7}, {7, 7}},        {"duel time=5", {4, 9}, {2, 7}, {4, 7}},
    {"duel time=5", {2, 7}, {4, 9}, {4, 7}},
};

START_TEST(a_merge_takes_the_better_answer_and_the_better_bound) {
    struct scenario scenario = scenario_of(row_of(merges[_i].row, "hp=9 damage=1~4"));
    struct result of_twin = {true, .answer = merges[_i].of_twin[0], merges[_i].of_twin[1],
                             .solved_as = twin_of(test_arena(), &scenario)};
    struct result result = {true, .answer = merges[_i].general[0], merges[_i].general[1]};
    twin_merge(&scenario, &of_twin, &result);
    ck_assert(result.answer == merges[_i].merged[0] && result.bound == merges[_i].merged[1]);
    ck_assert((result.solved_as != NULL) == (result.answer == of_twin.answer));
}
END_TEST

/* Raises one value of the column by a little. False if the row cannot take that. */
static bool raise_column(struct scenario *scenario, enum column column, struct random *random) {
    int index = random_int(random, 0, column_length(scenario, column) - 1);
    decimal value = column_get(scenario, column, index);
    bool is_share = column == COLUMN_RESIST || column == COLUMN_PLAYER_RESIST;
    if (value == NO_LIMIT)
        return false;
    value += is_share ? DECIMAL_ONE / 4 : DECIMAL_ONE * random_int(random, 1, 2);
    column_set(test_arena(), scenario, column, index, value);
    return true;
}

START_TEST(each_trend_that_tune_relies_on_holds) {
    struct random random = {3000};
    int compared = 0;
    for (int rule = 0; rule < random_rule_count; rule++) {
        const char *row = row_of(_i ? "race" : "duel", random_duel(&random, rule));
        struct scenario before = scenario_of(row);
        double was = exact_answer(test_arena(), &before);
        for (enum column column = 0; column < COLUMN_NONE && !isnan(was); column++) {
            enum trend trend = column_trend(&before, column);
            if (trend == TREND_UNKNOWN)
                continue;
            struct scenario after = scenario_of(row);
            if (!raise_column(&after, column, &random) || column_trend(&after, column) != trend)
                continue;
            double is = exact_answer(test_arena(), &after);
            bool rises = (trend == TREND_HELPS) == kind_maximises(before.kind);
            ck_assert_msg(isnan(is) || (rises ? is >= was - 1e-7 : is <= was + 1e-7),
                          "more %s turns %f into %f: %s", column_name(column), was, is, row);
            compared += !isnan(is);
        }
        test_reset();
    }
    ck_assert_int_gt(compared, 2L * random_rule_count);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, small_fights_have_their_known_answers, 0,
                        sizeof known / sizeof *known);
    tcase_add_loop_test(tests, each_rule_agrees_with_exact_search, 0, random_rule_count);
    tcase_add_loop_test(tests, a_passive_enemy_gives_the_one_sided_answer, 0,
                        sizeof relations / sizeof *relations);
    tcase_add_loop_test(tests, bounds_hold_on_coarse_axes, 0,
                        2 * (sizeof coarse_rows / sizeof *coarse_rows));
    tcase_add_loop_test(tests, bounds_hold_with_little_effort, 0, 2);
    tcase_add_loop_test(tests, more_effort_is_never_worse, 0, 2);
    tcase_add_loop_test(tests, a_race_is_proven_where_the_player_can_die_at_once, 0,
                        sizeof ambushes / sizeof *ambushes);
    tcase_add_loop_test(tests, the_rate_bound_is_at_most_the_exact_answer, 0, random_rule_count);
    tcase_add_test(tests, a_race_with_too_many_nodes_has_a_near_bound);
    tcase_add_test(tests, a_long_race_has_an_answer_near_its_bound);
    tcase_add_test(tests, only_an_idle_enemy_has_a_twin);
    tcase_add_test(tests, an_open_twin_keeps_its_answer_and_bound);
    tcase_add_loop_test(tests, a_merge_takes_the_better_answer_and_the_better_bound, 0,
                        sizeof merges / sizeof *merges);
    tcase_add_loop_test(tests, each_trend_that_tune_relies_on_holds, 0, 2);
}
