/* --help, made from the tables of commands, options and columns. The bash completion reads it. */
#ifndef GCSOLVE_CLI_HELP_H
#define GCSOLVE_CLI_HELP_H

#include "cli/commands.h"

void help_write_overview(struct text *text);
void help_write_command(struct text *text, const struct command *command);

#endif
