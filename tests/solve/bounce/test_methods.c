#include "rules/column_values.h"
#include "solve/special/bounce/column_generation.h"
#include "solve/special/bounce/methods.h"
#include "support/harness.h"
#include "support/random.h"

enum { LEVELS = 4, LISTED_MAX = 20000 };

/* `count` values from 0 to `most`, falling, of which the first is above 0. */
static wide *falling(struct random *random, int count, int most) {
    wide *values = ARENA_NEW(test_arena(), wide, count);
    for (int i = 0; i < count; i++)
        values[i] = most = random_int(random, i == 0 ? 1 : most / 4, most);
    return values;
}

static struct bounce_instance random_instance(struct random *random, int targets, int hits, int hp,
                                              int damage) {
    struct scenario scenario = scenario_new(test_arena(), KIND_BOUNCE, 1, targets);
    scenario.player.skills[0].hits = falling(random, hits, damage);
    scenario.player.skills[0].hit_count = hits;
    for (int i = 0; i < targets; i++)
        scenario.targets[i].hp = random_int(random, 1, hp);
    return bounce_instance_new(test_arena(), &scenario, hits, ROUND_DOWN);
}

static struct incumbent found_by(void (*method)(struct bounce_search *),
                                 const struct bounce_instance *instance) {
    struct work work = test_work(BUDGET_PER_EFFORT);
    struct bounce_search search = bounce_search_start(instance, &work);
    if (incumbent_is_open(&search.incumbent))
        method(&search);
    return search.incumbent;
}

static wide priced_answer(const struct bounce_instance *instance) {
    struct incumbent found = found_by(bounce_column_generation, instance);
    ck_assert(incumbent_is_optimal(&found));
    return found.score;
}

START_TEST(the_depth_first_search_agrees_with_prices) {
    struct random random = {1};
    enum { ROWS = 6000 };
    int proofs = 0;
    for (int i = 0; i < ROWS; i++) {
        int targets = random_int(&random, 2, i % 2 ? 4 : 12);
        int hits = random_int(&random, 2, targets < 5 ? targets : 5);
        struct bounce_instance instance = i % 3 ? random_instance(&random, targets, hits, 128, 30)
                                                : random_instance(&random, targets, hits, 900, 300);
        ck_assert(depth_first_suits(&instance));
        struct incumbent found = found_by(depth_first_search, &instance);
        wide answer = priced_answer(&instance);
        ck_assert(found.bound <= answer && answer <= found.score);
        proofs += incumbent_is_optimal(&found);
        test_reset();
    }
    ck_assert_int_ge(proofs, ROWS * 9 / 10);
}
END_TEST

/* Prices of 0 rule nothing out, so the beam is left to search everything. */
static enum beam_finding unpriced_finding(const struct bounce_instance *instance, wide attacks) {
    struct work work = test_work(BUDGET_PER_EFFORT);
    wide *zeros = ARENA_ZERO(work.keep, wide, table_size(instance));
    struct bounce_dual dual = {.attacks = attacks, .prices = zeros, .row_bounds = zeros};
    struct fractional fractional = {.grains = zeros, .spreads = zeros};
    struct breadth breadth = {.states = 4000, .rows = 1000, .steps = 1000000, .caution = 1};
    return bounce_beam_search(instance, &dual, &fractional, breadth, &work,
                              ARENA_NEW(work.keep, wide, table_size(instance)));
}

START_TEST(a_full_beam_agrees_with_prices) {
    struct random random = {2};
    for (int i = 0; i < 300; i++) {
        struct bounce_instance instance =
            random_instance(&random, random_int(&random, 4, 7), random_int(&random, 2, 4), 60, 40);
        wide answer = priced_answer(&instance);
        const struct bounce_target *largest = &instance.targets[instance.target_count - 1];
        if (answer <= 7) {
            ck_assert_int_eq(unpriced_finding(&instance, answer), FOUND_TABLE);
            if ((answer - 1) * largest->damage[0] >= largest->hp)
                ck_assert_int_eq(unpriced_finding(&instance, answer - 1), FOUND_NONE_EXISTS);
        }
        test_reset();
    }
}
END_TEST

struct priced_target {
    struct bounce_target target;
    wide attacks;
    wide prices[LEVELS];
    wide (*listed)[LEVELS];
    int listed_count;
};

static wide dot(const wide *row, const wide *values) {
    wide sum = 0;
    for (int level = 0; level < LEVELS; level++)
        sum += row[level] * values[level];
    return sum;
}

