#include "analysis/threshold.h"
#include "support/harness.h"
#include "support/random.h"

enum { VALUES_MAX = 12, CASES = 20000 };

/* Values whose sides are known, and what a solver that stops early would say of them. */
struct table {
    enum position truth[VALUES_MAX];
    struct sides told[VALUES_MAX];
    int count;
};

static bool place_in_table(void *context, int64_t value, struct sides *sides) {
    const struct table *table = context;
    ck_assert(value >= 0 && value < table->count);
    *sides = table->told[value];
    return true;
}

static void assert_true_of(const struct table *table, struct tuning tuning, bool must_know) {
    int64_t least = TUNING_NONE;
    int64_t greatest = TUNING_NONE;
    for (int value = 0; value < table->count; value++) {
        if (table->truth[value] == LIES_WITHIN) {
            least = least == TUNING_NONE ? value : least;
            greatest = value;
        }
    }
    if (must_know || tuning.least != TUNING_UNPROVEN)
        ck_assert_int_eq(tuning.least, least);
    if (must_know || tuning.greatest != TUNING_UNPROVEN)
        ck_assert_int_eq(tuning.greatest, greatest);
}

START_TEST(an_end_is_right_or_not_proven) {
    struct random random = {15};
    for (int i = 0; i < CASES; i++) {
        struct table table = {.count = random_int(&random, 1, VALUES_MAX)};
        int start = random_int(&random, 0, table.count);
        int end = random_int(&random, start, table.count);
        bool rises = i % 2;
        bool exact = i % 3 == 0;
        for (int value = 0; value < table.count; value++) {
            enum position side = value < start ? LIES_BELOW
                                 : value < end ? LIES_WITHIN
                                               : LIES_ABOVE;
            table.truth[value] = side = rises ? side : LIES_ABOVE - side;
            table.told[value] = (struct sides){side, side};
            if (!exact && random_chance(&random, 25))
                table.told[value] =
                    (struct sides){(enum position)random_in(&random, 0, side),
                                   (enum position)random_in(&random, side, LIES_ABOVE)};
        }
        struct tuner tuner = {place_in_table, &table, 0, table.count - 1, NULL};
        struct tuning tuning;
        ck_assert(tuning_bisect(&tuner, rises, &tuning));
        assert_true_of(&table, tuning, exact);
        assert_true_of(&table, tuning_scan(&tuner), exact);
    }
}
END_TEST

START_TEST(a_scan_finds_the_first_hole) {
    static const enum position sides[] = {LIES_BELOW, LIES_WITHIN, LIES_WITHIN, LIES_ABOVE,
                                          LIES_BELOW, LIES_WITHIN, LIES_ABOVE};
    struct table table = {.count = 7};
    for (int value = 0; value < table.count; value++)
        table.told[value] = (struct sides){sides[value], sides[value]};
    struct tuning tuning = tuning_scan(&(struct tuner){place_in_table, &table, 0, 6, NULL});
    ck_assert(tuning.least == 1 && tuning.greatest == 5 && tuning.hole == 3);
    ck_assert_int_eq(tuning_scan(&(struct tuner){place_in_table, &table, 0, 4, NULL}).hole,
                     TUNING_NONE);
}
END_TEST

static bool place_among_many(void *context, int64_t value, struct sides *sides) {
    ++*(int *)context;
    enum position side = value < 123456789    ? LIES_BELOW
                         : value <= 987654321 ? LIES_WITHIN
                                              : LIES_ABOVE;
    *sides = (struct sides){side, side};
    return true;
}

START_TEST(a_billion_values_take_sixty_probes) {
    int probes = 0;
    struct tuning tuning;
    ck_assert(tuning_bisect(&(struct tuner){place_among_many, &probes, 0, 999999999, NULL}, true,
                            &tuning));
    ck_assert(tuning.least == 123456789 && tuning.greatest == 987654321);
    ck_assert_int_le(probes, 60);
}
END_TEST

static bool guess_near(void *context, bool of_top, wide *value) {
    (void)context;
    *value = of_top ? 987654323 : 123456786;
    return true;
}

static bool guess_wrong(void *context, bool of_top, wide *value) {
    (void)context;
    *value = of_top ? -5 : WIDE_MAX;
    return true;
}

static int probes_with(bool (*guess)(void *context, bool of_top, wide *value)) {
    int probes = 0;
    struct tuning tuning;
    ck_assert(tuning_bisect(&(struct tuner){place_among_many, &probes, 0, 999999999, guess}, true,
                            &tuning));
    ck_assert(tuning.least == 123456789 && tuning.greatest == 987654321);
    return probes;
}

START_TEST(good_guesses_spare_probes_and_bad_ones_change_no_end) {
    ck_assert_int_le(probes_with(guess_near), 14);
    ck_assert_int_le(probes_with(guess_wrong), 120);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_end_is_right_or_not_proven);
    tcase_add_test(tests, a_scan_finds_the_first_hole);
    tcase_add_test(tests, a_billion_values_take_sixty_probes);
    tcase_add_test(tests, good_guesses_spare_probes_and_bad_ones_change_no_end);
}
