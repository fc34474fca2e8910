#include "solve/common/arithmetic.h"
#include "support/harness.h"
#include "support/random.h"

START_TEST(a_long_product_divides_back) {
    struct random random = {1};
    for (int i = 0; i < 2000; i++) {
        wide a = (wide)random_next(&random) * random_in(&random, 1, 1000000) + 1;
        wide b = (wide)random_next(&random) * random_in(&random, 1, 1000000) + 1;
        wide small = random_in(&random, 2, 1000);
        struct quotient back = scale(a * small, b, a);
        ck_assert(back.whole == b * small && back.exact);
        struct quotient below = scale(b, a * small - 1, a * small);
        ck_assert(below.whole == b - wide_div_up(b, a * small));
        ck_assert(below.exact == (b % (a * small) == 0));
    }
}
END_TEST

START_TEST(a_quotient_past_128_bits_saturates) {
    struct quotient quotient = scale(WIDE_MAX, 6, 3);
    ck_assert(quotient.whole == WIDE_MAX && !quotient.exact);
}
END_TEST

START_TEST(the_first_landing_is_that_of_walking) {
    struct random random = {2};
    for (int i = 0; i < 20000; i++) {
        int modulus = random_int(&random, 1, 200);
        int start = random_int(&random, -500, 500);
        int stride = random_int(&random, -500, 500);
        int width = random_int(&random, 0, 6);
        int steps = 0;
        while (steps < modulus && ((start + steps * stride) % modulus + modulus) % modulus > width)
            steps++;
        if (first_landing(start, stride, modulus, width) != (steps < modulus ? steps : WIDE_MAX))
            ck_abort_msg("%d + n * %d modulo %d within %d", start, stride, modulus, width);
    }
}
END_TEST

START_TEST(a_landing_can_be_very_many_short_steps_back) {
    wide steps = (wide)1 << 66;
    ck_assert(first_landing(3 * steps + 2, -3, 4 * steps, 2) == steps);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_long_product_divides_back);
    tcase_add_test(tests, a_quotient_past_128_bits_saturates);
    tcase_add_test(tests, the_first_landing_is_that_of_walking);
    tcase_add_test(tests, a_landing_can_be_very_many_short_steps_back);
}
