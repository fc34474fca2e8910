/* The page's answers, by enemy and kit, and how the kits compare. An enemy is an input row. */
#ifndef GCSOLVE_VIEW_PAGE_MATCHUPS_H
#define GCSOLVE_VIEW_PAGE_MATCHUPS_H

#include "view/page/entry.h"

enum { MATCHUPS_CELLS_MAX = 12000, MATCHUPS_KITS_MAX = 200, MATCHUPS_NO_KIT = -1 };

/* A place in `names`, which is HTML. */
struct matchups_name {
    size_t start, end;
};

struct matchups_cell {
    struct answer answer;
    int enemy, kit;
    int card; /* the number of its timeline; 0 for none */
    /* How far it is behind the best against its enemy: as a share of that, or for a chance as a
     * difference. Infinite without an answer, or if no kit has a chance. */
    double behind;
    double surely_behind; /* the same, at the least that the gaps allow */
};

struct matchups_enemy {
    struct matchups_name name, stats;
    bool stats_differ; /* from kit to kit */
    int first, count;  /* of its cells */
    int best;          /* a cell, or -1 if none has an answer */
    bool is_open;      /* some kit may be best, but none is proven to be */
};

struct matchups_kit {
    struct matchups_name name;
    int met;                        /* enemies, without errors */
    int wins;                       /* enemies against which it is proven that no kit does better */
    int may_win;                    /* those, and the enemies at which the gaps leave that open */
    int failures;                   /* enemies that it is proven not to kill */
    double merit;                   /* how near it is to the best on average, from 0 to 1 */
    double least_merit, most_merit; /* that the gaps allow */
};

/* A zeroed struct is empty. */
struct matchups {
    struct matchups_cell cells[MATCHUPS_CELLS_MAX];
    struct matchups_enemy enemies[MATCHUPS_CELLS_MAX];
    struct matchups_kit kits[MATCHUPS_KITS_MAX];
    int ranking[MATCHUPS_KITS_MAX]; /* the kits, strongest first */
    int cell_count, enemy_count, kit_count;
    struct matchups_name measures[KIND_COUNT]; /* of the kinds that occur */
    struct text names;
    const char *file; /* of the last entry, with its line */
    int64_t line;
    int64_t offered; /* entries, kept or not */
    unsigned kinds;  /* a bit for each that has an answer */
    bool full;
    bool has_chances;                  /* some answer is a chance */
    bool has_gaps;                     /* some answer is not proven */
    double values[MATCHUPS_CELLS_MAX]; /* room for whoever needs to sort a value a cell */
};

static inline struct span matchups_name(const struct matchups *matchups,
                                        struct matchups_name name) {
    return span_cut(text_span(&matchups->names), name.start, name.end);
}

/* The kit's number, MATCHUPS_NO_KIT for an empty name, or MATCHUPS_KITS_MAX if there is no room for
 * it. */
int matchups_kit(struct matchups *matchups, struct span name);

/* Entries come in order, one for each row and kit. */
void matchups_add(struct matchups *matchups, const struct entry *entry, int card);

/* Call it once, after the last entry. It sets `behind`, `best`, the kits' figures and `ranking`. */
void matchups_rank(struct matchups *matchups);

/* Whether there are rows other than errors, and `trait` holds for the kind of each. */
bool matchups_all(const struct matchups *matchups, bool (*trait)(enum kind));

/* Whether most enemies meet several kits. */
bool matchups_compares(const struct matchups *matchups);

/* NULL if they do not meet. A row without a kit, such as an error, stands for all. */
const struct matchups_cell *matchups_cell(const struct matchups *matchups, int enemy, int kit);

/* Adds "Mage vs Ogre". */
void matchups_add_title(struct text *page, const struct matchups *matchups,
                        const struct matchups_cell *cell);

/* Sorts the first `count` of `values`. */
void matchups_sort_values(struct matchups *matchups, int count);

#endif
