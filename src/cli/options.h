/* The table of options. It drives getopt_long, --help and the completion. */
#ifndef GCSOLVE_CLI_OPTIONS_H
#define GCSOLVE_CLI_OPTIONS_H

#include "cli/commands.h"

/* What the arguments come to. */
struct arguments {
    struct arena *arena;
    struct diagnostic *diagnostic;
    struct request request;
    const char *config; /* the config file whose line is being read, or NULL */
    int64_t line;
    int64_t needed_line; /* of a draft's first NEEDED doubt with no line chosen under it, or 0 */
    bool skills_given, kits_given, enemy_skills_given; /* on the command line */
    int configured_axes, configured_files; /* so many of the first are a config file's */

    int file_room;

    bool format_given;
    bool help, version;
};

struct option_spec {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* what it takes, or NULL; a fixed choice is written a|b|c */
    unsigned group;    /* a command of any of these groups takes it */
    const char *help;
    bool (*set)(struct arguments *arguments, const char *value); /* or NULL */
    size_t field; /* without `set`: the offset in struct arguments of a flag, or of the value */
};

/* Ends with an entry that has no name. */
extern const struct option_spec option_specs[];
extern const int option_count;

/* Applies one option that the command takes. `value` is NULL for a flag. */
bool option_apply(const struct option_spec *spec, const char *value, struct arguments *arguments);

/* The option of exactly this name; else NULL, with a diagnostic. */
const struct option_spec *option_find(struct span name, struct diagnostic *diagnostic);

/* These say that `typed` is no option, with a hint if it is mistyped, and that an option's value is
 * missing or not wanted. They return false. */
bool not_an_option(struct span typed, struct diagnostic *diagnostic);
bool option_refuse_value(const struct option_spec *spec, struct diagnostic *diagnostic);

/* A path as given, or, on a line of a config file, relative to that file. */
const char *config_path(const struct arguments *arguments, const char *path);

/* The two as one string. */
const char *joined(struct arena *arena, struct span start, struct span end);

/* As path_beside, but in the arena. */
const char *beside(struct arena *arena, const char *path, const char *name);

/* Comes after all options, since what they name depends on --skills and --kits. */
bool table_options_apply(struct arguments *arguments);

/* Says that `name` is no column, with a hint if it is mistyped, and returns false. */
bool no_such_column(struct span name, struct diagnostic *diagnostic);

#endif
