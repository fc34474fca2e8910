/* The daily run, `gcsolve game.conf`: solve and report at once, into files beside that one. It is
 * what dropping the file on the program does, so it needs no other argument and no input. */
#ifndef GCSOLVE_CLI_DAILY_H
#define GCSOLVE_CLI_DAILY_H

#include "cli/options.h"

/* For its options and its help. It has no `run`. */
extern const struct command daily_command;

/* Whether the name ends in .conf. */
bool daily_takes(const char *name);

/* Runs each of the config files that `argv` starts with, under the arguments after them.
 * `defaults` are the arguments before any is read. */
enum exit_status daily_run(const struct arguments *defaults, int argc, char **argv);

/* If a first argument that is no command was meant as a file, says what to do and returns true. */
bool daily_refuse_near_miss(const char *name, struct diagnostic *diagnostic);

#endif
