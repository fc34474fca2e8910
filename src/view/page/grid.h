/* The page's answers, by enemy and kit, and how the kits compare. An enemy is an input row. */
#ifndef GCSOLVE_VIEW_PAGE_GRID_H
#define GCSOLVE_VIEW_PAGE_GRID_H

#include "view/page/entry.h"

enum { GRID_CELLS_MAX = 12000, GRID_KITS_MAX = 200, GRID_NO_KIT = -1 };

/* A place in `names`, which is HTML. */
struct grid_name {
    size_t start, end;
};

struct grid_cell {
    struct answer answer;
    int enemy, kit;
    int card;      /* the number of its timeline; 0 for none */
    double behind; /* the best against its enemy, as a share of that; infinite without an answer */
};

struct grid_enemy {
    struct grid_name name, stats;
    bool stats_differ; /* from kit to kit */
    int first, count;  /* of its cells */
    int best;          /* a cell, or -1 if none has an answer */
};

struct grid_kit {
    struct grid_name name;
    int met;      /* enemies, without errors */
    int wins;     /* enemies against which no kit does better */
    int failures; /* enemies that it is proven not to kill */
    double merit; /* the mean of its answers over the best, each from 0 to 1 */
};

/* A zeroed struct is empty. */
struct grid {
    struct grid_cell cells[GRID_CELLS_MAX];
    struct grid_enemy enemies[GRID_CELLS_MAX];
    struct grid_kit kits[GRID_KITS_MAX];
    int ranking[GRID_KITS_MAX]; /* the kits, strongest first */
    int cell_count, enemy_count, kit_count;
    struct grid_name measures[KIND_COUNT]; /* of the kinds that occur */
    struct text names;
    const char *file; /* of the last entry, with its line */
    int64_t line;
    int64_t offered; /* entries, kept or not */
    unsigned kinds;  /* a bit for each that has an answer */
    bool full;
    double values[GRID_CELLS_MAX]; /* room for whoever needs to sort a value a cell */
};

static inline struct span grid_name(const struct grid *grid, struct grid_name name) {
    return span_cut(text_span(&grid->names), name.start, name.end);
}

/* The kit's number, GRID_NO_KIT for an empty name, or GRID_KITS_MAX if there is no room for it. */
int grid_kit(struct grid *grid, struct span name);

/* Entries come in order, one for each row and kit. */
void grid_add(struct grid *grid, const struct entry *entry, int card);

/* Call it once, after the last entry. It sets `behind`, `best`, the kits' figures and `ranking`. */
void grid_rank(struct grid *grid);

/* Whether most enemies meet several kits. */
bool grid_compares(const struct grid *grid);

/* NULL if they do not meet. A row without a kit, such as an error, stands for all. */
const struct grid_cell *grid_cell(const struct grid *grid, int enemy, int kit);

/* Adds "Mage vs Ogre". */
void grid_add_title(struct text *page, const struct grid *grid, const struct grid_cell *cell);

/* Sorts the first `count` of `values`. */
void grid_sort_values(struct grid *grid, int count);

#endif
