#include "columns/number.h"
#include "support/harness.h"

/* The value, with a final ~ if its rounding is to be reported; or the error. */
static const char *reading_of(const char *cell, char mark) {
    static const char *const errors[] = {[NUMBER_BAD] = "bad",
                                         [NUMBER_TOO_LARGE] = "large",
                                         [NUMBER_AMBIGUOUS] = "ambiguous",
                                         [NUMBER_DECIMAL_COMMA] = "comma"};
    struct number number;
    enum number_error error =
        number_read(number_normalise(test_arena(), span_of(cell)), mark, UNIT_NONE, &number);
    if (error != NUMBER_OK)
        return errors[error];
    char *text = ARENA_ZERO(test_arena(), char, DECIMAL_TEXT_SIZE + 1);
    text[decimal_format(text, number.value, '.')] = number.rounded ? '~' : '\0';
    return text;
}

static const struct {
    const char *cell;
    char mark;
    const char *reading;
} cases[] = {
    {"12.0", '.', "12"},
    {".5", '.', "0.5"},
    {"+5.", '.', "5"},
    {"−5", '.', "-5"},
    {"１２．５", '.', "12.5"},
    {"7E+04", '.', "70000"},
    {"1,5e-3", ',', "0.0015"},
    {"1.500E3", 0, "1500"},
    {"0e999999999999", '.', "0"},
    {"1,234,567.5", 0, "1234567.5"},
    {"1.234.567,5", 0, "1234567.5"},
    {"1'234’567", 0, "1234567"},
    {"1\u00a0234,5", ',', "1234.5"},
    {"70 000", '.', "70000"},
    {"1.500", '.', "1.5"},
    {"1.500", ',', "1500"},
    {"1.500", 0, "ambiguous"},
    {"1,500", 0, "ambiguous"},
    {"0.125", ',', "0.125"},
    {"1234,567", 0, "1234.567"},
    {"0,35", '.', "comma"},
    {"350ms", '.', "0.35"},
    {"6초", '.', "6"},
    {"1.5 min", '.', "90"},
    {"1 min 30 sec", '.', "90"},
    {"2min0,5s", ',', "120.5"},
    {"1 min 90 s", '.', "bad"},
    {"(20)", '.', "20"},
    {"[ 2.5 ]", '.', "2.5"},
    {"(25%)", '.', "-0.25"},
    {"(12,5%)", ',', "-0.125"},
    {"[25%]", '.', "0.25"},
    {"[120,250]", '.', "bad"},
    {"((1))", '.', "bad"},
    {"-12.5 %", '.', "-0.125"},
    {"0.30000000000000004", '.', "0.3"},
    {"2.9999999999999996", '.', "3"},
    {"5.551115123125783e-17", '.', "0"},
    {"0.333333333333333", '.', "0.333333~"},
    {"0.0000005", '.', "0.000001~"},
    {"1e-7", '.', "0~"},
    {"999999999999999.999999", '.', "999999999999999.999999"},
    {"1e30", '.', "1000000000000000000000000000000"},
    {"1.1e30", '.', "large"},
    {"1e400", '.', "large"},
    {"12,34,567", '.', "bad"},
    {"1.2.3", '.', "bad"},
    {"1e", '.', "bad"},
    {".", '.', "bad"},
    {"0x10", '.', "bad"},
    {"12k", '.', "bad"},
    {"nan", '.', "bad"},
    {"--1", '.', "bad"},
};

START_TEST(numbers_read_as_people_write_them) {
    ck_assert_str_eq(reading_of(cases[_i].cell, cases[_i].mark), cases[_i].reading);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, numbers_read_as_people_write_them, 0, sizeof cases / sizeof *cases);
}
