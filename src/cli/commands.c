#include "cli/commands.h"

#include "base/words.h"
#include "batch/sink.h"

#define SHEETS "[COLUMN=VALUE]... [FILE]..."

enum {
    READS = GROUP_BASIC | GROUP_INPUT,
    SOLVES = READS | GROUP_SEARCH | GROUP_ROWS | GROUP_MARGINS,
};

const struct command commands[] = {
    {"solve", SHEETS, "Solve each row by its kind", "gcsolve solve -o results.csv scenarios.csv",
     SOLVES, run_solve},
    {"mana", SHEETS, "Least cost to kill, when each repeat of a skill costs more",
     "gcsolve mana hp=95 damage=3,10,35 cost=1,5,10 step=5", SOLVES, run_solve},
    {"cooldown", SHEETS, "Least time to kill, with skills that must recharge",
     "gcsolve cooldown hp=2831 damage=1138,507,870 cooldown=7,6,9", SOLVES, run_solve},
    {"bounce", SHEETS, "Fewest attacks to kill a group, when an attack jumps between targets",
     "gcsolve bounce hp=12,10,4 damage=9,3,1", SOLVES, run_solve},
    {"fight", SHEETS, "Least time to kill, with cooldowns, costs, a mana pool and chains",
     "gcsolve fight hp=60,45 damage=8,30:15 cost=0,20 cooldown=0,4 mana=45", SOLVES, run_solve},
    {"burst", SHEETS, "Most damage in a fixed time, under the rules of fight",
     "gcsolve burst time=10 damage=40,150 cost=0,30 cooldown=0,3 mana=90", SOLVES, run_solve},
    {"sweep", "--vary COLUMN=VALUES " SHEETS, "Solve each row over a range or a grid of values",
     "gcsolve sweep kind=bounce damage=9,3,1 --vary hp=1..40 --breakpoints", SOLVES | GROUP_SWEEP,
     run_sweep},
    {"explain", SHEETS, "Show each row's plan step by step",
     "gcsolve explain kind=cooldown hp=2831 damage=1138,507,870 cooldown=7,6,9",
     READS | GROUP_SEARCH, run_explain},
    {"report", SHEETS, "Write one HTML page: a heat map, timelines and breakpoints",
     "gcsolve report --skills skills.csv -o report.html enemies.csv",
     READS | GROUP_SEARCH | GROUP_SWEEP, run_report},
    {"verify", SHEETS, "Replay each row's plan, without any solver",
     "gcsolve solve scenarios.csv | gcsolve verify", READS | GROUP_ROWS, run_verify},
    {"check", SHEETS, "Show how a sheet is read and its bad rows, without solving",
     "gcsolve check scenarios.csv", READS, run_check},
    {"judge", "mana|cooldown|bounce [FILE]", "Answer one problem in the online judge's format",
     "printf '3 95 5\\n1 3\\n5 10\\n10 35\\n' | gcsolve judge mana", GROUP_BASIC | GROUP_SEARCH,
     run_judge},
    {"example", "[KIND]", "Print a small sheet to start from", "gcsolve example fight > fight.csv",
     GROUP_BASIC, run_example},
    {0},
};

enum exit_status trouble(const struct problem *problem) {
    report_problem(problem);
    return EXIT_TROUBLE;
}

enum exit_status out_of_memory(void) {
    struct problem problem;
    fail_for_memory(&problem);
    return trouble(&problem);
}

enum exit_status print_and_free(const char *path, struct text *text) {
    struct output output;
    struct problem problem;
    bool printed = output_open(&output, path, &problem) && output_write(&output, text, &problem) &&
                   output_commit(&output, &problem);
    output_close(&output);
    text_free(text);
    return printed ? EXIT_PROVEN : trouble(&problem);
}

bool kind_from_argument(const char *name, enum kind *kind, struct problem *problem) {
    struct nearest nearest = {.typed = trim(span_of(name))};
    if (kind_find(nearest.typed, kind))
        return true;
    for (int i = 0; i < KIND_COUNT; i++)
        nearest_try(&nearest, kind_name((enum kind)i));
    if (nearest.word)
        return fail(problem, "%s is not a kind; did you mean %s?", quote(nearest.typed).text,
                    nearest.word);
    return fail(problem, "%s is not a kind; write %s", quote(nearest.typed).text,
                column_specs[COLUMN_KIND].help);
}
