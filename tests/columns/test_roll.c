#include "columns/roll_text.h"
#include "support/harness.h"

/* The roll as it is written back, or "bad". */
static const char *rewritten(const char *cell) {
    struct diagnostic diagnostic;
    struct reading_row row = {.arena = test_arena(), .diagnostic = &diagnostic};
    struct rolled rolled;
    if (!roll_read(&row, COLUMN_DAMAGE, (struct item){.text = span_of(cell)}, '.', &rolled))
        return "bad";
    struct text text = {0};
    roll_write(&text, rolled, '.', true);
    const char *written = arena_string(test_arena(), text_span(&text));
    text_free(&text);
    return written;
}

static const char *const cases[][2] = {
    {"7.5", "7.5"},
    {"8-12", "8~12"},
    {"d6+2", "3~8"},
    {"3+2D6", "2d6+3"},
    {"1d8+1d6", "1d8+1d6"},
    {"2d6 + 1d4 - 1", "2d6+1d4-1"},
    {"d6+1+d6+0.5", "2d6+1.5"},
    {"2d6+5e-1", "2d6+0.5"},
    {"10-2d4", "2d4"},
    {"1d8-1d4+4", "1d8+1d4-1"},
    {"3d1+1d4", "4~7"},
    {"50d6+50d4", "50d6+50d4"},
    {"50d6+51d4", "bad"},
    {"1d500+1d501", "1d500+1d501"},
    {"1d501+1d501", "bad"},
    {"1d1000000+1d2", "bad"},
    {"1d8-1d4", "bad"},
    {"1d8+", "bad"},
    {"1d8++1d6", "bad"},
    {"1d8+0d6", "bad"},
    {"1d8*2", "bad"},
    {"1d6+1e15+1e15", "bad"},
};

START_TEST(rolls_read_and_write_back) {
    ck_assert_str_eq(rewritten(cases[_i][0]), cases[_i][1]);
    ck_assert_str_eq(rewritten(cases[_i][1]), cases[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, rolls_read_and_write_back, 0, sizeof cases / sizeof *cases);
}
