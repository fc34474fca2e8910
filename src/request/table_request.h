/* What the command line says about the tables of a run: their headers, and which are wanted. */
#ifndef GCSOLVE_REQUEST_TABLE_REQUEST_H
#define GCSOLVE_REQUEST_TABLE_REQUEST_H

#include "columns/header.h"

/* One --map. */
struct map {
    struct map *next;
    const char *typed;  /* [TABLE.]COLUMN=HEADER */
    bool yields;        /* it is from a configuration file, so a later one replaces it */
    enum column column; /* from here on, set by table_options_apply */
    unsigned roles;     /* the tables in which it is in force */
    bool has_prefix;
    const char *header;
};

struct table_request {
    struct map *maps;                              /* in the order given */
    const char *headers[ROLE_COUNT][COLUMN_COUNT]; /* from --map: "" to unbind, or NULL */
    int64_t header_rows[ROLE_COUNT];               /* 0 to search */
    unsigned header_row_roles[2]; /* given a row by name: on the command line, and in a file */
    struct header_name *ignored;  /* by --ignore */
    struct header_name *used;     /* by formulas */
    bool computed[COLUMN_COUNT];  /* by --let */
    bool strict;
    bool exploring;   /* for `init`: a table need not name any column */
    bool kind_is_due; /* for `check`: if nothing gives a kind, the one that fits is taken */
};

/* Records that a formula may read this header in the tables of `roles`. */
void table_request_use(struct table_request *tables, struct arena *arena, unsigned roles,
                       struct span name, bool as_number);

#endif
