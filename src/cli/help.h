/* --help, made from the tables of commands, options and columns. The bash completion reads it. */
#ifndef GCSOLVE_CLI_HELP_H
#define GCSOLVE_CLI_HELP_H

#include "cli/commands.h"

/* Prints the version, or else the command's help, which for NULL is the overview. */
enum exit_status help_print(const struct command *command, bool version);

#endif
