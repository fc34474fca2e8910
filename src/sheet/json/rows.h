/* From a JSON document to rows: follows the path that names a table, and flattens its objects. */
#ifndef GCSOLVE_SHEET_JSON_ROWS_H
#define GCSOLVE_SHEET_JSON_ROWS_H

#include "sheet/json/row_store.h"

/* Set `store`, `wanted` and `diagnostic`, and zero the rest. */
struct row_walk {
    struct row_store *store;
    const char *wanted; /* what follows FILE:, or "" */
    struct diagnostic *diagnostic;
    int64_t line;      /* of the document, if there are several; else 0 */
    int64_t documents; /* how many came before */
    size_t size_before;
    struct text path, name, cell;
    bool found;          /* `wanted` has led to something */
    struct text choices; /* the tables that a path could name, as a list to show */
    struct text passed;  /* the path of the first value beside the rows that is no row */
};

/* Adds the rows of a file's only document. */
bool rows_add_file(struct row_walk *walk, json_object *root);

/* Adds those of one document among several, where an object is always a row. */
bool rows_add_line(struct row_walk *walk, json_object *root, int64_t line);

/* Fails if no document had what was wanted. */
bool rows_finish(struct row_walk *walk);

void rows_close(struct row_walk *walk);

#endif
