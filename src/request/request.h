/* What the command line asks for. It does not change during a run. */
#ifndef GCSOLVE_REQUEST_REQUEST_H
#define GCSOLVE_REQUEST_REQUEST_H

#include "columns/axis.h"
#include "columns/header.h"
#include "rules/column.h"
#include "sheet/format.h"

/* One --map. */
struct map {
    struct map *next;
    const char *typed;  /* [TABLE.]COLUMN=HEADER */
    bool yields;        /* it is from a config file, so a later one replaces it */
    enum column column; /* from here on, set by table_options_apply */
    unsigned roles;     /* the tables in which it is in force */
    bool has_prefix;
    const char *header;
};

/* A --map for a table of --table: a name by which formulas know one of its headers. */
struct alias {
    const struct alias *next;
    struct span name, header;
};

/* One --table. */
struct further_option {
    struct span name;
    const char *path;
    bool configured;             /* the path is from a config file */
    const struct alias *aliases; /* the latest first */
};

/* What is said about the tables of a run: their headers, and which are wanted. */
struct table_request {
    struct map *maps;                              /* in the order given */
    const char *headers[ROLE_COUNT][COLUMN_COUNT]; /* from --map: "" to unbind, or NULL */
    int64_t header_rows[ROLE_COUNT];               /* 0 to search */
    unsigned header_row_roles[2]; /* given a row by name: on the command line, and in a file */
    struct header_name *ignored;  /* by --ignore */
    struct header_name *used;     /* by formulas */
    bool computed[COLUMN_COUNT];  /* by --let */
    struct further_option further[FURTHER_MAX];
    int further_count;
    bool strict;
    bool exploring;   /* for `init`: a table need not name any column */
    bool kind_is_due; /* for `check`: if nothing gives a kind, the one that fits is taken */
};

/* Records that a formula may read this header in the tables of `roles`. */
void table_request_use(struct table_request *tables, struct arena *arena, unsigned roles,
                       struct span name, bool as_number);

/* The same for each header that has this start and end. */
void table_request_use_like(struct table_request *tables, struct arena *arena, unsigned roles,
                            struct span start, struct span end);

/* The number of the --table that has this name, or -1. */
int further_named(const struct table_request *tables, struct span name);

/* Takes such a name and its dot off the front of `text`. Returns the table's number, or -1. */
int further_take_prefix(const struct table_request *tables, struct span *text);

/* The header that a name stands for in such a table: itself, unless --map says otherwise. */
struct span further_header(struct arena *arena, const struct further_option *table,
                           struct span name);

static inline enum role further_role(int further) {
    return (enum role)(ROLE_FURTHER + further);
}

enum { AXES_MAX = 8, JOBS_MAX = 1024, FORMULAS_MAX = 200 };

/* What messages call the rows of --add-skill. */
#define ADDED_SKILLS_NAME "--add-skill"
enum { ADDED_SKILLS_MAX = 250 };

/* One --let or --where. */
struct formula_text {
    const char *text; /* NAME=FORMULA, or a condition */
    bool is_where;
    const char *file; /* the config file that has it, or NULL */
    int64_t line;
};

/* A file that an option names to be read. */
struct option_file {
    const struct option_file *next;
    const char *path;
};

struct formulas;

struct request {
    const char **files; /* "-" is standard input */
    int file_count;     /* 0 if the settings are the one scenario */
    bool shuns_stdin;   /* no table may come from standard input */
    /* All else that the run reads: its tables and its config files. */
    const struct option_file *option_files;

    const char *settings[COLUMN_COUNT]; /* per column; NULL if it is not set */
    enum column set_in_order[COLUMN_COUNT];
    int setting_count;
    bool configured[COLUMN_COUNT]; /* its setting is from a config file */

    const char *skills;       /* the skill table, or NULL; ADDED_SKILLS_NAME if it has no file */
    const char *kits;         /* the table of kits, or NULL */
    const char *enemy_skills; /* the table of the enemies' skills, or NULL */
    bool split_kits;
    const char *added_skills[ADDED_SKILLS_MAX]; /* as typed */
    int added_skill_count;
    struct formula_text formulas[FORMULAS_MAX]; /* in order */
    int formula_count;
    const struct formulas *parsed;

    struct axis axes[AXES_MAX];
    int axis_count;
    bool breakpoints;
    int64_t shard, shards; /* 1 of 1 for the whole run */

    struct table_request tables;
    const char *encoding; /* NULL to detect */
    char separator, mark; /* 0 to detect */

    const char *output; /* NULL for standard output */
    enum format format;
    bool margins, outcomes, bom, no_escape, header_only, no_header, quiet;

    const char *label, *columns, *title; /* as typed, or NULL */

    const char *key, *fail_over; /* of diff: as typed, or NULL */
    bool all;
    bool estimate; /* where there is no proof, go on with the best value known */

    int jobs;
    int64_t work;       /* per row */
    int64_t time_limit; /* nanoseconds per row; 0 for none */
    decimal gap;        /* the share of its bound within which a row may end; 0 for none */
};

/* Every option that names a file to read must call this, so that -o spares the file and a report
 * hides its folder. */
void request_add_option_file(struct request *request, struct arena *arena, const char *path);

/* The file of --skills, or NULL. */
static inline const char *request_skill_file(const struct request *request) {
    return request->skills && strcmp(request->skills, ADDED_SKILLS_NAME) != 0 ? request->skills
                                                                              : NULL;
}

/* The kind that a setting gives every row, or KIND_NONE. */
enum kind request_kind(const struct request *request);

/* The rules of that kind, or 0. */
unsigned request_rules(const struct request *request);

/* The roles of the tables that the run reads, as a set. */
unsigned request_roles(const struct request *request);

/* The axis over the whole column, or -1. */
int request_axis_of(const struct request *request, enum column column);

/* Whether a setting or --vary gives the whole column. */
static inline bool request_gives(const struct request *request, enum column column) {
    return request->settings[column] || request_axis_of(request, column) >= 0;
}

/* Forgets a setting of the column that came from a config file. */
void request_drop_configured(struct request *request, enum column column);

/* The first column that keeps the settings, --vary, --let and --skills from making a whole
 * scenario, or COLUMN_NONE if they make one. */
enum column request_lacks(const struct request *request);

/* The number of points in the grid of all axes, saturating. The last axis changes fastest. */
wide request_points(const struct request *request);

#endif
