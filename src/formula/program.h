/* The formulas of a run, bound to its tables. Each thing that has a value gets a slot: a formula,
 * or a cell, setting or varied value that one names. */
#ifndef GCSOLVE_FORMULA_PROGRAM_H
#define GCSOLVE_FORMULA_PROGRAM_H

#include "formula/formulas.h"
#include "import/bound_sheet.h"

/* The most operations that a value lies deep, through any variables. It bounds the stack. */
enum { DEPTH_MAX = 1000 };

/* What a value changes with. */
enum depends {
    ON_SKILL = 1 << TABLE_SKILL,
    ON_KIT = 1 << TABLE_KIT,
    ON_ENEMY_SKILL = 1 << TABLE_ENEMY_SKILL,
    ON_ROW = 1 << TABLE_ROW,
    ON_POINT = 1 << 4,
    ON_LAST_AXIS = 1 << 5, /* comes with ON_POINT */
    ON_GCD = 1 << 6,       /* whether any skill has one, which sets the default of cast */
    ON_EITHER_SKILL = ON_SKILL | ON_ENEMY_SKILL, /* no value has both */
    ON_JOB = ON_ROW | ON_POINT | ON_LAST_AXIS,
};

enum source_of_slot {
    FROM_FORMULA,  /* number `index` */
    FROM_HEADER,   /* cell number `index` of the table, as typed */
    FROM_COLUMN,   /* the table's cells of `column`, in their unit */
    FROM_GIVEN,    /* the same, but for what settings and --vary say of it */
    FROM_VARIABLE, /* axis number `index` */
    FROM_KIT_NAME,
    FROM_TRUTH, /* TRUE or FALSE: the number `index` */
    FROM_PART,  /* `part`, a piece of a formula */
};

struct slot {
    enum source_of_slot source;
    enum table table;
    int index;
    enum column column; /* that it computes, or that its cell is bound to; or COLUMN_NONE */
    struct span name;   /* for messages */
    unsigned depends;
    column_mask givens; /* the columns whose FROM_GIVEN it reads */
    unsigned axes;      /* the axes, as bits, whose FROM_VARIABLE it reads */
    int depth;
    int fallback; /* the slot that gives its default, if that is another column */
    const struct node *part;
};

/* A column and the slot that computes it. */
struct computed {
    enum column column;
    int slot;
};

/* One --table, which is read whole. */
struct further_table {
    const struct further_option *option;
    const struct sheet *sheet;
    const struct record *records;
    int count;
};

/* A cell whose value comes from --vary, or from the column in which a result file shows that. */
struct varied {
    enum table table; /* TABLE_ANY for a --table */
    int further;      /* its number, or -1 */
    int cell;
    enum column column; /* that the cell is bound to, or COLUMN_NONE */
    struct span item;   /* the name of the one row that is meant; empty for all */
    int axis;           /* or -1 */
    int shown_in;       /* if `axis` is -1, the cell of the input row that has the value */
    unsigned depends;
    bool is_read;
};

struct lookup_index;
struct value;

struct program {
    const struct request *request;
    const struct sheet *sheets[TABLE_COUNT]; /* NULL where there is no such table */
    const struct further_table *further;     /* one for each of the request's */
    struct varied varied[AXES_MAX];
    int varied_count;
    const struct lookup_index **indexes;  /* by a lookup's `name` */
    const struct value *const *constants; /* per slot: the parts that nothing changes; or NULL */
    struct slot *slots;
    int slot_count;
    int *slot_of_name; /* by a node's `name`; for an OP_FIELD it is the cell */
    int *wheres;       /* slots */
    int where_count;
    struct computed computed[COLUMN_COUNT]; /* in the order of the formulas */
    int computed_count;
    column_mask computes; /* their columns */
    bool reads_gcd;       /* some slot depends ON_GCD */
    int gcd_slot;         /* if so, the gcd that the scenario gets */
    bool misses_row;      /* no table has a name that an input row might have */
};

static inline bool program_computes(const struct program *program, enum column column) {
    return (program->computes & COLUMN_BIT(column)) != 0;
}

/* For a column that is computed. */
static inline struct computed program_computed(const struct program *program, enum column column) {
    const struct computed *computed = program->computed;
    while (computed->column != column)
        computed++;
    return *computed;
}

/* Whether a column is computed for each skill of the skill table. */
static inline bool is_of_each_skill(const struct program *program, enum column column) {
    return program->sheets[TABLE_SKILL] && column_specs[column].extent == PER_SKILL;
}

/* The same for the table of --enemy-skills. */
static inline bool is_of_each_enemy_skill(const struct program *program, enum column column) {
    return program->sheets[TABLE_ENEMY_SKILL] && column_specs[column].extent == PER_ENEMY_SKILL;
}

/* Binds the names in `program->request` to `program->sheets`, and sets the rest. */
bool program_bind(struct arena *arena, struct program *program, struct diagnostic *diagnostic);

/* The formula of a FROM_FORMULA slot. */
static inline const struct formula *program_formula(const struct program *program, int slot) {
    return &program->request->parsed->items[program->slots[slot].index];
}

#endif
