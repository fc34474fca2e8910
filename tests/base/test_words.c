#include "base/diagnostic.h"
#include "base/display.h"
#include "base/words.h"
#include "support/harness.h"

START_TEST(keys_ignore_case_width_and_spacing) {
    ck_assert_str_eq(test_string(word_key(test_arena(), span_of("Max_ Co-st"))), "maxcost");
    ck_assert_str_eq(test_string(word_key(test_arena(), span_of("ＨＰ\u00a0"))), "hp");
    /* macOS saves Hangul as separate letters. */
    ck_assert_str_eq(test_string(word_key(test_arena(), span_of("\u110e\u1166\u1105\u1167\u11a8"))),
                     "체력");
}
END_TEST

START_TEST(a_swap_is_one_typo) {
    ck_assert_int_eq(typo_distance(span_of("damgae"), span_of("damage")), 1);
    ck_assert_int_eq(typo_distance(span_of("damge"), span_of("Damage")), 1);
    ck_assert_int_eq(typo_distance(span_of(""), span_of("hp")), 2);
}
END_TEST

START_TEST(a_suffix_never_takes_another_name) {
    struct span names[] = {span_of("a"), span_of("a"), span_of("a #2"), span_of("a")};
    make_distinct(test_arena(), names, 4, " #");
    const char *wanted[] = {"a", "a #3", "a #2", "a #4"};
    for (int i = 0; i < 4; i++)
        ck_assert_str_eq(test_string(names[i]), wanted[i]);
}
END_TEST

START_TEST(shown_text_cannot_drive_a_terminal) {
    struct quoted quoted = quote((struct span){"a\033[0m\0\xff\xe2\x80\xae\n", 11});
    ck_assert_str_eq(quoted.text, "\"a\\x1b[0m\\x00\\xff\\u202e\\n\"");
    ck_assert_uint_eq(display_width(span_of("오우거e\u0301")), 7);
}
END_TEST

START_TEST(a_long_quote_is_cut) {
    char bytes[1000];
    memset(bytes, 'x', sizeof bytes);
    struct quoted quoted = quote((struct span){bytes, sizeof bytes});
    ck_assert_uint_eq(strlen(quoted.text), 62);
    ck_assert(span_ends(span_of(quoted.text), "x...\""));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, keys_ignore_case_width_and_spacing);
    tcase_add_test(tests, a_swap_is_one_typo);
    tcase_add_test(tests, a_suffix_never_takes_another_name);
    tcase_add_test(tests, shown_text_cannot_drive_a_terminal);
    tcase_add_test(tests, a_long_quote_is_cut);
}
