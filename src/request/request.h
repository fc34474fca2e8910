/* What the command line asks for. It does not change during a run. */
#ifndef GCSOLVE_REQUEST_REQUEST_H
#define GCSOLVE_REQUEST_REQUEST_H

#include "columns/axis.h"
#include "request/table_request.h"
#include "rules/column.h"
#include "sheet/format.h"

enum { AXES_MAX = 8, JOBS_MAX = 1024, FORMULAS_MAX = 200 };

/* One --let or --where. */
struct formula_text {
    const char *text; /* NAME=FORMULA, or a condition */
    bool is_where;
    const char *file; /* the configuration file that has it, or NULL */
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
    /* All else that the run reads: its tables and its configuration files. */
    const struct option_file *option_files;

    const char *settings[COLUMN_COUNT]; /* per column; NULL if it is not set */
    enum column set_in_order[COLUMN_COUNT];
    int setting_count;
    bool configured[COLUMN_COUNT]; /* its setting is from a configuration file */

    const char *skills; /* the skill table, or NULL */
    const char *kits;   /* the table of kits, or NULL */
    bool split_kits;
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
    bool margins, bom, no_escape, header_only, no_header, quiet;

    const char *label, *columns, *title; /* as typed, or NULL */

    const char *key, *fail_over; /* of diff: as typed, or NULL */
    bool all;

    int jobs;
    int64_t work;       /* per row */
    int64_t time_limit; /* nanoseconds per row; 0 for none */
};

/* Every option that names a file to read must call this, so that -o spares the file and a report
 * hides its folder. */
void request_add_option_file(struct request *request, struct arena *arena, const char *path);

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

/* Forgets a setting of the column that came from a configuration file. */
void request_drop_configured(struct request *request, enum column column);

/* The first column that keeps the settings, --vary, --let and --skills from making a whole
 * scenario, or COLUMN_NONE if they make one. */
enum column request_lacks(const struct request *request);

/* The number of points in the grid of all axes, saturating. The last axis changes fastest. */
wide request_points(const struct request *request);

#endif
