/* Every row that a command writes solves to the answer beside it when it is read again, whatever
 * settings, --vary and --let made of it, and however the sheet is written. */
#include "cli/cli.h"
#include "rules/column.h"
#include "support/harness.h"
#include "support/random.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SEEDS = 6, CASES_PER_SEED = 150, WORDS_MAX = 64, VALUES = 4 };

/* Valid values for each column, which mostly suit each other too. */
static const struct sample {
    enum column column;
    const char *values[VALUES];
} samples[] = {
    {COLUMN_HP, {"12", "20.5", "17", "9.125"}},
    {COLUMN_DAMAGE, {"4", "5", "7", "3"}},
    {COLUMN_COST, {"1", "2.5", "0", "1.125"}},
    {COLUMN_STEP, {"1", "0.5", "0", "2"}},
    {COLUMN_MAX_COST, {"6", "7.5", "any", "9"}},
    {COLUMN_USES, {"3", "5", "any", "2"}},
    {COLUMN_OVERKILL, {"any", "3", "1.5", "0"}},
    {COLUMN_COOLDOWN, {"2", "1.5", "3", "1.125"}},
    {COLUMN_CAST, {"1", "0.5", "2", "1.5"}},
    {COLUMN_MANA, {"20", "12.5", "any", "15"}},
    {COLUMN_TIME, {"4", "5.5", "3", "6"}},
    {COLUMN_ARMOR, {"1", "0.5", "0", "2"}},
    {COLUMN_RESIST, {"25%", "0.125", "0", "-50%"}},
    {COLUMN_CHIP, {"1", "0.5", "0", "2"}},
    {COLUMN_GCD, {"1.5", "1", "0", "0.5"}},
    {COLUMN_CHARGES, {"1", "2", "3", "2"}},
    {COLUMN_GROUP, {"a", "b", "c", "d"}},
    {COLUMN_GAIN, {"1", "0", "2.5", "0"}},
    {COLUMN_DOT, {"1", "0", "1.5", "0"}},
    {COLUMN_TICK, {"1", "0.5", "2", "1.5"}},
    {COLUMN_BUFF, {"0", "50%", "0.25", "0"}},
    {COLUMN_DURATION, {"2", "3", "2.5", "4"}},
    {COLUMN_BOOSTS, {"s1", "all", "s1+auto", "auto"}},
    {COLUMN_BELOW, {"100%", "50%", "0.75", "1"}},
    {COLUMN_REGEN, {"1", "0.5", "0", "2"}},
    {COLUMN_REGEN_TICK, {"1", "0.5", "2", "1.5"}},
    {COLUMN_AUTO, {"1", "0", "1.5", "2"}},
    {COLUMN_SWING, {"1", "2", "1.5", "3"}},
    {COLUMN_MIN_DAMAGE, {"2", "3", "4", "5"}},
    {COLUMN_MAX_DAMAGE, {"8", "9", "10", "11"}},
    {COLUMN_ACCURACY, {"90%", "0.75", "1", "62.5%"}},
    {COLUMN_CRIT, {"10%", "0.25", "0", "0.33333333"}},
    {COLUMN_CRIT_DAMAGE, {"2", "1.5", "175%", "3"}},
};
enum { SAMPLE_COUNT = sizeof samples / sizeof *samples };

struct draft {
    struct random *random;
    enum kind kind;
    int skills, targets;
    char separator, mark;
    bool has_ends; /* min_damage or max_damage may be given, and so no dice */
    struct text header, row, options;
};

static bool one_in(struct draft *draft, int count) {
    return random_int(draft->random, 1, count) == 1;
}

static int length_of(const struct draft *draft, enum column column) {
    enum extent extent = column_specs[column].extent;
    return extent == PER_SKILL ? draft->skills : extent == PER_TARGET ? draft->targets : 1;
}

static const char *any_value(struct draft *draft, const struct sample *sample) {
    return sample->values[random_int(draft->random, 0, VALUES - 1)];
}

static const char *any_item(struct draft *draft, const struct sample *sample) {
    static const char *const rolls[] = {"3-6",   "2d4",   "2d3+1.5", "2.5-4.5",
                                        "1d6+2", "3d4-1", "1d4+1d6"};
    if (sample->column != COLUMN_DAMAGE || one_in(draft, 2))
        return any_value(draft, sample);
    if (kind_reads(draft->kind, RULE_CHANCE) && !draft->has_ends)
        return rolls[random_int(draft->random, 0, sizeof rolls / sizeof *rolls - 1)];
    return kind_specs[draft->kind].chains == CHAINS_PER_SKILL ? "6.5>2" : "6";
}

