/* Settings and inputs, and the checks that need all the arguments. */
#ifndef GCSOLVE_CLI_OPERANDS_H
#define GCSOLVE_CLI_OPERANDS_H

#include "cli/options.h"

/* COLUMN=VALUE is a setting. Anything else is a file, also if its name holds a =. */
bool operand_add(const struct command *command, struct arguments *arguments, const char *operand);

/* Adds the command line's operands, which come after its options, and completes the request. */
bool operands_read(const struct command *command, int count, char **operands,
                   struct arguments *arguments);

#endif
