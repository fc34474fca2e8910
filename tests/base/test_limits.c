/* The two limits on a row: the arena's cap and the work budget. */
#include "support/harness.h"

START_TEST(the_cap_counts_what_is_asked_for) {
    struct arena *arena = test_work(1).scratch;
    arena->cap = 1 << 20;
    struct arena_mark mark = arena_mark(arena);
    ck_assert_ptr_nonnull(ARENA_TRY(arena, char, 1 << 20));
    ck_assert_ptr_null(ARENA_TRY(arena, char, 1));
    ck_assert_ptr_null(ARENA_TRY(arena, wide, SIZE_MAX / 8));
    arena_release(arena, mark);
    ck_assert_ptr_nonnull(ARENA_TRY(arena, char, 1 << 20));
}
END_TEST

START_TEST(a_release_keeps_earlier_pieces) {
    int *kept = ARENA_ZERO(test_arena(), int, 3);
    kept[2] = 7;
    struct arena_mark mark = arena_mark(test_arena());
    for (int i = 0; i < 100; i++)
        ck_assert_uint_eq((uintptr_t)ARENA_ZERO(test_arena(), char, i * 999) % sizeof(wide), 0);
    arena_release(test_arena(), mark);
    ck_assert_int_eq(ARENA_ZERO(test_arena(), int, 3)[2] + kept[2], 7);
}
END_TEST

START_TEST(a_slice_ends_before_the_row) {
    struct budget budget;
    budget_start(&budget, 100, 0);
    int64_t outer = budget_open_slice(&budget, 10);
    ck_assert(budget_spend(&budget, 9));
    ck_assert(!budget_spend(&budget, 1));
    ck_assert(!budget_over(&budget));
    budget_close_slice(&budget, outer);
    budget_open_slice(&budget, 1000);
    ck_assert(budget_spend(&budget, 89));
    ck_assert(!budget_spend(&budget, 1));
    ck_assert(budget_over(&budget));
}
END_TEST

START_TEST(a_deadline_stops_endless_work) {
    struct budget budget;
    budget_start(&budget, INT64_MAX, 1000);
    while (budget_spend(&budget, 1000)) {
    }
    ck_assert(budget.timed_out);
    ck_assert(!budget_spend(&budget, 0));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_cap_counts_what_is_asked_for);
    tcase_add_test(tests, a_release_keeps_earlier_pieces);
    tcase_add_test(tests, a_slice_ends_before_the_row);
    tcase_add_test(tests, a_deadline_stops_endless_work);
}
