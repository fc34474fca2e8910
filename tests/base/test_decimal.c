#include "support/harness.h"

START_TEST(decimals_print_plainly) {
    assert_decimal(0, "0");
    assert_decimal(12 * DECIMAL_ONE, "12");
    assert_decimal(7450000, "7.45");
    assert_decimal(-1, "-0.000001");
    assert_decimal(DECIMAL_TOTAL_MAX - 1, "999999999999999999999999999999.999999");
    assert_decimal(-WIDE_MAX, "-170141183460469231731687303715884.105727");
}
END_TEST

START_TEST(arithmetic_saturates) {
    ck_assert(wide_add(WIDE_MAX, 1) == WIDE_MAX);
    ck_assert(wide_mul(DECIMAL_VALUE_MAX, DECIMAL_VALUE_MAX) == WIDE_MAX);
    ck_assert(wide_mul(DECIMAL_VALUE_MAX, -DECIMAL_VALUE_MAX) == -WIDE_MAX);
    ck_assert(wide_mul(INT64_MAX, INT64_MAX) == (wide)INT64_MAX * INT64_MAX);
    ck_assert(wide_div_up(DECIMAL_TOTAL_MAX + 1, DECIMAL_TOTAL_MAX) == 2);
    ck_assert(wide_div_up(-5, 2) == 0);
    ck_assert(wide_gcd(6 * DECIMAL_VALUE_MAX, 4 * DECIMAL_VALUE_MAX) == 2 * DECIMAL_VALUE_MAX);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, decimals_print_plainly);
    tcase_add_test(tests, arithmetic_saturates);
}
