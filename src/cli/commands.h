/* The table of commands. */
#ifndef GCSOLVE_CLI_COMMANDS_H
#define GCSOLVE_CLI_COMMANDS_H

#include "batch/batch.h"

/* Groups of options. A command takes those of its groups. */
enum option_group {
    GROUP_BASIC = 1 << 0,
    GROUP_INPUT = 1 << 1,  /* it reads scenarios, and so takes settings */
    GROUP_SEARCH = 1 << 2, /* it solves */
    GROUP_ROWS = 1 << 3,   /* it writes rows */
    GROUP_MARGINS = 1 << 4,
    GROUP_SWEEP = 1 << 5,
    GROUP_REPORT = 1 << 6,
    GROUP_DIFF = 1 << 7,
    GROUP_BREAKPOINTS = 1 << 8,
    GROUP_SHARD = 1 << 9,
};

struct command {
    const char *name;
    const char *operands;
    const char *summary;
    const char *example;
    unsigned groups;
    /* Without GROUP_INPUT, the operands are the request's files, as they were typed. */
    enum exit_status (*run)(const struct request *request);
};

/* The commands in order, from 0; false past the last. One named after a kind sets `kind`. */
bool command_at(int index, struct command *command);
bool command_find(const char *name, struct command *command);

enum exit_status run_solve(const struct request *request);
enum exit_status run_sweep(const struct request *request);
enum exit_status run_tune(const struct request *request);
enum exit_status run_usage(const struct request *request);
enum exit_status run_diff(const struct request *request);
enum exit_status run_verify(const struct request *request);
enum exit_status run_explain(const struct request *request);
enum exit_status run_report(const struct request *request);
enum exit_status run_check(const struct request *request);
enum exit_status run_init(const struct request *request);
enum exit_status run_judge(const struct request *request);
enum exit_status run_example(const struct request *request);

/* For the commands that have no batch. */

/* Reports a diagnostic on standard error, and returns EXIT_TROUBLE. */
enum exit_status trouble(const struct diagnostic *diagnostic);
enum exit_status out_of_memory(void);

/* Writes `text` to the file, or to standard output for NULL, and frees it. */
enum exit_status print_and_free(const char *path, struct text *text);

/* Reads a kind's name, with a hint if it is mistyped. */
bool kind_from_argument(const char *name, enum kind *kind, struct diagnostic *diagnostic);

#endif
