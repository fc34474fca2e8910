/* Where formulas are worked out: one kit, skill, row and point. A value is worked out when it is
 * first asked for, and then kept. So what --where drops, or `if` passes by, is never read. */
#ifndef GCSOLVE_FORMULA_SCOPE_H
#define GCSOLVE_FORMULA_SCOPE_H

#include "formula/program.h"
#include "formula/value.h"

/* The most that a formula builds: bytes in one text, and items and hits or bytes in one list. */
enum { TEXT_BYTES_MAX = 4000, LIST_ATOMS_MAX = 100000, LIST_BYTES_MAX = 1000000 };

/* The row of a --table that a lookup is at. */
struct found_row {
    const struct found_row *outer;
    int further;
    const struct record *record;
};

struct scope {
    const struct program *program;
    struct arena *keep, *scratch;              /* for values, and for the steps between them */
    const struct sheet *sheets[TABLE_COUNT];   /* the input row may be of a later file */
    const struct record *records[TABLE_COUNT]; /* NULL where there is none */
    struct span kit_name;
    const struct field *kit_fields; /* per column, those of the whole kit; or NULL */
    const decimal *point;           /* per axis */
    int position;                   /* of the skill among those of its kit */
    bool has_gcd;                   /* a skill starts a global cooldown, so an empty cast is 0 */
    column_mask skill_gives;        /* by --add-skill: no formula replaces these cells */
    /* Per slot, or NULL until it is known. A slot that depends on the skill is in `of_skill`. */
    const struct value **shared, **of_skill;
    const struct found_row *found; /* of the innermost lookup, or NULL */

    struct diagnostic *diagnostic;
    enum table blamed;  /* with a diagnostic: the table whose cell is at fault, or TABLE_ANY */
    bool found_nothing; /* the diagnostic is of the sort that `default` catches */
};

/* A scope in the program's own tables, with no row of any. */
struct scope scope_new(const struct program *program, struct arena *keep, struct arena *scratch,
                       struct diagnostic *diagnostic);

/* A copy of the values that are known, for a scope to add to. NULL gives the constants. */
const struct value **scope_values(struct arena *arena, const struct program *program,
                                  const struct value *const *known);

/* NULL if the value cannot be worked out. The diagnostic then has its text. */
const struct value *scope_value(struct scope *scope, int slot);

/* The value of a piece of a formula, in `keep`. Its items may have found nothing. */
const struct value *scope_work_out(struct scope *scope, const struct node *root);

/* Indexes the lookups of a program that is bound, and works out the parts that nothing changes. */
void program_prepare(struct program *program, struct arena *keep, struct arena *scratch);

/* Works out ahead each value that changes with nothing but `depends`. One that fails stays unknown,
 * so that it fails only where it is needed. */
void scope_prepare(struct scope *scope, unsigned depends);

enum verdict_of_where { WHERE_KEEPS, WHERE_DROPS, WHERE_FAILS };

/* Applies each --where that changes with all of `needed` and nothing but `allowed`. One that drops
 * outweighs one that fails, whatever their order. */
enum verdict_of_where scope_filter(struct scope *scope, unsigned needed, unsigned allowed);

/* Whether some --where is of that sort. */
bool program_filters(const struct program *program, unsigned needed, unsigned allowed);

/* Gives a diagnostic the file and line of the cell at fault, or else of the table's row. Returns
 * false. */
bool scope_blame(const struct scope *scope, enum table table);

/* Which item and hit are being worked out, and how many of each the values read so far have. */
struct cursor {
    int item, hit;
    int items, hits;
    bool of_targets;
    unsigned picks; /* how often the item or the hit has mattered */
};

/* A large number in `result` lives in the scope's scratch arena. */
bool evaluate(struct scope *scope, const struct node *node, struct cursor *cursor,
              struct atom *result);

/* Takes the cursor's item and hit of the value that `node` has, or all of a cell if its view says
 * so. */
bool evaluate_pick(struct scope *scope, const struct node *node, const struct value *value,
                   struct cursor *cursor, struct atom *result);

/* Tells the cursor that the node is a chain of `count`. Fails if another has a different length. */
bool evaluate_hits(struct scope *scope, const struct node *node, int count, struct cursor *cursor);

/* Applies a comparison to the values of its two sides. */
bool evaluate_comparison(struct scope *scope, const struct node *node, const struct atom *atoms,
                         bool *truth);

/* Marks the diagnostic, which is worded, as one that `default` catches. Returns false. */
bool evaluate_nothing(struct scope *scope);

/* Whether the last failure was of that sort. It is then forgotten. */
static inline bool scope_catch(struct scope *scope) {
    bool caught = scope->found_nothing;
    scope->found_nothing = false;
    return caught;
}

/* Whether the value of `node` counts as true: a number other than 0, "true" or "yes". */
bool atom_truth(struct scope *scope, const struct node *node, const struct atom *atom, bool *truth);

/* Words a diagnostic as the node's text and then `fault`, and returns false. */
bool evaluate_fail(struct scope *scope, const struct node *node, const char *fault);

/* The same for a value that is not `wanted`, such as "a number". */
bool evaluate_refuse(struct scope *scope, const struct node *node, const struct atom *atom,
                     const char *wanted);

#endif
