/* The --let and --where of a run, parsed. No table need be open yet. */
#ifndef GCSOLVE_FORMULA_FORMULAS_H
#define GCSOLVE_FORMULA_FORMULAS_H

#include "formula/syntax.h"
#include "request/request.h"

/* The most names in all formulas together. */
enum { NAMES_MAX = 2000 };

struct formula {
    struct formula_text given;
    struct span name, key; /* of a --let: as typed, and as word_key has it */
    enum column column;    /* COLUMN_NONE for a variable or a --where */
    struct node *root;
    bool names_itself; /* as in hp = hp * 2 */
    bool is_used;      /* a later formula names it */
};

struct formulas {
    /* The first `count` are the request's. AXES_MAX relays follow: formulas of a single name, each
     * of which can pass a varied cell on to its column. */
    struct formula *items;
    int count;
    int name_count;
    bool uses_axis[AXES_MAX]; /* as a variable */
    bool computes_headers;    /* with `cell` */
};

/* Parses the request's texts into `request->parsed`, and enters the headers that they may read and
 * the columns that they compute in `request->tables`. Fails for a variable that nothing uses. */
bool formulas_parse(struct arena *arena, struct request *request, struct diagnostic *diagnostic);

/* Whether the key is the column's own name, and not just an alias. */
bool column_has_name(struct arena *arena, enum column column, struct span key);

/* The last --let before number `before` that a bare name with this key means, or -1. */
int formulas_find(struct arena *arena, const struct formulas *formulas, int before,
                  struct span key);

/* The axis over the variable with this key, or -1. */
int request_variable(struct arena *arena, const struct request *request, struct span key);

/* Rewords the diagnostic to say that it lies at `place` in the formula, and returns false. */
bool formula_blame(const struct formula *formula, struct span place, struct diagnostic *diagnostic);

#endif
