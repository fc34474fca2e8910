/* A diagnostic is sorted by what it is, whatever a file's name or a cell makes it say. */
#include "base/diagnostic_log.h"
#include "cli/cli.h"
#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const names[] = {"plain.csv", "x warning: y.csv", "x: reading y.csv"};

/* The page for a file with an alias, an unread column and nothing to warn of. */
static const char *page_for(const char *name) {
    static char page[1 << 16];
    char folder[] = "/tmp/gcsolve-test-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    FILE *file = fopen(name, "w");
    ck_assert(file &&
              fputs("kind,Health,damage,cooldown,colour\ncooldown,10,5,1,red\n", file) >= 0 &&
              fclose(file) == 0);
    char words[][32] = {"gcsolve", "report", "--quiet", "-o", "page", ""};
    (void)snprintf(words[5], sizeof words[5], "%s", name);
    char *arguments[] = {words[0], words[1], words[2], words[3], words[4], words[5], NULL};
    ck_assert_int_eq(cli_run(6, arguments), 0);
    file = fopen("page", "r");
    ck_assert_ptr_nonnull(file);
    page[fread(page, 1, sizeof page - 1, file)] = '\0';
    ck_assert_int_eq(fclose(file) + unlink("page") + unlink(name) + rmdir(folder), 0);
    return page;
}

START_TEST(a_file_name_moves_no_note) {
    const char *page = page_for(names[_i]);
    const char *columns = strstr(page, "<dt>Columns");
    const char *alias = strstr(page, " as hp");
    const char *notes = strstr(page, "<dt>Notes");
    const char *unread = strstr(page, " is not read");
    ck_assert_ptr_null(strstr(page, "<dt>Warnings"));
    ck_assert(columns && alias && notes && unread);
    ck_assert(columns < alias && alias < notes && notes < unread);
}
END_TEST

START_TEST(a_warning_is_told_once_and_counted) {
    struct diagnostics list = {0};
    for (int line = 2; line <= 4; line++) {
        diagnostic_start(&list, SEVERITY_WARNING, "a.csv", line);
        text_add(&list.text, "odd\n");
    }
    diagnostic_start(&list, SEVERITY_NOTE, NULL, 0);
    text_add(&list.text, "warning: odd\n");
    struct diagnostic_log log = {0};
    struct text shown = {0};
    diagnostic_log_add(&log, &list, &shown);
    diagnostics_free(&list);
    diagnostic_log_finish(&log, &shown);
    ck_assert_int_eq(log.warnings, 3);
    ck_assert_str_eq(arena_string(test_arena(), text_span(&shown)),
                     "gcsolve: a.csv:2: warning: odd\n"
                     "gcsolve: warning: odd\n"
                     "gcsolve: a.csv:2: the warning for this line applies 3 times in all\n");
    text_free(&shown);
    diagnostic_log_free(&log);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_file_name_moves_no_note, 0, sizeof names / sizeof *names);
    tcase_add_test(tests, a_warning_is_told_once_and_counted);
}
