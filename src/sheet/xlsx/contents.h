/* Which sheets a workbook has, and which parts hold them. Parts are found by their relationships,
 * since their names and order are each writer's own. */
#ifndef GCSOLVE_SHEET_XLSX_CONTENTS_H
#define GCSOLVE_SHEET_XLSX_CONTENTS_H

#include "base/arena.h"
#include "base/array.h"
#include "sheet/xlsx/package.h"

struct tab {
    const char *name;
    const char *part;
    bool hidden;
};

struct contents {
    struct tab *tabs; /* those with cells; no chart sheets */
    int count;
    const char *strings, *styles; /* parts; NULL if there is none */
    bool from_1904;               /* the epoch of its dates */
    bool uncalculated;            /* its writer asks for every formula to be worked out anew */
    bool stale; /* for that or another cause, the values of its formulas may be out of date */
    struct text links, sheets; /* scratch for the functions below */
};

/* The strings live in the arena. Call contents_free whatever this returns. */
bool contents_read(struct contents *contents, struct arena *arena, const struct package *package);

/* Adds the totals rows of the tables in the part `sheet`: see totals_read_table. */
bool contents_read_totals(struct contents *contents, struct arena *arena,
                          const struct package *package, const char *sheet, struct array *totals);

/* The sheet of this name, in any letter case, or the first visible one for NULL; else NULL. */
const struct tab *contents_find(const struct contents *contents, struct arena *arena,
                                const char *name);

/* "Skills", "Units", "Old" (hidden) */
const char *contents_list(struct contents *contents, struct arena *arena);

void contents_free(struct contents *contents);

#endif
