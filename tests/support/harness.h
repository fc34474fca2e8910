/* What every Check program shares. A test file defines add_tests, and gets its main from here. */
#ifndef GCSOLVE_TESTS_HARNESS_H
#define GCSOLVE_TESTS_HARNESS_H

#include "base/arena.h"
#include "base/decimal.h"
#include "base/text.h"
#include "solve/common/work.h"

#include <check.h>

void add_tests(TCase *tests);

/* An arena that is emptied after each test. */
struct arena *test_arena(void);

/* Fresh work of `effort` units, with test_arena as its `keep`. */
struct work test_work(int64_t effort);

/* Empties the arenas, for a test that loops over many cases. */
void test_reset(void);

/* A NUL-ended copy in test_arena. */
const char *test_string(struct span span);

#define assert_decimal(value, want) ck_assert_str_eq(test_string(span_of(show(value).text)), want)

#endif
