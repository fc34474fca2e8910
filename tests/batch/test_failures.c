/* Makes each allocation and each write of a run fail in turn. The run must then either end with
 * exit status 2 and leave the old output file alone, or write all that it would have. */
#include "cli/cli.h"
#include "support/harness.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The calls that may still succeed; below 0, all do. */
static atomic_int countdown = -1;
static atomic_bool keeps_failing;

static bool fails(int error) {
    int left = countdown;
    while (left > 0 && !atomic_compare_exchange_weak(&countdown, &left, left - 1)) {
    }
    if (left != 0)
        return false;
    countdown = keeps_failing ? 0 : -1;
    errno = error;
    return true;
}

/* The linker's --wrap sends the program's calls to these. */
#define WRAP(type, name, error, failure, parameters, arguments)                                    \
    type real_##name parameters __asm__("__real_" #name);                                          \
    type wrap_##name parameters __asm__("__wrap_" #name);                                          \
    type wrap_##name parameters {                                                                  \
        return fails(error) ? (failure) : real_##name arguments;                                   \
    }

// clang-format off
WRAP(void *, malloc, ENOMEM, NULL, (size_t size), (size))
WRAP(void *, calloc, ENOMEM, NULL, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, ENOMEM, NULL, (void *old, size_t size), (old, size))
WRAP(ssize_t, write, ENOSPC, -1, (int fd, const void *bytes, size_t size), (fd, bytes, size))
WRAP(int, fsync, EIO, -1, (int fd), (fd))
WRAP(int, rename, EIO, -1, (const char *from, const char *to), (from, to))
// clang-format on

static void put_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static const char *file_text(const char *path) {
    enum { SIZE = 1 << 18 };
    char *text = ARENA_ZERO(test_arena(), char, SIZE);
    int fd = open(path, O_RDONLY);
    ck_assert(fd >= 0 && read(fd, text, SIZE - 1) >= 0 && close(fd) == 0);
    return text;
}

static int files_here(void) {
    DIR *folder = opendir(".");
    ck_assert_ptr_nonnull(folder);
    int count = -2;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

/* The exit status; or -1 if the run made fewer calls than `successes`. */
static int run(const char *command, int successes) {
    char *argv[16] = {0};
    int argc = 0;
    char *words = ARENA_COPY(test_arena(), char, command, strlen(command) + 1);
    for (char *word; (word = strsep(&words, " ")) != NULL;)
        argv[argc++] = word;
    put_file("out", "old");
    countdown = successes;
    int status = cli_run(argc, argv);
    return atomic_exchange(&countdown, -1) > 0 ? -1 : status;
}

static const char *const commands[] = {
    "gcsolve bounce -j1 -o out enemies.csv",
    "gcsolve bounce -j2 -o out -f table enemies.csv enemies.csv",
    "gcsolve fight -j1 -o out -f markdown --skills skills.csv enemies.csv",
    "gcsolve sweep -j1 -o out kind=bounce --vary hp=1..30 --breakpoints",
    "gcsolve verify -j1 -o out kind=bounce plan=t1 enemies.csv",
    "gcsolve explain -j1 -o out kind=bounce enemies.csv",
    "gcsolve report -j1 -o out kind=bounce enemies.csv",
    "gcsolve judge -o out bounce problem.txt",
};

static void fail_each_call(const char *command) {
    int usual = run(command, -1);
    const char *whole = file_text("out");
    ck_assert_int_le(usual, 1);
    int stopped = 0;
    for (int successes = 0, status; (status = run(command, successes)) >= 0; successes++) {
        struct arena_mark mark = arena_mark(test_arena());
        ck_assert_int_eq(files_here(), 4);
        /* A search that is refused a table goes on without it, and may not reach its proof. */
        const char *written = file_text("out");
        bool settled_for_less =
            strstr(written, "not proven") || (status == 3 && strcmp(written, "old") == 0);
        ck_assert_msg(settled_for_less ||
                          (status == 2 ? strcmp(written, "old") == 0
                                       : status == usual && strcmp(written, whole) == 0),
                      "call %d of %s: status %d", successes, command, status);
        stopped += status == 2;
        arena_release(test_arena(), mark);
    }
    ck_assert_int_gt(stopped, 5);
}

START_TEST(a_failure_loses_nothing) {
    char folder[] = "/tmp/gcsolve-test-XXXXXX";
    int errors = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    ck_assert(mkdtemp(folder) && chdir(folder) == 0 && dup2(nowhere, STDERR_FILENO) >= 0);
    put_file("enemies.csv", "title\nname;Health\n\"=G\xe9\x61nt\";18\nbad;x\nwide;9;9\n");
    put_file("skills.csv", "kit,name,damage\na,jab,5\nb,kick,9\n");
    put_file("problem.txt", "1 18");
    keeps_failing = _i % 2;
    fail_each_call(commands[_i / 2]);
    dup2(errors, STDERR_FILENO);
    ck_assert(
        unlink("enemies.csv") + unlink("skills.csv") + unlink("problem.txt") + unlink("out") == 0);
    ck_assert_int_eq(rmdir(folder), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_failure_loses_nothing, 0, 2 * sizeof commands / sizeof *commands);
}
