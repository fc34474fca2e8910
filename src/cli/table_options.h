/* --map, --header-row and --ignore, each of which may name its table: skill., kit. or enemy. */
#ifndef GCSOLVE_CLI_TABLE_OPTIONS_H
#define GCSOLVE_CLI_TABLE_OPTIONS_H

#include "cli/options.h"

bool table_options_add_map(struct arguments *arguments, const char *value);
bool table_options_add_header_row(struct arguments *arguments, const char *value);
bool table_options_add_ignore(struct arguments *arguments, const char *value);

/* Comes after all options, since what they name depends on --skills and --kits. */
bool table_options_apply(struct arguments *arguments);

/* Says that `name` is no column, with a hint if it is mistyped, and returns false. */
bool no_such_column(struct span name, struct diagnostic *diagnostic);

#endif