/* Under a header in milliseconds, the samples get a unit of their own. */
static void add_item(struct draft *draft, const struct sample *sample, bool in_ms) {
    for (const char *at = any_item(draft, sample); *at; at++)
        text_add_char(&draft->row, (char)(*at == '.' ? draft->mark : *at));
    text_add(&draft->row, in_ms ? "s" : "");
}

static void add_column(struct draft *draft, const struct sample *sample, bool required) {
    enum column column = sample->column;
    int length = length_of(draft, column);
    bool numbered = column_specs[column].extent != PER_ROW && one_in(draft, 5);
    bool in_ms = column_specs[column].measure == MEASURE_SECONDS && one_in(draft, 3);
    bool in_percent = column == COLUMN_RESIST && one_in(draft, 3);
    if (!numbered && column != COLUMN_DAMAGE && column != COLUMN_HP && one_in(draft, 3))
        length = 1;
    for (int i = 0; i < length; i++) {
        if (i == 0 || numbered) {
            text_printf(&draft->header, "%c%s%s%s", draft->separator, column_name(column),
                        numbered ? show_whole(i + 1).text : "",
                        in_ms        ? " (ms)"
                        : in_percent ? " (%)"
                                     : "");
        }
        text_add_char(&draft->row, (char)(i == 0 || numbered ? draft->separator : '|'));
        if (required || !one_in(draft, 4))
            add_item(draft, sample, in_ms);
    }
}

static void add_setting(struct draft *draft, const struct sample *sample) {
    text_printf(&draft->options, " %s=", column_name(sample->column));
    for (int i = 0; i < length_of(draft, sample->column); i++)
        text_printf(&draft->options, "%s%s", i > 0 ? "," : "", any_item(draft, sample));
}

static bool is_used(const struct draft *draft, enum column column) {
    return column_is_read(column, draft->kind) &&
           (draft->has_ends || (column != COLUMN_MIN_DAMAGE && column != COLUMN_MAX_DAMAGE));
}

static const struct sample *any_numeric(struct draft *draft) {
    const struct sample *sample;
    do
        sample = &samples[one_in(draft, 5) ? 1 : random_int(draft->random, 0, SAMPLE_COUNT - 1)];
    while (!is_used(draft, sample->column) || !column_is_numeric(sample->column));
    return sample;
}

static void add_axis(struct draft *draft) {
    const struct sample *sample = any_numeric(draft);
    text_printf(&draft->options, " --vary %s", column_name(sample->column));
    if (column_specs[sample->column].extent != PER_ROW && !one_in(draft, 3))
        text_printf(&draft->options, "[%d]",
                    random_int(draft->random, 1, length_of(draft, sample->column)));
    text_printf(&draft->options, "=%s,%s", any_value(draft, sample), any_value(draft, sample));
}

static void add_formula(struct draft *draft) {
    static const char *const endings[] = {"", "*1", "*2", "*2/3", "+1"};
    enum column column = any_numeric(draft)->column;
    text_printf(&draft->options, " --let %s=%s%s", column_name(column), column_name(column),
                endings[random_int(draft->random, 0, sizeof endings / sizeof *endings - 1)]);
}

static void add_columns(struct draft *draft) {
    for (const struct sample *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
        enum column column = sample->column;
        bool required = column_is_required(column, draft->kind) || column == COLUMN_DAMAGE ||
                        column == COLUMN_DURATION;
        if (!is_used(draft, column) || (!required && !one_in(draft, 3)))
            continue;
        bool is_set = one_in(draft, 4);
        if (is_set)
            add_setting(draft, sample);
        if (!is_set || !one_in(draft, 3))
            add_column(draft, sample, required);
    }
}

