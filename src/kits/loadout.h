/* One kit, and the way from its members to the columns of a scenario. */
#ifndef GCSOLVE_KITS_LOADOUT_H
#define GCSOLVE_KITS_LOADOUT_H

#include "formula/result.h"
#include "formula/scope.h"
#include "kits/table.h"

/* The optional rules of a kind, or none for KIND_NONE. They decide which skills are worth casting
 * and which columns are loaded, so kinds that agree in them share a loadout. */
static inline unsigned loadout_rules(enum kind kind) {
    return kind == KIND_NONE ? 0 : kind_specs[kind].reads & RULES_OPTIONAL;
}

/* A row of the skill table that belongs to a kit, unless a --where drops it for some job. */
struct member {
    const struct record *record;
    int row;
    const struct value **values;     /* those that no job changes */
    const struct added_skill *added; /* NULL for a row of the file */
};

/* One column of a kit. */
struct kit_column {
    enum column column;
    struct field field;
    struct span shown; /* the cell of a column that a formula computes */
    const char *file;  /* where a value of the whole kit stands */
    int64_t line;
};

/* A kit as a scenario gets it: the skills worth casting, and their columns. */
struct loadout {
    struct kit_column *columns;
    int column_count;
    const struct member *skills;
    int skill_count;     /* with 0, the columns hold one useless skill */
    int dropped;         /* members that --where has left out */
    bool has_gcd;        /* as in struct scope */
    column_mask rounded; /* as in struct result_writer */
    /* If set, it has its file and line, and the rest is void. */
    const struct diagnostic *diagnostic;
};

struct kit {
    struct span name;            /* empty if no table names kits */
    const struct record *record; /* in the table of --kits, or NULL */
    struct member *members;
    int member_count;
    const struct value **values; /* those that no job changes */
    const struct field *fields;  /* as in struct scope */
    /* By kind, KIND_NONE too. NULL where it changes from job to job, or the run cannot need it. */
    const struct loadout *loadouts[KIND_COUNT + 1];
};

/* A loadout's column, or NULL. */
static inline const struct kit_column *loadout_find(const struct loadout *loadout,
                                                    enum column column) {
    for (int i = 0; i < loadout->column_count; i++)
        if (loadout->columns[i].column == column)
            return &loadout->columns[i];
    return NULL;
}

/* The columns that a kit has once, such as its pool, by column, for the scope's formulas; NULL if
 * none reads any. Each stands in the table of kits, or on any of the kit's rows of skills. */
const struct field *kit_wide_fields(const struct scope *scope, const struct member *members,
                                    int count);

/* Whether a formula makes loadouts change from job to job. */
bool loadouts_vary(const struct program *program);

/* Turns the scope to a kit, with a copy of its values. */
void scope_enter_kit(struct scope *scope, const struct kit *kit);

/* The same for one of its members. */
void scope_enter_member(struct scope *scope, const struct member *member, int position);

/* `scope` has entered the kit. The loadout lives in its `keep`. Skills that are not worth casting
 * are left out, but for those that `plan` names, which come last. */
const struct loadout *loadout_build(struct scope *scope, const struct whole_table *skills,
                                    const struct kit *kit, enum kind kind, struct span plan,
                                    struct result_writer writer);

/* The same for an enemy, whose members are rows of --enemy-skills. All that --where leaves are
 * kept, since one that does nothing still takes a turn. */
const struct loadout *loadout_build_enemy(struct scope *scope, const struct whole_table *skills,
                                          const struct kit *enemy, enum kind kind,
                                          struct result_writer writer);

/* Ends a diagnostic's text with the name of the skill on this row of the table. */
void diagnostic_name_skill(struct diagnostic *diagnostic, const struct sheet *skills,
                           const struct record *record);

#endif
