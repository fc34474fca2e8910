/* Reads the arguments, from the command line and from --config: options, settings and inputs. */
#ifndef GCSOLVE_CLI_ARGUMENTS_H
#define GCSOLVE_CLI_ARGUMENTS_H

#include "cli/options.h"

/* Reads any config files, and then the options after the command's name, which is argv[0].
 * Returns the index of the first operand in the reordered argv, or -1. */
int options_read(const struct command *command, int argc, char **argv, struct arguments *arguments);

/* Adds the command line's operands, which come after its options, and completes the request. */
bool operands_read(const struct command *command, int count, char **operands,
                   struct arguments *arguments);

/* The files that a pattern names, in order and ended by NULL. It names itself if none matches, or
 * if wildcards are the shell's job. */
const char **wildcards_expand(struct arena *arena, const char *pattern);

#endif