/* Writes in.csv, and returns the command that reads it. */
static const char *make_case(struct random *random) {
    static const char dialects[][2] = {
        {',', '.'}, {';', ','}, {';', '.'}, {'\t', '.'}, {'\t', ','}};
    const char *dialect = dialects[random_int(random, 0, sizeof dialects / sizeof *dialects - 1)];
    struct draft draft = {random, (enum kind)random_int(random, 0, KIND_COUNT - 1),
                          .separator = dialect[0], .mark = dialect[1]};
    draft.skills = random_int(random, 1, 3);
    draft.targets = kind_has_groups(draft.kind) ? random_int(random, 1, 2) : 1;
    draft.has_ends = one_in(&draft, 2);
    int axes = random_int(random, 0, 2);
    text_add(&draft.options, axes > 0 ? "sweep in.csv" : "solve in.csv");
    text_add(&draft.header, "kind");
    text_add(&draft.row, kind_name(draft.kind));
    add_columns(&draft);
    for (int i = 0; i < axes; i++)
        add_axis(&draft);
    text_add(&draft.options, axes > 0 && one_in(&draft, 4) ? " --breakpoints" : "");
    while (one_in(&draft, 3))
        add_formula(&draft);
    FILE *file = fopen("in.csv", "w");
    ck_assert(file &&
              fprintf(file, "%s\n%s\n", test_string(text_span(&draft.header)),
                      test_string(text_span(&draft.row))) > 0 &&
              fclose(file) == 0);
    const char *command = test_string(text_span(&draft.options));
    text_free(&draft.header);
    text_free(&draft.row);
    text_free(&draft.options);
    return command;
}

/* The output is redirected, since -o waits for the disk. */
static int run(const char *command, const char *options, const char *output) {
    enum { SIZE = 2000 };
    char *words = ARENA_NEW(test_arena(), char, SIZE);
    char *argv[WORDS_MAX] = {0};
    int argc = 0;
    ck_assert_int_lt(snprintf(words, SIZE, "gcsolve %s -q -j1 --effort 0.01 %s", command, options),
                     SIZE);
    for (char *word; argc < WORDS_MAX - 1 && (word = strsep(&words, " ")) != NULL;)
        argv[argc++] = word;
    int file = open(output, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ck_assert(file >= 0 && dup2(file, STDOUT_FILENO) >= 0 && close(file) == 0);
    return cli_run(argc, argv);
}

static char *file_text(const char *path) {
    enum { SIZE = 1 << 12 };
    char *text = ARENA_ZERO(test_arena(), char, SIZE);
    int fd = open(path, O_RDONLY);
    ck_assert(fd >= 0 && read(fd, text, SIZE - 1) >= 0 && close(fd) == 0);
    return text;
}

/* Returns how many rows had an answer to compare. */
static int check_case(struct random *random) {
    static const char *const outputs[] = {"out.csv", "out.csv", "out.tsv", "out.xlsx"};
    static const char answers[] = "--columns status,answer -f jsonl";
    const char *command = make_case(random);
    const char *output = outputs[random_int(random, 0, sizeof outputs / sizeof *outputs - 1)];
    char format[sizeof "-f xlsx"];
    snprintf(format, sizeof format, "-f %s", output + strlen("out."));
    char again[sizeof "solve out.xlsx"];
    snprintf(again, sizeof again, "solve %s", output);
    if (run(command, answers, "first") == 2)
        return 0;
    ck_assert_msg(run(command, format, output) != 2 && run(again, answers, "second") != 2,
                  "%s -o %s cannot be read again:\n%s", command, output, file_text("in.csv"));
    char *first = file_text("first");
    char *second = file_text("second");
    int compared = 0;
    for (const char *want; (want = strsep(&first, "\n")) != NULL;) {
        const char *got = strsep(&second, "\n");
        if (!strstr(want, "optimal") && !strstr(want, "infeasible"))
            continue;
        ck_assert_msg(got && strcmp(want, got) == 0, "%s -o %s gives %s, and then %s:\n%s", command,
                      output, want, got ? got : "no row", file_text("in.csv"));
        compared++;
    }
    ck_assert_int_eq(unlink("second") + unlink(output), 0);
    return compared;
}

START_TEST(written_rows_solve_to_their_own_answers) {
    char folder[] = "/tmp/gcsolve-test-XXXXXX";
    int out = dup(STDOUT_FILENO);
    int errors = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    ck_assert(mkdtemp(folder) && chdir(folder) == 0 && dup2(nowhere, STDERR_FILENO) >= 0);
    struct random random = {(uint64_t)_i};
    int compared = 0;
    for (int i = 0; i < CASES_PER_SEED; i++) {
        compared += check_case(&random);
        test_reset();
    }
    dup2(out, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    ck_assert_int_gt(compared, CASES_PER_SEED);
    ck_assert_int_eq(unlink("in.csv") + unlink("first") + rmdir(folder), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, written_rows_solve_to_their_own_answers, 0, SEEDS);
}
