#include "decide/change.h"
#include "support/harness.h"

static struct finding within(int answer, int bound) {
    return (struct finding){answer * DECIMAL_ONE, bound * DECIMAL_ONE,
                            .status = answer == bound ? STATUS_OPTIMAL : STATUS_FEASIBLE};
}

static struct finding proven(int answer) {
    return within(answer, answer);
}

static enum difference direction(struct finding old, struct finding new) {
    return change_direction(&old, &new);
}

static bool exceeds(struct finding old, struct finding new, int percent) {
    return change_exceeds(&old, &new, percent * DECIMAL_ONE);
}

static const struct finding infeasible = {.status = STATUS_INFEASIBLE};
static const struct finding unknown = {.status = STATUS_UNKNOWN};
static const struct finding error = {.status = STATUS_ERROR};

START_TEST(only_ranges_that_are_apart_go_up_or_down) {
    ck_assert_int_eq(direction(within(100, 97), within(100, 97)), DIFFERENCE_SAME);
    ck_assert_int_eq(direction(within(100, 97), proven(100)), DIFFERENCE_UNSURE);
    ck_assert_int_eq(direction(within(100, 97), proven(101)), DIFFERENCE_UP);
    ck_assert_int_eq(direction(within(97, 100), within(90, 96)), DIFFERENCE_DOWN);
    ck_assert_int_eq(direction(within(97, 100), infeasible), DIFFERENCE_UP);
    ck_assert_int_eq(direction(unknown, infeasible), DIFFERENCE_UNSURE);
    ck_assert_int_eq(direction(proven(0), error), DIFFERENCE_UNSURE);
    ck_assert_int_eq(direction(error, error), DIFFERENCE_SAME);
}
END_TEST

START_TEST(a_guard_fails_only_on_a_proven_excess) {
    ck_assert(!exceeds(proven(30), proven(33), 10));
    ck_assert(!exceeds(proven(30), proven(27), 10));
    ck_assert(exceeds(proven(1000000000), proven(1100000001), 10));
    ck_assert(!exceeds(within(100, 90), within(130, 110), 10));
    ck_assert(exceeds(within(100, 90), within(130, 111), 10));
    ck_assert(exceeds(proven(0), proven(1), 1000));
    ck_assert(exceeds(infeasible, proven(1), 1000));
    ck_assert(!exceeds(proven(1), error, 0));
}
END_TEST

START_TEST(percentages_are_exact_at_any_size) {
    char room[DECIMAL_TEXT_SIZE];
    ck_assert(percent_of(1, 3) == 33333333);
    ck_assert(percent_of(DECIMAL_TOTAL_MAX / 8, DECIMAL_TOTAL_MAX) == 12500000);
    ck_assert(percent_of(WIDE_MAX, WIDE_MAX) == 100000000);
    ck_assert(span_is(percent_cell(room, -12350000, ','), "-12,4"));
    ck_assert(span_is(percent_cell(room, -49999, '.'), "0"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, only_ranges_that_are_apart_go_up_or_down);
    tcase_add_test(tests, a_guard_fails_only_on_a_proven_excess);
    tcase_add_test(tests, percentages_are_exact_at_any_size);
}
