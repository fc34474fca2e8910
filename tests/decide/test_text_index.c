#include "decide/text_index.h"
#include "support/harness.h"

START_TEST(texts_keep_their_numbers_and_records_as_it_grows) {
    struct text_index index = {.record_size = sizeof(int)};
    ck_assert_int_eq(text_index_find(&index, span_of("")), HASH_INDEX_NONE);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 1000; i++) {
            struct shown text = show_whole(i);
            ck_assert_int_eq(text_index_add(&index, span_of(text.text)), i);
            ck_assert(span_is(text_index_text(&index, i), text.text));
            int *count = text_index_record(&index, i);
            ck_assert_int_eq(*count, round);
            ++*count;
        }
    }
    ck_assert_int_eq(text_index_find(&index, span_of("999")), 999);
    ck_assert_int_eq(text_index_find(&index, span_of("1000")), HASH_INDEX_NONE);
    ck_assert_int_eq(text_index_add(&index, span_of("")), 1000);
    text_index_free(&index);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, texts_keep_their_numbers_and_records_as_it_grows);
}
