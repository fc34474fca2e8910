/* The skill table of --skills: one skill a row, gathered into kits. */
#ifndef GCSOLVE_KITS_SKILL_TABLE_H
#define GCSOLVE_KITS_SKILL_TABLE_H

#include "import/input.h"

enum { KITS_MAX = 10000, SKILL_ROWS_MAX = 200000 };

struct kit {
    struct span name;                  /* empty if the table has no kit column */
    struct field fields[COLUMN_COUNT]; /* those for which column_is_of_kit holds */
    int64_t *lines;                    /* per skill, for errors */
    int *rows;                         /* per skill: its index among the table's rows, or -1 */
    int64_t pool_line;
    int skill_count;
};

struct kit_key {
    struct span key; /* the name, folded */
    int kit;
};

struct kits {
    const struct sheet *sheet;
    struct kit *items;          /* in the order of the table */
    const struct kit_key *keys; /* sorted */
    int count;
};

/* Reads all rows of an open skill table into its arena. A value that no kind could read is an
 * error here; one that only some kinds read fails the rows of those kinds. */
bool kits_read(struct input *input, struct kits *kits, struct problem *problem);

/* Adds a warning for each kit that has no damaging skill, as a row of totals makes one. */
void kits_write_notes(const struct kits *kits, struct text *text);

/* The kit of this name, in any letter case, or NULL. */
const struct kit *kits_find(struct arena *arena, const struct kits *kits, struct span name);

#endif