static bool is_row(const struct priced_target *priced, const wide *row) {
    static const wide ones[LEVELS] = {1, 1, 1, 1};
    for (int level = 0; level < LEVELS; level++)
        if (row[level] < 0)
            return false;
    return dot(row, ones) <= priced->attacks &&
           dot(row, priced->target.damage) >= priced->target.hp;
}

/* Steps through all counts of at most `attacks` hits in all. False after the last. */
static bool next_counts(wide *row, wide attacks) {
    for (int level = 0; level < LEVELS; row[level++] = 0) {
        row[level]++;
        if (row[0] + row[1] + row[2] + row[3] <= attacks)
            return true;
    }
    return false;
}

/* Prices near the damage leave many rows almost equal, which is the hard case. */
static struct priced_target random_priced_target(struct random *random, int attacks) {
    struct priced_target priced = {.attacks = random_int(random, 1, attacks)};
    const wide *damage = falling(random, LEVELS, random_chance(random, 50) ? 12 : 200);
    priced.target = (struct bounce_target){
        .hp = random_in(random, 1, (int64_t)(priced.attacks * damage[0])), .damage = damage};
    int noise = random_chance(random, 50) ? 3 : 3000;
    wide price = 0;
    for (int level = LEVELS - 1; level >= 0; level--)
        priced.prices[level] = price =
            wide_max(price, damage[level] * 100 + random_int(random, -noise, noise));
    return priced;
}

START_TEST(the_cheapest_row_matches_an_exhaustive_search) {
    struct random random = {3};
    for (int i = 0; i < 1500; i++) {
        struct priced_target priced = random_priced_target(&random, 30);
        wide least = WIDE_MAX;
        for (wide row[LEVELS] = {0}; next_counts(row, priced.attacks);)
            if (is_row(&priced, row))
                least = wide_min(least, dot(row, priced.prices));
        struct work work = test_work(BUDGET_PER_EFFORT);
        struct subproblem subproblem;
        wide row[LEVELS];
        subproblem_open(&subproblem, &priced.target, LEVELS, priced.prices, priced.attacks);
        ck_assert(subproblem_cheapest_row(&subproblem, 0, 1000000, &work.budget, row) == least);
        ck_assert(is_row(&priced, row) && dot(row, priced.prices) == least);
        ck_assert(subproblem_cheapest_row(&subproblem, 50, 5, &work.budget, row) <= least);
        ck_assert(is_row(&priced, row));
        test_reset();
    }
}
END_TEST

static int keep_row(void *context, const wide *row, wide cost) {
    struct priced_target *priced = context;
    if (!is_row(priced, row) || cost != dot(row, priced->prices) ||
        priced->listed_count == LISTED_MAX)
        ck_abort_msg("a wrong row was listed");
    memcpy(priced->listed[priced->listed_count++], row, sizeof *priced->listed);
    return 1;
}

static bool is_covered(const struct priced_target *priced, const wide *row) {
    for (int i = 0; i < priced->listed_count; i++) {
        wide spare = 0;
        for (int level = 0; level < LEVELS && spare >= 0; level++)
            spare += row[level] - priced->listed[i][level];
        if (spare >= 0)
            return true;
    }
    return false;
}

START_TEST(a_complete_listing_covers_every_affordable_row) {
    struct random random = {4};
    for (int i = 0; i < 1500; i++) {
        struct priced_target priced = random_priced_target(&random, 18);
        priced.listed = arena_take(test_arena(), LISTED_MAX, sizeof *priced.listed);
        wide centre[LEVELS];
        for (int level = 0; level < LEVELS; level++)
            centre[level] = random_int(&random, 0, 8);
        struct work work = test_work(BUDGET_PER_EFFORT);
        struct subproblem subproblem;
        subproblem_open(&subproblem, &priced.target, LEVELS, priced.prices, priced.attacks);
        wide limit = subproblem.least + random_in(&random, 0, (int64_t)priced.prices[0] / 3);
        struct row_listing listing = {centre, limit, 10000000, keep_row, &priced};
        ck_assert(subproblem_list_rows(&subproblem, &listing, &work.budget));
        for (wide row[LEVELS] = {0}; next_counts(row, priced.attacks);)
            if (is_row(&priced, row) && dot(row, priced.prices) <= limit &&
                !is_covered(&priced, row))
                ck_abort_msg("case %d leaves out a row", i);
        test_reset();
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_depth_first_search_agrees_with_prices);
    tcase_add_test(tests, a_full_beam_agrees_with_prices);
    tcase_add_test(tests, the_cheapest_row_matches_an_exhaustive_search);
    tcase_add_test(tests, a_complete_listing_covers_every_affordable_row);
}
