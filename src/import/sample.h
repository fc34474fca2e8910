/* The first rows of a table, and what they show of its columns, for `init`. */
#ifndef GCSOLVE_IMPORT_SAMPLE_H
#define GCSOLVE_IMPORT_SAMPLE_H

#include "import/input.h"

enum { SAMPLE_ROWS = 300, VALUES_KEPT = 20 };

struct profile {
    int filled, numbers;             /* rows with a value, and with a number other than 0 */
    bool is_numeric;                 /* most values are numbers, and not all are 0 */
    bool is_text;                    /* most are not */
    bool has_lists;                  /* some value has a ; | or , */
    decimal most;                    /* of its plain numbers */
    bool offered;                    /* a line of the draft names it */
    int distinct;                    /* up to VALUES_KEPT + 1 */
    struct span values[VALUES_KEPT]; /* the commonest first */
    int counts[VALUES_KEPT];
};

struct sample {
    struct input input;
    struct record *rows;
    int row_count;
    struct profile *profiles; /* per cell */
};

/* Reads all rows of `sample->input`, which is open, and keeps the first. */
bool sample_read(struct sample *sample, struct diagnostic *diagnostic);

/* Two columns by which skills belong to kits. */
struct link {
    int skill_cell, kit_cell;
    enum { LINK_EQUAL, LINK_SKILL_LISTS, LINK_KIT_LISTS } way;
    int strength;
};

enum { LINKS_MAX = 3 };

/* Finds the likeliest links by their values, the strongest first. Returns their count. */
int sample_links(const struct sample *skills, const struct sample *kits, struct link *links);

#endif
