/* --config: a file of arguments, one a line. */
#ifndef GCSOLVE_CLI_CONFIG_H
#define GCSOLVE_CLI_CONFIG_H

#include "cli/options.h"

bool config_read(const struct command *command, const char *path, struct arguments *arguments);

/* A path as given, or, on a line of such a file, relative to that file. */
const char *config_path(const struct arguments *arguments, const char *path);

#endif
