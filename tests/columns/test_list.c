#include "columns/list.h"
#include "support/harness.h"

static const struct {
    const char *cell;
    struct {
        char mark;
        enum commas commas;
    } style;
    struct shape shape;
    const char *items; /* each in brackets; or the failure */
} cases[] = {
    {"3| 10 ||35", {'.', COMMAS_DOUBTFUL}, {0, false}, "[3][10][][35]"},
    {"(9; 3)", {'.', COMMAS_DOUBTFUL}, {0, false}, "[9][3]"},
    {"9 > 3 12", {'.', COMMAS_DOUBTFUL}, {0, false}, "[9 > 3][12]"},
    {"1,000, 2,000", {'.', COMMAS_DOUBTFUL}, {0, false}, "[1,000][2,000]"},
    {"0,35 0,45", {',', COMMAS_DOUBTFUL}, {0, false}, "[0,35][0,45]"},
    {"70,000", {'.', COMMAS_LIST}, {0, false}, "[70,000]"},
    {"100,200", {'.', COMMAS_LIST}, {0, false}, "ambiguous"},
    {"100,200", {'.', COMMAS_LIST}, {1, false}, "[100,200]"},
    {"100,200", {'.', COMMAS_LIST}, {2, false}, "[100][200]"},
    {"1,500", {'.', COMMAS_LIST}, {2, true}, "ambiguous"},
    {"1,500", {'.', COMMAS_LIST}, {3, true}, "[1,500]"},
    {"100,200", {'.', COMMAS_ALWAYS}, {1, false}, "[100][200]"},
    {"3,5", {'.', COMMAS_DOUBTFUL}, {0, false}, "ambiguous"},
    {"3,5", {'.', COMMAS_LIST}, {0, false}, "[3][5]"},
    {"3,5", {',', COMMAS_DECIMAL}, {0, false}, "[3,5]"},
    {"[120,250]", {'.', COMMAS_GROUP}, {1, false}, "[120][250]"},
    {"[1,5]", {',', COMMAS_DECIMAL}, {0, false}, "ambiguous"},
    {"[1,5]", {',', COMMAS_DECIMAL}, {1, false}, "[1,5]"},
    {"[0,35]", {'.', COMMAS_DOUBTFUL}, {2, true}, "[0][35]"},
    {"(20)", {'.', COMMAS_DOUBTFUL}, {0, false}, "[20]"},
    {"(25%)", {'.', COMMAS_DOUBTFUL}, {0, false}, "[(25%)]"},
    {"(10%,20%)", {'.', COMMAS_DOUBTFUL}, {0, false}, "[10%][20%]"},
    {"10,25,100", {'.', COMMAS_GROUP}, {0, false}, "[10][25][100]"},
    {"1 min 30 s", {'.', COMMAS_DOUBTFUL}, {3, true}, "[1 min 30 s]"},
    {"1 min 30 s", {'.', COMMAS_DOUBTFUL}, {2, true}, "ambiguous"},
    {"10 - 20", {'.', COMMAS_DOUBTFUL}, {0, false}, "[10 - 20]"},
    {"10 - 20", {'.', COMMAS_DOUBTFUL}, {3, true}, "[10][-][20]"},
    {"12/10/4", {'.', COMMAS_DOUBTFUL}, {0, false}, "[12][10][4]"},
    {"12/10/04", {'.', COMMAS_DOUBTFUL}, {0, false}, "failed"},
    {"2001-09-03", {'.', COMMAS_DOUBTFUL}, {0, false}, "failed"},
    {"9:03:01", {'.', COMMAS_DOUBTFUL}, {0, false}, "failed"},
    {"9월 3일", {'.', COMMAS_DOUBTFUL}, {0, false}, "failed"},
};

START_TEST(a_cell_is_split_only_where_it_has_one_reading) {
    struct list list;
    struct diagnostic diagnostic;
    struct text items = {0};
    enum splitting splitting = list_split(
        test_arena(), span_of(cases[_i].cell),
        (struct notation){.mark = cases[_i].style.mark, .commas = cases[_i].style.commas},
        cases[_i].shape, &list, &diagnostic);
    if (splitting != SPLIT_OK)
        text_add(&items, splitting == SPLIT_AMBIGUOUS ? "ambiguous" : "failed");
    for (int i = 0; splitting == SPLIT_OK && i < list.count; i++)
        text_printf(&items, "[%s]", test_string(list.items[i].text));
    ck_assert_str_eq(test_string(text_span(&items)), cases[_i].items);
    text_free(&items);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_cell_is_split_only_where_it_has_one_reading, 0,
                        sizeof cases / sizeof *cases);
}
