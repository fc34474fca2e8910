/* One kit, and the columns that it gives a scenario. */
#ifndef GCSOLVE_KITS_KIT_H
#define GCSOLVE_KITS_KIT_H

#include "formula/scope.h"

/* Which skills are worth casting depends on the rules that the kind reads. */
enum keeping { KEEP_PLAIN, KEEP_EFFECTS, KEEP_CHANCE, KEEPING_COUNT };

static inline enum keeping keeping_of(enum kind kind) {
    if (kind != KIND_NONE && kind_reads(kind, RULE_EFFECTS))
        return KEEP_EFFECTS;
    return kind != KIND_NONE && kind_reads(kind, RULE_CHANCE) ? KEEP_CHANCE : KEEP_PLAIN;
}

/* A row of the skill table that belongs to a kit, unless a --where drops it for some job. */
struct member {
    const struct record *record;
    int row;
    const struct value **values; /* those that no job changes */
};

/* One column of a kit. */
struct loaded {
    enum column column;
    struct field field;
    struct span shown; /* the cell of a column that a formula computes */
    const char *file;  /* where a value of the whole kit stands */
    int64_t line;
};

struct loadout {
    struct loaded *columns;
    int column_count;
    const struct member *skills;
    int skill_count;  /* with 0, the columns hold one useless skill */
    int dropped;      /* members that --where has left out */
    bool has_gcd;     /* as in struct scope */
    uint64_t rounded; /* as in struct result_writer */
    const struct diagnostic
        *diagnostic; /* if set, it has its file and line, and the rest is void */
};

struct kit {
    struct span name;            /* empty if no table names kits */
    const struct record *record; /* in the table of --kits, or NULL */
    struct member *members;
    int member_count;
    const struct value **values;                   /* those that no job changes */
    const struct field *fields;                    /* as in struct scope */
    const struct loadout *loadouts[KEEPING_COUNT]; /* NULL where it changes from job to job */
};

/* A loadout's column, or NULL. */
static inline const struct loaded *loadout_find(const struct loadout *loadout, enum column column) {
    for (int i = 0; i < loadout->column_count; i++)
        if (loadout->columns[i].column == column)
            return &loadout->columns[i];
    return NULL;
}

#endif
