/* Runs each fuzz target over its seeds, and over the inputs that once broke it. */
#include "fuzz/fuzz.h"
#include "support/harness.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

static void run_file(const struct fuzz_target *target, const char *path) {
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    ck_assert_uint_lt(length, sizeof bytes);
    fclose(file);
    fprintf(stderr, "%s\n", path); /* a broken promise aborts, so the log's last file is at fault */
    fuzz_run(target, (struct span){bytes, length});
}

START_TEST(corpus_keeps_the_promises) {
    const char *source = getenv("srcdir");
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/tests/fuzz/corpus/%s/*", source ? source : "..",
             fuzz_targets[_i].name);
    glob_t files;
    ck_assert_msg(glob(pattern, 0, NULL, &files) == 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < files.gl_pathc; i++)
        run_file(&fuzz_targets[_i], files.gl_pathv[i]);
    globfree(&files);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, corpus_keeps_the_promises, 0, FUZZ_TARGET_COUNT);
}
