#include "cli/commands.h"

#include "base/words.h"
#include "batch/sink.h"

#define SHEETS "[COLUMN=VALUE]... [FILE]..."

enum {
    READS = GROUP_BASIC | GROUP_INPUT,
    SOLVES = READS | GROUP_SEARCH | GROUP_ROWS | GROUP_SHARD | GROUP_MARGINS,
    SWEEPS = GROUP_SWEEP | GROUP_BREAKPOINTS,
};

/* The command of each kind is made from the first, and follows it. */
static const struct command commands[] = {
    {"solve", SHEETS, "Solve each row by its kind", "gcsolve solve -o results.csv scenarios.csv",
     SOLVES, run_solve},
    {"sweep", "--vary COLUMN=VALUES " SHEETS, "Solve each row over a range or a grid of values",
     "gcsolve sweep kind=bounce damage=9,3,1 --vary hp=1..40 --breakpoints", SOLVES | SWEEPS,
     run_sweep},
    {"tune", "--vary NAME=RANGE " SHEETS, "Find the values that give each row its expected answer",
     "gcsolve tune kind=fight damage=40,150 cooldown=0,3 --vary hp=1..1e9 expected=8..12",
     READS | GROUP_SEARCH | GROUP_ROWS | GROUP_SHARD | GROUP_SWEEP, run_tune},
    {"usage", SHEETS, "Show how much each skill is cast, and what is lost without it",
     "gcsolve usage kind=fight --skills skills.csv enemies.csv",
     READS | GROUP_SEARCH | GROUP_ROWS | GROUP_SWEEP, run_usage},
    {"diff", "OLD NEW", "List the answers that differ between two result files",
     "gcsolve diff --fail-over 10% before.csv after.csv", GROUP_BASIC | GROUP_ROWS | GROUP_DIFF,
     run_diff},
    {"explain", SHEETS, "Show each row's plan step by step",
     "gcsolve explain kind=cooldown hp=2831 damage=1138,507,870 cooldown=7,6,9",
     READS | GROUP_SEARCH, run_explain},
    {"report", SHEETS, "Write one HTML page: findings, a heat map and timelines",
     "gcsolve report --skills skills.csv -o report.html enemies.csv",
     READS | GROUP_SEARCH | SWEEPS | GROUP_REPORT, run_report},
    {"verify", SHEETS, "Replay each row's plan, without any solver",
     "gcsolve solve scenarios.csv | gcsolve verify", READS | GROUP_ROWS | GROUP_SHARD, run_verify},
    {"check", SHEETS, "Show how a sheet is read and its bad rows, without solving",
     "gcsolve check scenarios.csv", READS, run_check},
    {"init", SHEETS, "Print a first --config file for a game's own tables",
     "gcsolve init -o game.conf --skills skills.csv enemies.csv", READS, run_init},
    {"judge", "mana|cooldown|bounce [FILE]", "Answer one problem in the online judge's format",
     "printf '3 95 5\\n1 3\\n5 10\\n10 35\\n' | gcsolve judge mana", GROUP_BASIC | GROUP_SEARCH,
     run_judge},
    {"example", "[KIND]", "Print a small sheet to start from", "gcsolve example fight > fight.csv",
     GROUP_BASIC, run_example},
};

bool command_at(int index, struct command *command) {
    if (index >= KIND_COUNT + (int)(sizeof commands / sizeof *commands))
        return false;
    *command = commands[index > KIND_COUNT ? index - KIND_COUNT : 0];
    if (index > 0 && index <= KIND_COUNT) {
        const struct kind_spec *kind = &kind_specs[index - 1];
        command->name = kind->name;
        command->summary = kind->question;
        command->example = kind->example;
    }
    return true;
}

bool command_find(const char *name, struct command *command) {
    for (int i = 0; command_at(i, command); i++)
        if (strcmp(name, command->name) == 0)
            return true;
    return false;
}

enum exit_status trouble(const struct diagnostic *diagnostic) {
    report_diagnostic(diagnostic);
    return EXIT_TROUBLE;
}

enum exit_status out_of_memory(void) {
    struct diagnostic diagnostic;
    fail_for_memory(&diagnostic);
    return trouble(&diagnostic);
}

enum exit_status print_and_free(const char *path, struct text *text) {
    struct output output;
    struct diagnostic diagnostic;
    bool printed = output_open(&output, path, &diagnostic) &&
                   output_write(&output, text, &diagnostic) && output_commit(&output, &diagnostic);
    output_close(&output);
    text_free(text);
    return printed ? EXIT_PROVEN : trouble(&diagnostic);
}

bool kind_from_argument(const char *name, enum kind *kind, struct diagnostic *diagnostic) {
    struct nearest nearest = {.typed = trim(span_of(name))};
    if (kind_find(nearest.typed, kind))
        return true;
    for (int i = 0; i < KIND_COUNT; i++)
        nearest_try(&nearest, kind_name((enum kind)i));
    if (nearest.word)
        return fail(diagnostic, "%s is not a kind; did you mean %s?", quote(nearest.typed).text,
                    nearest.word);
    return fail(diagnostic, "%s is not a kind; write %s", quote(nearest.typed).text,
                kind_list(0).text);
}
