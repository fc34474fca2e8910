/* The page's heat map: kits by enemies, or where no enemy meets two kits, a tile for each row. */
#ifndef GCSOLVE_VIEW_PAGE_HEAT_H
#define GCSOLVE_VIEW_PAGE_HEAT_H

#include "view/page/entry.h"

enum { HEAT_CELLS_MAX = 12000, HEAT_KITS_MAX = 200 };

/* A name's place in `names`. */
struct heat_name {
    size_t start, end;
};

struct heat_cell {
    struct finding finding;
    struct heat_name enemy; /* shared by the cells of one input row */
    int kit;                /* -1 for none */
    int card;               /* the number of its timeline; 0 for none */
    int shade;
};

/* A zeroed struct is empty. */
struct heat {
    struct heat_cell cells[HEAT_CELLS_MAX];
    struct heat_name kits[HEAT_KITS_MAX];
    int cell_count, kit_count, enemy_count;
    struct text names;
    const char *file; /* of the last entry, with its line */
    int64_t line;
    int64_t offered; /* entries, kept or not */
    unsigned kinds;  /* a bit for each that has an answer */
    bool full;
};

/* Entries come in order, one for each row and kit. */
void heat_add(struct heat *heat, const struct entry *entry, int card);

void heat_write(struct text *page, struct heat *heat);

#endif
