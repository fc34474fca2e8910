/* --help, made from the tables of commands, options and columns. */
#ifndef GCSOLVE_CLI_HELP_H
#define GCSOLVE_CLI_HELP_H

#include "cli/commands.h"

/* Prints the version, or else the command's help, which for NULL is the overview. */
enum exit_status help_print(const struct command *command, bool version);

/* `kind` is KIND_NONE for a command that takes any. */
bool help_lists_column(enum column column, enum kind kind);

#endif
