#include "support/harness.h"

#include <stdlib.h>

static jmp_buf no_memory;
static struct arena keep = {.cap = WORK_MEMORY_CAP, .escape = &no_memory};
static struct arena scratch = {.cap = WORK_MEMORY_CAP, .escape = &no_memory};

struct arena *test_arena(void) {
    return &keep;
}

struct work test_work(int64_t effort) {
    struct work work = {.keep = &keep, .scratch = &scratch, .audits = true};
    budget_start(&work.budget, effort, 0);
    return work;
}

void test_reset(void) {
    arena_free(&keep);
    arena_free(&scratch);
    scratch.cap = WORK_MEMORY_CAP;
}

const char *test_string(struct span span) {
    char *string = ARENA_ZERO(&keep, char, span.length + 1);
    return span.length ? memcpy(string, span.bytes, span.length) : string;
}

static int run(const char *name) {
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 900); /* far above any test: it only ends a solver that loops */
    tcase_add_checked_fixture(tests, NULL, test_reset);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    if (setjmp(no_memory))
        abort();
    return run(argc > 0 ? argv[0] : "tests");
}
